"""Notices that an address's daily cap holds back, and letting them go once it is verified."""

from datetime import timedelta
from typing import Any

from django.db.models import QuerySet
from django.utils import timezone

from core.queue import enqueue
from outbox.kinds import Person
from outbox.models import MAIL, Notice
from outbox.notices import DELIVER

OVER_CAP = "The address has had enough mail today."
CAP_RETRY = timedelta(hours=6)


def waive_cap(notices: QuerySet[Notice], verified_address: str) -> None:
    """Send those that the cap holds back from an address, which needs none any more."""
    waiting = notices.filter(status=Notice.Status.PENDING, channel=MAIL, holder="")
    held = waiting.filter(address__iexact=verified_address, last_error=OVER_CAP)
    if held.update(counted=True, due_at=timezone.now(), last_error=""):
        enqueue(DELIVER)


def on_account_saved(instance: Person, created: bool, **signal: Any) -> None:
    """One that is verified later has its invitations renewed by their apps."""
    if created and instance.email_verified_at:
        waive_cap(Notice.objects.all(), instance.email)
