"""The move that a reply means, given what the mail asked. Whether it is legal is not checked."""

from dataclasses import replace

from games.mail.reading import Move, Number, Option
from games.views import View


def move_meant(intent: Move | Number | Option, phase: str, view: View) -> tuple[Move, int | None]:
    """The move, and the number of the listed option if the reply picks one.

    The view of a paused game has no phase, yet a reply may be what ends the pause.
    """
    if isinstance(intent, Move):
        return _in_context(intent, phase, view), None
    number = intent.value if isinstance(intent, Number) else intent.number
    if phase == "choose_special":
        return Move(), number
    if phase == "choose_row":
        # The mail lists each row under its own number, even when only some can be chosen.
        return Move(row=number), None
    # No mail numbers the cards, so "option 3" names none.
    return Move(card=number) if isinstance(intent, Number) else Move(), None


def _in_context(move: Move, phase: str, view: View) -> Move:
    if phase == "choose_special":
        return _completed(move, view) if move.special else move
    if phase == "choose_row":
        names_own_card = move.card == view["revealed"][0]["card"] and not move.special
        return replace(move, card=None) if names_own_card else move
    return Move(card=7) if phase == "draft" and move == Move(special="take_seven") else move


def _completed(move: Move, view: View) -> Move:
    """A special needs no row where only one is possible."""
    said = move.as_dict().items()
    fitting = [option for option in view["you"]["options"] if said <= option.items()]
    return Move(**fitting[0]) if len(fitting) == 1 else move
