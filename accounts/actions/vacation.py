"""Time away, during which the deadlines that wait for a player are held."""

from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import limits
from accounts.actions.locks import locked
from accounts.models import User, Vacation
from accounts.problems import VACATION_TOO_LONG
from core.problems import INVALID
from core.times import rfc3339

ALLOWANCE = timedelta(days=30)
# Any 365 days, not a calendar year, which would allow 60 days in a row around New Year.
YEAR = timedelta(days=365)


def set_away(user: User, until: datetime | None) -> None:
    """Start, lengthen or shorten a vacation. None ends it, and gives back what is unused."""
    with locked(user):
        now = timezone.now()
        if until == user.away_until:
            return
        user.vacations.filter(ends_at__gt=now).update(ends_at=now)
        user.vacations.filter(ends_at__lt=now - YEAR).delete()
        if until is not None:
            _require_allowed(user, until, now)
            limits.VACATIONS_PER_ACCOUNT.spend(user.pk)
            Vacation.objects.create(user=user, starts_at=now, ends_at=until)
        user.away_until = until
        user.save(update_fields=["away_until"])


def time_left(user: User) -> timedelta:
    """The allowance, less the last year's vacations and all of a running one."""
    since = timezone.now() - YEAR
    vacations = user.vacations.filter(ends_at__gt=since)
    taken = sum((v.ends_at - max(v.starts_at, since) for v in vacations), timedelta())
    return max(ALLOWANCE - taken, timedelta())


def _require_allowed(user: User, until: datetime, now: datetime) -> None:
    if until <= now:
        raise INVALID.at("/away_until", _("This time has passed."), "in_the_past")
    latest = now + time_left(user)
    if until > latest:
        detail = _("With %(days)s days of vacation a year, you can be away until %(time)s at most.")
        facts = {"days": ALLOWANCE.days, "time": rfc3339(latest)}
        raise VACATION_TOO_LONG.at("/away_until", detail % facts)
