"""Joining, leaving and starting an open game. Repeating any of these succeeds."""

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from accounts.models import Block, User
from games.actions import creation, ending, seating
from games.actions.changing import changing
from games.models import Invitation, Seat, Status
from games.problems import (
    CANNOT_JOIN,
    GAME_ENDED,
    GAME_FULL,
    GAME_STARTED,
    NOT_HOST,
    TOO_FEW_PLAYERS,
    no_such_game,
)
from games.rules.options import MIN_SEATS
from games.tables.table import LockedTable, Table


def join(user: User, game_id: str, invite_code: str = "", salt: str = "") -> tuple[Table, bool]:
    """The table, and whether the seat is new."""
    with changing(game_id) as table:
        has_code = constant_time_compare(invite_code.lower(), table.game.invite_code)
        if not (has_code or table.is_visible_to(user)):
            raise no_such_game()
        is_new = table.seat_of(user.pk) is None
        admit(table, user, table.invitations_for(user), salt)
    return table, is_new


def admit(table: LockedTable, user: User, invitations: list[Invitation], salt: str) -> None:
    """Seat the user, on a free seat or on one that these invitations hold."""
    for invitation in invitations:
        invitation.user = user
        seating.close_invitation(table, invitation, Invitation.Status.ACCEPTED)
    if table.seat_of(user.pk):
        return
    if table.game.status == Status.CANCELLED:
        raise GAME_ENDED()
    if table.free_seats < 1:
        raise GAME_FULL()
    players = [seat.user_id for seat in table.seats if seat.user_id]
    if Block.objects.filter(blocker__in=players, blocked=user).exists():
        raise CANNOT_JOIN()
    creation.check_room_for_a_game(user)
    seating.seat_person(table, user, salt)
    seating.start_if_full(table)


def add_bot(host: User, game_id: str, level: str) -> Table:
    with changing(game_id) as table:
        _check_host(table, host)
        check_open(table)
        if table.free_seats < 1:
            raise GAME_FULL()
        seating.seat_bot(table, level)
        seating.start_if_full(table)
    return table


def start(host: User, game_id: str) -> Table:
    with changing(game_id) as table:
        _check_host(table, host)
        if table.game.started_at is None:
            check_open(table)
            if len(table.seats) < MIN_SEATS:
                raise TOO_FEW_PLAYERS()
            seating.deal(table)
    return table


def leave(user: User, game_id: str) -> None:
    with changing(game_id) as table:
        seat = table.seat_of(user.pk)
        if seat is None:
            if not (table.is_visible_to(user) or _has_left(table, user)):
                raise no_such_game()
        elif table.game.started_at:
            raise GAME_STARTED(_("This game has already started: you can resign instead."))
        else:
            vacate(table, seat, "left")


def remove(host: User, game_id: str, who: int | str) -> None:
    """Take a seat away, named by its number or by its player's id."""
    with changing(game_id) as table:
        _check_host(table, host)
        check_open(table)
        for seat in table.seats:
            if who in (seat.number, seat.user_id):
                vacate(table, seat, "removed")
                break


def vacate(table: LockedTable, seat: Seat, reason: str) -> None:
    seating.unseat(table, seat, reason)
    if table.game.host_seat is None:
        ending.cancel(table, "abandoned")


def check_open(table: Table) -> None:
    if table.game.status != Status.OPEN:
        raise GAME_STARTED() if table.game.started_at else GAME_ENDED()


def _check_host(table: LockedTable, user: User) -> None:
    if not table.is_visible_to(user):
        raise no_such_game()
    if not table.is_hosted_by(user):
        raise NOT_HOST()


def _has_left(table: Table, user: User) -> bool:
    return table.game.events.filter(type="player_left", public__user_id=user.pk).exists()
