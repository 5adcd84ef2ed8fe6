"""Reading ratings: one player's, one game's, and the leaderboard."""

from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import User
from community.ratings.models import ON_THE_LEADERBOARD, Milestone, Rating, Stake
from core.api.paging import PAGE_SIZE, Page, cursor_at, place_of
from games.models import Seat, Visibility

_CURSORS = "cursor:leaderboard"


def rating_of(user: User) -> Rating:
    """Not saved, for someone who has none."""
    return Rating.objects.filter(user=user).first() or Rating()


def history(user: User, viewer: User) -> QuerySet[Any]:
    """Newest first. `is_visible` says whether the viewer may know which game it was."""
    seated = Seat.objects.filter(game=OuterRef("game"), user=viewer)
    return (
        Stake.objects.filter(rating__user=user, number__gt=0)
        .annotate(is_visible=Q(game__visibility=Visibility.PUBLIC) | Q(Exists(seated)))
        .select_related("game")
        .order_by("-number")
    )


def stakes_in(game_id: str) -> list[Stake]:
    """Without those of erased accounts, whose numbers would link their games."""
    stakes = Stake.objects.filter(game=game_id, rating__user__isnull=False)
    return list(stakes.select_related("rating__user", "game").order_by("place", "seat"))


@dataclass(frozen=True)
class Board(Page[Rating]):
    above: int = 0  # how many came on earlier pages


def leaderboard(cursor: str | None = None, limit: int = PAGE_SIZE) -> Board:
    """The highest first, and the provisional after all others. It reads no game."""
    listed = _listed().select_related("user").order_by("is_provisional", "-mu", "pk")
    if cursor:
        above, is_provisional, mu, pk = place_of(cursor, _CURSORS)
        # Two ranges of the index. One condition for both would be read from the top of the board.
        lower = listed.filter(is_provisional__in=[is_provisional], mu__lte=mu)
        found = list(lower.exclude(mu=mu, pk__lte=pk)[: limit + 1])
        if len(found) <= limit and not is_provisional:
            found += listed.filter(is_provisional__in=[True])[: limit + 1 - len(found)]
    else:
        above, found = 0, list(listed[: limit + 1])
    if len(found) <= limit:
        return Board(found, None, above)
    last = found[limit - 1]
    place = [above + limit, last.is_provisional, last.mu, last.pk]
    return Board(found[:limit], cursor_at(place, _CURSORS), above)


def position_of(rating: Rating) -> int | None:
    if rating.is_provisional or rating.is_barred or not rating.is_listed:
        return None
    higher = placed().filter(mu__gte=rating.mu).exclude(mu=rating.mu, pk__gte=rating.pk)
    if milestone := Milestone.objects.filter(mu__gte=rating.mu).order_by("mu").first():
        return 1 + milestone.above + higher.filter(mu__lte=milestone.mu).count()
    return 1 + higher.count()


def placed() -> QuerySet[Rating]:
    """Those who have a position."""
    # With `=False` Django writes NOT, for which SQLite reads the whole index.
    return _listed().filter(is_provisional__in=[False])


def _listed() -> QuerySet[Rating]:
    return Rating.objects.filter(ON_THE_LEADERBOARD, user__is_active=True)
