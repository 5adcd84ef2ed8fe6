from datetime import timedelta

import pytest

from games import bots
from games.actions import automatic, staff
from games.actions.seat_settings import change_settings
from games.actions.sweep import sweep_games, tend
from games.models import Play
from tests.games.helpers import (
    arrange,
    awaited_seats,
    events,
    move,
    notices,
    pass_time,
    play_until,
    refusal,
    start_game,
    tasks_lost,
    time_left,
    url,
    view,
)

TWO_DAYS = timedelta(days=2)


@pytest.fixture
def game(clock, users):
    game = start_game(users[:2])
    change_settings(users[0], game, auto_row=True)
    sweep_games()
    return game


def miss(game, users, clock):
    """Ana moves, and ben lets the deadline pass."""
    move(game, users[0])
    pass_time(clock, days=2)


def states(game):
    return [player["state"] for player in view(game)["players"]]


def test_a_step_has_its_deadline_from_its_opening(game, users, clock):
    assert view(game)["deadline"] == "2027-01-03T12:00:00Z"
    pass_time(clock, hours=5)
    play_until(game, lambda seen: seen["step"] == 2)
    assert view(game)["deadline"] == "2027-01-03T17:00:00Z"


def test_whoever_is_missing_is_reminded_once_with_a_quarter_left(game, users, clock):
    move(game, users[0])
    pass_time(clock, hours=36, seconds=-1)
    assert notices("reminder") == []
    pass_time(clock, seconds=1)
    assert notices("reminder") == ["ben"]
    staff.extend_deadline(game, timedelta(hours=2))
    pass_time(clock, hours=13)
    assert (notices("reminder"), view(game)["step"]) == (["ben"], 1)


def test_at_the_deadline_the_bot_moves_and_says_so(game, users, clock):
    move(game, users[0])
    pass_time(clock, days=2, seconds=-1)
    assert view(game)["step"] == 1
    pass_time(clock, seconds=1)
    (event,) = events(game, type="moved_for_player")
    assert (event["seat"], event["step"], event["reason"]) == (2, 1, "timeout")
    assert (notices("moved_for_you"), view(game)["step"]) == (["ben"], 2)


def test_a_too_low_card_played_for_someone_absent_makes_nobody_wait_again(game, users, clock):
    arrange(game, rows=[[10], [20], [31], [55]], hands=[[60, 61, 62], [1, 2, 3]])
    miss(game, users, clock)
    assert (view(game)["turn"], view(game)["phase"]) == (2, "choose_card")


def test_a_row_choice_gets_a_full_clock_however_late_its_card_was(game, users, clock):
    arrange(game, rows=[[10], [20], [31], [55]], hands=[[60, 61, 62], [1, 2, 3]])
    move(game, users[0])
    pass_time(clock, days=2, seconds=-1)
    move(game, users[1])
    pass_time(clock, seconds=1)
    assert view(game)["phase"] == "choose_row"
    assert time_left(game) == TWO_DAYS - timedelta(seconds=1)


def test_a_move_after_its_step_timed_out_leaves_the_next_untouched(game, users, apis, clock):
    miss(game, users, clock)
    late = apis[1].put(url(game, "moves", 1), {"card": view(game, users[1])["you"]["hand"][0]})
    assert refusal(late) == (409, "step_closed")
    assert (view(game, users[1])["you"]["move"], awaited_seats(game)) == (None, [1, 2])


def test_an_automatic_move_never_replaces_one_made_while_the_bot_thought(
    game, users, clock, monkeypatch
):
    choose, card = bots.choose, view(game, users[1])["you"]["hand"][7]

    def slow_bot(*args):
        monkeypatch.setattr(bots, "choose", choose)
        move(game, users[1], card=card)
        return choose(*args)

    monkeypatch.setattr(bots, "choose", slow_bot)
    pass_time(clock, days=2)
    assert Play.objects.get(step=1, seat__number=2).move == {"card": card}
    assert notices("moved_for_you") == ["ana"]


@pytest.mark.parametrize("meanwhile", [staff.pause, lambda g: staff.extend_deadline(g, TWO_DAYS)])
def test_a_timeout_is_checked_again_after_the_bot_has_thought(game, clock, monkeypatch, meanwhile):
    choose = bots.choose
    monkeypatch.setattr(bots, "choose", lambda *args: meanwhile(game) or choose(*args))
    pass_time(clock, days=2)
    assert not Play.objects.exists()


def test_two_misses_in_a_row_start_the_autopilot(game, users, clock):
    miss(game, users, clock)
    play_until(game, lambda seen: seen["turn"] == 3 and seen["phase"] == "choose_card")
    miss(game, users, clock)
    assert states(game) == ["playing", "playing"]
    miss(game, users, clock)
    assert states(game) == ["playing", "autopilot"]


def test_the_autopilot_moves_once_nobody_else_is_awaited(game, users):
    change_settings(users[1], game, autopilot=True)
    automatic.move_automatically(game)
    assert awaited_seats(game) == [1, 2]
    move(game, users[0])
    assert view(game)["turn"] == 2
    assert Play.objects.get(step=1, seat__number=2).source == "autopilot"
    assert notices("your_turn") == ["ana", "ben", "ana"]


@pytest.mark.parametrize(
    ("method", "path", "body", "status"),
    [
        ("patch", ["seats", "me"], {"autopilot": False}, 200),
        ("put", ["moves", 3], {"option": 1}, 200),
        ("put", ["moves", 1], {"card": 200}, 409),
        ("put", ["moves", 3], {"card": 200}, 422),
    ],
)
def test_any_attempt_to_move_ends_the_autopilot(
    game, users, apis, clock, method, path, body, status
):
    miss(game, users, clock)
    miss(game, users, clock)
    assert getattr(apis[1], method)(url(game, *path), body).status_code == status
    assert states(game) == ["playing", "playing"]
    miss(game, users, clock)
    assert states(game) == ["playing", "playing"]


def test_nobody_times_out_because_the_service_was_down(game, clock):
    pass_time(clock, days=1)
    version = view(game)["version"]
    clock.shift(timedelta(days=3))
    tend(game)  # a task left in the broker from before
    sweep_games()
    sweep_games()
    assert (time_left(game), Play.objects.count()) == (timedelta(days=1), 0)
    assert view(game)["version"] == version + 1
    pass_time(clock, hours=12)
    assert notices("reminder") == ["ana", "ben"]
    pass_time(clock, hours=12)
    assert view(game)["step"] == 2


@pytest.mark.parametrize(("gap", "given_back"), [(50, 0), (51, 51)])
def test_an_outage_is_more_than_five_intervals(game, clock, gap, given_back):
    clock.shift(timedelta(seconds=gap))
    sweep_games()
    assert time_left(game) == TWO_DAYS + timedelta(seconds=given_back - gap)


def test_a_step_that_opened_during_an_outage_gets_back_only_what_it_lost(game, clock):
    clock.shift(timedelta(days=1))
    play_until(game, lambda seen: seen["step"] == 2)
    clock.shift(timedelta(hours=5))
    with tasks_lost():
        sweep_games()
    assert time_left(game) == TWO_DAYS
