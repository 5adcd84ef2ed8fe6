"""Finding, by one index, the games in which something has come due, and doing it."""

from datetime import datetime

from django.db import transaction

from core.lines import Call, Line, Place
from core.queue import enqueue_all
from core.registries import sweep_lease
from games.actions import automatic, clock, ending, mail_holds, outages, resolution, turn_notices
from games.actions.changing import changing, put_aside_on_failure, work
from games.models import Game, Seat
from games.tables.table import LockedTable

BATCH = 500
MOST_BATCHES = 20


def sweep_games() -> None:
    now = outages.beat()
    for _ in range(MOST_BATCHES):
        if _lease_and_queue(now) < BATCH:
            break


def _lease_and_queue(now: datetime) -> int:
    """A leased game is not due for a while, so no other sweep queues it again meanwhile."""
    with transaction.atomic():
        due = Game.objects.select_for_update(no_key=True, skip_locked=True).filter(due_at__lte=now)
        closed_at = dict(due.order_by("due_at").values_list("pk", "step_closed_at")[:BATCH])
        Game.objects.filter(pk__in=closed_at).update(due_at=now + sweep_lease())
    seats = Seat.objects.filter(game__in=closed_at, user__isnull=False).order_by("-number")
    first_accounts = dict(seats.values_list("game", "user"))
    calls = []
    for game_id, closed in closed_at.items():
        # A closed step is due only if its task was lost, and its players have waited since.
        line = Line.AWAITED if closed else Line.OVERDUE
        calls.append(Call("games.tend", (game_id,), Place(line, first_accounts.get(game_id, ""))))
    if calls:
        enqueue_all(calls)
    return len(closed_at)


def tend(game_id: str) -> None:
    with put_aside_on_failure(game_id):
        with changing(game_id) as table:
            _end_vacations(table)
            _expire(table)
            turn_notices.store_owed_mail(table)
            _remind(table)
            needs_moves = mail_holds.postpone_or_time_out(table) or bool(work(table))
            if not needs_moves:
                table.game.clear_failures()
        if table.game.is_resolving:
            resolution.resolve_step(game_id, table.game.step)
        elif needs_moves:
            automatic.move_automatically(game_id)
        else:
            outages.rest(table.game)


def _end_vacations(table: LockedTable) -> None:
    for seat in table.seats:
        if seat.away_until and seat.away_until <= table.now:
            seat.away_until = None


def _expire(table: LockedTable) -> None:
    if outages.has_expired(clock.expires_at(table.game)):
        ending.cancel(table, "abandoned" if table.game.started_at else "expired")


def _remind(table: LockedTable) -> None:
    game = table.game
    if not outages.has_passed(clock.reminder_time(game)):
        return
    game.reminded = True
    if game.deadline and game.deadline > table.now:
        for seat in table.seats:
            if seat.has_to_move:
                table.notify(seat, "reminder", step=game.step)
