"""When an account gets its one mail a day. Another app registers the kind `digest`, and words it.

The time of the next digest is stored, and moves on in the transaction that posts it. So neither a
restart, a second sweep nor a clock that is put back can post one twice.
"""

from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.db import transaction
from django.utils import timezone

from core.queue import enqueue
from outbox.models import Notice, Preference
from outbox.notices import DELIVER, post

KIND = "digest"
LEFT_TO_DIGEST = "It was left to the daily digest."
LEAST_GAP = timedelta(hours=12)
POSTED_PER_SWEEP = 500


def topic_of(user_id: str) -> str:
    return f"digest-{user_id}"


@transaction.atomic
def set_time(user_id: str, at: time | None, time_zone: str) -> None:
    """None goes back to a mail for each turn. Call it again when the account's zone changes."""
    row, _created = Preference.objects.select_for_update().get_or_create(user_id=user_id)
    after = timezone.now()
    last = Notice.objects.filter(topic=topic_of(user_id), kind=KIND).order_by("pk").last()
    if last and at == row.digest_at:
        # A traveller to the west would get today's digest a second time.
        after = max(after, last.created_at + LEAST_GAP)
    due_at = next_time(at, time_zone, after) if at else None
    if (at, due_at) == (row.digest_at, row.digest_due_at):
        return
    row.digest_at, row.digest_due_at = at, due_at
    row.save()
    # What was left to the old digest may not be able to wait for the new one.
    left = Notice.objects.filter(user_id=user_id, last_error=LEFT_TO_DIGEST)
    if left.update(status=Notice.Status.PENDING, finished_at=None, due_at=timezone.now()):
        enqueue(DELIVER)


def next_time(at: time, time_zone: str, after: datetime) -> datetime:
    """A time that a clock change repeats counts once, and one that it skips comes an hour late."""
    zone = ZoneInfo(time_zone)
    today = after.astimezone(zone).date()
    times = (datetime.combine(today + timedelta(days), at, zone) for days in range(3))
    return next(each.astimezone(UTC) for each in times if each.astimezone(UTC) > after)


def post_due() -> None:
    """For the sweep."""
    now = timezone.now()
    due = Preference.objects.filter(digest_due_at__lte=now).select_related("user")
    for row in due.order_by("digest_due_at")[:POSTED_PER_SWEEP]:
        following = row.digest_at and next_time(row.digest_at, row.user.time_zone, now)
        with transaction.atomic():
            if due.filter(pk=row.pk).update(digest_due_at=following):
                post(KIND, user_id=row.pk, topic=topic_of(row.pk))
