"""The clubs' part of an account's export, erasure and merge."""

from functools import partial
from typing import Annotated, TypedDict

from django.db import transaction

from accounts.models import User
from community.clubs.actions import membership
from community.clubs.actions.invitations import follow_account
from community.clubs.models import Club, ClubInvitation, Member
from community.clubs.shapes import ClubInvitationDict, invitation_dict
from core.times import Time, rfc3339
from outbox import notices


class MembershipDict(TypedDict):
    club_id: str
    name: str
    status: Annotated[str, tuple(Member.Status)]
    organiser: bool
    playing: bool
    was_absent: bool
    joined_at: Time


class ClubData(TypedDict):
    clubs: Annotated[list[MembershipDict], "Also those that I have left."]
    club_invitations: Annotated[list[ClubInvitationDict], "Sent and received, for 30 days."]


def export(user: User) -> ClubData:
    own = Member.objects.filter(user=user).select_related("club").order_by("joined_at")
    invitations = ClubInvitation.objects.select_related("club", "user", "inviter")
    mine = invitations.filter(ClubInvitation.addressed_to(user)) | invitations.filter(inviter=user)
    return {
        "clubs": [
            {
                "club_id": member.club_id,
                "name": member.club.name,
                "status": member.status,
                "organiser": member.organiser,
                "playing": member.playing,
                "was_absent": member.was_absent,
                "joined_at": rfc3339(member.joined_at),
            }
            for member in own
        ],
        "club_invitations": [invitation_dict(each) for each in mine.order_by("created_at")],
    }


def erase(user: User) -> None:
    clubs = _lock_clubs_of(user)
    ClubInvitation.objects.filter(ClubInvitation.addressed_to(user)).delete()
    ClubInvitation.objects.filter(inviter=user).update(inviter=None)
    Member.objects.filter(user=user).delete()
    Club.objects.filter(named_by=user).update(named_by=None)
    # The copies of other members' mail have the name in their standings.
    notices.forget_words([club.topic for club in clubs])
    for club in clubs:
        membership.settle(club)


def merge(absorbed: User, heir: User) -> None:
    """In a club of both, a membership outweighs a removal, and a removal a departure."""
    clubs = _lock_clubs_of(absorbed)
    ClubInvitation.objects.filter(user=absorbed).update(user=heir)
    ClubInvitation.objects.filter(inviter=absorbed).update(inviter=heir)
    Club.objects.filter(named_by=absorbed).update(named_by=heir)
    for theirs in Member.objects.filter(user=absorbed):
        own = Member.objects.filter(club=theirs.club_id, user=heir).first()
        if own and (own.belongs or theirs.status == Member.Status.LEFT):
            own.organiser |= theirs.organiser
            own.save()
            theirs.delete()
            continue
        if own:
            own.delete()
        theirs.user = heir
        theirs.save()
    for club in clubs:
        membership.settle(club)
    transaction.on_commit(partial(follow_account, heir.pk), robust=True)


def _lock_clubs_of(user: User) -> list[Club]:
    """In one order, since two members of the same clubs may go at the same moment."""
    theirs = Club.objects.filter(pk__in=Member.objects.filter(user=user).values("club"))
    return list(theirs.select_for_update(no_key=True).order_by("pk"))
