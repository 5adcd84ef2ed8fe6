"""Why someone who was in a club, or was invited to it, has no place there now."""

from django.utils.translation import gettext as _

from accounts.models import User
from community.clubs import reading
from community.clubs.models import ClubInvitation, Member
from games.tables.absences import USE_THE_OTHER


def of_member(user: User | None, club_id: str) -> str:
    """Empty for a member, and for someone who never was one."""
    own = Member.objects.filter(club=club_id, user=user).first() if user else None
    if own is None or own.belongs:
        return ""
    if own.status == Member.Status.REMOVED:
        return _("An organiser has removed you from the club") + "."
    return _("You have left this club.")


def of_invitation(invitation: ClubInvitation, user: User | None) -> str:
    """For one that is closed, and a reader who is no member."""
    if _has_another(invitation):
        said = _("This invitation is closed, but you have another.")
        return f"{said} {USE_THE_OTHER}"
    match invitation.status:
        case ClubInvitation.Status.DECLINED:
            return _("You have declined the invitation to the club.")
        case ClubInvitation.Status.REVOKED:
            return _("Your invitation was withdrawn.")
        case ClubInvitation.Status.PENDING:
            return _("This invitation has expired.")
    return of_member(user, invitation.club_id) or _("This invitation has been used.")


def _has_another(closed: ClubInvitation) -> bool:
    if user := closed.recipient():
        return reading.invitations_for(user).filter(club=closed.club_id).exists()
    return closed.club.open_invitations().filter(email=closed.email).exists()
