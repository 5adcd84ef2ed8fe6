"""Invitations, which hold a seat until they are answered or revoked."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.actions.blocks import blocks
from accounts.models import User
from accounts.problems import BLOCKED, GUEST_NOT_ALLOWED
from core.problems import FORBIDDEN, NOT_FOUND
from core.pruning import delete_some
from core.ratelimits import RateLimit
from core.screening import screen
from games.actions import allowances, held_seats, invitees, lobby, seating
from games.actions.changing import changing
from games.models import Invitation
from games.problems import (
    ALREADY_SEATED,
    GAME_FULL,
    INVITATION_CLOSED,
    NOT_HOST,
    PEOPLE_ONLY,
    UNVERIFIED,
)
from games.tables import absences, people_only
from games.tables.table import LockedTable, Table

INVITATIONS_PER_ACCOUNT = RateLimit(
    "invitation", 100, timedelta(days=1), gettext_lazy("You have sent too many invitations.")
)
ADDRESSES_PER_ACCOUNT = RateLimit(
    "invitation-address",
    30,
    timedelta(days=1),
    gettext_lazy("You have invited too many mail addresses."),
)
# Revoking and inviting again must not be a way to pester one person.
INVITATIONS_PER_PAIR = RateLimit(
    "invitation-pair",
    20,
    timedelta(days=1),
    gettext_lazy("You have invited this person too often."),
)
KEPT_FOR = timedelta(days=30)


@dataclass(frozen=True)
class Invitee:
    """A user name, or else an address with what a new account for it should be given."""

    username: str = ""
    email: str = ""
    name: str = ""
    language: str = ""
    time_zone: str = ""
    user_id: str = ""  # instead of the user name


def invite(inviter: User, game_id: str, invitee: Invitee) -> Invitation:
    """Inviting someone who is already invited gives the same invitation, and sends nothing."""
    with changing(game_id) as table:
        table.seat_for(inviter)
        if inviter.is_program:
            raise FORBIDDEN(_("A program cannot invite. It can share the game’s invite link."))
        if not inviter.is_verified:
            raise UNVERIFIED(str(GUEST_NOT_ALLOWED.title) if inviter.is_guest else "")
        lobby.check_open(table)
        if invitee.username or invitee.user_id:
            wanted = _for_account(table, account_meant(invitee))
        else:
            wanted = _for_address(inviter, invitee)
        # Not for an address, whose owner the refusal would give away.
        if wanted.user_id and blocks(inviter.pk, wanted.user_id):
            raise BLOCKED()
        return _pending_like(table, wanted) or issue(table, inviter, wanted)


def issue(table: LockedTable, inviter: User, invitation: Invitation) -> Invitation:
    if table.free_seats < 1:
        raise GAME_FULL()
    allowances.check_inviting(table, inviter)
    count_against_limits(inviter, invitation.user_id, invitation.email)
    invitation.game, invitation.inviter, invitation.created_at = table.game, inviter, table.now
    table.invitations.append(invitation)
    table.added.append(invitation)
    table.record("invitation_sent")
    if inviter.is_verified:  # an unverified account's rematch holds seats, but sends no mail
        send(table, invitation)
    if obstacle := invitees.obstacles([invitation]).get(invitation.pk):
        held_seats.mark(table, invitation, obstacle)
    return invitation


def accept(user: User, invitation_id: str, salt: str = "") -> Table:
    return accept_for_recipient(user, _own(user, invitation_id), salt)


def accept_for_recipient(user: User, invitation: Invitation, salt: str = "") -> Table:
    """For a door that knows that this user got the invitation, at whatever address."""
    game_id = invitation.game_id
    with held_seats.marking_refusals(game_id, user, invitation.pk), changing(game_id) as table:
        if not (table.invitation(invitation.pk) or table.seat_of(user.pk)):
            why = absences.absence(table.game, user)
            raise INVITATION_CLOSED(why.text if why else "")
        own = [each for each in table.invitations if each == invitation or each.is_for(user)]
        lobby.admit(table, user, own, salt)
    return table


def decline(user: User, invitation_id: str) -> None:
    decline_for_recipient(_own(user, invitation_id))


def decline_for_recipient(invitation: Invitation, visitor: User | None = None) -> None:
    """For a door that knows by other means, such as a token, that the recipient is asking.

    Someone who was invited both by name and by address declines both.
    """
    user = invitees.reader_of(invitation, visitor)
    with changing(invitation.game_id) as table:
        if invitation not in table.invitations:
            return
        own = table.invitations_for(user) if user else []
        for pending in [each for each in table.invitations if each == invitation or each in own]:
            seating.close_invitation(table, pending, Invitation.Status.DECLINED)
            held_seats.tell_those_who_wait(table, pending, "invitation_declined")


def revoke(user: User, game_id: str, invitation_id: str) -> None:
    with changing(game_id) as table:
        table.seat_for(user)
        for invitation in [each for each in table.invitations if each.pk == invitation_id]:
            if invitation.inviter_id != user.pk and not table.is_hosted_by(user):
                raise NOT_HOST(_("Only the host or whoever sent an invitation may revoke it."))
            seating.close_invitation(table, invitation, Invitation.Status.REVOKED)


def prune() -> None:
    """Forget the addresses of people who were invited long ago."""
    old = Invitation.objects.filter(created_at__lt=timezone.now() - KEPT_FOR)
    delete_some(old.exclude(status=Invitation.Status.PENDING))


def _own(user: User, invitation_id: str) -> Invitation:
    invitation = Invitation.objects.filter(Invitation.addressed_to(user), pk=invitation_id).first()
    if invitation is None:
        raise NOT_FOUND(_("You have no such invitation."))
    return invitation


def account_meant(invitee: Invitee) -> User:
    """For an invitee who is given by name or by id."""
    if invitee.username:
        found, pointer = User.objects.named(invitee.username), "/username"
    else:
        found, pointer = User.objects.filter(pk=invitee.user_id), "/user_id"
    user = found.filter(is_active=True).first()
    if user is None:
        raise NOT_FOUND.at(pointer, _("There is no such account."))
    return user


def _for_account(table: Table, user: User) -> Invitation:
    if table.seat_of(user.pk):
        raise ALREADY_SEATED()
    if people_only.keeps_out(table.game, user):
        raise FORBIDDEN(str(PEOPLE_ONLY))
    return Invitation(user=user, name=user.username)


def _for_address(inviter: User, invitee: Invitee) -> Invitation:
    if invitee.email == inviter.email:
        raise ALREADY_SEATED()
    screen(invitee.name, "/name")
    return Invitation(
        email=invitee.email,
        name=invitee.name,
        language=invitee.language or inviter.language,
        time_zone=invitee.time_zone or inviter.time_zone,
    )


def _pending_like(table: Table, wanted: Invitation) -> Invitation | None:
    """An address never matches an account, which would tell whose it is."""
    recipient = wanted.email or wanted.user_id
    return next((i for i in table.invitations if (i.email or i.user_id) == recipient), None)


def count_against_limits(inviter: User, user_id: str | None, email: str) -> None:
    INVITATIONS_PER_ACCOUNT.spend(inviter.pk)
    INVITATIONS_PER_PAIR.spend(f"{inviter.pk}:{user_id or email}")
    if email:
        ADDRESSES_PER_ACCOUNT.spend(inviter.pk)


def send(table: LockedTable, invitation: Invitation) -> None:
    if post := invitees.post_for(invitation, "invitation", table.game.id):
        table.notices.append(post)
