"""Prepared statements, sent together through libpq's pipeline mode.

psycopg's own pipeline saves the waits but still builds a cursor and an adapter per statement,
which takes several times as long as PostgreSQL does to run it.
"""

import select
from collections.abc import Sequence
from datetime import timedelta
from typing import Any

from psycopg import DataError, OperationalError, errors
from psycopg.pq import ConnStatus, ExecStatus, TransactionStatus
from psycopg.pq.abc import PGconn, PGresult

# Each holds its plan in the server's memory. Any further ones are planned every time.
MOST_PREPARED = 300

# A text with %s for each value, as a cursor takes it.
Statement = tuple[str, Sequence[Any]]


class Pipeline:
    def __init__(self, pgconn: PGconn) -> None:
        self.pgconn = pgconn
        self.names: dict[str, bytes] = {}
        # Not select(), which fails on the high file numbers of a server with many streams.
        self.readable, self.ready = select.poll(), select.poll()
        self.readable.register(pgconn.socket, select.POLLIN)
        self.ready.register(pgconn.socket, select.POLLIN | select.POLLOUT)

    def is_quiet(self) -> bool:
        return self.pgconn.status == ConnStatus.OK and not self.readable.poll(0)

    def run(self, statements: Sequence[Statement], in_transaction: bool) -> PGresult:
        """The result of the last statement. Each statement has a snapshot of its own."""
        if in_transaction and self.pgconn.transaction_status == TransactionStatus.IDLE:
            statements = [("BEGIN", ()), *statements]
        calls = [(text, self._name(text), _texts(values)) for text, values in statements]
        if len(calls) == 1 and (name := calls[0][1]):
            results = [self.pgconn.exec_prepared(name, calls[0][2])]
        else:
            results = self._exchange(calls)
        for result in results:
            self._check(result)
        return results[-1]

    def _name(self, text: str) -> bytes | None:
        if text not in self.names and len(self.names) < MOST_PREPARED:
            name = b"take6_%d" % len(self.names)
            self._check(self.pgconn.prepare(name, _numbered(text)))
            self.names[text] = name
        return self.names.get(text)

    def _exchange(self, calls: list[tuple[str, bytes | None, list[Any]]]) -> list[PGresult]:
        pgconn = self.pgconn
        try:
            pgconn.enter_pipeline_mode()
            for text, name, values in calls:
                if name:
                    pgconn.send_query_prepared(name, values)
                else:
                    pgconn.send_query_params(_numbered(text), values)
            pgconn.pipeline_sync()
            while pgconn.flush():
                self.ready.poll()
                pgconn.consume_input()
            results = self._receive()
            pgconn.exit_pipeline_mode()
        except BaseException:
            # With answers outstanding, nothing more can be trusted on this connection.
            pgconn.finish()
            raise
        return results

    def _receive(self) -> list[PGresult]:
        results: list[PGresult] = []
        while self.pgconn.status == ConnStatus.OK:
            # get_result() would wait too, but with the GIL, and so with every other thread.
            while self.pgconn.is_busy():
                self.readable.poll()
                self.pgconn.consume_input()
            if result := self.pgconn.get_result():
                if result.status == ExecStatus.PIPELINE_SYNC:
                    return results
                results.append(result)
        raise OperationalError("The connection is lost.")

    def _check(self, result: PGresult) -> None:
        if result.status != ExecStatus.FATAL_ERROR:
            return
        if self.pgconn.status != ConnStatus.OK:
            raise OperationalError(result.get_error_message())
        raise errors.error_from_result(result)


def _numbered(text: str) -> bytes:
    first, *rest = text.split("%s")
    return (first + "".join(f"${number}{part}" for number, part in enumerate(rest, 1))).encode()


def _texts(values: Sequence[Any]) -> list[Any]:
    return list(map(_text, values))


def _text(value: Any) -> bytes | None:
    """PostgreSQL reads Python's own spelling of texts, numbers, booleans and aware times."""
    if value is None:
        return None
    if isinstance(value, timedelta):
        value = f"{value.days} days {value.seconds}.{value.microseconds:06} seconds"
    text = str(value)
    if "\0" in text:  # libpq would cut it off there
        raise DataError("PostgreSQL text cannot hold a NUL.")
    return text.encode()
