"""Lists of games. Each takes the same number of queries however long it is."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import TypeVar

from django.db.models import Exists, Model, OuterRef, Q, QuerySet, Subquery

from accounts.actions.blocks import blocked_either_way
from accounts.models import User
from core.problems import NOT_FOUND
from games.models import Game, Invitation, Seat, Status, SyncMark, Visibility
from games.problems import no_such_game
from games.tables import absences, people_only, store
from games.tables.table import Table

Row = TypeVar("Row", bound=Model)


def games_of(user: User, statuses: Collection[str] = (), awaiting: bool = False) -> QuerySet[Game]:
    if awaiting:
        games = Game.objects.filter(seats__user=user, seats__awaited=True, seats__resigned=False)
    else:
        games = Game.objects.filter(seats__user=user)
    games = games.only("changed_at", "created_at", "deadline")
    return games.filter(status__in=statuses) if statuses else games


def shared_with(games: QuerySet[Game], user_id: str) -> QuerySet[Game]:
    return games.filter(seats__user=user_id)


def changed_for(games: QuerySet[Game], user: User, since: datetime) -> QuerySet[Game]:
    marked = SyncMark.objects.filter(user=user, game=OuterRef("pk"), at__gte=since)
    return games.filter(Q(changed_at__gte=since) | Exists(marked))


def lost_by(user: User, since: datetime) -> list[str]:
    """The ids of the games in which the account has lost its seat, and not sat down again."""
    seated = Exists(Seat.objects.filter(user=user, game=OuterRef("game")))
    marks = SyncMark.objects.filter(~seated, user=user, at__gte=since)
    return list(marks.order_by("game_id").values_list("game", flat=True))


def people_by_version(games: QuerySet[Game]) -> dict[tuple[str, int], list[str]]:
    """The accounts that are seated in each game, by its id and its present version."""
    seats = Seat.objects.filter(game__in=games, user__isnull=False)
    people = defaultdict(list)
    for game_id, version, user_id in seats.values_list("game", "game__version", "user"):
        people[game_id, version].append(user_id)
    return people


def lobby(user: User) -> QuerySet[Game]:
    """Without the games that this account is kept out of, by a block or as a program."""
    seats = Seat.objects.filter(game=OuterRef("pk"))
    is_barred = Exists(seats.filter(blocked_either_way(user.pk, "user")))
    games = Game.objects.filter(status=Status.OPEN, visibility=Visibility.PUBLIC)
    if user.is_program:
        games = games.exclude(people_only.games())
    return games.filter(~is_barred | Exists(seats.filter(user=user))).only("created_at")


def table_behind_invite(code: str) -> Table:
    game = Game.objects.filter(invite_code=code).only("pk").first()
    table = store.read_table(game.pk) if game else None
    if table is None:
        raise no_such_game()
    if table.game.status != Status.OPEN:
        raise NOT_FOUND(absences.of_latecomer(table.game).text)
    return table


def invitations_for(user: User) -> QuerySet[Invitation]:
    """The pending ones, without those across a block. Of several to one game, the first."""
    pending = Invitation.objects.select_related("inviter").filter(status=Invitation.Status.PENDING)
    mine = pending.filter(Invitation.addressed_to(user))
    return first_of_each(mine.exclude(blocked_either_way(user.pk, "inviter")), "game")


def first_of_each(rows: QuerySet[Row], field: str) -> QuerySet[Row]:
    """Of the rows that agree in this field, only the one that was created first."""
    alike = rows.filter(**{field: OuterRef(field)}).order_by("created_at", "pk")
    return rows.filter(pk=Subquery(alike.values("pk")[:1]))
