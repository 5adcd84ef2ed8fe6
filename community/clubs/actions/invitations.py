"""Invitations to a club, which hold a place until they are answered, revoked or 30 days old."""

from dataclasses import replace
from typing import Any

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.actions.blocks import blocks
from accounts.models import User
from accounts.problems import BLOCKED
from community.clubs import absences, reading
from community.clubs.actions import membership
from community.clubs.models import INVITATION_LIFE, Club, ClubInvitation, Member
from community.clubs.problems import ALREADY_MEMBER
from community.clubs.seams import roster_changed
from core.problems import NOT_FOUND
from core.pruning import delete_some
from core.screening import screen
from games.actions import invitations as to_games
from games.actions import invitees
from games.actions.invitations import Invitee
from games.problems import INVITATION_CLOSED, UNVERIFIED
from outbox.caps import waive_cap
from outbox.models import MAIL, Notice
from outbox.notices import post_many

KIND = "club_invitation"
WITHDRAWAL = "club_withdrawal"
Status = ClubInvitation.Status


def invite(inviter: User, club_id: str, invitee: Invitee) -> ClubInvitation:
    """Inviting someone who is already invited gives the same invitation, and sends nothing."""
    with membership.locked(club_id) as club:
        reading.as_organiser(inviter, club_id)
        if not inviter.is_verified:
            raise UNVERIFIED()
        wanted = _wanted(club, inviter, invitee)
        if same := club.open_invitations().filter(user=wanted.user, email=wanted.email).first():
            return same
        membership.check_room_for_a_member(club)
        to_games.count_against_limits(inviter, wanted.user_id, wanted.email)
        wanted.club = club
        wanted.inviter = inviter
        wanted.save()
        _send(wanted)
        membership.tell_devices(wanted)
    return wanted


def _wanted(club: Club, inviter: User, invitee: Invitee) -> ClubInvitation:
    if invitee.email == inviter.email:
        raise ALREADY_MEMBER()
    if invitee.email:
        screen(invitee.name, "/name")
        return ClubInvitation(
            email=invitee.email,
            name=invitee.name,
            language=invitee.language or inviter.language,
            time_zone=invitee.time_zone or inviter.time_zone,
        )
    user = to_games.account_meant(invitee)
    if _is_member(user, club):
        raise ALREADY_MEMBER()
    if blocks(inviter.pk, user.pk):
        raise BLOCKED()
    return ClubInvitation(user=user)


def _send(invitation: ClubInvitation) -> None:
    """Once for each set of an account's links, however often it is called. A member gets none."""
    user = invitation.recipient()
    post = invitees.post_for(invitation, KIND, invitation.club.topic)
    club = invitation.club
    if post is None or (user and _is_member(user, club)):
        return
    if user and _has_a_live_link(user, club):
        waive_cap(_mails_of(invitation), user.email)
    else:
        post_many([replace(post, key=_key(invitation, user))])


def _key(invitation: ClubInvitation, user: User | None) -> str:
    links = f"{user.mail_key} {user.email_verified_at}" if user else ""
    return f"{KIND}:{invitation.pk}:{salted_hmac(KIND, links).hexdigest()}"


def _has_a_live_link(user: User, club: Club) -> bool:
    """One is enough for someone who was invited both by name and by address."""
    sent_or_waiting = [Notice.Status.SENT, Notice.Status.PENDING]
    for invitation in club.open_invitations().filter(ClubInvitation.addressed_to(user)):
        live = Q(key=_key(invitation, user))
        if invitation.email == user.email:
            # One that was mailed before the sign-up has no mail key, and ends with the address.
            live |= Q(user=None)
        if _mails_of(invitation).filter(live, status__in=sent_or_waiting).exists():
            return True
    return False


def _is_member(user: User, club: Club) -> bool:
    return club.members().filter(user=user).exists()


def _mails_of(invitation: ClubInvitation) -> QuerySet[Notice]:
    mails = Notice.objects.filter(topic=invitation.club.topic, kind=KIND, channel=MAIL)
    return mails.filter(params__invitation=invitation.pk)


