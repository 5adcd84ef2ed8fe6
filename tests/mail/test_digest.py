"""One mail a day, and one reply to it."""

import re
from datetime import datetime, time, timedelta
from types import SimpleNamespace

import pytest
from django.core import mail
from django.db.models import F

from accounts.actions.deletion import erase
from accounts.actions.settings import update_profile
from accounts.models import User, new_key
from games.actions import seat_settings, staff
from games.models import AnswerSheet, Game, Hand, InboundMail
from outbox import delivery, digests, preferences
from outbox.models import Notice
from tests.accounts.helpers import at_once
from tests.games.helpers import arrange, make_users, move, pass_time, start_game, view
from tests.mail.conftest import HANDS, ROWS
from tests.mail.incoming.replies import deliver, move_of, reply_to, say
from tests.mail.letters import html_of, last_to, move_links, sent_to

DAY = 86_400


def wait(clock, **duration):
    pass_time(clock, **duration)
    digests.post_due()
    delivery.queue_due()


def lettered(sent):
    return re.findall(r"^== (\w+) · (.*) ==$", sent.body, re.MULTILINE)


@pytest.fixture
def busy(db, clock):
    """Ana wants her mail at 20:00, which is in two hours, and three games wait for her."""
    ana, ben = make_users(2)
    update_profile(ana, {"digest_at": time(20)})
    games = {}
    for name, days, lowest in (("Slow", 7, 5), ("Quick", 2, 3), ("Middle", 4, 4)):
        games[name] = start_game([ana, ben], name=name, step_seconds=days * DAY)
        arrange(games[name], ROWS, [[lowest, *HANDS[0][1:]], HANDS[1]])
    return SimpleNamespace(ana=ana, ben=ben, a=games["Quick"], b=games["Middle"], c=games["Slow"])


@pytest.fixture
def digest(busy, clock):
    wait(clock, hours=2)
    sent = last_to(busy.ana)
    mail.outbox.clear()
    return sent


def moves(busy):
    return [(move_of(game, busy.ana) or {}).get("card") for game in (busy.a, busy.b, busy.c)]


def test_one_mail_holds_every_waiting_game_the_most_urgent_first(busy, clock):
    wait(clock, minutes=119)
    assert (sent_to(busy.ana), len(sent_to(busy.ben))) == ([], 3)
    wait(clock, minutes=1)
    [sent] = sent_to(busy.ana)
    assert lettered(sent) == [("A", "Quick"), ("B", "Middle"), ("C", "Slow")]
    assert "3 games wait for you" in sent.body
    assert len(move_links(html_of(sent))) == 15
    assert "List-Unsubscribe" in sent.extra_headers
    assert not re.search(r"\b6[123]\b", sent.body.replace(busy.a, ""))  # Ben's cards


def test_status_says_so_when_no_game_waits(busy, digest):
    deliver(reply_to(digest, "A 40\nB 40\nC 40"))
    assert deliver(reply_to(digest, "status")) == "informed"
    assert "No game is waiting for your move." in last_to(busy.ana).body


def test_a_late_reply_is_not_told_in_spanish_to_answer_an_earlier_mail(busy, digest):
    update_profile(busy.ana, {"language": "es"})
    deliver(reply_to(digest, "A 40"))
    move(busy.a, busy.ben)
    deliver(reply_to(digest, "A 25"))
    assert "Tu respuesta era para un correo anterior" in last_to(busy.ana).body


def test_one_reply_answers_several_and_gets_one_answer(busy, digest):
    assert deliver(reply_to(digest, "Hello!\nA 40\nb: 25 then 77\n\nLove, Ana")) == "several"
    assert moves(busy) == [40, 25, None]
    [answer] = sent_to(busy.ana)
    assert "A · Quick\n  We have your move: Card 40." in answer.body
    assert "B · Middle\n  We have your move: Card 25, and then: 77." in answer.body
    assert lettered(answer) == [("C", "Slow")]
    say(busy.ana, "C 55\nA 77")
    assert moves(busy) == [77, 25, 55]


def test_a_bad_line_does_not_spoil_the_others(busy, digest):
    deliver(reply_to(digest, "A 41\nB 25 or 40\nC 55\nF 12"))
    assert moves(busy) == [None, None, 55]
    [answer] = sent_to(busy.ana)
    for told in ("The 41 is not in your hand.", "several numbers: 25, 40", "has no game F"):
        assert told in answer.body


