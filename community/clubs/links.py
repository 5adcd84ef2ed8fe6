"""What a club's links mean and allow. Their pages and the API both go by this."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from community.clubs import tokens
from community.clubs.actions import invitations
from community.clubs.models import Club
from community.clubs.tokens import InvitationPass
from core.problems import NOT_FOUND
from games.actions import invitees
from games.links.meanings import LinkDict


def club_behind(code: str) -> Club:
    if club := Club.objects.filter(invite_code=code).first():
        return club
    raise NOT_FOUND(_("This link leads to no club. Ask an organiser for the present one."))


def live_invitation(token: str) -> InvitationPass:
    if found := tokens.read_invitation(token, tokens.INVITATION_LINK):
        return found
    raise NOT_FOUND(
        _("This link no longer works. Use the newest mail, or look on your start page.")
    )


def join(found: InvitationPass, visitor: User | None, name: str = "") -> User | None:
    """Admit whoever is signed in, or else the invited account. None if there is neither.

    `name` is for a guest who becomes a full account by this.
    """
    invitation = found.invitation
    if visitor:
        with invitees.proving(visitor, invitation.email, found.user, invitation.is_open, name):
            invitations.accept(visitor, invitation)
    elif found.user:
        invitations.accept(found.user, invitation)
    return visitor or found.user


@transaction.atomic
def join_as_newcomer(found: InvitationPass, wishes: dict[str, Any]) -> User | None:
    """The account, if this has just made it: only then may the link sign anyone in."""
    invitation = found.invitation
    user, is_new = invitees.account_by_link(
        invitation.email,
        wishes.get("username", invitation.name),
        wishes.get("language", invitation.language),
        wishes.get("time_zone", invitation.time_zone),
        name_field="username",
    )
    invitations.accept(user, invitation)
    return user if is_new else None


def of_club(club_id: str) -> LinkDict:
    """Like its page, this tells nobody whether the club exists."""
    return {"kind": "club", "club_id": club_id}


def of_invite(code: str) -> LinkDict:
    club = club_behind(code)
    return {"kind": "club_invite", "club_id": club.pk, "club_name": club.name, "invite_code": code}


def of_invitation(found: InvitationPass) -> LinkDict:
    invitation = found.invitation
    link: LinkDict = {
        "kind": "club_invitation",
        "club_id": invitation.club_id,
        "invitation_id": invitation.pk,
    }
    if found.user:
        link["username"] = found.user.username
    if invitation.is_open:
        link["club_name"] = invitation.club.name
        if invitation.inviter:
            link["inviter_name"] = invitation.inviter.username
    return link
