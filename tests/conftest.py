import pytest
from django.db import connection, transaction

KEPT_TABLES = {"django_migrations", "django_content_type", "auth_permission"}


@pytest.fixture
def db(django_db_setup, django_db_blocker):
    """A database in which transactions really commit, so queued tasks run, inline."""
    with django_db_blocker.unblock():
        yield
        with transaction.atomic(), connection.cursor() as cursor:
            for table in set(connection.introspection.table_names()) - KEPT_TABLES:
                cursor.execute(f"DELETE FROM {connection.ops.quote_name(table)}")
