"""The right to send: a slot of a channel, and a lease on each notice in hand.

Both are short, and are renewed for as long as their sender lives. So a send may take any time, and
what a killed sender held is soon free.
"""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import TypeVar

from django.db import Error as DatabaseError
from django.db import InterfaceError, OperationalError, connection
from django.db.models import QuerySet
from django.utils import timezone

from core import prepared, threads
from core.ids import random_id
from outbox.models import Notice, SenderSlot

T = TypeVar("T")

logger = logging.getLogger(__name__)

LEASE = timedelta(seconds=45)
RENEWAL_SECONDS = 10
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
# For a database that is away or full: well under the pause between two sweeps, for a quarter hour.
RETRY_SECONDS, MOST_RETRIES = 1.0, 900


class Sender:
    def __init__(self, channel: str, number: int) -> None:
        self.channel = channel
        self.number = number
        self.has_slot = False
        self.name = random_id()
        # Replaced and never changed, since the renewing thread reads it.
        self._in_hand: frozenset[int] = frozenset()

    def take_slot(self) -> bool:
        now = timezone.now()
        take = partial(_take_slot, self.channel, self.number, now, self.name, now + LEASE)
        self.has_slot = bool(take())
        if not self.has_slot:  # it may never have been used
            where = {"channel": self.channel, "number": self.number}
            SenderSlot.objects.get_or_create(**where, defaults={"held_until": LONG_AGO})
            self.has_slot = bool(take())
        return self.has_slot

    def leave_slot(self, closed_until: datetime = LONG_AGO) -> None:
        self.has_slot = False
        _pass_slot(self.name, "", closed_until)

    def lease(self, notice: Notice) -> bool:
        """False if the notice has changed since it was read."""
        read_due_at, notice.due_at = notice.due_at, timezone.now() + LEASE
        if not _lease(notice.pk, notice.status, read_due_at, self.name, notice.due_at):
            return False
        self._in_hand |= {notice.pk}
        return True

    def release(self, notice: Notice, fields: Sequence[str]) -> None:
        """Store these fields. Not with save(): a notice that was erased meanwhile must stay so."""
        outcome = [getattr(notice, name) for name in fields]
        insist(lambda: _release(notice.pk, self.name, *outcome, fields=tuple(fields)))
        self._in_hand -= {notice.pk}

    def leased(self) -> QuerySet[Notice]:
        """The notices in hand, but for any that has been erased or has passed to another sender."""
        return Notice.objects.filter(pk__in=self._in_hand, holder=self.name)

    def renew(self) -> None:
        until = timezone.now() + LEASE
        self.leased().update(due_at=until)
        if not _pass_slot(self.name, self.name, until):
            self.has_slot = False

    @contextmanager
    def at_work(self) -> Iterator[None]:
        done = threading.Event()
        threading.Thread(target=self._keep_renewing, args=(done,), daemon=True).start()
        try:
            yield
        finally:
            done.set()
            self.leave_slot()

    def _keep_renewing(self, done: threading.Event) -> None:
        while not done.wait(RENEWAL_SECONDS):
            try:
                self.renew()
            except DatabaseError as error:
                logger.warning("Could not renew a sender's lease: %s", type(error).__name__)
            finally:
                connection.close()


@prepared.update
def _take_slot(
    channel: str, number: int, now: datetime, holder: str, until: datetime
) -> prepared.Change:
    free = SenderSlot.objects.filter(channel=channel, number=number, held_until__lte=now)
    return free, {"holder": holder, "held_until": until}


@prepared.update
def _pass_slot(holder: str, to: str, until: datetime) -> prepared.Change:
    return SenderSlot.objects.filter(holder=holder), {"holder": to, "held_until": until}


@prepared.update
def _lease(pk: int, status: str, due_at: datetime, holder: str, until: datetime) -> prepared.Change:
    unclaimed = Notice.objects.filter(pk=pk, due_at=due_at, status=status)
    return unclaimed, {"due_at": until, "holder": holder}


@prepared.update
def _release(pk: int, holder: str, *outcome: object, fields: Sequence[str]) -> prepared.Change:
    own = Notice.objects.filter(pk=pk, holder=holder)
    return own, dict(zip(fields, outcome, strict=True), holder="")


def insist(write: Callable[[], T]) -> T:
    """For what follows a send, during which the database may have restarted or filled up.

    Only this thread knows that the notice has gone, so giving up would send it again.
    """
    for _ in range(MOST_RETRIES if threads.are_allowed() else 0):
        try:
            return write()
        except (OperationalError, InterfaceError):
            connection.close()
            time.sleep(RETRY_SECONDS)
    return write()


def free_slots(channel: str, count: int) -> list[int]:
    taken = set(_numbers_taken(channel, timezone.now()))
    return [number for number in range(count) if number not in taken]


def any_at_work(channel: str, but: Sender | None = None) -> bool:
    taken = _taken(channel, timezone.now())
    return taken.exclude(holder__in=["", but.name if but else ""]).exists()


@prepared.rows
def _numbers_taken(channel: str, now: datetime) -> QuerySet[SenderSlot, int]:
    return _taken(channel, now).values_list("number", flat=True)


def _taken(channel: str, now: datetime) -> QuerySet[SenderSlot]:
    return SenderSlot.objects.filter(channel=channel, held_until__gt=now)
