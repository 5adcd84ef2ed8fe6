"""Replies as people write them, and as their mail programs send them."""

import pytest
from django.core import mail

from accounts.models import User
from games.mail.incoming.reader import receive
from games.models import Game, InboundMail
from tests.games.helpers import move, view
from tests.mail.incoming.replies import deliver, move_of, reply_to, say, written
from tests.mail.letters import html_of, last_to, move_links, sent_to
from tests.web.tab import Tab

UNSURE = "40?"


@pytest.mark.parametrize(
    "text",
    ["Morning all! I'll have the 40 please. Love, Nana", "Elijo el cuarenta", "not 25, I meant 40"],
)
def test_a_sure_reply_is_played(announced, text):
    game_id, ana, _ben = announced
    assert say(ana, text) == "played"
    assert move_of(game_id, ana) == {"card": 40}


@pytest.mark.parametrize("answer", ["yes", "Yes please!", "sí", "ok", "40"])
def test_a_probable_move_is_asked_about_and_then_confirmed(announced, answer):
    game_id, ana, _ben = announced
    assert say(ana, UNSURE) == "proposed"
    assert move_of(game_id, ana) is None
    assert "Play the 40?" in last_to(ana).body
    assert say(ana, answer) == "played"
    assert move_of(game_id, ana) == {"card": 40}


@pytest.mark.parametrize(
    ("answer", "made", "plan"),
    [
        ("Yes, then 77", {"card": 40}, [77]),
        ("yes, row 2", {"card": 40, "row": 2}, []),
        ("Yes. No receipts please", {"card": 40}, []),
    ],
)
def test_a_yes_may_bring_more(announced, answer, made, plan):
    game_id, ana, _ben = announced
    say(ana, UNSURE)
    say(ana, answer)
    assert (move_of(game_id, ana), view(game_id, ana)["you"]["queue"]) == (made, plan)


def test_a_slow_yes_does_not_undo_a_later_move(announced):
    game_id, ana, _ben = announced
    say(ana, UNSURE)
    move(game_id, ana, card=25)
    assert say(ana, "yes") == "proposed"
    assert move_of(game_id, ana) == {"card": 25}
    assert say(ana, "yes") == "played"
    assert move_of(game_id, ana) == {"card": 40}


def test_a_correction_of_the_last_turn_is_not_played_in_the_next(announced):
    game_id, ana, ben = announced
    move(game_id, ben, card=15)
    say(ana, "25")
    assert say(ana, "Sorry, I meant 55, not 25") == "proposed"


def test_whoever_changes_a_planned_card_is_told_of_the_rest(announced):
    _game_id, ana, _ben = announced
    say(ana, "25 then 77 then 55")
    say(ana, "55")
    assert "Your plan still stands: 77." in last_to(ana).body


def test_one_tap_confirms_too(announced):
    game_id, ana, _ben = announced
    say(ana, UNSURE)
    token, choice = move_links(html_of(last_to(ana)))[0]
    tab = Tab().open(f"/m/{token}/{choice}")
    assert move_of(game_id, ana) is None
    tab.client.post(tab.path)
    assert move_of(game_id, ana) == {"card": 40}


@pytest.mark.parametrize(("answer", "made"), [("no", None), ("No, the 25", {"card": 25})])
def test_a_proposal_is_turned_down(announced, answer, made):
    game_id, ana, _ben = announced
    say(ana, UNSURE)
    say(ana, answer)
    assert move_of(game_id, ana) == made


def test_a_yes_is_for_the_question_in_the_mail_that_it_answers(announced):
    game_id, ana, _ben = announced
    turn = last_to(ana)
    say(ana, UNSURE)
    first = last_to(ana)
    say(ana, "25?")
    assert deliver(reply_to(turn, "yes")) == "unclear"
    assert deliver(reply_to(first, "yes")) == "played"
    assert move_of(game_id, ana) == {"card": 40}


