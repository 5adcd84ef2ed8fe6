"""The two ways in which a game ends."""

from games.actions import seating, steps
from games.models import Status
from games.rules.standings import game_finished, standings
from games.tables.table import LockedTable


def finish(table: LockedTable) -> None:
    result = standings(table.state, {seat.number for seat in table.seats if seat.resigned})
    for seat in table.seats:
        seat.rank = result.ranks[seat.number]
    table.game.winners, table.game.losers = result.winners, result.losers
    table.record_all([game_finished(table.state, result)])
    _end(table, Status.FINISHED)


def cancel(table: LockedTable, reason: str) -> None:
    """Never looks at the position, so that a game whose state is broken can be cancelled."""
    if table.game.has_ended:
        return
    table.game.cancel_reason = reason
    table.record("game_cancelled", reason=reason)
    seating.lapse_invitations(table)
    _end(table, Status.CANCELLED)


def _end(table: LockedTable, status: Status) -> None:
    game = table.game
    steps.stop_waiting(table)
    game.status = status
    game.ended_at = table.now
    game.clear_failures()
    game.pause_reason, game.paused_at, game.time_left = "", None, None
    for seat in table.seats:
        seat.forget_vacation()
