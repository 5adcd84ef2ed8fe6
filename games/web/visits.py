"""Remembering what a player has seen, so that the table can say what they missed."""

from django.http import HttpRequest

from core.web import live
from games.models import Seat
from games.web.models import Visit


def note(request: HttpRequest, seat: Seat, last_seq: int) -> int | None:
    """Note that the page shows the events up to `last_seq`, and say after which one it is news."""
    visit = Visit.objects.filter(seat=seat).first() or Visit(seat=seat, seen=0)
    if visit.seen < last_seq and live.is_watched(request):
        if live.is_arrival(request) and visit.seen:
            visit.missed_after = visit.seen
        visit.seen = last_seq
        # Two tabs may both make the first visit.
        Visit.objects.bulk_create(
            [visit],
            update_conflicts=True,
            unique_fields=["seat"],
            update_fields=["seen", "missed_after"],
        )
    return visit.missed_after


def catch_up(user_id: str, game_id: str) -> None:
    """A player who moves has seen what they missed, so stop marking it."""
    missed = Visit.objects.filter(seat__user=user_id, seat__game=game_id)
    missed.exclude(missed_after=None).update(missed_after=None)
