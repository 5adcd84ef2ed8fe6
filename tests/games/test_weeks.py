"""One game through everything that life does to a game by mail."""

import random
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.actions import resignation
from games.actions.sweep import sweep_games
from tests.games.helpers import awaited, events, move, pass_time, start_game, view

pytestmark = pytest.mark.slow

VANISHES, VACATION, RESIGNS, OUTAGE = 3, 8, 22, 27  # the day on which each happens


def test_a_game_survives_absence_a_vacation_a_resignation_and_an_outage(clock, users, apis):
    ana, ben, cat, dan = users
    game = start_game(users, rules={"rounds": 3})
    rng, began, day = random.Random(6), timezone.now(), 0
    back_from_vacation = VACATION + 10

    while view(game)["status"] == "active":
        day += 1
        if day == VACATION:
            until = timezone.now() + timedelta(days=10)
            assert apis[2].patch("/api/v1/me", {"away_until": until}).status_code == 200
        if day == RESIGNS:
            resignation.resign(dan, game)
        gone = [ben] * (day >= VANISHES) + [cat] * (VACATION <= day < back_from_vacation)
        for user in [user for user in awaited(game) if user not in gone]:
            move(game, user, **rng.choice(view(game, user)["you"]["options"]))
        if day == OUTAGE:
            clock.shift(timedelta(days=2))
            sweep_games()
        pass_time(clock, days=1)

    seen = view(game)
    assert (seen["status"], day > OUTAGE) == ("finished", True)
    assert timezone.now() - began > timedelta(weeks=5)
    assert [event["seat"] for event in events(game, type="moved_for_player")] == [2, 2]
    states = [player["state"] for player in seen["players"]]
    assert states == ["playing", "autopilot", "playing", "resigned"]

    taken = events(game, ana, "row_taken")
    heads = {seat: sum(e["heads"] for e in taken if e["seat"] == seat) for seat in (1, 2, 3)}
    assert seen["winners"] == [seat for seat in heads if heads[seat] == min(heads.values())]
    assert seen["players"][3]["rank"] == 4
    call_command("audit")
