"""Mailing new links once an account's old ones have ended, or its address has been verified."""

from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac

from accounts.models import User
from games.actions import invitations
from games.actions.changing import changing
from games.models import Invitation
from games.tables.table import LockedTable
from outbox import digests, preferences
from outbox.caps import waive_cap
from outbox.mail.addresses import suspension_of
from outbox.models import MAIL, Notice, Suspension
from outbox.notices import Post, post

Obstacle = Invitation.Obstacle


def in_game(table: LockedTable, user: User) -> None:
    if not (user.is_active and user.is_verified):
        return
    seat, game = table.seat_of(user.pk), table.game
    if seat and seat.has_to_move:
        key = _key(user, f"{game.id}:{game.step}")
        table.notices.append(
            Post("your_turn", user.pk, topic=game.id, key=key, params={"step": game.step})
        )
    for invitation in table.invitations_for(user):
        _renew_invitation(table, invitation, user)
    for invitation in table.invitations:
        # Those of a rematch that the account asked for before it had a verified address.
        if invitation.inviter_id == user.pk and not _notices_of(invitation).exists():
            invitations.send(table, invitation)


def digest(user: User) -> None:
    """Turn mail is left to the next digest, so its reader gets one now, for all their games."""
    reads_digests = preferences.of(user.pk).digest_at is not None
    if reads_digests and user.seats.filter(awaited=True).exists():
        topic = digests.topic_of(user.pk)
        post(digests.KIND, user_id=user.pk, topic=topic, key=_key(user, digests.KIND))


def on_suspension_lifted(instance: Suspension, **signal: Any) -> None:
    transaction.on_commit(partial(_renew_bounced, instance.address), robust=True)


def _renew_bounced(address: str) -> None:
    user = User.objects.verified(address).filter(is_active=True).first()
    if user is None:
        return
    own = Invitation.objects.filter(Invitation.addressed_to(user), status=Invitation.Status.PENDING)
    for invitation_id, game_id in own.filter(obstacle=Obstacle.BOUNCED).values_list("pk", "game"):
        with changing(game_id) as table:
            if invitation := table.invitation(invitation_id):
                _renew_invitation(table, invitation, user)


def _renew_invitation(table: LockedTable, invitation: Invitation, user: User) -> None:
    if suspension_of(user.email):
        return
    if invitation.obstacle in (Obstacle.UNVERIFIED, Obstacle.BOUNCED):
        invitation.obstacle = ""
    elif _has_a_live_link(invitation, user):
        waive_cap(_notices_of(invitation), user.email)
        return
    if invitation.inviter and invitation.inviter.is_verified:
        key, params = _key(user, invitation.pk), {"invitation": invitation.pk}
        table.notices.append(Post("invitation", user.pk, "", table.game.id, key, params))


def _has_a_live_link(invitation: Invitation, user: User) -> bool:
    """A mail that waits gets its link as it leaves.

    One from before the sign-up has no mail key, and lasts for as long as the account's address.
    """
    live = Q(user__isnull=False, status=Notice.Status.PENDING)
    if invitation.email == user.email:
        live |= Q(user=None, status__in=[Notice.Status.PENDING, Notice.Status.SENT])
    return _notices_of(invitation).filter(live, channel=MAIL).exists()


def _notices_of(invitation: Invitation) -> QuerySet[Notice]:
    notices = Notice.objects.filter(topic=invitation.game_id, kind="invitation")
    return notices.filter(params__invitation=invitation.pk)


def _key(user: User, subject: str) -> str:
    """One mail for each set of links, however often the change is followed."""
    links = salted_hmac("renewed links", f"{user.mail_key} {user.email_verified_at}").hexdigest()
    return f"renewed:{subject}:{links}"
