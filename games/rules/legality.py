"""Checking a player's move, and saying why when it cannot be made."""

from dataclasses import replace

from games.rules import engine
from games.rules.errors import IllegalMove, gettext_noop
from games.rules.moves import Move
from games.rules.state import Phase, State


def check(state: State, seat: int, move: Move) -> None:
    """Raise IllegalMove unless this seat may answer the open question with this move."""
    if seat not in engine.asked_seats(state):
        raise IllegalMove(gettext_noop("Seat %(seat)s has nothing to decide now."), seat=seat)
    options = engine.options(state, seat)
    match state.phase:
        case Phase.CHOOSE_ROW:
            _check_row(move, options)
        case Phase.CHOOSE_SPECIAL:
            _check_special(move, options, state.player(seat).specials)
        case _:
            _check_card(state, move, options)


def nth_option(state: State, seat: int, number: int, extras: Move) -> Move:
    """The move that `{"option": number}` stands for, with the row that came along with it."""
    options = engine.options(state, seat)
    if not 1 <= number <= len(options):
        message = gettext_noop("There is no option %(number)s: choose from 1 to %(count)s.")
        raise IllegalMove(message, number=number, count=len(options))
    if extras == Move():
        return options[number - 1]
    if state.phase in (Phase.CHOOSE_ROW, Phase.CHOOSE_SPECIAL):
        raise IllegalMove(gettext_noop("Only a card can bring a row along: send the option alone."))
    return replace(extras, card=options[number - 1].card)


def option_number(state: State, seat: int, move: Move) -> int | None:
    """The reverse of `nth_option`. `cheapest` alone is no option."""
    bare = Move(card=move.card) if move.card and not move.special else move
    options = engine.options(state, seat)
    return options.index(bare) + 1 if bare in options else None


def _check_card(state: State, move: Move, options: list[Move]) -> None:
    if move.card is None or move.special is not None:
        raise IllegalMove(gettext_noop("This step asks for a card."))
    if Move(card=move.card) not in options:
        if state.phase == Phase.DRAFT:
            raise IllegalMove(gettext_noop("The %(card)s is not there to pick."), card=move.card)
        raise IllegalMove(gettext_noop("The %(card)s is not in your hand."), card=move.card)
    if move.row is not None and all(row.number != move.row for row in state.rows):
        raise IllegalMove(gettext_noop("There is no row %(row)s on the table."), row=move.row)


def _check_row(move: Move, options: list[Move]) -> None:
    if move in options or move == Move(cheapest=True):
        return
    rows = ", ".join(str(option.row) for option in options)
    if move == Move(row=move.row) and move.row is not None:
        message = gettext_noop("Row %(row)s cannot be chosen: choose one of %(rows)s.")
        raise IllegalMove(message, row=move.row, rows=rows)
    raise IllegalMove(gettext_noop("This step asks for a row: one of %(rows)s."), rows=rows)


def _check_special(move: Move, options: list[Move], held: tuple[str, ...]) -> None:
    if move in options:
        return
    if move.special is None:
        message = gettext_noop("This step asks for a special, or for none.")
    elif any(option.special == move.special for option in options):
        message = gettext_noop("%(special)s cannot be used that way: choose one of your options.")
    elif move.special in held:
        message = gettext_noop("%(special)s cannot be used on the table as it stands.")
    else:
        message = gettext_noop("You do not hold %(special)s.")
    raise IllegalMove(message, special=move.special)
