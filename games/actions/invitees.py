"""What an invitation to a game and one to a club have in common: reaching its reader's account."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from django.utils.translation import gettext as _

from accounts.actions import terms
from accounts.actions.blocks import kept_apart
from accounts.actions.guests import adopt_address
from accounts.actions.locks import locked
from accounts.actions.settings import update_profile
from accounts.actions.sign_up import account_for_address, name_was_taken
from accounts.actions.verification import claim_address
from accounts.models import User
from accounts.problems import USERNAME_TAKEN
from core.problems import Problem
from core.screening import screen
from games.models import Invitation
from outbox.kinds import folded
from outbox.models import Suspension
from outbox.notices import Post


class AnyInvitation(Protocol):
    """To an account, or else to an address, with what a new account for it should be given."""

    @property
    def pk(self) -> str: ...
    @property
    def inviter_id(self) -> str | None: ...
    @property
    def user(self) -> User | None: ...
    @property
    def email(self) -> str: ...
    @property
    def name(self) -> str: ...
    @property
    def language(self) -> str: ...
    @property
    def time_zone(self) -> str: ...
    def recipient(self) -> User | None: ...


def post_for(invitation: AnyInvitation, kind: str, topic: str) -> Post | None:
    """None across a block, which to the inviter looks like an invitation that nobody answers."""
    user = invitation.recipient()
    params = {"invitation": invitation.pk}
    if user is None:
        params |= {"language": invitation.language, "time_zone": invitation.time_zone}
        return Post(kind, address=invitation.email, topic=topic, params=params)
    if invitation.inviter_id and kept_apart(user.pk, invitation.inviter_id):
        return None
    return Post(kind, user.pk, topic=topic, params=params)


def reader_of(invitation: AnyInvitation, visitor: User | None) -> User | None:
    """Its recipient, or else a visitor who holds its link and has yet to verify that address."""
    has_given_it = visitor and visitor.email == invitation.email
    return invitation.recipient() or (visitor if has_given_it else None)


def obstacles(invitations: Sequence[AnyInvitation]) -> dict[str, str]:
    """Why no mail reaches some, by id. It tells neither whose an address is, nor of a block."""
    found: dict[str, str] = {}
    addresses = {}
    for each in invitations:
        if each.user is None or each.user.is_verified:
            addresses[each.pk] = folded(each.user.email if each.user else each.email)
        elif not each.user.is_program:  # it needs no mail
            found[each.pk] = Invitation.Obstacle.UNVERIFIED
    suspended = Suspension.objects.filter(
        address__in=addresses.values(), reason=Suspension.Reason.BOUNCED
    )
    bounced = set(suspended.values_list("address", flat=True))
    return found | {pk: Invitation.Obstacle.BOUNCED for pk in addresses if addresses[pk] in bounced}


@contextmanager
def proving(
    visitor: User,
    address: str,
    owner: User | None,
    is_open: bool,
    name: str = "",
    name_field: str = "username",
) -> Iterator[None]:
    """Around a visitor's acceptance of a link. `owner` is the account that it was meant for.

    `name` is for a guest who becomes a full account by this. A refusal of it blames `name_field`.
    """
    # Whoever signed up with this address and has yet to verify it has now proved it.
    if owner is None and visitor.email == address:
        with locked(visitor):
            claim_address(visitor, address)
    # A guest gets the account that the link would make for a newcomer, and so its turn mail.
    adopts = visitor.is_guest and owner is None and is_open
    if adopts and name:
        _rename(visitor, name, name_field)
    yield
    if adopts:
        adopt_address(visitor, address)


def _rename(guest: User, name: str, name_field: str) -> None:
    if User.objects.named(name).exclude(pk=guest.pk).exists():
        raise _name_is_taken(name, name_field)
    if name != guest.username:
        screen(name, f"/{name_field}")
        update_profile(guest, {"username": name})


def account_by_link(
    address: str, name: str, language: str, time_zone: str, name_field: str
) -> tuple[User, bool]:
    """The account and whether it is new. The caller's transaction undoes it on a refusal."""
    user, is_new = account_for_address(address, name, language, time_zone)
    if is_new:
        screen(name, f"/{name_field}")
        terms.accept(user)  # the invitation's mail and its page both say so
    if is_new and name_was_taken(user, name):
        raise _name_is_taken(name, name_field)
    return user, is_new


def _name_is_taken(name: str, name_field: str) -> Problem:
    detail = _("The name %(name)s is taken. Choose another, or sign in if it is yours.")
    return USERNAME_TAKEN.at(f"/{name_field}", detail % {"name": name})


def account_by_reply(invitation: AnyInvitation) -> tuple[User, str]:
    """The same for a reply, which cannot choose a name: with what to say of the one that it got."""
    user, is_new = account_for_address(
        invitation.email, invitation.name, invitation.language, invitation.time_zone
    )
    if not is_new:
        return user, ""
    terms.accept(user)  # the invitation says so
    names = {"wish": invitation.name, "name": user.username}
    if name_was_taken(user, invitation.name):
        said = _("The name %(wish)s was taken, so you are %(name)s. You can change it in Settings.")
    elif user.username != invitation.name:
        said = _("Others see you as %(name)s. You can change that in Settings.")
    else:
        return user, ""
    return user, said % names
