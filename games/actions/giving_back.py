"""Making up for a gap in every running game, a batch to a transaction."""

import time
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import DateTimeField, F, QuerySet, Value
from django.db.models.functions import Coalesce, Greatest, Least
from django.utils import timezone

from core.pruning import delete_some
from games.actions import set_back
from games.models import Game, Gap, Heartbeat
from games.signals import game_changed
from games.tables import listings

BATCH = 200
# Then the sweep's other jobs get their turn, and the next sweep carries on.
MOST_SECONDS = 2
KEPT_FOR = timedelta(days=30)


def make_up_for_gaps() -> None:
    """Two sweeps may do this at once. No later deadline fires until it is all done."""
    ends = time.monotonic() + min(MOST_SECONDS, settings.TAKE6_SWEEP_SECONDS / 2)
    while gap := Gap.objects.filter(is_made_up=False).order_by("pk").first():
        began = timezone.now()
        _next_batch(gap)
        _account_for(timezone.now() - began)
        if time.monotonic() > ends:
            return


def _account_for(spent: timedelta) -> None:
    """However long a batch took, the next sweep must not take that for another outage."""
    if spent > timedelta(0):
        Heartbeat.objects.update(
            at=Least(F("at") + spent, Value(timezone.now(), DateTimeField())),
            web_seen_at=Least(F("web_seen_at") + spent, "web_at"),
        )


def _next_batch(gap: Gap) -> None:
    running = Game.objects.filter(deadline__isnull=False)
    following = running.filter(pk__gt=gap.last_game).order_by("pk")
    ids = list(following.values_list("pk", flat=True)[:BATCH])
    games = running.filter(pk__in=ids)
    untaken = Gap.objects.filter(pk=gap.pk, last_game=gap.last_game, is_made_up=False)
    if not ids:
        if gap.cause == Gap.Cause.SET_BACK:
            set_back.mend_stamps()
        untaken.update(is_made_up=True)
        return
    with transaction.atomic():
        if not untaken.update(last_game=ids[-1]):
            return
        if gap.cause == Gap.Cause.SET_BACK:
            set_back.turn_back(games, gap.since, gap.until)
        else:
            _give_back(games, gap)
    _announce(games)


def _give_back(games: QuerySet[Game], gap: Gap) -> None:
    # A step that opened during the outage, or whose vacation ended in it, lost only the rest.
    runs_from = Coalesce("held_until", "step_opened_at")
    lost_from = Greatest(Value(gap.since, DateTimeField()), runs_from)
    deadline = F("deadline") + (Value(gap.until, DateTimeField()) - lost_from)
    games.alias(runs_from=runs_from).filter(runs_from__lt=gap.until).update(
        deadline=deadline,
        due_at=Least("due_at", deadline),
        version=F("version") + 1,
        changed_at=timezone.now(),
    )


def _announce(games: QuerySet[Game]) -> None:
    for (game_id, version), user_ids in listings.people_by_version(games).items():
        game_changed.send_robust(Game, game_id=game_id, version=version, user_ids=user_ids)


def prune() -> None:
    delete_some(Gap.objects.filter(is_made_up=True, until__lt=timezone.now() - KEPT_FOR))
