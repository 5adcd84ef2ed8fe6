"""Plans, standing choices, vacations, receipts and rematches, all by reply."""

import re
from datetime import UTC, datetime

import pytest
from django.core import mail

from accounts.models import User
from games.actions import seat_settings
from games.models import Game
from outbox import preferences
from tests.games.helpers import (
    arrange,
    awaited_seats,
    make_users,
    move,
    pass_time,
    play_until,
    start_game,
    view,
)
from tests.mail.conftest import ROWS
from tests.mail.incoming.replies import deliver, move_of, reply_to, say
from tests.mail.letters import last_to, sent_to


def own(game_id, user):
    return view(game_id, user)["you"]


def account(user):
    return User.objects.get(pk=user.pk)


@pytest.mark.parametrize(
    "text", ["25 then 77 then 55", "Primero el 25, luego el 77 y después el 55"]
)
def test_a_plan_plays_its_first_card_and_queues_the_rest(announced, text):
    game_id, ana, ben = announced
    assert say(ana, text) == "planned"
    assert (own(game_id, ana)["move"], own(game_id, ana)["queue"]) == ({"card": 25}, [77, 55])
    assert "We have your move: Card 25, and then: 77, 55" in last_to(ana).body
    move(game_id, ben, card=15)
    assert move_of(game_id, ana) == {"card": 77}
    assert say(ana, "cancel my plan") == "changed"
    assert own(game_id, ana)["queue"] == []


def test_a_plan_whose_first_card_closes_the_step_goes_on(announced):
    game_id, ana, ben = announced
    move(game_id, ben, card=15)
    say(ana, "25 then 77")
    assert (view(game_id)["turn"], move_of(game_id, ana)) == (2, {"card": 77})


def test_a_plan_with_a_card_that_is_not_held_changes_nothing(announced):
    game_id, ana, _ben = announced
    assert say(ana, "25 then 78") in ("refused", "unclear")
    assert "78" in last_to(ana).body.partition("The table")[0]
    assert (own(game_id, ana)["move"], own(game_id, ana)["queue"]) == (None, [])


def test_a_planned_card_that_fits_nowhere_is_no_surprise(announced):
    game_id, ana, ben = announced
    preferences.set_receipts(ana.pk, False)
    say(ana, "25 then 3")
    assert "the 3 fits nowhere" in last_to(ana).body
    move(game_id, ben, card=15)
    move(game_id, ben, card=16)
    assert "This card came from your plan" in last_to(ana).body
    assert say(ana, "always cheapest") == "played"
    assert (view(game_id)["turn"], own(game_id, ana)["auto_row"]) == (3, True)


def test_a_draft_is_planned_as_a_wish_list(db):
    ana, ben = make_users(2)
    game_id = start_game([ana, ben], rules={"preset": "logic"})
    assert say(ana, "20 then 21 then 22") == "planned"
    move(game_id, ben, card=21)
    assert own(game_id, ana)["hand"] == [20, 22]


@pytest.mark.parametrize(
    ("always", "back"), [("always cheapest", "ask me"), ("siempre la más barata", "pregúntame")]
)
def test_always_cheapest_and_taking_it_back(announced, always, back):
    game_id, ana, _ben = announced
    assert say(ana, always) == "changed"
    assert own(game_id, ana)["auto_row"] is True
    say(ana, back)
    assert own(game_id, ana)["auto_row"] is False


def test_a_move_and_a_setting_come_in_one_reply(announced):
    game_id, ana, _ben = announced
    assert say(ana, "40, and always cheapest") == "played"
    assert (move_of(game_id, ana), own(game_id, ana)["auto_row"]) == ({"card": 40}, True)
    assert "now takes the cheapest row" in last_to(ana).body


@pytest.mark.parametrize(
    ("away", "back"),
    [
        ("On vacation until 5 April", "I'm back!"),
        ("De vacaciones hasta el 5 de abril", "he vuelto"),
    ],
)
def test_a_vacation_lasts_through_its_last_day_on_the_players_clock(announced, away, back):
    game_id, ana, _ben = announced
    User.objects.filter(pk=ana.pk).update(time_zone="Europe/Madrid")
    assert say(ana, away) == "changed"
    assert view(game_id)["players"][0]["away_until"] == "2027-04-05T22:00:00Z"
    assert "Tuesday 6 April, 00:00 (Europe/Madrid)" in last_to(ana).body
    assert say(ana, back) == "resumed"
    assert view(game_id)["players"][0]["state"] == "playing"


