"""What one player may know of others. Each list takes a fixed number of queries."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from django.db.models import Count, Exists, F, Max, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import AccountKind, User
from community.profiles.records import records
from community.ratings.models import Rating
from community.ratings.shapes import RatingDict, rating_dict
from core.problems import NOT_FOUND
from games.models import Seat, Visibility
from games.personal_data import RecordDict


class HeadToHeadDict(TypedDict):
    games: Annotated[int, "The finished games that we both played, rated or not."]
    ahead: Annotated[int, "Those in which I ranked above them."]
    behind: int


class RankedUserDict(TypedDict):
    id: str
    username: str
    kind: Annotated[str, tuple(AccountKind)]
    rating: RatingDict
    record: RecordDict


class PublicUserDict(RankedUserDict):
    head_to_head: HeadToHeadDict


def account(user_id: str) -> User:
    user = User.objects.filter(pk=user_id, is_active=True).select_related("rating").first()
    if user is None:
        raise NOT_FOUND(_("There is no such account."))
    return user


def ranked(users: Sequence[User]) -> list[RankedUserDict]:
    """For accounts that were read along with their ratings."""
    record_of = records([user.pk for user in users])
    return [
        {
            "id": user.pk,
            "username": user.username,
            "kind": str(user.kind),
            "rating": rating_dict(getattr(user, "rating", None) or Rating()),
            "record": record_of[user.pk],
        }
        for user in users
    ]


def profiles(users: Sequence[User], viewer: User) -> list[PublicUserDict]:
    against = _head_to_head(viewer, users)
    never: HeadToHeadDict = {"games": 0, "ahead": 0, "behind": 0}
    return [{**each, "head_to_head": against.get(each["id"], never)} for each in ranked(users)]


def _head_to_head(viewer: User, users: Sequence[User]) -> dict[str, HeadToHeadDict]:
    # Only a finished game has ranks.
    theirs = Seat.objects.filter(user__in=users, rank__isnull=False).exclude(user=viewer)
    my_rank = F("game__seats__rank")
    counts = (
        theirs.filter(game__seats__user=viewer)
        .values_list("user")
        .annotate(
            games=Count("pk"),
            ahead=Count("pk", filter=Q(rank__gt=my_rank)),
            behind=Count("pk", filter=Q(rank__lt=my_rank)),
        )
    )
    return {
        user_id: {"games": games, "ahead": ahead, "behind": behind}
        for user_id, games, ahead, behind in counts
    }


def opponents(user: User) -> QuerySet[User]:
    """Whoever has been dealt in with this player, with `last_met`. The blocked are left out."""
    dealt = user.seats.filter(game__started_at__isnull=False).values("game")
    return (
        User.objects.filter(seats__game__in=dealt, is_active=True)
        .exclude(pk=user.pk)
        .exclude(pk__in=user.blocks.values("blocked"))
        .annotate(last_met=Max("seats__game__started_at"))
        .select_related("rating")
    )


def finished_seats(user: User, viewer: User) -> QuerySet[Seat]:
    """Newest first, and only in games that are public or that the viewer played."""
    own = Seat.objects.filter(game=OuterRef("game"), user=viewer)
    return (
        user.seats.filter(Q(game__visibility=Visibility.PUBLIC) | Exists(own), rank__isnull=False)
        .select_related("game")
        .order_by("-game__ended_at", "-pk")
    )
