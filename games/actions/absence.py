"""Players who resign, go on vacation, or lose their account."""

from django.db.models import Q

from accounts.models import User
from games.actions import clock, lobby, moves, seating
from games.actions.changing import changing
from games.actions.locked import LockedTable
from games.models import Invitation, Seat, Status
from games.table import Table

FORMER_PLAYER = "Former player"


def resign(user: User, game_id: str) -> Table:
    with changing(game_id) as table:
        seat = table.seat_for(user)
        if not seat.resigned:
            moves.check_playing(table, seat)
            _resign(table, seat)
    return table


def _resign(table: LockedTable, seat: Seat) -> None:
    """A move already made stays: it was acknowledged."""
    seat.resigned, seat.autopilot, seat.away_until = True, False, None
    if hand := table.hands.get(seat.number):
        hand.queue = []
    table.record("player_resigned", seat=seat.number)
    clock.follow_vacation(table, seat)


def follow_account(user_id: str) -> None:
    """Bring an account's games in line with it, one transaction each. Safe to repeat."""
    user = User.objects.filter(pk=user_id).first()
    if user is None:
        return
    seats = user.seats.all()
    if user.deleted_at is None:
        seats = seats.filter(Q(game__ended_at=None) | ~Q(name=user.username))
    invited = Invitation.objects.filter(user=user, status=Invitation.Status.PENDING)
    errors = []
    for game_id in {*seats.values_list("game", flat=True), *invited.values_list("game", flat=True)}:
        try:
            _follow_in_game(game_id, user_id)
        except Exception as error:  # one broken game must not keep the others waiting
            errors.append(error)
    if errors:
        raise errors[0]


def _follow_in_game(game_id: str, user_id: str) -> None:
    with changing(game_id) as table:
        # Read under the game's lock, so that the later of two changes is the one that stays.
        if user := User.objects.filter(pk=user_id).first():
            _follow(table, user)


def _follow(table: LockedTable, user: User) -> None:
    seat = table.seat_of(user.pk)
    if user.deleted_at or not user.is_active:
        _withdraw_from(table, user)
    if seat is None or seat not in table.seats:
        return
    if user.deleted_at:
        seat.user, seat.name = None, FORMER_PLAYER
        return
    seat.name = user.username
    away_until = None if seat.resigned else seating.vacation_of(table, user)
    if away_until != seat.away_until:
        seat.away_until = away_until
        clock.follow_vacation(table, seat)


def _withdraw_from(table: LockedTable, user: User) -> None:
    for invitation in [each for each in table.invitations if each.user_id == user.pk]:
        seating.close_invitation(table, invitation, Invitation.Status.DECLINED)
    seat = table.seat_of(user.pk)
    if seat and table.game.status == Status.OPEN:
        lobby.vacate(table, seat, "left")
    elif seat and table.game.is_running and not seat.resigned:
        _resign(table, seat)
