"""The outbox's part when one account absorbs another."""

from outbox import digests
from outbox.kinds import Person
from outbox.models import Notice, Preference

# Each group is one choice, which is taken whole.
CHOICES = (("quiet_start", "quiet_end"), ("receipts",), ("digest_at",))


def merge(absorbed: Person, heir: Person) -> None:
    notices = Notice.objects.filter(user_id=absorbed.id)
    # Sent later, a link to reset the absorbed account's password would be one for the heir's.
    notices.filter(status=Notice.Status.PENDING).exclude(address="").delete()
    notices.update(user_id=heir.id)
    if theirs := Preference.objects.filter(user_id=absorbed.id).first():
        _adopt(theirs, heir)
        theirs.delete()


def _adopt(theirs: Preference, heir: Person) -> None:
    """Where both have chosen, the absorbed account wins: it is the one that got the mail."""
    ours, _created = Preference.objects.select_for_update().get_or_create(user_id=heir.id)
    untouched = Preference()
    for names in CHOICES:
        if any(getattr(theirs, name) != getattr(untouched, name) for name in names):
            for name in names:
                setattr(ours, name, getattr(theirs, name))
    ours.kinds_off |= {channel: off for channel, off in theirs.kinds_off.items() if off}
    ours.kinds_off_before |= theirs.kinds_off_before
    ours.save()
    if theirs.digest_at is not None:
        digests.set_time(heir.id, theirs.digest_at, heir.time_zone)
