"""Founding a club, joining and leaving it, and who plays and organises."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.actions.blocks import kept_apart
from accounts.models import AccountKind, Block, User
from accounts.problems import GUEST_NOT_ALLOWED
from community.clubs import reading
from community.clubs.models import (
    MAX_CLUBS,
    MAX_MEMBERS,
    Club,
    ClubInvitation,
    Member,
    new_invite_code,
)
from community.clubs.problems import CLUB_FULL, NOT_ORGANISER, TOO_MANY_CLUBS, no_such_club
from community.clubs.seams import roster_changed
from core.live_events import publish
from core.problems import FORBIDDEN, NOT_FOUND
from core.screening import screen
from games.problems import CANNOT_JOIN, NOT_APPLICABLE
from outbox.models import MAIL, Notice
from outbox.notices import post

NEWS = "club_news"


@contextmanager
def locked(club_id: str) -> Iterator[Club]:
    """A transaction that holds the club's row, and with it its members and seasons.

    Never lock an existing game inside it: a reply to a game's mail takes the two the other way.
    """
    with transaction.atomic():
        club = Club.objects.select_for_update(no_key=True).filter(pk=club_id).first()
        if club is None:
            raise no_such_club()
        yield club


@transaction.atomic
def found_club(founder: User, name: str, playing: bool = True) -> Member:
    if founder.is_guest:
        raise GUEST_NOT_ALLOWED(_("A guest cannot organise a club. Add a mail address first."))
    if founder.is_program:
        raise FORBIDDEN(_("A program cannot organise a club."))
    screen(name, "/name")
    _check_room_for_a_club(founder)
    club = Club.objects.create(name=name, named_by=founder)
    return Member.objects.create(club=club, user=founder, organiser=True, playing=playing)


def change_club(user: User, club_id: str, name: str = "", renew_link: bool = False) -> None:
    with locked(club_id) as club:
        reading.as_organiser(user, club_id)
        if name and name != club.name:
            screen(name, "/name")
            club.name, club.named_by = name, user
        if renew_link:
            club.invite_code = new_invite_code()
        club.save()


def join(user: User, club_id: str, invite_code: str = "") -> tuple[Member, bool]:
    """The membership, and whether it is new."""
    with locked(club_id) as club:
        if member := club.members().filter(user=user).first():
            return member, False
        is_invited = club.open_invitations().filter(ClubInvitation.addressed_to(user)).exists()
        if not (is_invited or constant_time_compare(invite_code.lower(), club.invite_code)):
            raise no_such_club()
        return admit(club, user, is_invited), True


def admit(club: Club, user: User, is_invited: bool, greets: bool = True) -> Member:
    """The caller holds the club's lock. An invitation has held a place, and undoes a removal."""
    member = club.memberships.filter(user=user).first() or Member(club=club, user=user, status="")
    own = club.open_invitations().filter(ClubInvitation.addressed_to(user))
    if not member.belongs:
        if not is_invited:
            _check_welcome(club, member)
            check_room_for_a_member(club)
        _check_room_for_a_club(user)
        member.status = Member.Status.MEMBER
        member.playing = True
        member.was_absent = False
        member.joined_at = member.chosen_at = timezone.now()
        member.save()
        if greets:
            tell(member, "joined")
        settle(club)
    close(own, ClubInvitation.Status.ACCEPTED)
    return member


def close(invitations: QuerySet[ClubInvitation], status: str) -> bool:
    """Whether there were any. The caller holds their club's lock."""
    for invitation in invitations:
        tell_devices(invitation)
    return bool(invitations.update(status=status))


def tell_devices(invitation: ClubInvitation) -> None:
    """Of whoever finds it, or found it, among their invitations."""
    user = invitation.recipient()
    if user and not (invitation.inviter_id and kept_apart(user.pk, invitation.inviter_id)):
        publish("club_invitation", {"id": invitation.pk}, [user.pk])


def check_room_for_a_member(club: Club) -> None:
    if club.members().count() + club.open_invitations().count() >= MAX_MEMBERS:
        detail = _("A club has room for %(limit)s, counting those who are invited.")
        raise CLUB_FULL(detail % {"limit": MAX_MEMBERS})


def _check_room_for_a_club(user: User) -> None:
    if reading.memberships_of(user).count() >= MAX_CLUBS:
        detail = _("You are already in %(limit)s clubs. Leave one first.")
        raise TOO_MANY_CLUBS(detail % {"limit": MAX_CLUBS})


def _check_welcome(club: Club, member: Member) -> None:
    """One refusal for both causes, so that it does not tell of a block."""
    organisers = club.members().filter(organiser=True).values("user")
    # A program is no more welcome than its owner.
    asking = [member.user_id, member.user.owner_id]
    is_blocked = Block.objects.filter(blocker__in=organisers, blocked__in=asking).exists()
    removed = club.memberships.filter(user__in=asking, status=Member.Status.REMOVED)
    if is_blocked or removed.exists():
        raise CANNOT_JOIN(_("You need an organiser’s invitation to join this club."))