def test_a_booked_vacation_outlives_a_return_from_autopilot(announced):
    game_id, ana, _ben = announced
    say(ana, "vacation from 10 to 14 April")
    assert account(ana).away_from == datetime(2027, 4, 10, tzinfo=UTC)
    assert view(game_id)["players"][0]["state"] == "playing"
    seat_settings.change_settings(ana, game_id, autopilot=True)
    say(ana, "resume")
    assert account(ana).away_until == datetime(2027, 4, 15, tzinfo=UTC)
    say(ana, "cancel my vacation")
    assert account(ana).away_until is None


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("40. Vacation until 1 August", "30 days of vacation"),
        ("40, away until whenever", "none is booked"),
    ],
)
def test_a_vacation_that_is_refused_is_told_and_the_move_stands(announced, text, told):
    game_id, ana, _ben = announced
    assert say(ana, text) == "played"
    assert told in last_to(ana).body
    assert (move_of(game_id, ana), account(ana).away_until) == ({"card": 40}, None)


def test_a_vacation_names_the_games_that_allow_none(announced):
    _game_id, ana, ben = announced
    start_game([ana, ben], name="Blitz", allow_vacation=False)
    say(ana, "vacation until 5 April")
    assert "allow no vacation, and go on: Blitz." in last_to(ana).body


def test_without_receipts_questions_and_refusals_still_come(announced):
    _game_id, ana, _ben = announced
    turn = last_to(ana)
    say(ana, "no receipts")
    mail.outbox.clear()
    assert deliver(reply_to(turn, "40")) == "played"
    assert sent_to(ana) == []
    assert [deliver(reply_to(turn, text)) for text in ("25?", "41")] == ["proposed", "refused"]
    assert len(sent_to(ana)) == 2
    say(ana, "receipts on")
    say(ana, "25")
    assert "We have your move: Card 25" in last_to(ana).body


@pytest.fixture
def ended(db, clock):
    users = make_users(2)
    game_id = start_game(users, rules={"rounds": 1})
    arrange(game_id, ROWS, [[25, 26], [27, 28]])
    play_until(game_id)
    return game_id, *users


def test_the_last_mail_is_answered_with_rematch(ended):
    game_id, ana, ben = ended
    last = last_to(ana)
    assert "Reply “rematch”" in last.body
    assert [deliver(reply_to(last, "Rematch!")) for _tap in range(2)] == ["rematch"] * 2
    assert "It starts when these have joined: ben." in last_to(ana).body
    assert say(ben, "revancha") == "joined"
    assert view(view(game_id, ana)["rematch_id"])["status"] == "active"
    assert Game.objects.count() == 2


def test_two_who_ask_for_a_rematch_meet_in_one_game(ended):
    game_id, *players = ended
    for last in [last_to(user) for user in players]:
        deliver(reply_to(last, "rematch"))
    assert view(view(game_id, players[0])["rematch_id"])["status"] == "active"


def test_thanks_for_the_game_get_a_short_note(ended):
    _game_id, ana, _ben = ended
    say(ana, "What a lovely evening that was")
    assert "the other players do not see them" in last_to(ana).body
    assert Game.objects.count() == 1


def test_there_is_no_rematch_before_the_end(announced):
    assert say(announced[1], "rematch") == "refused"


def hinted(sent, start):
    """The words that a mail offers, as they stand in it."""
    return re.search(f"“({start}[^”]*)”", sent.body)[1]


def test_each_hint_can_be_sent_back_as_it_stands(game, clock):
    game_id, ana, ben = game
    move(game_id, ana, card=25)
    move(game_id, ben, card=15)
    assert say(ana, hinted(last_to(ana), "77 then")) == "planned"
    pass_time(clock, hours=37)
    assert say(ben, hinted(last_to(ben), "vacation")) == "changed"
    assert (awaited_seats(game_id), view(game_id)["players"][1]["state"]) == ([2], "away")


def test_whoever_plays_several_games_hears_of_the_digest(announced):
    _game_id, ana, ben = announced
    start_game([ana, ben])
    assert "digest" not in last_to(ana).body
    start_game([ana, ben])
    assert say(ana, hinted(last_to(ana), "digest")) == "changed"
    assert f"{preferences.of(ana.pk).digest_at:%H:%M}" == "18:00"
