"""Opening a step, storing the moves in it, and closing it."""

from datetime import timedelta

from core.times import rfc3339
from games.actions import clock
from games.actions.turn_notices import announce_turn as announce_turn
from games.actions.turn_notices import mail_delay
from games.models import Play, Seat, Source
from games.rules import engine, legality
from games.rules.moves import Move
from games.rules.state import Phase
from games.tables.table import LockedTable


def open_step(table: LockedTable) -> None:
    game = table.game
    opened = game.step_opened_at
    is_brisk = opened is not None and table.now - opened < mail_delay(game)
    game.step += 1
    game.step_opened_at, game.step_closed_at, game.reminded = table.now, None, False
    table.plays = {}
    start_waiting(table, clock.full_time(game), owing_mail=is_brisk)
    table.record(
        "step_opened",
        step=game.step,
        phase=game.phase,
        seats=engine.asked_seats(table.state),
        deadline=rfc3339(game.deadline),
    )


def start_waiting(table: LockedTable, time_left: timedelta, owing_mail: bool = False) -> None:
    """Await every asked seat that has not moved, at a step's opening or after a pause."""
    for number in engine.asked_seats(table.state):
        seat = table.seat(number)
        seat.awaited = number not in table.plays
        play_from_queue(table, seat)
    clock.run(table, time_left)
    table.game.owes_turn_mail = owing_mail
    for seat in table.seats:
        announce_turn(table, seat, with_mail=not owing_mail)


def play_from_queue(table: LockedTable, seat: Seat) -> None:
    hand = table.hands[seat.number]
    if not (seat.awaited and hand.queue):
        return
    options = engine.options(table.state, seat.number)
    for index, card in enumerate(hand.queue):
        if Move(card=card) in options:
            hand.queue, seat.misses = hand.queue[index + 1 :], 0
            store_play(table, seat, Move(card=card), Source.QUEUE)
            return


def store_play(table: LockedTable, seat: Seat, move: Move, source: Source) -> None:
    """Store a legal move, in place of the seat's earlier one."""
    play = table.plays.get(seat.number)
    if play is None:
        play = table.plays[seat.number] = Play(seat=seat, step=table.game.step)
        table.added.append(play)
    play.move, play.source, play.at = move.as_dict(), source, table.now
    play.option = legality.option_number(table.state, seat.number, move)
    if table.state.phase == Phase.CHOOSE_CARD:
        table.hands[seat.number].queued_card = move.card if source == Source.QUEUE else None
    set_awaited(table, seat, False)


def set_awaited(table: LockedTable, seat: Seat, awaited: bool) -> None:
    seat.awaited = awaited
    if seat.away_until:
        clock.follow_vacation(table, seat)


def close_if_complete(table: LockedTable) -> None:
    if table.game.step_is_open and not any(seat.awaited for seat in table.seats):
        table.game.step_closed_at = table.now
        clock.stop(table)


def stop_waiting(table: LockedTable) -> timedelta:
    """Await nobody, and say how much time was left."""
    for seat in table.seats:
        seat.awaited = False
    table.game.owes_turn_mail = False
    return clock.stop(table)