def change_member(
    user: User,
    club_id: str,
    user_id: str,
    playing: bool | None = None,
    organiser: bool | None = None,
) -> Member:
    """None leaves a setting as it is. A game that has been dealt goes on either way."""
    with locked(club_id) as club:
        asking = reading.membership(user, club_id)
        is_own = user_id == user.pk
        if not asking.organiser and (not is_own or organiser):
            raise NOT_ORGANISER()
        member = club.members().filter(user=user_id).first()
        if member is None:
            raise NOT_FOUND(_("That account is not in this club."))
        if organiser not in (None, member.organiser):
            _set_organiser(club, member, bool(organiser), is_own)
        if playing is not None:
            if playing != member.playing and not is_own:
                tell(member, "dealt_in" if playing else "sat_out", once_a_day=True)
            member.playing = playing
            member.was_absent = False
            member.chosen_at = timezone.now()
        member.save()
        roster_changed.send(Club, club_id=club_id)
    return member


def _set_organiser(club: Club, member: Member, wanted: bool, is_own: bool) -> None:
    if wanted and member.user.is_guest:
        raise NOT_APPLICABLE(_("A guest cannot organise a club. Add a mail address first."))
    if wanted and member.user.is_program:
        raise NOT_APPLICABLE(_("A program cannot organise a club."))
    if not wanted and club.members().filter(organiser=True).count() == 1:
        raise NOT_APPLICABLE(_("A club needs an organiser. Make someone else one first."))
    member.organiser = wanted
    if wanted or not is_own:
        tell(member, "organiser" if wanted else "plain_member", once_a_day=True)


def sit_out_for_absence(member: Member) -> None:
    """The caller holds the club's lock."""
    member.playing = False
    member.was_absent = True
    member.save(update_fields=["playing", "was_absent"])
    tell(member, "absent")


def remove(user: User, club_id: str, user_id: str) -> None:
    """Leave, or remove another member. Repeating either succeeds, while the club exists."""
    with locked(club_id) as club:
        is_own = user_id == user.pk
        if not is_own:
            reading.as_organiser(user, club_id)
        member = club.memberships.filter(user=user_id).first()
        if member is None and is_own:
            raise no_such_club()
        if member is None or not member.belongs:
            return
        member.status = Member.Status.LEFT if is_own else Member.Status.REMOVED
        member.organiser = False
        member.save()
        # Or a second invitation, such as one to their address, would ask them straight back.
        theirs = club.open_invitations().filter(ClubInvitation.addressed_to(member.user))
        theirs.update(status=ClubInvitation.Status.ACCEPTED)
        if not is_own:
            tell(member, "removed")
        settle(club)


def settle(club: Club) -> None:
    """After a change of members: the club has an organiser if it can, and goes with the last."""
    if not club.memberships.filter(status=Member.Status.MEMBER).exists():
        close(club.open_invitations(), ClubInvitation.Status.REVOKED)
        club.delete()
        return
    if not club.members().filter(organiser=True).exists():
        able = club.members().filter(user__kind=AccountKind.PERSON)
        # Of equals, `max` takes the first, who has been a member the longest.
        if heir := max(able, key=_fitness, default=None):
            make_organiser(heir)
    roster_changed.send(Club, club_id=club.pk)


def make_organiser(member: Member) -> None:
    """The caller holds the club's lock."""
    member.organiser = True
    member.save(update_fields=["organiser"])
    tell(member, "organiser")


def _fitness(member: Member) -> tuple[bool, bool]:
    return not member.was_absent, member.user.is_verified


def follow_account(user_id: str, **signal: Any) -> None:
    """A ban can leave a club with no organiser, and a guest who signs up can become one."""
    own = Member.objects.filter(user=user_id, status=Member.Status.MEMBER)
    for club_id in own.values_list("club", flat=True):
        with locked(club_id) as club:
            settle(club)


def tell(member: Member, news: str, once_a_day: bool = False) -> None:
    """`once_a_day` keeps an organiser's switch from being a way to pester someone.

    A repeat is mailed the next day if it still holds then, so that the last mail is the true one.
    """
    key, delay = "", timedelta(0)
    if once_a_day:
        key = f"club:{member.pk}:{news}:{timezone.now():%F}"
        if Notice.objects.filter(key=key, channel=MAIL).exclude(status=Notice.Status.PENDING):
            delay = timedelta(days=1)
            key = f"club:{member.pk}:{news}:{timezone.now() + delay:%F}"
    params = {"member": member.pk, "news": news}
    post(NEWS, user_id=member.user_id, topic=member.club.topic, key=key, params=params, delay=delay)
