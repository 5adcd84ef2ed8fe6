"""Nobody times out because the service was down."""

import logging
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, F, QuerySet, Value
from django.utils import timezone

from games.models import Game, Heartbeat, Seat
from games.signals import game_changed

logger = logging.getLogger(__name__)

INTERVALS_BEFORE_OUTAGE = 5


def last_sweep() -> datetime | None:
    return Heartbeat.objects.values_list("at", flat=True).first()


def has_passed(time: datetime | None) -> bool:
    """A time counts as passed only after a sweep, which first gives back any outage."""
    if time is None or time > timezone.now():
        return False
    swept = last_sweep()
    return swept is not None and time <= swept


def beat() -> datetime:
    """Note that the sweep runs, and give back the time lost since it last did."""
    with transaction.atomic():
        # The lock makes a second sweep wait, and then find no gap.
        heartbeats = Heartbeat.objects.select_for_update()
        heartbeat, _ = heartbeats.get_or_create(pk=1, defaults={"at": timezone.now})
        now, last = timezone.now(), heartbeat.at
        heartbeats.update(at=now)
        if now - last > timedelta(seconds=settings.TAKE6_SWEEP_SECONDS * INTERVALS_BEFORE_OUTAGE):
            _give_back(last, now)
    return now


def _give_back(since: datetime, now: datetime) -> None:
    running = Game.objects.filter(deadline__isnull=False).exclude(held_until__gte=now)
    in_public = {"version": F("version") + 1, "changed_at": now}
    moved = running.filter(step_opened_at__lte=since).update(
        deadline=F("deadline") + (now - since), **in_public
    )
    # A step that opened during the outage lost only the time since then.
    lost = Value(now, DateTimeField()) - F("step_opened_at")
    moved += running.filter(step_opened_at__gt=since, step_opened_at__lt=now).update(
        deadline=F("deadline") + lost, **in_public
    )
    if moved:
        logger.warning("No sweep ran for %s, so %s deadlines were moved", now - since, moved)
        transaction.on_commit(lambda: _announce(running), robust=True)


def _announce(games: QuerySet[Game]) -> None:
    seats = Seat.objects.filter(game__in=games, user__isnull=False)
    for game_id, version, user_id in seats.values_list("game", "game__version", "user").iterator():
        game_changed.send_robust(Game, game_id=game_id, version=version, user_ids=[user_id])
