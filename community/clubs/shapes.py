"""Clubs, members and invitations as the API shows them."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

from accounts.models import AccountKind
from community.clubs.models import ClubInvitation, Member
from core.links import absolute
from core.times import Time, rfc3339
from games.actions import invitees
from games.models import Invitation


class MemberDict(TypedDict):
    user_id: str
    name: str
    kind: Annotated[str, tuple(AccountKind)]
    organiser: bool
    playing: Annotated[bool, "Whether they are dealt in at the next matchday."]
    was_absent: Annotated[bool, "Whether they sit out because they never moved in a game."]
    joined_at: Time


class ListedClubDict(TypedDict):
    id: str
    name: str
    invite_code: Annotated[str | None, "Only organisers get it."]
    invite_url: str | None
    member_count: int
    you: MemberDict
    created_at: Time


class ClubDict(ListedClubDict):
    members: Annotated[list[MemberDict], "The longest-standing first."]


class ClubInvitationDict(TypedDict):
    id: str
    club_id: str
    club_name: str
    inviter_name: str | None
    user_id: Annotated[str | None, "null if it went to an address."]
    name: str
    email: str | None
    created_at: Time


class SentClubInvitationDict(ClubInvitationDict):
    obstacle: Annotated[
        str | None,
        "Why no mail reaches it.",
        (Invitation.Obstacle.BOUNCED, Invitation.Obstacle.UNVERIFIED),
    ]


def member_dict(member: Member) -> MemberDict:
    return {
        "user_id": member.user_id,
        "name": member.user.username,
        "kind": member.user.kind,
        "organiser": member.organiser,
        "playing": member.playing,
        "was_absent": member.was_absent,
        "joined_at": rfc3339(member.joined_at),
    }


def listed_club(you: Member, member_count: int) -> ListedClubDict:
    club = you.club
    return {
        "id": club.pk,
        "name": club.name,
        "invite_code": club.invite_code if you.organiser else None,
        "invite_url": absolute("club_invite", club.invite_code) if you.organiser else None,
        "member_count": member_count,
        "you": member_dict(you),
        "created_at": rfc3339(club.created_at),
    }


def club_dict(you: Member) -> ClubDict:
    members = [member_dict(member) for member in you.club.members()]
    return {**listed_club(you, len(members)), "members": members}


def invitation_dict(invitation: ClubInvitation) -> ClubInvitationDict:
    user = invitation.named_user
    return {
        "id": invitation.pk,
        "club_id": invitation.club_id,
        "club_name": invitation.club.name,
        "inviter_name": invitation.inviter.username if invitation.inviter else None,
        "user_id": user.pk if user else None,
        "name": user.username if user else invitation.name,
        "email": invitation.email or None,
        "created_at": rfc3339(invitation.created_at),
    }


def sent_dicts(invitations: Sequence[ClubInvitation]) -> list[SentClubInvitationDict]:
    """For organisers."""
    stuck = invitees.obstacles(invitations)
    return [{**invitation_dict(each), "obstacle": stuck.get(each.pk)} for each in invitations]
