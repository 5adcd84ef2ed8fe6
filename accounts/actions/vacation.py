"""Time away, during which the deadlines that wait for a player are held."""

from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from django.utils import dateformat, timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.actions.locks import locked
from accounts.models import User, Vacation
from accounts.problems import VACATION_TOO_LONG
from core.problems import INVALID

ALLOWANCE = timedelta(days=30)
# Any 365 days, not a calendar year, which would allow 60 days in a row around New Year.
YEAR = timedelta(days=365)
# "From today" is read as last midnight, and means now. A day can have 25 hours.
STILL_TODAY = timedelta(hours=25)


def set_away(user: User, until: datetime | None, start: datetime | None = None) -> None:
    """Start, book or change the account's one vacation. Without a `start`, it runs from now.

    An `until` of None ends or cancels it, and gives back what is unused.
    """
    with locked(user):
        now = timezone.now()
        if until and start and start != user.away_from:
            _require_possible_start(start, now)
        if until is None or (start and start <= now):
            start = None
        if until == user.away_until and start == user.booked_from:
            return
        user.vacations.filter(starts_at__gt=now).delete()
        user.vacations.filter(ends_at__gt=now).update(ends_at=now)
        user.vacations.filter(ends_at__lt=now - YEAR).delete()
        if until is not None:
            _require_allowed(user, start or now, until, now)
            limits.VACATIONS_PER_ACCOUNT.spend(user.pk)
            Vacation.objects.create(user=user, starts_at=start or now, ends_at=until)
        user.away_from = start
        user.away_until = until
        user.save(update_fields=["away_from", "away_until"])


def time_left(user: User, at: datetime | None = None) -> timedelta:
    """The allowance, less the vacations of the year before, and all of a running or booked one."""
    since = (at or timezone.now()) - YEAR
    vacations = user.vacations.filter(ends_at__gt=since)
    taken = sum((v.ends_at - max(v.starts_at, since) for v in vacations), timedelta())
    return max(ALLOWANCE - taken, timedelta())


def _require_possible_start(start: datetime, now: datetime) -> None:
    if start < now - STILL_TODAY:
        raise INVALID.at("/away_from", _("This time has passed."), "in_the_past")
    if start > now + YEAR:
        detail = _("A vacation can be booked a year ahead at most.")
        raise INVALID.at("/away_from", detail, "max_value")


def _require_allowed(user: User, start: datetime, until: datetime, now: datetime) -> None:
    if until <= now:
        raise INVALID.at("/away_until", _("This time has passed."), "in_the_past")
    if until <= start:
        detail = _("The vacation must end after it starts, on %(time)s.")
        raise INVALID.at("/away_until", detail % {"time": _in_words(user, start)}, "min_value")
    latest = start + time_left(user, start)
    if until > latest:
        detail = _("With %(days)s days of vacation a year, you can be away until %(time)s at most.")
        facts = {"days": ALLOWANCE.days, "time": _in_words(user, latest)}
        raise VACATION_TOO_LONG.at("/away_until", detail % facts)


def _in_words(user: User, moment: datetime) -> str:
    # Translators: a Django date format, giving "10 January, 18:00".
    return dateformat.format(moment.astimezone(ZoneInfo(user.time_zone)), _("j F, H:i"))
