"""Finding, by one index, the games that have something due or whose task was lost."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction

from core.queue import enqueue
from games.actions import outages
from games.models import Game

BATCH = 500
MOST_BATCHES = 20
INTERVALS_PER_LEASE = 3


def sweep_games() -> None:
    now = outages.beat()
    for _ in range(MOST_BATCHES):
        if _lease_and_queue(now) < BATCH:
            break


def _lease_and_queue(now: datetime) -> int:
    """A leased game is not due for a while, so no other sweep queues it again meanwhile."""
    lease = timedelta(seconds=settings.TAKE6_SWEEP_SECONDS * INTERVALS_PER_LEASE)
    with transaction.atomic():
        due = Game.objects.select_for_update(no_key=True, skip_locked=True).filter(due_at__lte=now)
        game_ids = list(due.order_by("due_at").values_list("pk", flat=True)[:BATCH])
        Game.objects.filter(pk__in=game_ids).update(due_at=now + lease)
        for game_id in game_ids:
            enqueue("games.tend", game_id)
    return len(game_ids)
