"""Held seats that would keep a game waiting: nobody is coming, or their owner sits already."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import User
from core.problems import Problem
from games.actions import seating
from games.actions.changing import changing
from games.models import Invitation
from games.problems import CANNOT_JOIN, TOO_MANY_GAMES
from games.tables.table import LockedTable, Table
from outbox.models import Suspension
from outbox.notices import Post

Obstacle = Invitation.Obstacle


def has_room(table: Table) -> bool:
    """Whether someone without an invitation would get a seat."""
    return table.free_seats > 0 or _needless(table) is not None


def make_room(table: LockedTable) -> None:
    """An invitation to a seated player's address gives way only once its seat is needed.

    Any sooner, and inviting an address would be a way to ask whose it is.
    """
    if table.free_seats < 1 and (needless := _needless(table)):
        seating.close_invitation(table, needless, Invitation.Status.ACCEPTED)


def free_spare_invitations(table: LockedTable, user: User) -> None:
    """A newly verified address or a merge can show that two places are held for one person."""
    is_seated = table.seat_of(user.pk) is not None
    for invitation in table.invitations_for(user) if is_seated else ():
        invitation.user = user
        seating.close_invitation(table, invitation, Invitation.Status.ACCEPTED)


def _needless(table: Table) -> Invitation | None:
    if not table.invitations:
        return None
    players = User.objects.filter(pk__in=[seat.user_id for seat in table.seats if seat.user_id])
    return next((each for user in players for each in table.invitations_for(user)), None)


def mark(table: LockedTable, invitation: Invitation, obstacle: str) -> None:
    """Tells the host and the inviter, who can free the seat."""
    if invitation.obstacle == obstacle:
        return
    invitation.obstacle = obstacle
    tell_those_who_wait(table, invitation, "invitation_stuck", obstacle=str(obstacle))


def tell_those_who_wait(
    table: LockedTable, invitation: Invitation, kind: str, **params: str
) -> None:
    for seat in table.seats:
        is_inviter = seat.user_id is not None and seat.user_id == invitation.inviter_id
        if is_inviter or seat.number == table.game.host_seat:
            table.notify(seat, kind, timedelta(0), invitation=invitation.pk, **params)


@contextmanager
def marking_refusals(game_id: str, user: User, invitation_id: str = "") -> Iterator[None]:
    """Use it outside `changing`, whose rollback would undo the mark.

    The mark waits for the invitee's own attempt and has no cause, so nobody can probe for blocks.
    """
    try:
        yield
    except Problem as problem:
        if problem.type in (CANNOT_JOIN, TOO_MANY_GAMES):
            own = Invitation.addressed_to(user) | Q(pk=invitation_id)
            _mark_all(_pending().filter(own, game=game_id), Obstacle.CANNOT_ACCEPT)
        raise


def on_suspension_saved(instance: Suspension, **signal: Any) -> None:
    if instance.reason == Suspension.Reason.BOUNCED:
        address = instance.address
        sent_there = _pending().filter(
            Q(email=address) | Q(user__in=User.objects.verified(address))
        )
        transaction.on_commit(partial(_mark_all, sent_there, Obstacle.BOUNCED), robust=True)


def on_address_left(user: User, address: str, **signal: Any) -> None:
    """Or nobody could answer what was sent there. The table goes on seeing the old address."""
    _pending().filter(email=address, user=None).update(user=user)


def tell_of_a_free_seat(table: LockedTable, user_id: str, has_left: bool) -> None:
    """The host may be waiting for the first turn mail. Coming and going again sends no second."""
    if table.game.host_seat and (host_id := table.seat(table.game.host_seat).user_id):
        key = f"seat_freed:{table.game.id}:{host_id}:{user_id}"
        params = {"left_by": user_id} if has_left else {}
        table.notices.append(Post("seat_freed", host_id, "", table.game.id, key, params))


def _pending() -> QuerySet[Invitation]:
    return Invitation.objects.filter(status=Invitation.Status.PENDING)


def _mark_all(invitations: QuerySet[Invitation], obstacle: str) -> None:
    for invitation_id, game_id in invitations.values_list("pk", "game"):
        with changing(game_id) as table:
            if invitation := table.invitation(invitation_id):
                mark(table, invitation, obstacle)
