from collections.abc import Sequence
from typing import Any

from django.db import InternalError
from django.db.backends.postgresql import base
from psycopg.adapt import Transformer
from psycopg.pq import TransactionStatus
from psycopg.pq.abc import PGresult

from core.postgres.pipeline import Pipeline, Statement


class DatabaseWrapper(base.DatabaseWrapper):
    pipeline: Pipeline
    # Writes of the open transaction, which go ahead of its next statement or of its commit.
    unsent: Sequence[Statement] = ()

    def get_new_connection(self, conn_params: Any) -> Any:
        connection = super().get_new_connection(conn_params)
        self.pipeline, self.unsent = Pipeline(connection.pgconn), ()
        return connection

    def is_usable(self) -> bool:
        """A server that ends a connection says so, so one that has been quiet needs no probe."""
        if self.connection is not None and not self.errors_occurred and self.pipeline.is_quiet():
            return True
        return super().is_usable()

    def run_together(self, statements: Sequence[Statement]) -> list[bytes]:
        """In one round trip, as a cursor would run them one by one: the last one's first column."""
        self._accept(statements)
        result = self._send(statements)
        return [result.get_value(row, 0) or b"" for row in range(result.ntuples)]

    def run_prepared(self, statement: Statement) -> tuple[list[tuple[Any, ...]], int]:
        """Its rows as a cursor gives them, and how many it has read or changed."""
        self._accept([statement])
        result, loader = self._send([statement]), Transformer(self.connection)
        loader.set_pgresult(result)
        return loader.load_rows(0, result.ntuples, tuple), result.command_tuples or 0

    def write_together(self, statements: Sequence[Statement]) -> None:
        """In a transaction they take no round trip of their own, so an error may come later."""
        self._accept(statements)
        if self.in_atomic_block:
            self.unsent = [*self.unsent, *statements]
        else:
            self._send(statements)

    def _accept(self, statements: Sequence[Statement]) -> None:
        self.validate_thread_sharing()
        self.close_if_health_check_failed()
        if self.connection is None:
            self.ensure_connection()
        self.validate_no_broken_transaction()
        if self.queries_logged:
            self.queries_log.extend({"sql": text, "time": "0"} for text, _values in statements)

    def _send(self, statements: Sequence[Statement]) -> PGresult:
        with self.wrap_database_errors:
            result = self.pipeline.run([*self.unsent, *statements], not self.autocommit)
        # Only now, or a caller that catches a refusal before the sending would commit without them.
        self.unsent = ()
        return result

    def _cursor(self, name: str | None = None) -> Any:
        if self.unsent:
            self._send(())
        return super()._cursor(name)  # type: ignore[misc]

    def _commit(self) -> None:
        # PostgreSQL would roll back instead, and report success.
        if self.connection and self.pipeline.pgconn.transaction_status == TransactionStatus.INERROR:
            raise InternalError("A statement of this transaction has failed.")
        if self.unsent:
            self._send([("COMMIT", ())])
        else:
            super()._commit()  # type: ignore[misc]

    def _rollback(self) -> None:
        self.unsent = ()
        super()._rollback()  # type: ignore[misc]

    def _close(self) -> None:
        self.unsent = ()
        super()._close()  # type: ignore[misc]

    def _savepoint_rollback(self, sid: str) -> None:
        self.unsent = ()  # making the savepoint sent all that came before it
        super()._savepoint_rollback(sid)  # type: ignore[misc]
