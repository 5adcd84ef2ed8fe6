"""Resigning: a bot plays the seat to the end."""

from accounts.models import User
from games.actions import clock, moves
from games.actions.changing import changing
from games.models import Seat
from games.tables.table import LockedTable, Table


def resign(user: User, game_id: str) -> Table:
    with changing(game_id) as table:
        seat = table.seat_for(user)
        if not seat.resigned:
            moves.check_playing(table, seat)
            resign_seat(table, seat)
    return table


def resign_seat(table: LockedTable, seat: Seat) -> None:
    """A move already made stays: it was acknowledged."""
    seat.resigned = True
    seat.autopilot = False
    seat.forget_vacation()
    if hand := table.hands.get(seat.number):
        hand.queue = []
    table.record("player_resigned", seat=seat.number)
    clock.follow_vacation(table, seat)
