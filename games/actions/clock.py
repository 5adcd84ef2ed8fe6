"""A step's deadline, how a vacation or a pause stops it, and when an idle game expires."""

from datetime import datetime, timedelta

from games.models import Game, Seat, Status
from games.tables.table import LockedTable

MOST_GRACE_AFTER_VACATION = timedelta(days=1)

OPEN_GAME_LIFE = timedelta(days=14)
ABSENCE_PAUSE_LIFE = timedelta(days=30)


def full_time(game: Game) -> timedelta:
    return timedelta(seconds=game.step_seconds)


def run(table: LockedTable, time_left: timedelta) -> None:
    game = table.game
    away = (seat.away_until for seat in table.seats if seat.has_to_move)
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
    if any(seat.has_to_move and seat != changed for seat in table.seats):
        # The other awaited players were told the later deadline, so they get some time to notice.
        grace = min(full_time(game) / 4, MOST_GRACE_AFTER_VACATION)
        game.deadline = max(game.deadline or old_deadline, min(old_deadline, table.now + grace))


def start_booked_vacations(table: LockedTable) -> None:
    for seat in table.seats:
        start = seat.booked_from
        until = seat.booked_until
        if start is None or until is None or start > table.now:
            continue
        seat.forget_vacation()
        if until > table.now:
            seat.away_until = until
            if seat.has_to_move:
                _hold_since(table, start)


def _hold_since(table: LockedTable, start: datetime) -> None:
    """Keep the time that was left at a vacation's start, however late the game learns of it."""
    game = table.game
    if game.deadline is None or game.deadline <= start:
        return
    left_at_start = game.deadline - max(start, game.held_until or start)
    # A long outage since the start has moved the deadline too, so one step's time is the most.
    run(table, max(stop(table), min(left_at_start, full_time(game))))


def reminder_time(game: Game) -> datetime | None:
    if game.deadline is None or game.reminded:
        return None
    quarter_left = game.deadline - full_time(game) / 4
    return max(quarter_left, game.held_until or quarter_left)


def remind_again(game: Game, added: timedelta, time_left: timedelta) -> None:
    """After an extension, unless it is so small that the same reminder would be repeated."""
    quarter = full_time(game) / 4
    if time_left >= 2 * quarter or (added >= quarter and time_left > quarter):
        game.reminded = False


def expires_at(game: Game) -> datetime | None:
    if game.status == Status.OPEN:
        return game.created_at + OPEN_GAME_LIFE
    if game.paused_at and game.pause_reason == "absent":
        return game.paused_at + ABSENCE_PAUSE_LIFE
    return None
