"""Sending what is due. Any number of workers may try; only those that get a slot go on."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import timedelta

from django.conf import settings
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from core.ids import random_id
from core.queue import enqueue
from outbox.attempts import OBSOLETE, Carrier, attempt
from outbox.kinds import KINDS
from outbox.mail import UNVERIFIED, MailCarrier
from outbox.models import Channel, Notice, Outage, SenderSlot
from outbox.notices import DELIVER

# Longer than a channel's turn and one slow attempt together.
LEASE = timedelta(seconds=90)
# After this the other channel has its turn, and then the tasks that wait for this worker.
TURN_SECONDS = 2

# The app that keeps the devices adds the carrier for pushes.
CARRIERS: dict[str, Callable[[], Carrier]] = {Channel.MAIL: MailCarrier}


def due() -> QuerySet[Notice]:
    now = timezone.now()
    resting = Outage.objects.filter(retry_at__gt=now).values("channel")
    notices = Notice.objects.filter(status=Notice.Status.PENDING, due_at__lte=now)
    return notices.exclude(channel__in=resting)


def queue_due() -> None:
    if due().exists():
        enqueue(DELIVER)


def deliver() -> None:
    channels = set(due().values_list("channel", flat=True).distinct())
    # Push goes first: it is the channel that people expect at once.
    for channel in sorted(channels, reverse=True):
        with _slot() as granted:
            if not granted:
                return
            _send_for_a_turn(channel)
    # Whoever found the slots taken has left their notice to this look.
    if channels:
        queue_due()


def _send_for_a_turn(channel: str) -> None:
    if channel == Channel.MAIL:
        _drop(_to_unverified(), UNVERIFIED)
    _drop(_superseded(channel), OBSOLETE)
    ends = time.monotonic() + TURN_SECONDS
    with closing(CARRIERS[channel]()) as carrier:
        while time.monotonic() < ends and (notice := _lease_next(channel)):
            attempt(notice, carrier)


def _to_unverified() -> QuerySet[Notice]:
    kinds = [kind.name for kind in KINDS.values() if not kind.to_unverified]
    return due().filter(channel=Channel.MAIL, kind__in=kinds, user__email_verified_at=None)


def _superseded(channel: str) -> QuerySet[Notice]:
    kinds = [kind.name for kind in KINDS.values() if kind.newest_only]
    same = {name: OuterRef(name) for name in ("topic", "user", "kind", "channel")}
    newer = Notice.objects.filter(**same, pk__gt=OuterRef("pk"))
    return due().filter(Exists(newer), channel=channel, kind__in=kinds)


def _drop(hopeless: QuerySet[Notice], reason: str) -> None:
    """In one go: a quick game leaves a notice per move, and they should cost next to nothing."""
    if hopeless.exists():
        hopeless.update(status=Notice.Status.DROPPED, last_error=reason, finished_at=timezone.now())


def _lease_next(channel: str) -> Notice | None:
    waiting = due().filter(channel=channel).select_related("user").order_by("due_at", "pk")
    while notice := waiting.first():
        unclaimed = Notice.objects.filter(pk=notice.pk, due_at=notice.due_at, status=notice.status)
        notice.due_at = timezone.now() + LEASE
        if unclaimed.update(due_at=notice.due_at):
            return notice
    return None


@contextmanager
def _slot() -> Iterator[bool]:
    holder = random_id()
    granted = any(_take_slot(number, holder) for number in range(settings.TAKE6_SENDERS))
    try:
        yield granted
    finally:
        if granted:
            SenderSlot.objects.filter(holder=holder).update(holder="")


def _take_slot(number: int, holder: str) -> bool:
    now = timezone.now()
    slot, _created = SenderSlot.objects.get_or_create(number=number)
    if slot.holder and slot.held_until > now:
        return False
    unchanged = SenderSlot.objects.filter(number=number, holder=slot.holder)
    return bool(unchanged.update(holder=holder, held_until=now + LEASE))
