"""A block keeps two accounts apart, whichever of them made it. The other is not told.

It also covers the programs that either of them owns.
"""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product

from django.db.models import Q, Subquery
from django.utils.translation import gettext as _

from accounts.actions.locks import locked
from accounts.models import Block, User
from accounts.problems import TOO_MANY_BLOCKS
from core.problems import INVALID, NOT_FOUND

MAX_BLOCKS = 1000


def blocks(blocker_id: str, blocked_id: str) -> bool:
    return Block.objects.filter(blocker_id=blocker_id, blocked_id=blocked_id).exists()


def kept_apart(user_id: str, *other_ids: str | None) -> bool:
    """Whether there is a block, either way, between this account and any of the others."""
    others = User.objects.filter(pk__in=[each for each in other_ids if each])
    return others.filter(blocked_either_way(user_id, "pk")).exists()


def blocked_either_way(user_id: str, field: str) -> Q:
    """Matches the rows whose `field` is an account that a block keeps apart from this one."""
    owner = Subquery(User.objects.filter(pk=user_id).values("owner"))
    blocked = Block.objects.filter(Q(blocker=user_id) | Q(blocker=owner)).values("blocked")
    blockers = Block.objects.filter(Q(blocked=user_id) | Q(blocked=owner)).values("blocker")
    programs = [User.objects.filter(owner__in=each).values("pk") for each in (blocked, blockers)]
    # As one list. For "in this one or in that", PostgreSQL may read the whole table of `field`.
    return Q(**{f"{field}__in": blocked.union(blockers, *programs, all=True)})


def pairs_apart(users: Iterable[User]) -> list[tuple[str, str]]:
    """The ids of each two of these accounts that a block keeps apart."""
    covered = defaultdict(list)
    for user in users:
        for named in filter(None, (user.pk, user.owner_id)):
            covered[named].append(user.pk)
    among = Block.objects.filter(blocker__in=covered, blocked__in=covered)
    return [
        pair
        for blocker, blocked in among.values_list("blocker", "blocked")
        for pair in product(covered[blocker], covered[blocked])
    ]


def block(user: User, username: str = "", user_id: str = "") -> tuple[Block, bool]:
    """The block of the account with this name or id, and whether it is new."""
    if bool(username) == bool(user_id):
        raise INVALID.at("/username", _("Give either a username or a user_id."), "required")
    pointer = "/username" if username else "/user_id"
    matches = User.objects.named(username) if username else User.objects.filter(pk=user_id.lower())
    with locked(user):
        other = matches.filter(deleted_at=None).first()
        if other is None:
            raise NOT_FOUND.at(pointer, _("There is no such account."))
        if other == user:
            raise INVALID.at(pointer, _("You cannot block yourself."))
        if other.owner_id == user.pk or other.pk == user.owner_id:
            raise INVALID.at(pointer, _("A program and its owner cannot block each other."))
        if user.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
            raise TOO_MANY_BLOCKS()
        return user.blocks.get_or_create(blocked=other)


def unblock(user: User, blocked_id: str) -> None:
    user.blocks.filter(blocked_id=blocked_id).delete()
