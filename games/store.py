"""Reading a Table from the database, and writing what changed."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.db.models import F, Model

from games.models import Game, Hand, Invitation, Play, Row, Seat, Status
from games.table import Table


def read_table(game_id: str) -> Table | None:
    return next(iter(read_tables([game_id])), None)


def read_tables(game_ids: Sequence[str]) -> list[Table]:
    """Whole tables without a lock, in this order, in the same few queries for any number."""
    tables: dict[str, Table] = {}
    wanted = list(game_ids)
    while wanted:
        tables |= _assemble(Game.objects.filter(pk__in=wanted))
        # A change between the statements could pair an old version with a new hand.
        versions = Game.objects.filter(pk__in=wanted).values_list("pk", "version")
        wanted = [pk for pk, version in versions if tables[pk].game.version != version]
    return [tables[pk] for pk in game_ids if pk in tables]


def lock_table(game_id: str) -> Table | None:
    """The table, with its game's row locked until the transaction ends."""
    games = Game.objects.select_for_update(no_key=True).filter(pk=game_id)
    return _assemble(games).get(game_id)


def _assemble(games: Iterable[Game]) -> dict[str, Table]:
    tables = {game.pk: Table(game) for game in games}
    seats = Seat.objects.filter(game__in=tables).select_related("hand").order_by("number")
    for seat in seats:
        tables[seat.game_id].seats.append(seat)
        if hasattr(seat, "hand"):
            tables[seat.game_id].hands[seat.number] = seat.hand
    for row in Row.objects.filter(game__in=tables).order_by("number"):
        tables[row.game_id].rows.append(row)
    plays = Play.objects.filter(seat__game__in=tables, step=F("seat__game__step"))
    for play in plays.select_related("seat"):
        tables[play.seat.game_id].plays[play.seat.number] = play
    still_open = [pk for pk, table in tables.items() if table.game.status == Status.OPEN]
    pending = Invitation.objects.filter(game__in=still_open, status=Invitation.Status.PENDING)
    for invitation in pending.order_by("created_at", "pk"):
        tables[invitation.game_id].invitations.append(invitation)
    return tables


def write(
    deleted: Iterable[Model], updated: Iterable[tuple[Model, list[str]]], added: Iterable[Model]
) -> None:
    """In an order that frees a seat's or a row's number before another takes it."""
    for instance in deleted:
        instance.delete()
    for instance, fields in updated:
        instance.save(update_fields=fields)
    by_model: dict[type[Model], list[Model]] = defaultdict(list)
    for instance in added:
        by_model[type(instance)].append(instance)
    # Hands and plays point to seats, whose ids the database gives out.
    for model in sorted(by_model, key=lambda model: model in (Hand, Play)):
        model._default_manager.bulk_create(by_model[model])
