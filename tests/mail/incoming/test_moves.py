import random

import pytest

from games.actions import seat_settings, staff
from games.models import Play
from outbox import preferences
from tests.accounts.helpers import api_for, make_user
from tests.games.helpers import arrange, awaited, move, pass_time, play_until, start_game, view
from tests.mail.conftest import HANDS, ROWS
from tests.mail.incoming.replies import deliver, move_of, reply_to, say
from tests.mail.letters import html_of, last_to, sent_to


@pytest.mark.parametrize(
    ("text", "played"),
    [
        ("40", {"card": 40}),
        ("Hola:\n\njuego el 40\n\n-- \nAna, tel. 55 77 25", {"card": 40}),
        ("3 row 2", {"card": 3, "row": 2}),
        ("3 cheapest", {"card": 3, "cheapest": True}),
    ],
)
def test_a_reply_plays_and_gets_a_short_receipt_in_its_thread(announced, text, played):
    game_id, ana, _ben = announced
    asked = last_to(ana)
    assert say(ana, text, Message_ID="<mine@example.org>") == "played"
    assert move_of(game_id, ana) == played
    receipt = last_to(ana)
    assert f"We have your move: Card {played['card']}" in receipt.body
    assert "Waiting for ben." in receipt.body
    assert "Your hand" not in receipt.body
    assert (receipt.subject, receipt.reply_to) == (asked.subject, asked.reply_to)
    assert receipt.extra_headers["In-Reply-To"] == "<mine@example.org>"
    assert receipt.extra_headers["Auto-Submitted"] == "auto-replied"


def test_a_reply_to_the_receipt_changes_the_move(announced):
    game_id, ana, _ben = announced
    assert [say(ana, "40"), say(ana, "77")] == ["played", "played"]
    assert move_of(game_id, ana) == {"card": 77}


@pytest.mark.parametrize(
    ("text", "outcome", "why"),
    [
        ("40 or 55", "unclear", "It names several numbers: 40, 55."),
        ("", "unclear", "nothing in it but quoted text"),
        ("not 40", "unclear", "a doubt or a change of mind"),
        ("How many heads has the 40?", "unclear", "sounds like a question"),
        ("40\nresign", "unclear", "several things"),
        ("shift 12", "unclear", "found no move"),
        ("<b>{{ x }} %(z)s", "unclear", "You wrote: <b>{{ x }} %(z)s"),
        ("yes", "unclear", "yes or no is not enough"),
        ("61", "refused", "The 61 is not in your hand."),
        ("999", "refused", "The 999 is not in your hand."),
        ("3 row 9", "refused", "There is no row 9"),
        ("row 2", "refused", "This step asks for a card."),
        ("option 3", "refused", "This step asks for a card."),
        ("decline", "refused", "you can resign instead"),
        ("status", "informed", "Your turn: play a card"),
        ("help", "informed", "“3 row 2” or “3 cheapest”"),
    ],
)
def test_what_plays_nothing_is_answered_with_the_reason_and_the_table(
    announced, text, outcome, why
):
    _game_id, ana, _ben = announced
    assert say(ana, text) == outcome
    assert not Play.objects.exists()
    assert why in last_to(ana).body
    assert "Row 1: 12 14" in last_to(ana).body
    assert "<b>{{" not in html_of(last_to(ana))


def test_the_reason_is_in_the_players_language(db):
    eva = make_user("eva", language="es")
    arrange(start_game([eva, make_user("ben")]), ROWS, HANDS)
    say(eva, "61")
    assert "El 61 no está en tu mano." in last_to(eva).body


@pytest.mark.parametrize("text", ["2", "fila 2", "option 2", "3 row 2"])
def test_a_number_is_a_row_when_a_row_is_asked_for(announced, text):
    game_id, ana, ben = announced
    say(ben, "15")
    say(ana, "3")
    assert say(ana, text) == "played"
    assert view(game_id)["rows"][1]["cards"] == [3]


def test_a_reply_to_an_old_mail_never_plays_on_a_later_step(announced):
    game_id, ana, ben = announced
    old = last_to(ana)
    move(game_id, ana, card=25)
    move(game_id, ben, card=15)
    assert deliver(reply_to(old, "40")) == "late"
    assert move_of(game_id, ana) is None
    assert "Row 1: 12 14 15" in last_to(ana).body
    assert say(ana, "40") == "played"


