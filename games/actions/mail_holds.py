"""Nobody times out because their reply could not be read, or their turn mail could not be sent."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import F, QuerySet
from django.utils import timezone

from core.times import rfc3339
from games.actions import clock, outages, turn_notices
from games.models import InboundMail, MailboxPoll, Postponement, Seat
from games.tables.table import LockedTable, Table
from outbox import digests, preferences
from outbox.mail import addresses
from outbox.models import MAIL, Notice

Cause = Postponement.Cause

MOST_PER_STEP = timedelta(hours=24)
MOST_AT_ONCE = timedelta(hours=1)
POLLS_BEFORE_OUTAGE = 3
# Less than quiet hours leave, so that a mail that waited for them holds nothing.
TIME_TO_ACT = preferences.TIME_TO_ACT / 2


def time_is_up(table: Table) -> bool:
    """Whether moves are to be made for those who are missing."""
    return outages.has_passed(table.game.deadline) and _cause(table) is None


def postpone_or_time_out(table: LockedTable) -> bool:
    """Put a passed deadline off, if mail is to blame. Says whether the time is up after all."""
    game = table.game
    if not outages.has_passed(game.deadline):
        return False
    cause = _cause(table)
    if cause is None:
        return True
    if cause == Cause.INBOX and not inbox_is_down():
        return False  # the next poll is moments away
    so_far = _so_far(table)
    more = min(max(so_far, clock.full_time(game) / 4), MOST_AT_ONCE, MOST_PER_STEP - so_far)
    game.deadline = table.now + more
    held = {"step": game.step, "cause": cause, "total": so_far + more}
    Postponement.objects.update_or_create(game=game, defaults=held)
    if not so_far:
        table.record("deadline_extended", deadline=rfc3339(game.deadline), reason="mail")
    return False


def in_force() -> QuerySet[Postponement]:
    return Postponement.objects.filter(step=F("game__step"), game__deadline__isnull=False)


def inbox_is_down() -> bool:
    if not settings.TAKE6_IMAP:
        return False
    # A poll waits for a sweep to queue it.
    seconds = POLLS_BEFORE_OUTAGE * (settings.TAKE6_IMAP_SECONDS + settings.TAKE6_SWEEP_SECONDS)
    return not _inbox_was_read(timezone.now() - timedelta(seconds=seconds))


def _inbox_was_read(since: datetime | None) -> bool:
    return MailboxPoll.objects.filter(succeeded_at__range=(since, timezone.now())).exists()


def _so_far(table: Table) -> timedelta:
    own = Postponement.objects.filter(game=table.game, step=table.game.step)
    return own.values_list("total", flat=True).first() or timedelta(0)


def _cause(table: Table) -> Cause | None:
    game, cause = table.game, None
    missing = [seat for seat in table.seats if seat.has_to_move]
    notices = turn_notices.about_the_step(game.id, game.step)
    own = [(seat, [each for each in notices if each.user_id == seat.user_id]) for seat in missing]
    if any(_was_not_told(table, seat, theirs) for seat, theirs in own):
        cause = Cause.TURN_MAIL
    elif settings.TAKE6_IMAP and not _inbox_was_read(game.deadline):
        cause = Cause.INBOX if any(_may_have_replied(*each) for each in own) else None
    return cause if cause and _so_far(table) < MOST_PER_STEP else None


def _was_not_told(table: Table, seat: Seat, notices: list[Notice]) -> bool:
    """Their mail is still to be sent, or left so late that they have had no time to act."""
    now, quarter = timezone.now(), clock.full_time(table.game) / 4
    late = max(quarter, outages.longest_silence())
    sent = [(n.finished_at, n) for n in notices if n.status == Notice.Status.SENT and n.finished_at]
    if sent:
        at, first = min(sent, key=lambda pair: pair[0])
        time_to_act = min(quarter, TIME_TO_ACT)
        return at - first.created_at > late and at <= now < at + time_to_act
    return any(
        notice.channel == MAIL
        and notice.status == Notice.Status.PENDING
        and now - notice.created_at > late
        and _is_wanted(notice, seat)
        for notice in notices
    )


def _is_wanted(notice: Notice, seat: Seat) -> bool:
    """While no mail can be sent, even those that would be dropped are still pending."""
    user = notice.user
    if user is None or seat.muted or not user.is_verified or addresses.suspension_of(user.email):
        return False
    return preferences.of(user.pk).kinds[MAIL][notice.kind]


def _may_have_replied(seat: Seat, notices: list[Notice]) -> bool:
    was_mailed = any(
        notice.channel == MAIL
        and (notice.status == Notice.Status.SENT or notice.last_error == digests.LEFT_TO_DIGEST)
        for notice in notices
    )
    return was_mailed or InboundMail.objects.filter(user=seat.user_id).exists()
