"""The rules as seen by mail: every wait can cost a day, so only open questions make one."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.rules import engine, placement
from games.rules.moves import NO_SPECIAL, Move
from games.rules.shuffle import Seed
from games.rules.state import Event, Phase, State

ASK_SPECIALS = ("when_taking", "always", "never")


@dataclass(frozen=True, slots=True)
class Habits:
    """A seat's standing answers."""

    auto_row: bool = False
    ask_specials: str = "when_taking"


@dataclass(frozen=True, slots=True)
class Decision:
    """An answer as it was applied: always exactly one of the question's options."""

    seat: int
    move: Move
    by: str  # "move", "forced", "in_advance", "auto_row" or "ask_specials"

    def as_dict(self) -> dict[str, Any]:
        return {"seat": self.seat, "by": self.by, **self.move.as_dict()}


@dataclass(frozen=True, slots=True)
class Resolution:
    state: State
    events: list[Event]
    decisions: list[Decision]


def resolve(
    state: State, seed: Seed, moves: Mapping[int, Move], habits: Mapping[int, Habits]
) -> Resolution:
    """Apply a step's legal moves, and play on until somebody has to be asked again."""
    moves = {seat: _spelled_out(state, moves[seat]) for seat in engine.asked_seats(state)}
    decisions = [Decision(seat, _as_option(state, move), "move") for seat, move in moves.items()]
    state, events = engine.answer(state, seed, moves)
    while known := _known_answers(state, habits):
        decisions += known
        state, later = engine.answer(state, seed, {each.seat: each.move for each in known})
        events += later
    return Resolution(state, events, decisions)


def forced_answers(state: State) -> list[Decision]:
    """A round's last cards. Each player holds just one, so nobody is asked."""
    if state.phase != Phase.CHOOSE_CARD or any(len(each.hand) > 1 for each in state.players):
        return []
    return [Decision(each.seat, Move(card=each.hand[0]), "forced") for each in state.players]


def ways_without_asking(state: State, move: Move) -> tuple[str, ...]:
    """Every `by` with which `resolve` could make this legal move, whatever the habits were."""
    if state.phase == Phase.CHOOSE_SPECIAL:
        return ("ask_specials",) if move.special == NO_SPECIAL else ()
    if state.phase != Phase.CHOOSE_ROW:
        return ("forced",) if forced_answers(state) else ()
    is_cheapest = move == _cheapest(state)
    could_be_named = placement.fits_nowhere(state) and state.placing.special != "replace"
    # A round's last card is played unasked, so no row can have been named with it.
    was_sent = bool(state.player(state.placing.seat).hand)
    ways = {"in_advance": was_sent and (is_cheapest or could_be_named), "auto_row": is_cheapest}
    return tuple(way for way, possible in ways.items() if possible)


def _spelled_out(state: State, move: Move) -> Move:
    return _cheapest(state) if state.phase == Phase.CHOOSE_ROW and move.cheapest else move


def _as_option(state: State, move: Move) -> Move:
    """A row sent with a card is a decision only once it is used, and is recorded then."""
    return Move(card=move.card) if state.phase in (Phase.CHOOSE_CARD, Phase.DRAFT) else move


def _cheapest(state: State) -> Move:
    return Move(row=placement.cheapest_row(state).number)


def _known_answers(state: State, habits: Mapping[int, Habits]) -> list[Decision]:
    """The answers to the open question, or nothing if it takes a step to get them."""
    if state.phase == Phase.CHOOSE_SPECIAL:
        return _passed_special(state, habits.get(state.placing.seat, Habits()))
    if state.phase == Phase.CHOOSE_ROW:
        return _known_row(state, habits.get(state.placing.seat, Habits()))
    return forced_answers(state)


def _passed_special(state: State, habits: Habits) -> list[Decision]:
    # Never look at the options here: skipping a player with none would betray what they hold.
    if habits.ask_specials == "always":
        return []
    if habits.ask_specials == "when_taking" and placement.about_to_take(state):
        return []
    return [Decision(state.placing.seat, Move(special=NO_SPECIAL), "ask_specials")]


def _known_row(state: State, habits: Habits) -> list[Decision]:
    placing = state.placing
    named = Move(row=placing.row)
    if placement.fits_nowhere(state) and named in engine.options(state, placing.seat):
        return [Decision(placing.seat, named, "in_advance")]
    if placing.cheapest:
        return [Decision(placing.seat, _cheapest(state), "in_advance")]
    if habits.auto_row:
        return [Decision(placing.seat, _cheapest(state), "auto_row")]
    return []
