"""A casual player: reads the table, counts no cards, and thinks no further than this turn."""

import random
from math import comb
from typing import cast

from games.bots.position import Position
from games.rules import forecast, placement
from games.rules.moves import NO_SPECIAL, Move
from games.rules.state import Phase, Row

# Choices this close, in heads, feel the same, so the bot cannot be read like a book.
WHIM = 0.3
# The heads that a special must save to be spent while there are turns left to need it.
SPECIAL_WORTH = 2.5


def choose(position: Position, options: list[Move], rng: random.Random) -> Move:
    state = position.state
    match state.phase:
        case Phase.CHOOSE_ROW:
            return Move(row=placement.cheapest_row(state).number)
        case Phase.CHOOSE_SPECIAL:
            return min(options, key=lambda move: _special_cost(position, move))
        case _:
            return favourites(position, options, rng)[0]


def favourites(position: Position, cards: list[Move], rng: random.Random) -> list[Move]:
    """The cards to play or to draft, best first."""
    worry = _draft_worry if position.state.phase == Phase.DRAFT else _card_worry
    return sorted(
        cards, key=lambda move: worry(position, cast(int, move.card)) + WHIM * rng.random()
    )


def _card_worry(position: Position, card: int) -> float:
    """About how many heads this card will cost."""
    state = position.state
    rows = placement.fitting_rows(state.rules, state.open_rows, card)
    if not rows:
        return min(row.heads for row in state.open_rows)
    return min(_row_worry(position, row, card) for row in rows)


def _row_worry(position: Position, row: Row, card: int) -> float:
    room = row.limit - len(row.cards)
    between = min(abs(card - row.cards[-1]), abs(card - row.cards[0])) - 1
    chance = chance_of_taking(between, room, len(position.opponents), len(position.deck))
    return chance * (row.heads + room)


def chance_of_taking(between: int, room: int, opponents: int, deck_size: int) -> float:
    """A rough fear that the cards between a row and one's own will fill the room it has left."""
    if between < room:
        return 0
    share = min(between / deck_size, 1)
    return sum(
        comb(opponents, count) * share**count * (1 - share) ** (opponents - count)
        for count in range(room, opponents + 1)
    )


def _draft_worry(position: Position, card: int) -> float:
    """Wants a card for every occasion, so avoids the neighbours of those in hand."""
    return -0.2 * min([5, *(abs(card - held) for held in position.me.hand)])


def _special_cost(position: Position, move: Move) -> float:
    keeps_value = move.special != NO_SPECIAL and len(position.me.hand) >= len(position.me.specials)
    return forecast.of_move(position.state, move)["heads"] + (SPECIAL_WORTH if keeps_value else 0)
