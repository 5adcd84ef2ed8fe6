"""Moving the embedded database to PostgreSQL, row for row, all of it or nothing.

dumpdata and loaddata would cut times to milliseconds, and save each object as if it had changed.
"""

from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.management import BaseCommand, CommandError, call_command
from django.db import DatabaseError, OperationalError, connection, connections, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from games.models import Game
from take6_project.config.data_dir import SECRET_KEY_FILE
from take6_project.config.stores import sqlite_at

SOURCE = "embedded"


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
        self.stdout.write(f"Copied {copy_from_sqlite(file)} rows from {file}")


def copy_from_sqlite(path: Path) -> int:
    """Returns the number of rows."""
    models = [m for m in apps.get_models(include_auto_created=True) if not m._meta.proxy]
    with _sole_reader(path), transaction.atomic():
        _check_versions(path)
        if get_user_model()._base_manager.exists() or Game.objects.exists():
            raise CommandError("The database of DATABASE_URL already has accounts or games.")
        # Migrating has filled in permissions, whose ids may differ from the source's.
        with connection.cursor() as cursor:
            cursor.execute(f"TRUNCATE {', '.join(map(_table, models))}")
        # Foreign keys are checked at the commit, so any order will do.
        count = sum(_copy(model) for model in models)
        _continue_sequences(models)
    return count


@contextmanager
def _sole_reader(path: Path) -> Iterator[None]:
    """A server that still ran would go on accepting moves, which the copy would lack."""
    options = {"timeout": 1, "init_command": "PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; END"}
    source = {"default": sqlite_at(path) | {"OPTIONS": options}}
    connections.settings[SOURCE] = connections.configure_settings(source)["default"]
    try:
        connections[SOURCE].ensure_connection()
    except DatabaseError as error:
        is_locked = isinstance(error, OperationalError) and "locked" in str(error)
        reason = "it is in use, so stop the server first" if is_locked else error
        raise CommandError(f"Cannot read {path}: {reason}.") from None
    try:
        yield
    finally:
        connections[SOURCE].close()


def _check_versions(path: Path) -> None:
    source, target = (MigrationRecorder(connections[alias]) for alias in (SOURCE, "default"))
    if source.applied_migrations().keys() != target.applied_migrations().keys():
        raise CommandError(
            f"{path} is from another version: run take6 migrate without DATABASE_URL first."
        )


def _copy(model: type[Model]) -> int:
    fields = [field for field in model._meta.local_concrete_fields if not field.generated]
    columns = ", ".join(connection.ops.quote_name(str(field.column)) for field in fields)
    rows = model._base_manager.using(SOURCE).values_list(*(field.attname for field in fields))
    count = 0
    sql = f"COPY {_table(model)} ({columns}) FROM STDIN"
    with connection.cursor() as cursor, cursor.copy(sql) as copy:
        for row in rows.iterator():
            values = zip(fields, row, strict=True)
            copy.write_row([field.get_db_prep_save(v, connection) for field, v in values])
            count += 1
    return count


def _continue_sequences(models: list[type[Model]]) -> None:
    """From the last id ever given, so that a link to a deleted row never finds a new one."""
    with connections[SOURCE].cursor() as cursor:
        cursor.execute("SELECT name, seq FROM sqlite_sequence WHERE seq > 0")
        last_ids = dict(cursor.fetchall())
    with connection.cursor() as cursor:
        for model in models:
            if last_id := last_ids.get(model._meta.db_table):
                sql = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
                cursor.execute(sql, [_table(model), model._meta.pk.column, last_id])


def _table(model: type[Model]) -> str:
    return connection.ops.quote_name(model._meta.db_table)
