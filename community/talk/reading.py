"""Who sees which messages, and which of them are unread."""

from collections.abc import Iterable

from django.db.models import Count, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.actions.blocks import blocked_either_way
from accounts.models import User
from community.talk.models import Bookmark, Message
from core import prepared
from games.presentation.views import visible_table
from games.problems import NOT_SEATED
from games.tables.table import Table


def own_table(user: User, game_id: str) -> Table:
    """Talk is for those seated. A spectator is refused."""
    table = visible_table(game_id, user)
    if table.seat_of(user.pk) is None:
        raise NOT_SEATED()
    return table


def seen_by(user_id: str) -> QuerySet[Message]:
    """The messages that this account may read, in all its games, oldest first in each."""
    return _said_around(user_id).exclude(blocked_either_way(user_id, "author")).order_by("number")


def _said_around(user_id: str) -> QuerySet[Message]:
    return Message.objects.filter(game__seats__user=user_id, deleted_at=None)


def bookmark_of(user_id: str, game_id: str) -> Bookmark:
    return Bookmark.objects.filter(user=user_id, game=game_id).first() or Bookmark()


def has_unmailed(user_id: str, game_id: str) -> bool:
    """Whether others have said something that no mail has brought to this account."""
    return bool(_first_unmailed(user_id, game_id))


@prepared.rows
def _first_unmailed(user_id: str, game_id: str) -> QuerySet[Message, int]:
    mailed = Bookmark.objects.filter(user=user_id, game=game_id).values("mailed")
    since = seen_by(user_id).filter(game=game_id, number__gt=Coalesce(Subquery(mailed), 0))
    return since.exclude(author=user_id).values_list("number", flat=True)[:1]


def unread_by_game(user: User, game_ids: Iterable[str] | None = None) -> dict[str, int]:
    """A game with nothing unread is left out."""
    read = Bookmark.objects.filter(user=user, game=OuterRef("game")).values("read")
    said = _said_around(user.pk).exclude(author=user)
    if game_ids is not None:
        said = said.filter(game__in=game_ids)
    # As conditions on the rows, these would make PostgreSQL read the messages of all games.
    is_unread = Q(number__gt=Coalesce(Subquery(read), 0)) & ~blocked_either_way(user.pk, "author")
    counts = (
        said.order_by("game").values_list("game").annotate(unread=Count("pk", filter=is_unread))
    )
    return {game_id: count for game_id, count in counts if count}


def unread_total(user: User) -> int:
    return sum(unread_by_game(user).values())
