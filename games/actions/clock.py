"""A step's deadline, and how a vacation or a pause stops it."""

from datetime import datetime, timedelta

from games.actions.locked import LockedTable
from games.models import Game, Seat

MOST_GRACE_AFTER_VACATION = timedelta(days=1)


def full_time(game: Game) -> timedelta:
    return timedelta(seconds=game.step_seconds)


def run(table: LockedTable, time_left: timedelta) -> None:
    game = table.game
    away = (seat.away_until for seat in table.seats if seat.awaited and seat.is_present)
    game.held_until = max((until for until in away if until and until > table.now), default=None)
    game.deadline = (game.held_until or table.now) + time_left


def stop(table: LockedTable) -> timedelta:
    """Take the deadline away, and say how much time was left."""
    game = table.game
    if game.deadline is None:
        return timedelta(0)
    time_left = game.deadline - max(table.now, game.held_until or table.now)
    game.deadline = game.held_until = None
    return time_left


def follow_vacation(table: LockedTable, changed: Seat) -> None:
    """Hold or release the clock, after a change in whether this seat is awaited and away."""
    game, old_deadline = table.game, table.game.deadline
    if old_deadline is None:
        return
    time_left = stop(table)
    run(table, time_left)
    if any(seat.awaited and seat.is_present and seat != changed for seat in table.seats):
        # The others were told the later deadline, so it must not come down on them at once.
        grace = min(full_time(game) / 4, MOST_GRACE_AFTER_VACATION)
        game.deadline = max(game.deadline or old_deadline, min(old_deadline, table.now + grace))


def reminder_time(game: Game) -> datetime | None:
    if game.deadline is None or game.reminded:
        return None
    quarter_left = game.deadline - full_time(game) / 4
    return max(quarter_left, game.held_until or quarter_left)
