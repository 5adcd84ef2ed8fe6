"""Keeping seasons going: the hints that something has happened, the sweep, and stuck tables."""

from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from community.clubs.actions import membership
from community.seasons.actions import matchdays
from community.seasons.models import Fixture, Season
from core.queue import enqueue
from core.registries import sweep_lease
from games.actions import arranged, outages
from games.models import Game, Status
from games.tables.table import Table

TEND = "seasons.tend"
# For a table that an administrator has paused, or whose tasks keep failing.
WAIT_FOR_STAFF = timedelta(days=3)


def tend(season_id: str) -> None:
    """Safe to repeat. Tables are called off first, each on its own, and outside the club's lock."""
    season = Season.objects.filter(pk=season_id, status=Season.Status.RUNNING).first()
    if season is None:
        return

    def is_due(game: Game) -> bool:
        return not game.has_ended and (bool(season.ending_as) or is_stuck(game))

    for fixture in season.fixtures.filter(is_open=True).select_related("game"):
        if is_due(fixture.game):
            arranged.call_off(fixture.game_id, is_due)
    with membership.locked(season.club_id) as club:
        matchdays.advance(club.seasons.get(pk=season_id))


def is_stuck(game: Game) -> bool:
    if game.paused_at:
        is_empty = game.pause_reason == "absent"
        wait = timedelta(seconds=game.step_seconds) if is_empty else WAIT_FOR_STAFF
        return outages.has_expired(game.paused_at + wait)
    stands_since = game.step_closed_at or game.deadline
    return bool(
        game.failures and stands_since and outages.has_expired(stands_since + WAIT_FOR_STAFF)
    )


def on_game_ended(table: Table, **signal: Any) -> None:
    """Only a hint. The ended game is itself the record, by which the sweep finds a lost one."""
    if table.game.host_seat:  # a season's games have no host
        return
    for season_id in Fixture.objects.filter(game=table.game.pk).values_list("season", flat=True):
        enqueue(TEND, season_id)


def on_roster_changed(club_id: str, **signal: Any) -> None:
    waiting = Season.objects.filter(club=club_id, waiting_until__isnull=False)
    for season_id in waiting.values_list("pk", flat=True):
        enqueue(TEND, season_id)


def sweep_seasons() -> None:
    now = timezone.now()
    running = Season.objects.filter(status=Season.Status.RUNNING, queued_until__lte=now)
    between = running.filter(Q(waiting_until__isnull=False) | ~Q(ending_as=""))
    idle = Fixture.objects.filter(
        ~Q(game__status=Status.ACTIVE) | Q(game__failures__gt=0), is_open=True
    ).select_related("game")
    due = {each.season_id for each in idle if each.game.has_ended or is_stuck(each.game)}
    for season_id in due.union(between.values_list("pk", flat=True)):
        if running.filter(pk=season_id).update(queued_until=now + sweep_lease()):
            enqueue(TEND, season_id)
