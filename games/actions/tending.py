"""Doing whatever has come due in one game."""

from games.actions import automatic, clock, ending, outages, resolution, schedule
from games.actions.changing import changing
from games.actions.failures import put_aside_on_failure
from games.actions.locked import LockedTable


def tend(game_id: str) -> None:
    with put_aside_on_failure(game_id):
        with changing(game_id) as table:
            _end_vacations(table)
            _expire(table)
            _remind(table)
            needs_moves = bool(schedule.work(table)) or outages.has_passed(table.game.deadline)
            if not needs_moves:
                table.game.failures, table.game.last_error = 0, ""
        if table.game.is_resolving:
            resolution.resolve_step(game_id, table.game.step)
        elif needs_moves:
            automatic.move_automatically(game_id)


def _end_vacations(table: LockedTable) -> None:
    for seat in table.seats:
        if seat.away_until and seat.away_until <= table.now:
            seat.away_until = None


def _expire(table: LockedTable) -> None:
    expiry = schedule.expires_at(table.game)
    if expiry and expiry <= table.now:
        ending.cancel(table, "abandoned" if table.game.started_at else "expired")


def _remind(table: LockedTable) -> None:
    game = table.game
    if not outages.has_passed(clock.reminder_time(game)):
        return
    game.reminded = True
    if game.deadline and game.deadline > table.now:
        for seat in table.seats:
            if seat.awaited and seat.is_present:
                table.notify(seat, "reminder", step=game.step)