def own(user: User, invitation_id: str) -> ClubInvitation:
    found = ClubInvitation.objects.filter(ClubInvitation.addressed_to(user), pk=invitation_id)
    if invitation := found.first():
        return invitation
    raise NOT_FOUND(_("You have no such invitation."))


def accept(user: User, invitation: ClubInvitation, greets: bool = True) -> Member:
    """For a door that knows that this user got the invitation. Repeating it succeeds."""
    with membership.locked(invitation.club_id) as club:
        if membership.close(club.open_invitations().filter(pk=invitation.pk), Status.ACCEPTED):
            roster_changed.send(Club, club_id=club.pk)
            return membership.admit(club, user, is_invited=True, greets=greets)
        if member := club.members().filter(user=user).first():
            return member
        closed = club.invitations.filter(pk=invitation.pk).first()
        raise INVITATION_CLOSED(absences.of_invitation(closed, user) if closed else "")


def decline(invitation: ClubInvitation, visitor: User | None = None) -> None:
    """Someone who was invited both by name and by address declines both."""
    own = Q(pk=invitation.pk)
    if user := invitees.reader_of(invitation, visitor):
        own |= ClubInvitation.addressed_to(user)
    with membership.locked(invitation.club_id) as club:
        if club.open_invitations().filter(pk=invitation.pk).exists():
            membership.close(club.open_invitations().filter(own), Status.DECLINED)
            roster_changed.send(Club, club_id=club.pk)


def revoke(user: User, club_id: str, invitation_id: str) -> None:
    with membership.locked(club_id) as club:
        reading.as_organiser(user, club_id)
        for invitation in club.open_invitations().filter(pk=invitation_id):
            _close(club, invitation_id, Status.REVOKED)
            was_mailed = _mails_of(invitation).filter(status=Notice.Status.SENT).exists()
            if was_mailed and (post := invitees.post_for(invitation, WITHDRAWAL, club.topic)):
                post_many([post])


def _close(club: Club, invitation_id: str, status: str) -> None:
    if membership.close(club.open_invitations().filter(pk=invitation_id), status):
        roster_changed.send(Club, club_id=club.pk)
        if status == Status.REVOKED:
            _send_the_other(club.invitations.get(pk=invitation_id))


def _send_the_other(revoked: ClubInvitation) -> None:
    """Of two invitations to one person, the revoked one may have had the only link."""
    if user := revoked.recipient():
        for other in revoked.club.open_invitations().filter(ClubInvitation.addressed_to(user)):
            _send(other)


def follow_account(user_id: str, **signal: Any) -> None:
    """After a ban, a merge, or a change that has ended an account's links or lets mail reach it."""
    user = User.objects.filter(pk=user_id, deleted_at=None).first()
    if user is None:
        return
    own = ClubInvitation.addressed_to(user)
    if not user.is_active:  # banned, perhaps for these very invitations
        own |= Q(inviter=user)
    for invitation in ClubInvitation.objects.filter(ClubInvitation.open_ones(), own):
        with membership.locked(invitation.club_id) as club:
            if not user.is_active:
                is_sender = invitation.inviter_id == user.pk
                _close(club, invitation.pk, Status.REVOKED if is_sender else Status.DECLINED)
            elif _is_member(user, club):
                _close(club, invitation.pk, Status.ACCEPTED)
            elif user.is_verified:
                _send(invitation)


def on_address_left(user: User, address: str, **signal: Any) -> None:
    """Or nobody could answer what was sent there. The club goes on seeing the old address."""
    sent_there = ClubInvitation.objects.filter(ClubInvitation.open_ones(), email=address, user=None)
    sent_there.update(user=user)


def prune() -> None:
    """Forget the addresses of people who were invited long ago."""
    delete_some(ClubInvitation.objects.filter(created_at__lt=timezone.now() - INVITATION_LIFE))
