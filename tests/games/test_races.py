"""Real threads, each with a database connection of its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.core.management import call_command
from django.db import IntegrityError, connection, transaction

from core.problems import Problem
from games.actions import invitations, lobby, moves, rematch
from games.actions.resolution import resolve_step
from games.actions.sweep import sweep_games, tend
from games.models import Game, Play, Seat, Step
from games.rules.moves import Move
from games.signals import game_changed
from tests.games.helpers import (
    events,
    make_users,
    move,
    open_game,
    pass_time,
    play_until,
    start_game,
    tasks_lost,
    time_left,
    view,
)

pytestmark = pytest.mark.slow


def at_once(*calls):
    """What became of each call: "ok", or the code that it was refused with."""
    barrier = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            barrier.wait()
            call()
            return "ok"
        except Problem as problem:
            return problem.type.code
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(run, calls))


def playing(game, user, index=0):
    seen = view(game, user)
    card = seen["you"]["hand"][index]
    return card, partial(moves.play, user, game, seen["step"], Move(card=card, cheapest=True))


def revealed(game):
    (event,) = events(game, type="cards_revealed")
    return {shown["seat"]: shown["card"] for shown in event["revealed"]}


def test_ten_players_who_move_from_the_same_view_all_succeed(db):
    users = make_users(10)
    game = start_game(users)
    cards, calls = zip(*(playing(game, user) for user in users), strict=True)
    assert at_once(*calls) == ["ok"] * 10
    assert revealed(game) == dict(enumerate(cards, 1))
    call_command("audit")


def test_a_change_that_meets_the_last_card_counts_wholly_or_is_refused(users):
    for _ in range(8):
        game = start_game(users[:2])
        first, play_first = playing(game, users[0])
        play_first()
        second, change = playing(game, users[0], 1)
        outcome, last = at_once(change, playing(game, users[1])[1])
        assert last == "ok"
        assert (outcome, revealed(game)[1]) in [("ok", second), ("step_closed", first)]
    call_command("audit")


def test_of_two_who_race_for_the_last_seat_one_gets_it_and_the_game_starts(users):
    for _ in range(5):
        game = open_game(users[0], 2, visibility="public")
        outcomes = at_once(*(partial(lobby.join, user, game) for user in users[1:3]))
        assert sorted(outcomes) == ["game_full", "ok"]
        assert len(events(game, type="game_started")) == 1


def test_one_account_that_joins_twice_at_once_gets_one_seat(users):
    game = open_game(users[0], 4, visibility="public")
    assert at_once(*[partial(lobby.join, users[1], game)] * 3) == ["ok"] * 3
    assert len(view(game)["players"]) == 2


def test_an_invitation_and_a_stranger_cannot_both_have_the_last_seat(users):
    game = open_game(users[0], 2, visibility="public")
    invite = partial(invitations.invite, users[0], game, invitations.Invitee("ben"))
    assert at_once(invite, partial(lobby.join, users[2], game)).count("ok") == 1


def test_two_who_ask_for_a_rematch_at_once_meet_in_one_game(users):
    game = start_game(users[:2], rules={"rounds": 1})
    play_until(game)
    assert at_once(*(partial(rematch.rematch, user, game) for user in users[:2])) == ["ok"] * 2
    assert Game.objects.exclude(pk=game).get().status == "active"


def test_workers_that_are_given_the_same_step_resolve_it_once(users):
    game = start_game(users[:2])
    with tasks_lost():
        move(game, users[0])
        move(game, users[1])
    at_once(*[partial(resolve_step, game, 1)] * 3, partial(tend, game))
    assert (Step.objects.count(), view(game)["step"]) == (1, 2)
    assert not Game.objects.get().failures


def test_the_last_card_and_the_deadline_together_give_one_resolution(clock, users):
    for _ in range(6):
        game = start_game(users[:2])
        playing(game, users[0])[1]()
        with tasks_lost():
            pass_time(clock, days=2)
        card, last = playing(game, users[1], 4)
        outcome, _ = at_once(last, partial(tend, game))
        play = Play.objects.get(seat__game=game, seat__number=2)
        assert (play.source == "player") <= (outcome == "ok")
        assert (outcome == "ok") <= (revealed(game)[2] == card)
        assert [event["step"] for event in events(game, type="step_opened")] == [1, 2]
    call_command("audit")


def test_two_sweeps_make_up_for_an_outage_once(clock, users):
    game = start_game(users[:2])
    pass_time(clock, days=1)
    clock.shift(timedelta(days=3))
    at_once(sweep_games, sweep_games, sweep_games)
    assert (time_left(game), view(game)["step"]) == (timedelta(days=1), 1)


def test_whoever_reads_as_soon_as_they_are_told_sees_the_new_state(users):
    game, readings = start_game(users[:2]), []

    def read_elsewhere(version, **kwargs):
        at_once(lambda: readings.append((version, view(game)["version"])))

    game_changed.connect(read_elsewhere)
    try:
        play_until(game, lambda seen: seen["turn"] == 2)
    finally:
        game_changed.disconnect(read_elsewhere)
    assert len(readings) >= 3
    assert all(told == read for told, read in readings)


def test_the_database_refuses_what_must_never_happen(users):
    game = start_game(users[:2])
    play_until(game, lambda seen: seen["turn"] == 2)
    second_play, second_seat, second_step = (m.objects.first() for m in (Play, Seat, Step))
    second_seat.number = 3
    for copy in (second_play, second_seat, second_step):
        copy.pk = None
        with pytest.raises(IntegrityError), transaction.atomic():
            copy.save()
    with pytest.raises(IntegrityError), transaction.atomic():
        Game.objects.update(due_at=None)
