from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connection

from take6_project import moving
from take6_project.config.data_dir import SECRET_KEY_FILE


class Command(BaseCommand):
    help = "Copy a stopped server's embedded database into the empty PostgreSQL of DATABASE_URL."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="such as data/take6.sqlite3")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to move to.")
        if not file.is_file():
            raise CommandError(f"There is no file {file}.")
        key_file = file.with_name(SECRET_KEY_FILE)
        if key_file.exists() and key_file.read_text("utf-8-sig").strip() != settings.SECRET_KEY:
            raise CommandError(
                f"Set SECRET_KEY to the key in {key_file}: the links in sent mail depend on it."
            )
        call_command("migrate", interactive=False, verbosity=0)
        self.stdout.write(f"Copied {moving.copy_from_sqlite(file)} rows from {file}")