def test_a_receipt_that_is_sent_late_cannot_play_on_a_step_that_it_does_not_show(announced):
    game_id, ana, ben = announced
    preferences.switch(ben.pk, mail={"your_turn": False})
    say(ana, "25")
    say(ben, "15")
    assert "We have your move: Card 15" in last_to(ben).body
    assert say(ben, "16") == "late"
    assert move_of(game_id, ben) is None


def test_no_receipt_precedes_the_next_turn_mail(announced):
    _game_id, ana, ben = announced
    say(ana, "25")
    say(ben, "15")
    assert ["Your turn" in sent.body for sent in sent_to(ben)] == [True, True]


def test_the_last_card_gets_a_receipt_if_someone_else_must_choose_a_row(announced):
    _game_id, ana, ben = announced
    say(ana, "3")
    say(ben, "15")
    assert "We have your move: Card 15" in last_to(ben).body
    assert "Waiting for ana." in last_to(ben).body


def test_a_muted_game_still_answers(announced):
    game_id, ana, ben = announced
    seat_settings.change_settings(ben, game_id, muted=True)
    say(ana, "25")
    say(ben, "15")
    assert "We have your move" in last_to(ben).body


@pytest.mark.parametrize("text", ["resume", "77"])
def test_a_reply_to_any_old_mail_ends_autopilot(announced, clock, text):
    game_id, ana, ben = announced
    old = last_to(ana)
    while not view(game_id, ana)["you"]["autopilot"]:
        move(game_id, ben, **view(game_id, ben)["you"]["options"][-1], cheapest=True)
        pass_time(clock, hours=49)
    deliver(reply_to(old, text))
    assert not view(game_id, ana)["you"]["autopilot"]


def test_a_row_by_reply_ends_the_pause_of_a_game_that_everyone_had_left(announced):
    game_id, ana, ben = announced
    say(ben, "15")
    say(ana, "3")
    for user in (ben, ana):
        seat_settings.change_settings(user, game_id, autopilot=True)
    assert view(game_id)["status"] == "paused"
    assert say(ana, "2") == "played"
    assert view(game_id)["rows"][1]["cards"] == [3]


def test_a_paused_or_ended_game_says_so(announced):
    game_id, ana, _ben = announced
    asked = last_to(ana)
    staff.pause(game_id)
    assert deliver(reply_to(asked, "40")) == "refused"
    assert "This game is paused." in last_to(ana).body
    staff.cancel(game_id)
    assert deliver(reply_to(asked, "40")) == "late"
    assert "This game has ended." in last_to(ana).body
    assert "Reply “rematch”" in last_to(ana).body


def test_no_declines_a_special(db):
    users = [make_user("ana"), make_user("ben")]
    game_id = start_game(users, rules={"preset": "anniversary"})
    step = play_until(game_id, lambda seen: seen["phase"] == "choose_special")["step"]
    assert say(awaited(game_id)[0], "No") == "played"
    assert Play.objects.get(step=step).move == {"special": "none"}


@pytest.mark.parametrize(
    ("preset", "phases"),
    [("logic", {"draft"}), ("anniversary", {"choose_card", "choose_row", "choose_special"})],
)
def test_every_phase_is_played_by_a_bare_number(db, preset, phases):
    users = [make_user("ana"), make_user("ben", language="es")]
    game_id, rng = start_game(users, rules={"preset": preset, "rounds": 1}), random.Random(2)
    played = set()
    while not phases <= played:
        waiting = awaited(game_id)
        seen = view(game_id, waiting[0])
        number, option = rng.choice(list(enumerate(seen["you"]["options"], 1)))
        say(waiting[0], number if "special" in option else next(iter(option.values())))
        assert Play.objects.get(seat__user=waiting[0], step=seen["step"]).move == option
        played.add(seen["phase"])


def test_a_reply_is_in_its_writers_export(announced):
    game_id, ana, ben = announced
    say(ana, "40")
    own, others = (api_for(user).get("/api/v1/me/export").json()["replies"] for user in (ana, ben))
    assert [(r["game_id"], r["text"], r["outcome"]) for r in own] == [(game_id, "40", "played")]
    assert others == []
