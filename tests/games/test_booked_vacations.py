from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions.settings import update_profile
from games.actions import resignation
from games.models import Game
from tests.games.helpers import events, move, pass_time, start_game, time_left, view

DAY = timedelta(days=1)


def book(user, first_day, back):
    now = timezone.now()
    update_profile(user, {"away_from": now + first_day * DAY, "away_until": now + back * DAY})


def state(game):
    return view(game)["players"][0]["state"]


def test_nobody_sees_a_booking(clock, users):
    game = start_game(users[:2])
    before = view(game, users[1])
    book(users[0], 1, 10)
    assert view(game, users[1]) == before


@pytest.mark.parametrize("joins_later", [False, True])
@pytest.mark.parametrize("noticed_after", [1, 1.5, 3])
def test_the_clock_holds_from_the_start_however_late_the_sweep(
    clock, users, joins_later, noticed_after
):
    game = None if joins_later else start_game(users[:2])
    book(users[0], 1, 10)
    game = game or start_game(users[:2])
    move(game, users[1])
    pass_time(clock, days=noticed_after)
    assert state(game) == "away"
    assert time_left(game) == (11 - noticed_after) * DAY
    pass_time(clock, days=10 - noticed_after)
    assert (state(game), time_left(game)) == ("playing", DAY)
    assert events(game, type="moved_for_player") == []


def test_a_cancelled_or_postponed_booking_holds_nothing(clock, users):
    game = start_game(users[:2])
    book(users[0], 1, 10)
    book(users[1], 1, 10)
    update_profile(users[0], {"away_until": None})
    book(users[1], 5, 10)
    pass_time(clock, days=1)
    assert (state(game), time_left(game)) == ("playing", DAY)


def test_a_game_without_vacations_ignores_a_booking(clock, users):
    game = start_game(users[:2], allow_vacation=False)
    book(users[0], 1, 10)
    pass_time(clock, days=1)
    assert (state(game), time_left(game)) == ("playing", DAY)


def test_an_ended_game_forgets_a_booking(clock, users):
    game = start_game(users[:1], bots=["random"])
    book(users[0], 1, 10)
    resignation.resign(users[0], game)
    assert Game.objects.get(pk=game).due_at is None
