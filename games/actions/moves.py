"""A person's moves. Every door through which a person can play ends here."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import Problem
from games.actions import presence, steps
from games.actions.changing import changing
from games.models import Seat, Source, Status
from games.models.record import play_at
from games.problems import (
    GAME_ENDED,
    GAME_NOT_STARTED,
    ILLEGAL_MOVE,
    NOT_AWAITED,
    RESIGNED,
    STEP_CLOSED,
    STEP_NOT_OPEN,
    WRONG_ROUND,
    in_words,
)
from games.rules import engine, legality
from games.rules.errors import IllegalMove
from games.rules.moves import Move
from games.rules.state import Phase
from games.tables.table import LockedTable, Table


def play(user: User, game_id: str, step: int, move: Move, option: int | None = None) -> Table:
    """Make or change a move. With `option`, `move` is only the row that comes along with it."""
    return _attempt(user, game_id, lambda table, seat: _play(table, seat, step, move, option))


def withdraw(user: User, game_id: str, step: int) -> Table:
    return _attempt(user, game_id, lambda table, seat: _withdraw(table, seat, step))


def set_queue(
    user: User, game_id: str, round_number: int, cards: Sequence[int], draft: bool = False
) -> Table:
    """A move already made stays; the queue begins with the next card that is asked for.

    With `draft` it is a wish list, which must not go on to play cards if it arrives too late.
    """
    return _attempt(
        user, game_id, lambda table, seat: _queue(table, seat, round_number, cards, draft)
    )


def _attempt(user: User, game_id: str, act: Callable[[LockedTable, Seat], None]) -> Table:
    """A refusal is saved too, since it ends autopilot. So `act` must check before it changes."""
    refusal = None
    with changing(game_id) as table:
        seat = table.seat_for(user)
        presence.come_back(table, seat)
        try:
            act(table, seat)
        except Problem as problem:
            refusal = problem
    if refusal:
        raise refusal
    return table


def _play(table: LockedTable, seat: Seat, step: int, move: Move, option: int | None) -> None:
    if _has_closed(table, step) and _was_recorded(seat, step, move, option):
        return
    _check_open_to(table, seat, step)
    try:
        if option is not None:
            move = legality.nth_option(table.state, seat.number, option, move)
        legality.check(table.state, seat.number, move)
    except IllegalMove as error:
        raise ILLEGAL_MOVE(in_words(error)) from None
    steps.store_play(table, seat, move, Source.PLAYER)


def _withdraw(table: LockedTable, seat: Seat, step: int) -> None:
    _check_open_to(table, seat, step)
    if withdrawn := table.plays.pop(seat.number, None):
        table.discard(withdrawn)
        steps.set_awaited(table, seat, True)


def _queue(
    table: LockedTable, seat: Seat, round_number: int, cards: Sequence[int], draft: bool
) -> None:
    check_playing(table, seat)
    if round_number != table.game.round:
        raise WRONG_ROUND(_("The game is in round %(round)s.") % {"round": table.game.round})
    if draft and table.state.phase != Phase.DRAFT:
        raise WRONG_ROUND(_("This round's draft is over."))
    table.hands[seat.number].queue = list(cards)
    steps.play_from_queue(table, seat)


def check_playing(table: Table, seat: Seat) -> None:
    if not table.game.is_running:
        raise GAME_ENDED() if table.game.has_ended else GAME_NOT_STARTED()
    if seat.resigned:
        raise RESIGNED()


def _has_closed(table: Table, step: int) -> bool:
    game = table.game
    return 0 < step < game.step or (step == game.step and game.step_closed_at is not None)


def _was_recorded(seat: Seat, step: int, sent: Move, option: int | None) -> bool:
    recorded = play_at(seat, step)
    if recorded is None:
        return False
    move = Move(**recorded.move)
    if option is None:
        return sent == move
    is_card = move.card is not None and move.special is None
    return option == recorded.option and sent == (replace(move, card=None) if is_card else Move())


def _check_open_to(table: Table, seat: Seat, step: int) -> None:
    game = table.game
    if _has_closed(table, step):
        raise STEP_CLOSED(_("Step %(step)s has closed. Read the game again.") % {"step": step})
    if game.status == Status.PAUSED:
        raise STEP_NOT_OPEN(_("This game is paused."))
    if game.status != Status.ACTIVE:
        raise STEP_NOT_OPEN((GAME_ENDED if game.has_ended else GAME_NOT_STARTED).title)
    if step != game.step:
        detail = _("Step %(step)s has not opened: the game is at step %(now)s.")
        raise STEP_NOT_OPEN(detail % {"step": step, "now": game.step})
    if seat.resigned:
        raise NOT_AWAITED(RESIGNED.title)
    if seat.number not in engine.asked_seats(table.state):
        raise NOT_AWAITED(_("This step waits for another player."))