def test_a_late_yes_plays_nothing(announced):
    game_id, ana, ben = announced
    say(ana, UNSURE)
    question = last_to(ana)
    move(game_id, ana, card=25)
    move(game_id, ben, card=15)
    assert deliver(reply_to(question, "yes")) == "late"
    assert move_of(game_id, ana) is None


def test_a_mere_ok_does_not_resign(announced):
    _game_id, ana, _ben = announced
    say(ana, "resign")
    assert say(ana, "ok") == "unclear"


@pytest.mark.parametrize(
    ("subject", "made"),
    [("40", 40), ("Re: Take 6: Sunday 25 - 40", 40), ("RE: [EXT] Take 6: Sunday 25", None)],
)
def test_the_subject_counts_if_the_body_says_nothing(announced, subject, made):
    game_id, ana, _ben = announced
    Game.objects.update(name="Sunday 25")
    say(ana, "\nSent from my iPhone", Subject=subject)
    assert move_of(game_id, ana) == (made and {"card": made})


def test_the_body_outranks_the_subject(announced):
    game_id, ana, _ben = announced
    say(ana, "not sure yet", Subject="40")
    assert move_of(game_id, ana) is None


def to_the_from_address(sent, sender, **references):
    return written("40", sender, "play@take6.test", sent.body, **references)


@pytest.mark.parametrize("header", ["In_Reply_To", "References"])
def test_a_program_that_ignores_reply_to_still_finds_the_seat(announced, header):
    game_id, ana, _ben = announced
    sent = last_to(ana)
    raw = to_the_from_address(sent, ana.email, **{header: sent.extra_headers["Message-ID"]})
    delivery = receive(raw, "imap")
    assert (delivery.outcome, delivery.is_reply) == ("played", True)
    assert move_of(game_id, ana) == {"card": 40}


def test_a_reference_needs_the_right_sender_and_cannot_be_guessed(announced):
    game_id, ana, ben = announced
    sent = last_to(ana)
    ours = sent.extra_headers["Message-ID"]
    assert deliver(to_the_from_address(sent, ben.email, In_Reply_To=ours)) == "wrong_sender"
    # The thread's root is made of the game's id, and staff can see a notice's uid.
    uid_alone = f"{ours[:21]}@take6.test>"
    forged = f"{ours[:35]}{'a' * 20}@take6.test>"
    for guessed in (sent.extra_headers["References"], uid_alone, forged):
        raw = to_the_from_address(sent, ana.email, In_Reply_To=guessed)
        assert deliver(raw) == "unknown_address"
    assert move_of(game_id, ana) is None


@pytest.mark.parametrize(
    ("address", "sender", "outcome"),
    [
        ("ana@icloud.com", "ana@me.com", "played"),
        ("ana@mac.com", "Ana@iCloud.com", "played"),
        ("ana.b@gmail.com", "anab@googlemail.com", "played"),
        ("ana@icloud.com", "anna@me.com", "wrong_sender"),
        ("ana@hotmail.com", "ana@outlook.com", "wrong_sender"),
    ],
)
def test_a_providers_other_domain_is_the_same_mailbox(game, address, sender, outcome):
    game_id, ana, ben = game
    User.objects.filter(pk=ana.pk).update(email=address)
    move(game_id, ana, card=25)
    move(game_id, ben, card=15)
    assert say(address, "40", From=sender) == outcome


@pytest.mark.parametrize(
    ("kind", "named"),
    [
        ("application/pkcs7-mime; smime-type=enveloped-data", "S/MIME"),
        ("application/ms-tnef", "winmail.dat"),
    ],
)
def test_a_sealed_reply_is_told_why_it_was_not_read(announced, kind, named):
    _game_id, ana, _ben = announced
    head = f"From: {ana.email}\nTo: {last_to(ana).reply_to[0]}\nContent-Type: {kind}"
    mail.outbox.clear()
    assert deliver(f"{head}\nContent-Transfer-Encoding: base64\n\nAAECAwQF\n".encode()) == "sealed"
    [answer] = sent_to(ana)
    assert named in answer.body
    assert InboundMail.objects.get().move is None
