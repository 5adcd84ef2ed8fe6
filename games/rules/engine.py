"""The game as a chain of questions: who is asked, what they may answer, and what follows.

Every question comes up here, even one with a single answer. `steps` decides which of them are
worth a wait.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import cast

from games.rules import draft, placement, rounds, specials
from games.rules.cards import FULL_DECK
from games.rules.moves import Move
from games.rules.options import Rules
from games.rules.shuffle import Seed
from games.rules.state import Change, Event, Phase, Player, Revealed, State, event, without_card

# Made once, since every view and every move lists a whole hand of them.
_CARD_MOVES = {card: Move(card=card) for card in FULL_DECK}


def start(rules: Rules, seed: Seed) -> Change:
    """Deal the first round, to one player per salt."""
    players = tuple(Player(seat) for seat in range(1, len(seed.salts) + 1))
    return rounds.start_round(State(rules, players), seed)


def asked_seats(state: State) -> list[int]:
    match state.phase:
        case None:
            return []
        case Phase.CHOOSE_CARD:
            return [player.seat for player in state.players]
        case Phase.DRAFT:
            return [draft.picker(state)]
        case _:
            return [state.placing.seat]


def options(state: State, seat: int) -> list[Move]:
    """Every legal answer, in an order that depends on the position alone."""
    if seat not in asked_seats(state):
        return []
    match state.phase:
        case Phase.CHOOSE_CARD:
            return [_CARD_MOVES[card] for card in state.player(seat).hand]
        case Phase.DRAFT:
            return [_CARD_MOVES[card] for card in state.draft_pool]
        case Phase.CHOOSE_SPECIAL:
            return specials.options(state)
        case _:
            return [Move(row=row.number) for row in placement.possible_rows(state)]


def answer(state: State, seed: Seed, moves: Mapping[int, Move]) -> Change:
    """Apply one legal move per asked seat, and play on to the next question."""
    if state.phase == Phase.DRAFT:
        return draft.pick(state, cast(int, moves[draft.picker(state)].card))
    if state.phase == Phase.CHOOSE_CARD:
        state, events = _reveal(state, moves)
    elif state.phase == Phase.CHOOSE_SPECIAL:
        state, events = specials.use(state, moves[state.placing.seat])
    else:
        state, events = placement.place(state, state.row(cast(int, moves[state.placing.seat].row)))
    state, later = _place_revealed(state, seed)
    return state, events + later


def _reveal(state: State, moves: Mapping[int, Move]) -> Change:
    revealed = []
    for seat, move in moves.items():
        card = cast(int, move.card)
        state = state.with_player(seat, hand=without_card(state.player(seat).hand, card))
        revealed.append(Revealed(seat, card, move.row, move.cheapest))
    revealed.sort(key=lambda shown: shown.card)
    cards = [{"seat": shown.seat, "card": shown.card} for shown in revealed]
    shown_to_all = event("cards_revealed", round=state.round, turn=state.turn, revealed=cards)
    return replace(state, revealed=tuple(revealed)), [shown_to_all]


def _place_revealed(state: State, seed: Seed) -> Change:
    events: list[Event] = []
    while state.revealed:
        if specials.may_use(state):
            return replace(state, phase=Phase.CHOOSE_SPECIAL), events
        rows = placement.possible_rows(state)
        if len(rows) > 1:
            return replace(state, phase=Phase.CHOOSE_ROW), events
        state, placed = placement.place(state, rows[0])
        events += placed
    if any(player.hand for player in state.players):
        return replace(state, phase=Phase.CHOOSE_CARD, turn=state.turn + 1), events
    state, ended = rounds.end_round(state, seed)
    return state, events + ended
