"""The frame around every action: lock, change, draw the consequences, save, and only then tell."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction

from core.queue import enqueue
from games import store
from games.actions import presence, schedule, steps
from games.actions.locked import LockedTable
from games.models import Game
from games.problems import no_such_game
from games.signals import game_changed
from outbox.notices import post_many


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
    work_before, seq_before = schedule.work(table), game.last_seq
    people_before = {seat.user_id for seat in table.seats}
    yield table
    steps.close_if_complete(table)
    presence.pause_or_resume(table)
    if table.changed_in_public():
        game.version, game.changed_at = game.version + 1, table.now
        people = people_before | {seat.user_id for seat in table.seats}
        _announce(game, people, is_minor=game.last_seq == seq_before and people == people_before)
    work = schedule.work(table)
    # A game that is put aside keeps its back-off for as long as the work that failed is the same.
    if not (game.failures and work and work == work_before):
        game.due_at = schedule.next_due(table)
    if work and work != work_before:
        enqueue(work.task, *work.args)
    store.write(table.deleted, table.updated(), table.added)
    if table.notices:
        post_many(table.notices)


def _announce(game: Game, user_ids: set[str | None], is_minor: bool) -> None:
    told = sorted(filter(None, user_ids))
    send = partial(game_changed.send_robust, Game, game_id=game.id, version=game.version)
    transaction.on_commit(lambda: send(user_ids=told, is_minor=is_minor))
