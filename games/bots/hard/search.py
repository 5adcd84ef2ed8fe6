"""Try every option on the same sampled deals, play the round out, and keep the best."""

import random
from collections.abc import Sequence

import numpy as np

from games.bots import normal
from games.bots.hard import opponents, outlook
from games.bots.hard.rollouts import STEADY, Rollouts
from games.bots.hard.tables import Floats, Ints, Tables
from games.bots.position import Position
from games.rules import placement, specials
from games.rules.moves import Move
from games.rules.state import Phase, State

# The cards played in all rollouts of one move. Counting work, not time, keeps a seed repeatable.
EFFORT = 400_000
FEWEST_DEALS, MOST_DEALS = 40, 1_500
# Picks differ too little to tell a whole pool apart, so only this many of them are searched.
SHORTLIST = 10


def choose(position: Position, options: list[Move], rng: random.Random) -> Move:
    generator = np.random.default_rng(rng.getrandbits(64))
    if position.state.phase == Phase.DRAFT:
        options = normal.favourites(position, options, rng)[:SHORTLIST]
        return options[int(_rate_picks(position, options, generator).argmax())]
    return options[int(_rate_plays(position, options, generator).argmax())]


def _rate_plays(position: Position, options: list[Move], rng: np.random.Generator) -> Floats:
    state, opening = position.state, None
    if state.phase == Phase.CHOOSE_CARD:
        starts, opening = [state] * len(options), _cards(options)[:, None]
    else:
        starts = [_end_of_turn(state, move) for move in options]
    deals = _deals(position, len(options), turns=len(position.me.hand))
    guess = opponents.guess(position, deals, rng)
    own = np.array([start.player(position.seat).hand for start in starts], np.uint16)
    hands = [own.T[:, :, None].repeat(deals, axis=2), *_for_each(options, guess.hands)]
    tables = Tables.of(state.rules, [start.rows for start in starts], deals)
    taken = Rollouts(tables, hands, _whims(guess), rng).play_out(opening)
    return outlook.worth(starts, position.seat, taken)


def _end_of_turn(state: State, move: Move) -> State:
    """The revealed cards are known, so the real rules show whom a row or a special will hit."""
    if move.special is not None:
        state, _ = specials.use(state, move)
    elif move.row is not None:
        state, _ = placement.place(state, state.row(move.row))
    while state.revealed:
        state, _ = placement.place(state, placement.cheapest_row(state))
    return state


def _rate_picks(position: Position, options: list[Move], rng: np.random.Generator) -> Floats:
    """Take each card, share out the rest of the pool by chance, and play the round."""
    state = position.state
    deals = _deals(position, len(options), turns=state.rules.hand_size)
    guess = opponents.guess(position, deals, rng)
    own = _in_every_deal(position.me.hand, deals)
    pile, hands = _piles(state.draft_pool, _cards(options)[:, None], deals, rng), []
    for hand in _for_each(options, [own, *guess.hands]):
        picks, pile = np.split(pile, [state.rules.hand_size - len(hand)])
        hands.append(np.concatenate([hand, picks]))
    tables = Tables.started_by(state.rules, pile)
    taken = Rollouts(tables, hands, _whims(guess), rng).play_out()
    return outlook.worth([state] * len(options), position.seat, taken)


def _piles(pool: Sequence[int], candidates: Ints, deals: int, rng: np.random.Generator) -> Ints:
    """The shuffled pool by (position, candidate, deal), with the candidate swapped to the top."""
    shuffled = rng.permuted(_in_every_deal(pool, deals), axis=0)[:, None]
    piles: Ints = shuffled + (shuffled[0] - candidates) * (shuffled == candidates)
    piles[0] = candidates
    return piles


def _deals(position: Position, candidates: int, turns: int) -> int:
    if turns == 0:
        return 1
    cards = candidates * turns * len(position.state.players)
    return max(FEWEST_DEALS, min(EFFORT // cards, MOST_DEALS))


def _cards(options: list[Move]) -> Ints:
    return np.array([move.card for move in options], np.uint16)


def _in_every_deal(cards: Sequence[int], deals: int) -> Ints:
    return np.array(cards, np.uint16)[:, None].repeat(deals, axis=1)


def _for_each(options: list[Move], hands: Sequence[Ints]) -> list[Ints]:
    return [hand[:, None].repeat(len(options), axis=1) for hand in hands]


def _whims(guess: opponents.Guess) -> Ints:
    return np.vstack([np.full_like(guess.whims[0], STEADY), guess.whims])
