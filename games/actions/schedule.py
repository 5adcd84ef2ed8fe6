"""What a game needs from the server next, and when the sweep should check that it got it."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from games.actions import clock
from games.actions.locked import LockedTable
from games.models import Game, Seat, Status
from games.table import Table

OPEN_GAME_LIFE = timedelta(days=14)
ABSENCE_PAUSE_LIFE = timedelta(days=30)
# How long a queued task gets before the sweep takes it for lost. Running twice does no harm.
TASK_GRACE = timedelta(seconds=2)


@dataclass(frozen=True)
class Work:
    """A task to run now. Work that is equal to what was pending before is already queued."""

    task: str
    args: tuple[str | int, ...]
    covers: tuple[int, ...] = ()


def work(table: Table) -> Work | None:
    game = table.game
    if game.is_resolving:
        return Work("games.resolve_step", (game.id, game.step))
    if seats := seats_for_the_bot(table):
        covers = (game.step, *(seat.number for seat in seats))
        return Work("games.move_automatically", (game.id,), covers)
    return None


def seats_for_the_bot(table: Table) -> list[Seat]:
    """Bots move at once. An autopilot waits for everyone else, in case its player is back."""
    awaited = [seat for seat in table.seats if seat.awaited]
    if any(seat.is_present for seat in awaited):
        return [seat for seat in awaited if not seat.is_person]
    return awaited


def expires_at(game: Game) -> datetime | None:
    if game.status == Status.OPEN:
        return game.created_at + OPEN_GAME_LIFE
    if game.paused_at and game.pause_reason == "absent":
        return game.paused_at + ABSENCE_PAUSE_LIFE
    return None


def next_due(table: LockedTable) -> datetime | None:
    game = table.game
    times = [
        table.now + TASK_GRACE if work(table) else None,
        clock.reminder_time(game),
        game.deadline,
        expires_at(game),
        *(seat.away_until for seat in table.seats),
    ]
    return min(filter(None, times), default=None)
