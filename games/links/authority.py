"""What a mailed link lets its holder do. Its page and the API both go by this."""

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.actions import terms
from accounts.actions.guests import adopt_address
from accounts.actions.locks import locked
from accounts.actions.settings import update_profile
from accounts.actions.sign_up import account_for_address, name_was_taken
from accounts.actions.verification import claim_address
from accounts.models import User
from accounts.problems import USERNAME_TAKEN
from core.problems import Problem
from core.screening import screen
from games.actions import invitations
from games.links import tokens
from games.links.tokens import InvitationPass, Purpose, SeatPass
from games.models import Invitation
from games.rules.moves import Move


def clean_choice(choice: str) -> str:
    """A mail program may take the punctuation after a link for a part of it."""
    return choice.lower().rstrip(" .,;:!)>]")


def card_link(token: str, choice: str) -> tuple[SeatPass, Move] | None:
    """Whose link this is, and the one move that it serves. None if it is dead."""
    found, move = tokens.read(token, Purpose.LINK, choice=choice), tokens.decode_move(choice)
    return (found, move) if isinstance(found, SeatPass) and move else None


def invitation_link(token: str) -> InvitationPass | None:
    found = tokens.read(token, Purpose.LINK)
    return found if isinstance(found, InvitationPass) else None


def join(
    found: InvitationPass,
    visitor: User | None,
    as_invited: bool = False,
    name: str = "",
    name_field: str = "username",
) -> User | None:
    """Seat whoever is signed in, or else the invited account. None if there is neither.

    `name` is for a guest who becomes a full account by this. A refusal of it blames `name_field`.
    """
    if found.user and (visitor is None or as_invited):
        invitations.accept(found.user, found.invitation.pk)
        return found.user
    if visitor:
        # Whoever signed up with this address and has yet to verify it has now proved it.
        if found.user is None and visitor.email == found.address:
            with locked(visitor):
                claim_address(visitor, found.address)
        was_open = found.invitation.status == Invitation.Status.PENDING
        # A guest gets the account that the link would make for a newcomer, and so its turn mail.
        gets_the_address = visitor.is_guest and found.user is None and was_open
        if gets_the_address and name:
            _rename(visitor, name, name_field)
        invitations.accept_for_recipient(visitor, found.invitation)
        if gets_the_address:
            adopt_address(visitor, found.address)
    return visitor


def _rename(guest: User, name: str, name_field: str) -> None:
    if User.objects.named(name).exclude(pk=guest.pk).exists():
        raise _name_is_taken(name, name_field)
    if name != guest.username:
        screen(name, f"/{name_field}")
        update_profile(guest, {"username": name})


def _name_is_taken(name: str, name_field: str) -> Problem:
    detail = _("The name %(name)s is taken. Choose another, or sign in if it is yours.")
    return USERNAME_TAKEN.at(f"/{name_field}", detail % {"name": name})


def join_as_newcomer(
    found: InvitationPass, name: str, language: str, time_zone: str, name_field: str
) -> User | None:
    """The account, if this has just made it: only then may the link sign anyone in.

    A refusal leaves no account behind. One for a taken name blames `name_field`.
    """
    with transaction.atomic():
        user, is_new = account_for_address(found.address, name, language, time_zone)
        if is_new:
            screen(name, f"/{name_field}")
            terms.accept(user)  # the invitation's mail and its page both say so
        if is_new and name_was_taken(user, name):
            raise _name_is_taken(name, name_field)
        invitations.accept(user, found.invitation.pk)
    return user if is_new else None
