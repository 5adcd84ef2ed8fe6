"""A channel that is down is tried with one notice now and then, not with all that wait."""

from datetime import datetime, timedelta

from django.utils import timezone

from outbox.failures import ChannelDown
from outbox.models import Outage

FIRST_REST = timedelta(seconds=5)
LONGEST_REST = timedelta(minutes=2)


def back_off(failures: int, first: timedelta, longest: timedelta) -> timedelta:
    return min(first * (1 << min(failures - 1, 20)), longest)


def note(channel: str, failure: ChannelDown) -> datetime:
    """Rest the channel, and say until when."""
    outage, _created = Outage.objects.get_or_create(channel=channel)
    outage.failures += 1
    rest = max(back_off(outage.failures, FIRST_REST, LONGEST_REST), failure.wait)
    outage.retry_at, outage.error = timezone.now() + rest, str(failure)
    outage.save()
    return outage.retry_at


def end(channel: str) -> None:
    # Looking first spares SQLite's write lock in the usual case.
    if outage := Outage.objects.filter(channel=channel).first():
        outage.delete()
