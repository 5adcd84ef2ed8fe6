"""The frame around every action: lock, change, draw the consequences, save, and only then tell."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path

from django.db import InterfaceError, OperationalError, transaction
from django.utils import timezone

from core.lines import Line, Place
from core.queue import enqueue
from games.actions import clock, presence, steps, syncing, telling, turn_notices
from games.actions.clock import expires_at
from games.models import Game, Seat
from games.problems import no_such_game
from games.signals import game_changed, game_ended, game_started, step_opened
from games.tables import store
from games.tables.table import LockedTable, Table
from outbox.notices import post_many

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=15)
LONGEST_WAIT = timedelta(hours=1)
# How long a queued task gets before the sweep takes it for lost. Running twice does no harm.
TASK_GRACE = timedelta(seconds=2)


@dataclass(frozen=True)
class Work:
    """A task to run now. It is queued only if it differs from the work before the action."""

    task: str
    args: tuple[str | int, ...]
    covers: tuple[int, ...] = ()
    place: Place | None = None


@contextmanager
def changing(game_id: str) -> Iterator[LockedTable]:
    """Afterwards the table is as it was saved, and good for a view. An exception saves nothing."""
    with transaction.atomic():
        found = store.lock_table(game_id)
        if found is None:
            raise no_such_game()
        with _saving(LockedTable(**vars(found))) as table:
            yield table


@contextmanager
def creating(game: Game) -> Iterator[LockedTable]:
    with transaction.atomic(), _saving(LockedTable(game, added=[game])) as table:
        game.created_at = table.now
        yield table


@contextmanager
def _saving(table: LockedTable) -> Iterator[LockedTable]:
    game = table.game
    work_before = work(table)
    seq_before = game.last_seq
    had_started = game.started_at is not None
    had_ended = game.has_ended
    people_before = {seat.user_id for seat in table.seats}
    host_before = next((seat for seat in table.seats if seat.number == game.host_seat), None)
    invited_before = list(table.invitations)
    clock_before = (game.step, game.deadline)
    # Before any action, so that no deadline can fire on a vacation that the sweep has yet to see.
    clock.start_booked_vacations(table)
    yield table
    steps.close_if_complete(table)
    presence.pause_or_resume(table)
    telling.of_the_lobby(table, host_before, invited_before)
    telling.of_earlier_deadline(table, *clock_before)
    if table.changed_in_public():
        game.version, game.changed_at = game.version + 1, table.now
        people = people_before | {seat.user_id for seat in table.seats}
        _announce(game, people, is_minor=game.last_seq == seq_before and people == people_before)
    to_do = work(table)
    # Work that has failed must not be tried again at once just because someone changed a setting.
    if not (game.failures and to_do and to_do == work_before):
        game.due_at = next_due(table)
    if to_do and to_do != work_before:
        enqueue(to_do.task, *to_do.args, place=to_do.place)
    updated = table.updated()
    store.write(table.deleted, updated, table.added)
    syncing.tell_devices(table, updated, people_before)
    if table.notices:
        post_many(table.notices)
    if game.started_at and not had_started:
        game_started.send(Game, table=table)
    if game.step != clock_before[0]:
        step_opened.send(Game, table=table)
    if game.has_ended and not had_ended:
        game_ended.send(Game, table=store.read_table(game.pk))


def _announce(game: Game, user_ids: set[str | None], is_minor: bool) -> None:
    told = sorted(filter(None, user_ids))
    send = partial(game_changed.send_robust, Game, game_id=game.id, version=game.version)
    transaction.on_commit(lambda: send(user_ids=told, is_minor=is_minor))


@contextmanager
def put_aside_on_failure(game_id: str) -> Iterator[None]:
    """A game that raises waits a while, and the others go on.

    Use it outside `changing`, whose rollback would undo the note of the failure.
    """
    try:
        yield
    except (OperationalError, InterfaceError):
        raise  # not this game's fault: it stays due
    except Exception as error:
        # An exception's message may quote a hidden card, so only its type and its place are kept.
        frames = traceback.extract_tb(error.__traceback__)
        where = f"{Path(frames[-1].filename).name}:{frames[-1].lineno}, in {frames[-1].name}"
        summary = f"{type(error).__name__} at {where}"[:200]
        stack = "".join(frames.format())
        logger.error("A game is put aside: %s\n%s", summary, stack, extra={"game_id": game_id})
        _put_aside(game_id, summary)


def _put_aside(game_id: str, summary: str) -> None:
    game = Game.objects.filter(pk=game_id, ended_at=None)
    for failures in game.values_list("failures", flat=True):
        wait = min(FIRST_WAIT * 2 ** min(failures, 10), LONGEST_WAIT)
        game.update(failures=failures + 1, last_error=summary, due_at=timezone.now() + wait)


def work(table: Table) -> Work | None:
    game = table.game
    if game.is_resolving:
        return Work("games.resolve_step", (game.id, game.step))
    if seats := seats_for_the_bot(table):
        covers = (game.step, *(seat.number for seat in seats))
        return Work("games.move_automatically", (game.id,), covers, _place_for_bots(table))
    return None


def _place_for_bots(table: Table) -> Place:
    """A game's work counts against the first account at its table."""
    account = next((seat.user_id for seat in table.seats if seat.user_id), "")
    present = [seat for seat in table.seats if seat.is_present]
    # Nobody waits for the bots while a person has yet to move, or if all let their time run out.
    if any(seat.awaited for seat in present) or all(seat.misses for seat in present):
        return Place(Line.UNATTENDED, account)
    return Place(Line.AWAITED, account)


def seats_for_the_bot(table: Table) -> list[Seat]:
    """Bots move at once. An autopilot waits for everyone else, in case its player is back."""
    awaited = [seat for seat in table.seats if seat.awaited]
    if any(seat.is_present for seat in awaited):
        return [seat for seat in awaited if not seat.is_person]
    return awaited


def next_due(table: LockedTable) -> datetime | None:
    game = table.game
    times = [
        table.now + TASK_GRACE if work(table) else None,
        turn_notices.owed_mail_due_at(game),
        clock.reminder_time(game),
        game.deadline,
        expires_at(game),
        *(seat.away_until for seat in table.seats),
        *(seat.booked_from for seat in table.seats),
    ]
    return min(filter(None, times), default=None)
