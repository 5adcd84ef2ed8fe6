from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.models import Game
from games.rules.findings import BadExport, Mismatch
from games.tables import store
from games.tables.audit import audit
from games.tables.table import Table

BATCH = 200


class Command(BaseCommand):
    help = "Replays every stored game against its tables. Exits 0 only if all of them match."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("games", nargs="*", metavar="GAME_ID", help="only these games")

    def handle(self, *args: Any, games: list[str], **options: Any) -> None:
        checked = wrong = 0
        for table in _tables([game_id.strip().lower() for game_id in games]):
            checked += 1
            if finding := _finding(table):
                wrong += 1
                self.stdout.write(f"{table.game.id}: {finding}")
        if wrong:
            raise CommandError(f"Games that do not match their record: {wrong} of {checked}.")
        self.stdout.write(f"Games that match their record: {checked} of {checked}.")


def _tables(only: list[str]) -> Iterator[Table]:
    games = Game.objects.filter(pk__in=only) if only else Game.objects.all()
    ids = games.order_by("pk").values_list("pk", flat=True)
    if only and (unknown := set(only) - set(ids)):
        raise CommandError(f"There is no game {min(unknown)!r}.")
    last = ""
    while batch := list(ids.filter(pk__gt=last)[:BATCH]):
        yield from store.read_tables(batch)
        last = batch[-1]


def _finding(table: Table) -> str:
    try:
        audit(table)
    except (Mismatch, BadExport) as finding:
        return str(finding)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
        return f"The stored state cannot be read ({type(error).__name__})."
    return ""
