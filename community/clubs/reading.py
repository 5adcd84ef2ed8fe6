"""Finding clubs and invitations as one account may see them."""

from django.db.models import Count, Q, QuerySet

from accounts.actions.blocks import blocked_either_way
from accounts.models import User
from community.clubs.models import Club, ClubInvitation, Member
from community.clubs.problems import NOT_ORGANISER, no_such_club
from games.tables.listings import first_of_each


def memberships_of(user: User) -> QuerySet[Member]:
    return Member.objects.filter(user=user, status=Member.Status.MEMBER).select_related("club")


def membership(user: User, club_id: str) -> Member:
    found = memberships_of(user).filter(club=club_id).first()
    if found is None:
        raise no_such_club()
    return found


def as_organiser(user: User, club_id: str) -> Member:
    found = membership(user, club_id)
    if not found.organiser:
        raise NOT_ORGANISER()
    return found


def club_known_to(user: User, club_id: str) -> Club:
    """Also to someone who has left it or declined, who has read its name all the same."""
    invited = ClubInvitation.objects.filter(ClubInvitation.addressed_to(user), club=club_id)
    known = Member.objects.filter(user=user, club=club_id).first() or invited.first()
    if known is None:
        raise no_such_club()
    return known.club


def sizes(club_ids: list[str]) -> dict[str, int]:
    members = Member.objects.filter(
        club__in=club_ids, status=Member.Status.MEMBER, user__is_active=True
    )
    return dict(members.values_list("club").annotate(Count("pk")))


def invitations_for(user: User) -> QuerySet[ClubInvitation]:
    """One for each club, without those across a block or to a club that the user is in."""
    own = ClubInvitation.objects.filter(
        ClubInvitation.open_ones(), ClubInvitation.addressed_to(user)
    )
    needless = blocked_either_way(user.pk, "inviter")
    needless |= Q(club__in=memberships_of(user).values("club"))
    return first_of_each(own.exclude(needless), "club").select_related("club", "inviter")


def refusals(club: Club) -> list[ClubInvitation]:
    """The declined invitations, without those whose reader has been invited again or has joined.

    One to an address stays when its owner joins otherwise, so as not to tell whose it is.
    """
    sent = club.invitations.select_related("user").order_by("created_at")
    latest = {each.email or each.user_id: each for each in sent}
    members = set(club.members().values_list("user", flat=True))
    declined = [each for each in latest.values() if each.status == ClubInvitation.Status.DECLINED]
    return [each for each in declined if each.email or each.user_id not in members]
