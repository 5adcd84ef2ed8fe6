"""Tokens that let whoever reads a club's mail answer its invitation, or act for its member.

They are signed as those of games are, and die with the account's address or mail key.
"""

from dataclasses import dataclass

from django.utils.crypto import constant_time_compare

from accounts.models import User
from community.clubs.models import ClubInvitation, Member
from games.links.tokens import for_subject, subject_of

# A token's first letter. A link is no reply address.
INVITATION_LINK = "k"
INVITATION_REPLY = "c"
MEMBER_REPLY = "m"


@dataclass(frozen=True)
class InvitationPass:
    """The invitation may have been closed. `user` is None if no account has its address."""

    invitation: ClubInvitation
    user: User | None


def for_invitation(invitation: ClubInvitation, user: User | None, purpose: str) -> str:
    return for_subject(purpose, invitation.pk, user, invitation.email)


def for_member(member: Member) -> str:
    return for_subject(MEMBER_REPLY, member.pk, member.user)


def invitation_named_by(token: str) -> ClubInvitation | None:
    """The one that a token claims to be for. It proves nothing."""
    named = ClubInvitation.objects.filter(pk=subject_of(token))
    return named.select_related("club", "user", "inviter").first()


def member_named_by(token: str) -> Member | None:
    """The same for a member."""
    named = Member.objects.filter(pk=subject_of(token), user__is_active=True)
    return named.select_related("club", "user").first()


def read_invitation(token: str, purpose: str) -> InvitationPass | None:
    token = token.strip().lower()
    invitation = invitation_named_by(token)
    if invitation is None:
        return None
    user = invitation.recipient()
    if user and not user.is_active:
        return None
    holders = [user]
    # A token for a bare address has no mail key to die with. Once it has been used, it speaks for
    # the member only until their account has a password, and never once they have left the address.
    is_there = user and user.email == invitation.email
    if user and is_there and (invitation.is_open or not user.has_usable_password()):
        holders.append(None)
    signed = (for_invitation(invitation, holder, purpose) for holder in holders)
    is_live = any(constant_time_compare(token, each) for each in signed)
    return InvitationPass(invitation, user) if is_live else None


def opens_member(token: str, member: Member) -> bool:
    return member.user.is_verified and constant_time_compare(token, for_member(member))
