import os
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from take6_project.config.data_dir import SECRET_KEY_FILE
from take6_project.config.stores import SQLITE_FILE


class Command(BaseCommand):
    help = "Copy the embedded database and the secret key into a new folder, while the server runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("folder", type=Path, help="it can take the data folder's place")

    def handle(self, *args: Any, folder: Path, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError("DATABASE_URL names a PostgreSQL: back it up with pg_dump.")
        if not connection.introspection.table_names():
            raise CommandError(f"{connection.settings_dict['NAME']} is empty: see TAKE6_DATA_DIR.")
        os.umask(0o077)
        try:
            folder.mkdir(parents=True)
            (folder / SECRET_KEY_FILE).write_text(f"{settings.SECRET_KEY}\n", "utf-8")
        except OSError as error:
            raise CommandError(f"Cannot make the folder {folder}: {error.strerror}.") from None
        # One snapshot, which a copy of the file is not: recent moves are in its write-ahead log.
        draft = folder.resolve() / "unfinished"
        with connection.cursor() as cursor:
            cursor.execute("VACUUM INTO %s", [str(draft)])
        draft.rename(folder / SQLITE_FILE)
        self.stdout.write(f"Backed up to {folder}")
