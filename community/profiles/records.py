"""The records of many players at once, without visiting the games that they have finished."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any, cast

from django.db import transaction
from django.db.models import Count, ExpressionWrapper, F, IntegerField, OuterRef, Q, Subquery

from accounts.models import User
from community.profiles.models import Tally
from core import prepared, sql
from games.models import Game, Seat, Status
from games.personal_data import RecordDict
from games.tables.table import Table


def records(user_ids: Collection[str]) -> dict[str, RecordDict]:
    """As `games.personal_data.record` gives them, in two queries."""
    found = {user_id: dict.fromkeys([*Tally.COUNTS, "running"], 0) for user_id in user_ids}
    for tally in Tally.objects.filter(user__in=user_ids).values("user", *Tally.COUNTS):
        found[tally.pop("user")].update(tally)
    # Given the leaders' ids, PostgreSQL would expect so many seats that it compiled the query.
    users = User.objects.filter(pk__in=user_ids)
    # Only a finished game has ranks.
    unfinished = Seat.objects.filter(user__in=users, rank=None).values_list("user")
    # For a join, PostgreSQL would rather read all games than look up some hundreds.
    status = Subquery(Game.objects.filter(pk=OuterRef("game")).values("status"))
    is_running = Q(status__in=[Status.ACTIVE, Status.PAUSED], resigned=False)
    for user_id, running, resignations in unfinished.alias(status=status).annotate(
        running=Count("user", filter=is_running),
        resignations=Count("user", filter=Q(resigned=True)),
    ):
        found[user_id]["running"] = running
        found[user_id]["resignations"] += resignations
    return cast(dict[str, RecordDict], found)


def count_game(table: Table, **signal: Any) -> None:
    """Runs in the transaction that ends the game."""
    if table.game.status == Status.FINISHED:
        _add({seat.user_id: _counts(table, seat) for seat in table.seats if seat.user_id})


def count_inherited(table: Table, seat: Seat, former: Seat | None, **signal: Any) -> None:
    if table.game.status == Status.FINISHED and seat.user_id:
        change = _counts(table, seat)
        change.subtract(_counts(table, former) if former else {})
        _add({seat.user_id: change})


def _counts(table: Table, seat: Seat) -> Counter[str]:
    has_won = seat.rank == 1 and not seat.resigned
    has_people = any(not other.bot for other in table.seats if other.number != seat.number)
    return Counter(
        games=1,
        wins=has_won,
        games_with_people=has_people,
        wins_with_people=has_won and has_people,
        resignations=seat.resigned,
    )


@transaction.atomic(savepoint=False)
def _add(changes: Mapping[str, Counter[str]]) -> None:
    """Locks in the order of the ids, since games with the same players may end together."""
    writes = sql.Writes()
    writes.insert([Tally(user_id=user_id) for user_id in sorted(changes)], skip_duplicates=True)
    writes.send()
    for user_id in sorted(changes):
        _raise(user_id, *(int(changes[user_id][name]) for name in Tally.COUNTS))


@prepared.update
def _raise(user_id: str, *by: int) -> prepared.Change:
    sums = {
        name: ExpressionWrapper(F(name) + more, IntegerField())
        for name, more in zip(Tally.COUNTS, by, strict=True)
    }
    return Tally.objects.filter(pk=user_id), sums
