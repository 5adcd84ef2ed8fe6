"""What a member is told of their place in a club, on any channel, if it still holds."""

from dataclasses import dataclass

from django.conf import settings
from django.utils.translation import gettext as _

from community.clubs.models import ClubInvitation, Member
from outbox.models import Notice


@dataclass(frozen=True)
class News:
    member: Member
    headline: str
    text: str


def news_of(notice: Notice) -> News | None:
    own = Member.objects.filter(pk=notice.params["member"], user=notice.user_id)
    member = own.select_related("club", "user").first()
    if member is None:
        return None
    match notice.params["news"]:
        case "removed" if member.status == Member.Status.REMOVED:
            text = _("A game that you are in goes on, and counts.")
            return News(member, _("An organiser has removed you from the club"), text)
        case _news if not member.belongs:
            return None
        case "joined":
            return News(member, _("You are in the club"), prospect(member))
        case "absent" if member.was_absent:
            text = _("You made no move in your last game, so the next matchdays go on without you.")
            return News(member, _("You are sitting out"), text)
        case "sat_out" if not member.playing:
            return News(member, _("An organiser has sat you out"), prospect(member))
        case "dealt_in" if member.playing:
            return News(member, _("An organiser has dealt you in"), prospect(member))
        case "organiser" if member.organiser:
            text = _("You can invite and remove members, and start and end seasons.")
            return News(member, _("You are an organiser of the club"), text)
        case "plain_member" if not member.organiser:
            text = _("Another organiser has made you a plain member.")
            return News(member, _("You are no longer an organiser of the club"), text)
    return None


def prospect(member: Member) -> str:
    """As true for someone who has long played, or sat out, as for a newcomer."""
    if member.playing:
        return _("You are dealt in whenever a new matchday starts.")
    return _("You sit out whenever a new matchday starts. A game that you are in goes on.")


def way_to_switch(member: Member) -> str:
    """How to sit out, or to come back."""
    if not settings.TAKE6_REPLY_ADDRESS.strip():
        return _("On the club’s page you can sit out, and be dealt in again.")
    if member.playing:
        return _("Reply “sit out” to skip the coming matchdays, or “help” for more.")
    return _("To come back, reply “deal me in”, or tap it on the club’s page.")


def open_invitation(notice: Notice) -> ClubInvitation | None:
    found = ClubInvitation.objects.filter(
        ClubInvitation.open_ones(), pk=notice.params["invitation"]
    )
    invitation = found.select_related("club", "inviter").first()
    # Its sender may have been banned for these very invitations.
    is_banned = invitation and invitation.inviter and not invitation.inviter.is_active
    return None if is_banned else invitation


def invitation_headline(name: str) -> str:
    if name:
        return _("%(name)s invites you to a Take 6 club") % {"name": name}
    return _("You are invited to a Take 6 club")
