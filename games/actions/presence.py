"""A game runs only while a person is there to play it."""

from datetime import timedelta

from games.actions import clock, ending, steps, telling
from games.models import Seat, Status
from games.tables.table import LockedTable


def pause_or_resume(table: LockedTable) -> None:
    game = table.game
    if not game.is_running:
        return
    anyone_present = any(seat.is_present for seat in table.seats)
    if not any(seat.is_person for seat in table.seats):
        ending.cancel(table, "abandoned")
    # A closed step is resolved first: that may finish the game.
    elif game.step_is_open and not anyone_present:
        pause(table, "absent")
    elif game.pause_reason == "absent" and anyone_present:
        resume(table, "returned")


def pause(table: LockedTable, reason: str) -> None:
    game = table.game
    if game.status == Status.ACTIVE:
        game.time_left = max(steps.stop_waiting(table), timedelta(0))
    game.status, game.pause_reason, game.paused_at = Status.PAUSED, reason, table.now
    table.record("game_paused", reason=reason)
    telling.of_pause(table)


def resume(table: LockedTable, reason: str) -> None:
    game, time_left = table.game, table.game.time_left or timedelta(0)
    game.status, game.pause_reason, game.paused_at, game.time_left = Status.ACTIVE, "", None, None
    table.record("game_resumed", reason=reason)
    if game.step_is_open:
        steps.start_waiting(table, time_left)
        steps.close_if_complete(table)
    telling.of_resumption(table, reason)


def start_autopilot(table: LockedTable, seat: Seat, reason: str) -> None:
    if not seat.autopilot:
        seat.autopilot = True
        table.record("autopilot_started", seat=seat.number, reason=reason)
        clock.follow_vacation(table, seat)


def come_back(table: LockedTable, seat: Seat) -> None:
    """The seat's player has shown that they are there."""
    if not table.game.is_running or seat.resigned:
        return
    seat.misses = 0
    if seat.autopilot:
        seat.autopilot = False
        table.record("autopilot_ended", seat=seat.number)
        clock.follow_vacation(table, seat)
        steps.announce_turn(table, seat)
        pause_or_resume(table)
