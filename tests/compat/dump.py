"""A database's rows as JSON, read and written with the models of one migration state.

loaddata would use today's models, which an old dump no longer fits.
"""

from datetime import date, time, timedelta

from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils.duration import duration_iso_string


def latest_migrations():
    return MigrationLoader(connection).graph.leaf_nodes()


def dump():
    """Each row is [model, {column: value}]."""
    apps = MigrationLoader(connection).project_state().apps
    return [
        [model._meta.label, {name: _plain(value) for name, value in row.items()}]
        for model in apps.get_models(include_auto_created=True)
        if not model._meta.proxy
        for row in model._base_manager.order_by("pk").values(*_fields(model))
    ]


def load(migrations, rows):
    """Into an empty database, which is left at exactly these migrations."""
    apps = MigrationExecutor(connection).migrate([tuple(each) for each in migrations]).apps
    # Foreign keys are checked at the commit, so any order will do.
    with transaction.atomic(), connection.cursor() as cursor:
        for label, row in rows:
            model = apps.get_model(label)
            values = {name: field.to_python(row[name]) for name, field in _fields(model).items()}
            model(**values).save_base(raw=True)
        for statement in connection.ops.sequence_reset_sql(no_style(), apps.get_models(True)):
            cursor.execute(statement)


def _fields(model):
    return {field.attname: field for field in model._meta.concrete_fields if not field.generated}


def _plain(value):
    if isinstance(value, date | time):
        return value.isoformat()
    return duration_iso_string(value) if isinstance(value, timedelta) else value
