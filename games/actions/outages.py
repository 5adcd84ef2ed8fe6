"""Nobody times out because the service was down.

The sweep and the web servers each leave the time in one row. Moves were possible up to the earlier
of the two, so a leap in that one time is an outage, and two parts that fail together count once.
"""

import logging
from collections.abc import Iterator
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Exists, F, QuerySet, Subquery
from django.db.models.functions import Least
from django.utils import timezone

from core import prepared
from games.actions import giving_back
from games.models import Game, Gap, Heartbeat

logger = logging.getLogger(__name__)

INTERVALS_BEFORE_OUTAGE = 5
LONGEST_REST = timedelta(minutes=5)
# For this long, a leap of the clock may still turn out to be a mistake.
LONGEST_DOUBT = timedelta(days=1)


def longest_silence() -> timedelta:
    return timedelta(seconds=settings.TAKE6_SWEEP_SECONDS * INTERVALS_BEFORE_OUTAGE)


def last_sweep() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def has_passed(time: datetime | None) -> bool:
    """A time counts as passed only once any outage before it has been given back."""
    if time is None or time > timezone.now():
        return False
    return any(time <= min(filter(None, known)) for known in _known_times())


@prepared.rows
def _known_times() -> QuerySet[Heartbeat, tuple[datetime, datetime | None, datetime | None]]:
    owed = Gap.objects.filter(is_made_up=False).values(start=Least("since", "until"))
    heartbeats = Heartbeat.objects.annotate(owed=Subquery(owed.order_by("start")[:1]))
    return heartbeats.order_by("pk").values_list("at", "web_seen_at", "owed")[:1]


def has_expired(time: datetime | None) -> bool:
    """For what cannot be undone. If it fell in an outage, it waits as long again, up to a day."""
    if not has_passed(time):
        return False
    now = timezone.now()
    around = _recent_gaps().filter(since__lt=time, until__gte=time)
    return all(now >= gap.until + (gap.until - gap.since) for gap in around)


def clock_is_in_doubt() -> bool:
    """Whether it has lately leapt by more than a day, which pruning must not act on."""
    swept, lately = last_sweep(), timezone.now() - LONGEST_DOUBT
    leaps = _recent_gaps().filter(since__lt=F("until") - LONGEST_DOUBT)
    return (swept is not None and swept < lately) or leaps.exists()


def _recent_gaps() -> QuerySet[Gap]:
    now = timezone.now()
    return Gap.objects.filter(until__gt=now - LONGEST_DOUBT, until__lte=now)


def rest(game: Game) -> None:
    """Keep a game whose time is held from being tended by every sweep, ahead of all others."""
    now = timezone.now()
    if game.due_at and game.due_at < now:
        wait = min((now - game.due_at) / 2, LONGEST_REST)
        Game.objects.filter(pk=game.pk, due_at=game.due_at).update(due_at=now + wait)


def note_web() -> None:
    """A web server says that it can take moves."""
    Heartbeat.objects.update(web_at=timezone.now())


def beat() -> datetime:
    """Note that the sweep runs, and give back the time in which no move could be made."""
    with transaction.atomic():
        # The lock makes a second sweep wait, and then find no gap.
        heartbeats = Heartbeat.objects.select_for_update()
        owing = heartbeats.annotate(owes=Exists(Gap.objects.filter(is_made_up=False)))
        last, is_first = owing.get_or_create(pk=1, defaults={"at": timezone.now})
        now = timezone.now()
        web_at = last.web_at and min(last.web_at, now)
        heartbeats.update(at=now, web_at=web_at, web_seen_at=web_at)
        gaps = Gap.objects.bulk_create(_gaps(last, now, until=web_at or now))
    if gaps or is_first or last.owes:
        giving_back.make_up_for_gaps()
    return now


def _gaps(last: Heartbeat, now: datetime, until: datetime) -> Iterator[Gap]:
    since, silence = min(last.at, last.web_seen_at or last.at), longest_silence()
    if last.at - now > silence:
        logger.warning("The clock was set back by %s", last.at - now)
        yield Gap(cause=Gap.Cause.SET_BACK, since=since, until=min(since, until))
    if until - since > silence:
        cause = Gap.Cause.SWEEP if now - last.at > silence else Gap.Cause.WEB
        logger.warning("%s for %s, which deadlines get back", cause.label, until - since)
        yield Gap(cause=cause, since=since, until=until)
