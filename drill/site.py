"""The installation under test, and what the drill reads behind its back."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from email.message import EmailMessage
from pathlib import Path
from typing import Any

import psycopg

from tests.services.site import Server, Stack

# The longest that the outbox waits for a sender that has died: outbox.delivery.LEASE.
LEASE_SECONDS = 90
OUTBOX_CLOCKS = {
    "outbox_senderslot": "held_until",
    "outbox_outage": "retry_at",
    "outbox_notice": "due_at",
}


@dataclass(frozen=True)
class Site:
    web: Server
    mail: Callable[[], list[EmailMessage]]
    stack: Stack | None = None

    def query(self, sql: str) -> list[Any]:
        """On a connection of its own, since the database may have restarted since the last."""
        if self.stack:
            with psycopg.connect(self.web.env["DATABASE_URL"]) as postgres:
                cursor = postgres.execute(sql)
                return cursor.fetchall() if cursor.description else []
        path = self.web.folder / "data" / "take6.sqlite3"
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as sqlite:
            return sqlite.execute(sql).fetchall()

    def skip_outbox_waits(self) -> None:
        """As if a lease's length had passed, for the outbox alone."""
        for table, column in OUTBOX_CLOCKS.items():
            earlier = f"datetime({column}, '-{LEASE_SECONDS} seconds')"
            if self.stack:
                earlier = f"{column} - interval '{LEASE_SECONDS} seconds'"
            pending = " WHERE status = 'pending'" if table == "outbox_notice" else ""
            self.query(f"UPDATE {table} SET {column} = {earlier}{pending}")


def from_json(column: Any) -> Any:
    """SQLite hands JSON over as text."""
    return json.loads(column) if isinstance(column, str) else column


@contextmanager
def running_site(folder: Path, embedded: bool) -> Iterator[Site]:
    if embedded:
        with Server(folder) as server:
            yield Site(server, server.mail)
    else:
        with Stack(folder) as stack:
            yield Site(stack.web, stack.mail, stack)
