"""Handing a merged account's place in one game to the account that absorbed it."""

from django.db.models import QuerySet

from accounts.models import User
from games.actions import clock, seating
from games.models import Event, Seat, Status
from games.signals import seat_inherited
from games.tables.table import LockedTable


def hand_over(table: LockedTable, absorbed: User, heir: User) -> None:
    """If both have a seat, one stays with the absorbed account, which is about to withdraw."""
    for invitation in table.invitations:
        if invitation.user_id == absorbed.pk:
            invitation.user = heir
        if invitation.inviter_id == absorbed.pk:
            invitation.inviter = heir
    credit_events(table.game.events.all(), absorbed, heir)
    seat = table.seat_of(absorbed.pk)
    if seat is None:
        return
    if second := table.seat_of(heir.pk):
        seat, spare = _kept_and_spare(table, seat, second, absorbed.is_guest)
        # Freed at once, since the other seat may be written first, and an account has only one.
        Seat.objects.filter(pk=spare.pk).update(user=None)
        spare.user = absorbed
    away_before = seat.away_until
    seating.occupy(table, seat, heir)
    seat_inherited.send(Seat, table=table, seat=seat, former=second)
    if seat.away_until != away_before:
        clock.follow_vacation(table, seat)


def credit_events(events: QuerySet[Event], absorbed: User, heir: User) -> None:
    """The journal finds a player's name by the id in an event, and so does a removal its player."""
    for event in events.filter(public__user_id=absorbed.pk):
        event.public["user_id"] = heir.pk
        event.save(update_fields=["public"])


def _kept_and_spare(
    table: LockedTable, absorbed: Seat, heirs: Seat, was_guest: bool
) -> tuple[Seat, Seat]:
    if table.game.status == Status.OPEN:
        keeps_own = heirs.number < absorbed.number  # so that a host stays the host
    elif was_guest:
        # Signing in must not cost an account its seat, nor let it trade a bad score for a guest's.
        keeps_own = absorbed.resigned or not heirs.resigned
    else:
        # The heir may have been a squatter's until its reset, and the squatter knows that hand.
        keeps_own = absorbed.resigned and not heirs.resigned
    return (heirs, absorbed) if keeps_own else (absorbed, heirs)
