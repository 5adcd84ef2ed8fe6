"""The installation under test, and what the drill reads behind its back."""

import json
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.message import EmailMessage
from pathlib import Path
from typing import Any

import psycopg

from drill import slow_smtp
from tests.services.site import PROGRAMS, ROOT, Server, Stack

# The longest that the outbox waits for a sender that has died: outbox.senders.LEASE.
LEASE_SECONDS = 45
# The name of a game that serves one fault or the digest reader, and is then resigned.
ASIDE = "Aside"
# Replies come as a mail provider would post them.
INBOUND_HOOK, INBOUND_SECRET = "/anymail/postmark/inbound/", ("drill", "only-for-the-drill")
REPLIES = {
    "TAKE6_REPLY_ADDRESS": "play@take6.test",
    "ANYMAIL_WEBHOOK_SECRET": ":".join(INBOUND_SECRET),
}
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

    def mail_files(self) -> Iterator[Path]:
        if self.stack:
            return self.stack.smtp.maildir.glob("new/*")
        return self.web.folder.glob("data/mail/*.eml")

    def query(self, sql: str) -> list[Any]:
        """On a connection of its own, since the database may have restarted since the last."""
        if self.stack:
            with psycopg.connect(self.web.env["DATABASE_URL"]) as postgres:
                cursor = postgres.execute(sql)
                return cursor.fetchall() if cursor.description else []
        path = self.web.folder / "data" / "take6.sqlite3"
        with closing(sqlite3.connect(path, timeout=60, isolation_level=None)) as sqlite:
            return sqlite.execute(sql).fetchall()

    def last_sweep(self) -> datetime:
        return _moment(self.query("SELECT at FROM games_heartbeat")[0][0])

    def timeouts(self) -> list[tuple[str, datetime]]:
        """The game and the time of each move that was made for a missed deadline."""
        plays = "games_play p JOIN games_seat s ON s.id = p.seat_id WHERE p.source = 'timeout'"
        return [(game, _moment(at)) for game, at in self.query(f"SELECT game_id, at FROM {plays}")]

    def set_deadline(self, game: str, time_left: timedelta) -> datetime:
        """As if nearly all of the step's time had gone by."""
        deadline = datetime.now(UTC) + time_left
        text = self._column(deadline)
        self.query(
            f"UPDATE games_game SET deadline = '{text}', due_at = '{text}' WHERE id = '{game}'"
        )
        return deadline

    def set_digest_time(self, user: str, time_left: timedelta) -> None:
        """As if nearly a day had gone by since the last."""
        text = self._column(datetime.now(UTC) + time_left)
        self.query(
            f"UPDATE outbox_preference SET digest_due_at = '{text}' WHERE user_id = '{user}'"
        )

    def _column(self, moment: datetime) -> str:
        return moment.isoformat(" ") if self.stack else f"{moment:%Y-%m-%d %H:%M:%S.%f}"

    def skip_outbox_waits(self) -> None:
        """As if a lease's length had passed, for the outbox alone."""
        for table, column in OUTBOX_CLOCKS.items():
            earlier = f"datetime({column}, '-{LEASE_SECONDS} seconds')"
            if self.stack:
                earlier = f"{column} - interval '{LEASE_SECONDS} seconds'"
            pending = " WHERE status = 'pending'" if table == "outbox_notice" else ""
            self.query(f"UPDATE {table} SET {column} = {earlier}{pending}")


def _moment(column: str | datetime) -> datetime:
    return datetime.fromisoformat(f"{column}Z") if isinstance(column, str) else column


def from_json(column: Any) -> Any:
    """SQLite hands JSON over as text."""
    return json.loads(column) if isinstance(column, str) else column


@contextmanager
def running_site(folder: Path, embedded: bool) -> Iterator[Site]:
    if embedded:
        with Server(folder, programs=PROGRAMS, **REPLIES) as server:
            yield Site(server, server.mail)
    else:
        stack = Stack(folder, **REPLIES)
        stack.smtp.command[stack.smtp.command.index("-c") + 1] = slow_smtp.HANDLER
        stack.smtp.popen["cwd"] = ROOT
        with stack:
            yield Site(stack.web, stack.mail, stack)
