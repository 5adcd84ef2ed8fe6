from collections.abc import Sequence
from typing import Any

from django.db.backends.postgresql import base

from core.postgres.pipeline import Pipeline, Statement


class DatabaseWrapper(base.DatabaseWrapper):
    pipeline: Pipeline

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        self.pipeline = Pipeline(connection.pgconn)
        return connection

    def is_usable(self) -> bool:
        """A server that ends a connection says so, so one that has been quiet needs no probe."""
        if self.connection is not None and not self.errors_occurred and self.pipeline.is_quiet():
            return True
        return super().is_usable()

    def run_together(self, statements: Sequence[Statement]) -> list[bytes]:
        """In one round trip, as a cursor would run them one by one. See `Pipeline.run`."""
        self.validate_thread_sharing()
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        if self.queries_logged:
            self.queries_log.extend({"sql": text, "time": "0"} for text, _values in statements)
        with self.wrap_database_errors:
            return self.pipeline.run(statements, in_transaction=not self.autocommit)