@pytest.mark.parametrize(
    ("text", "made", "told"),
    [
        ("A 40\nB 25\nDon't play these yet", [None, None, None], "Play the 25?"),
        ("Only if Ben has moved:\nA 40\nB 25", [None, None, None], "Play the 40?"),
        ("A 40\nB 25\nno wait, 3", [None, 25, None], "Play the 3?"),
        ("A 40\nB 25\nand play the 5", [40, 25, None], "which game this is about"),
        ("My moves:\nA 40\nB 25\nNot sure about C yet.\nLove, Ana", [40, 25, None], ""),
    ],
)
def test_lines_without_a_letter_are_weighed_with_those_that_have_one(
    busy, digest, text, made, told
):
    preferences.set_receipts(busy.ana.pk, False)
    deliver(reply_to(digest, text))
    assert moves(busy) == made
    assert [told in sent.body for sent in sent_to(busy.ana)] == ([True] if told else [])


def test_a_broken_game_spoils_neither_the_digest_nor_a_reply(busy, digest, clock):
    Hand.objects.filter(seat__game=busy.a, seat__user=busy.ana).update(cards=7)
    deliver(reply_to(digest, "A 40\nB 25"))
    assert move_of(busy.b, busy.ana) == {"card": 25}
    assert "Something went wrong" in last_to(busy.ana).body
    wait(clock, days=1)
    assert lettered(last_to(busy.ana)) == [("A", "Slow")]


def test_a_late_reply_lands_on_no_other_game_or_step(busy, digest, clock):
    move(busy.a, busy.ana, card=25)
    move(busy.a, busy.ben, card=15)
    move(busy.a, busy.ana, card=77)
    wait(clock, days=1)
    assert lettered(last_to(busy.ana))[0] == ("A", "Middle")
    deliver(reply_to(digest, "A 40\nC 55"))
    assert moves(busy) == [77, None, 55]
    assert "the game has moved on" in last_to(busy.ana).body


def test_a_probable_move_is_confirmed_by_its_letter(busy, digest):
    deliver(reply_to(digest, "A 40?\nB 25?"))
    question = last_to(busy.ana)
    assert "Play the 40? Nothing has changed yet. Reply “A yes”" in question.body
    assert deliver(reply_to(question, "yes")) == "unclear"
    deliver(reply_to(question, "B yes"))
    assert moves(busy) == [None, 25, None]


def test_a_card_without_a_letter_is_proposed_only_if_one_hand_holds_it(busy, digest):
    assert deliver(reply_to(digest, "40")) == "unclear"
    assert "Start each answer with its game’s letter" in last_to(busy.ana).body
    deliver(reply_to(digest, "4"))
    assert moves(busy) == [None, None, None]
    say(busy.ana, "Yes please")
    assert moves(busy) == [None, 4, None]


def test_a_digest_of_one_game_needs_no_letter(busy, clock):
    for game in (busy.a, busy.c):
        move(game, busy.ana, card=25)
    wait(clock, hours=2)
    say(busy.ana, "the 40 please")
    assert moves(busy) == [25, 40, 25]


def test_settings_need_no_letter(busy, digest):
    deliver(reply_to(digest, "A 40\n\nAlways cheapest.\nVacation until 5 April"))
    assert moves(busy) == [40, None, None]
    for game in (busy.a, busy.b, busy.c):
        seen = view(game, busy.ana)
        assert (seen["you"]["auto_row"], seen["players"][0]["state"]) == (True, "away")


def test_resigning_takes_a_yes_with_its_letter(busy, digest):
    deliver(reply_to(digest, "B resign"))
    question = last_to(busy.ana)
    deliver(reply_to(question, "yes"))
    assert view(busy.b)["players"][0]["state"] == "playing"
    deliver(reply_to(question, "B yes"))
    assert view(busy.b)["players"][0]["state"] == "resigned"


def test_without_receipts_only_trouble_is_answered(busy, digest):
    preferences.set_receipts(busy.ana.pk, False)
    deliver(reply_to(digest, "A 40\nB 25\nThanks!"))
    assert sent_to(busy.ana) == []
    deliver(reply_to(digest, "C 41"))
    assert len(sent_to(busy.ana)) == 1


def test_a_reply_that_is_delivered_twice_counts_once(busy, digest):
    raw = reply_to(digest, "A 40\nB 25")
    deliver(raw)
    deliver(raw)
    assert (len(sent_to(busy.ana)), InboundMail.objects.count()) == (1, 3)


def test_only_the_player_can_answer_and_only_while_the_address_lives(busy, digest):
    assert deliver(reply_to(digest, "A 40", From=busy.ben.email)) == "wrong_sender"
    User.objects.filter(pk=busy.ana.pk).update(mail_key=new_key())
    assert deliver(reply_to(digest, "A 40")) == "unknown_address"
    assert moves(busy) == [None, None, None]
    say(busy.ana, "A 40")
    assert moves(busy) == [40, None, None]


def test_a_seat_that_was_given_away_takes_no_move(busy, digest):
    cat = make_users(3)[2]
    staff.give_seat(busy.a, 1, cat)
    deliver(reply_to(digest, "A 40\nB 25"))
    assert (move_of(busy.a, cat), move_of(busy.b, busy.ana)) == (None, {"card": 25})
    assert "no longer have a seat in game A" in last_to(busy.ana).body


