"""Keeping an account from inviting me or joining my games. It is not told."""

from django.utils.translation import gettext as _

from accounts.actions.locks import locked
from accounts.models import Block, User
from accounts.problems import TOO_MANY_BLOCKS
from core.problems import INVALID, NOT_FOUND

MAX_BLOCKS = 1000


def blocks(blocker_id: str, blocked_id: str) -> bool:
    return Block.objects.filter(blocker_id=blocker_id, blocked_id=blocked_id).exists()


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
        if user.blocks.exclude(blocked=other).count() >= MAX_BLOCKS:
            raise TOO_MANY_BLOCKS()
        return user.blocks.get_or_create(blocked=other)


def unblock(user: User, blocked_id: str) -> None:
    user.blocks.filter(blocked_id=blocked_id).delete()
