"""Reading a Table from the database, and writing what changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from django.db.models import Model

from core import sql
from core.sql import Found, Shape
from games.models import Game, Hand, Invitation, Play, Row, Seat
from games.tables.table import Table

OF_GAME = {"game": (Game, "id")}
OF_SEAT = {"seat": (Seat, "id")}
TABLE = Shape(
    Game,
    parts=[
        Shape(
            Seat, OF_GAME, [Shape(Hand, OF_SEAT), Shape(Play, OF_SEAT | {"step": (Game, "step")})]
        ),
        Shape(Row, OF_GAME),
        Shape(Invitation, {**OF_GAME, "status": Invitation.Status.PENDING}),
    ],
)


def read_table(game_id: str) -> Table | None:
    return next(iter(read_tables([game_id])), None)


def read_tables(game_ids: Sequence[str]) -> list[Table]:
    """In this order, and in one statement, so that no old version is paired with a new hand."""
    tables = {found[0].id: _table(found) for found in sql.read(TABLE, "id", game_ids)}
    return [tables[pk] for pk in game_ids if pk in tables]


def lock_table(game_id: str) -> Table | None:
    """The table, with its game's row locked until the transaction ends."""
    return next(map(_table, sql.read(TABLE, "id", [game_id], lock=True)), None)


def _table(found: Found) -> Table:
    game, (seats, rows, invitations) = found
    table = Table(game)
    for seat, (hands, plays) in seats:
        table.seats.append(seat)
        for hand, _ in hands:
            table.hands[seat.number] = hand
        for play, _ in plays:
            table.plays[seat.number] = play
    table.seats.sort(key=attrgetter("number"))
    table.rows = sorted([row for row, _ in rows], key=attrgetter("number"))
    table.invitations = sorted(
        [each for each, _ in invitations], key=attrgetter("created_at", "pk")
    )
    return table


def write(
    deleted: Iterable[Model], updated: Iterable[tuple[Model, list[str]]], added: Iterable[Model]
) -> None:
    """In an order that frees a seat's or a row's number before another takes it."""
    for instance in deleted:
        instance.delete()
    writes = sql.Writes()
    for instance, fields in updated:
        writes.update(instance, fields)
    by_model: dict[type[Model], list[Any]] = defaultdict(list)
    for instance in added:
        by_model[type(instance)].append(instance)
    if seats := by_model.pop(Seat, []):
        writes.send()
        Seat.objects.bulk_create(seats)
    # The player who fills a game gets a seat and a hand at once, and the seat had no id until now.
    for hand in by_model.get(Hand, []):
        hand.pk = hand.seat.pk
    for instances in by_model.values():
        writes.insert(instances)
    writes.send()