def test_two_players_answer_the_same_games_at_once_in_opposite_orders(busy, clock):
    update_profile(busy.ben, {"digest_at": time(20)})
    wait(clock, hours=2)
    replies = [
        reply_to(last_to(busy.ana), "A 40\nB 40\nC 40"),
        reply_to(last_to(busy.ben), "C 61\nB 61\nA 61"),
    ]
    at_once(*(lambda raw=raw: deliver(raw) for raw in replies))
    assert set(Game.objects.values_list("turn", flat=True)) == {2}


def test_a_turn_that_cannot_wait_is_mailed_at_once(busy):
    start_game([busy.ana, busy.ben], name="Blitz", step_seconds=3 * 3600)
    assert [sent.subject for sent in sent_to(busy.ana)] == ["Take 6: Blitz"]


def test_a_move_gets_its_receipt_if_the_next_turn_waits_for_the_digest(busy):
    game = start_game([busy.ana, busy.ben], step_seconds=3 * 3600)
    arrange(game, ROWS, HANDS)
    Game.objects.filter(pk=game).update(step_seconds=7 * DAY)
    move(game, busy.ben, card=15)
    say(busy.ana, "25")
    assert "We have your move: Card 25" in last_to(busy.ana).body


def test_switching_it_off_sends_what_was_left_to_it(busy):
    update_profile(busy.ana, {"digest_at": None})
    assert len(sent_to(busy.ana)) == 3


def test_it_is_not_sent_empty_nor_to_whoever_wants_no_turn_mail(busy, clock):
    move(busy.a, busy.ana, card=25)
    seat_settings.change_settings(busy.ana, busy.b, muted=True)
    seat_settings.change_settings(busy.ana, busy.c, autopilot=True)
    wait(clock, hours=2)
    seat_settings.change_settings(busy.ana, busy.b, muted=False)
    preferences.switch(busy.ana.pk, mail={"your_turn": False})
    wait(clock, days=1)
    assert sent_to(busy.ana) == []


def test_overlapping_sweeps_and_a_clock_put_back_post_it_once(busy, clock):
    clock.shift(timedelta(hours=2))
    at_once(digests.post_due, digests.post_due)
    clock.shift(timedelta(minutes=-30))
    wait(clock, hours=1)
    assert Notice.objects.filter(kind="digest").count() == 1


def test_a_traveller_to_the_west_gets_todays_only_once(busy, digest, clock):
    update_profile(busy.ana, {"time_zone": "America/New_York"})
    wait(clock, hours=6)
    assert sent_to(busy.ana) == []
    wait(clock, hours=23)
    assert "wait for you" in last_to(busy.ana).body


def test_days_of_outage_bring_one_digest(busy, clock):
    clock.shift(timedelta(days=3))
    digests.post_due()
    digests.post_due()
    assert Notice.objects.filter(kind="digest").count() == 1


@pytest.mark.parametrize(
    ("at", "after", "following"),
    [
        ("18:00", "2027-03-27T17:00Z", "2027-03-28T16:00Z"),
        ("02:30", "2027-03-27T01:30Z", "2027-03-28T01:30Z"),  # skipped that night
        ("02:30", "2027-10-31T00:30Z", "2027-11-01T01:30Z"),  # repeated that night
        ("00:00", "2027-06-01T21:59Z", "2027-06-01T22:00Z"),
    ],
)
def test_it_keeps_the_players_clock_across_its_changes(at, after, following):
    found = digests.next_time(
        time.fromisoformat(at), "Europe/Madrid", datetime.fromisoformat(after)
    )
    assert found == datetime.fromisoformat(following)


def test_erasure_takes_the_sheets_and_the_name_in_others_digests(busy, digest):
    assert "ben" in Notice.objects.get(kind="digest").text
    erase(busy.ben)
    assert Notice.objects.get(kind="digest").text == ""
    erase(busy.ana)
    assert not AnswerSheet.objects.exists()


def test_twelve_games_fit_in_what_gmail_shows(db, clock):
    ana, ben = make_users(2)
    update_profile(ana, {"digest_at": time(20)})
    for _game in range(12):
        start_game([ana, ben])
    wait(clock, hours=2)
    assert len(lettered(last_to(ana))) == 12
    assert len(html_of(last_to(ana)).encode()) < 100_000


def test_a_digest_that_goes_again_after_its_senders_death_has_the_same_message_id(busy, digest):
    Notice.objects.filter(kind="digest").update(status="pending", due_at=F("created_at"))
    delivery.queue_due()
    assert last_to(busy.ana).extra_headers["Message-ID"] == digest.extra_headers["Message-ID"]
