"""What a mailed link lets its holder do. Its page and the API both go by this."""

from django.db import transaction

from accounts.models import User
from games.actions import invitations, invitees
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
        is_open = found.invitation.status == Invitation.Status.PENDING
        with invitees.proving(visitor, found.address, found.user, is_open, name, name_field):
            invitations.accept_for_recipient(visitor, found.invitation)
    return visitor


def join_as_newcomer(
    found: InvitationPass, name: str, language: str, time_zone: str, name_field: str
) -> User | None:
    """The account, if this has just made it: only then may the link sign anyone in.

    A refusal leaves no account behind. One for a taken name blames `name_field`.
    """
    with transaction.atomic():
        user, is_new = invitees.account_by_link(
            found.address, name, language, time_zone, name_field
        )
        invitations.accept(user, found.invitation.pk)
    return user if is_new else None
