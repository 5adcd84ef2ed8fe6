"""Guessing how the others play and what they hold, from what they have done this round."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from games.bots.hard import instinct
from games.bots.hard.memory import Memory, recall
from games.bots.hard.rollouts import AIMLESS, LOOSE, STEADY
from games.bots.hard.tables import Floats, Ints, Tables
from games.bots.position import Position

TEMPERS = np.array([STEADY, LOOSE, AIMLESS], np.uint16)
# For each temper: how common it is, how strongly it shuns a card per head that it may cost, and
# how often it takes a cheapest row.
COMMON = np.array([0.55, 0.25, 0.2])
CAUTION = np.array([2.0, 0.7, 0.0])
THRIFT = np.array([0.95, 0.85, 0.35])
# Anybody may have a plan that we do not see, so no single card proves anything.
SURPRISE = 0.15

Keys = NDArray[np.uint32]
DEALT = np.uint32(0xFFFFFF80)


@dataclass(frozen=True, slots=True)
class Guess:
    """The opponents in seat order, in each sampled deal."""

    hands: list[Ints]  # each by (card, deal)
    whims: Ints  # by (opponent, deal)


def guess(position: Position, deals: int, rng: np.random.Generator) -> Guess:
    memory = recall(position)
    unseen = np.array([card for card in position.deck if card not in memory.seen], np.uint16)
    risks = _past_risks(position, memory)
    dealt = np.zeros((deals, len(unseen)), np.uint32)
    hands, whims = [], []
    for seat in (player.seat for player in position.opponents):
        odds = _temper_odds(position, memory, risks, seat)
        whims.append(rng.choice(TEMPERS, deals, p=odds))
        known = np.array(sorted(memory.held[seat]), np.uint16)
        weights = _holding_weights(memory, risks, seat)[unseen] ** (1 - odds[-1])
        drawn = _draw(weights, position.hand_sizes[seat] - len(known), dealt, rng)
        hands.append(np.vstack([known[:, None].repeat(deals, axis=1), unseen[drawn].T]))
    return Guess(hands, np.array(whims))


def _past_risks(position: Position, memory: Memory) -> Floats:
    """The heads that each card looked like costing, by (card, past turn)."""
    cards = np.arange(len(position.deck) + 1, dtype=np.uint16)
    if not memory.turns:
        return np.zeros((len(cards), 0), np.float32)
    tables = Tables.of(position.state.rules, [turn.rows for turn in memory.turns], 1)
    (prospects,) = tables.prospects([cards[:, None, None].repeat(len(memory.turns), axis=1)])
    ratings = instinct.of_others(len(position.state.players), len(position.deck))
    return np.asarray(ratings[prospects[:, :, 0]] / instinct.PER_HEAD, np.float32)


def _played_risks(memory: Memory, risks: Floats, seat: int) -> Floats:
    played = [risks[turn.cards[seat], index] for index, turn in enumerate(memory.turns)]
    return np.array(played, np.float32)


def _temper_odds(position: Position, memory: Memory, risks: Floats, seat: int) -> Floats:
    """Bayes' rule: safe cards and cheap rows speak for a careful player."""
    choices = position.state.rules.hand_size - np.arange(len(memory.turns))
    appeal = np.exp(-CAUTION[:, None] * _played_risks(memory, risks, seat))
    usual = np.exp(-CAUTION[:, None, None] * risks[1:]).mean(axis=1)
    picked = appeal / (appeal + (choices - 1) * usual)
    odds = COMMON * ((1 - SURPRISE) * picked + SURPRISE / choices).prod(axis=1)
    for cheapest in memory.thrift[seat]:
        odds *= THRIFT if cheapest else 1 - THRIFT
    return np.asarray(odds / odds.sum())


def _holding_weights(memory: Memory, risks: Floats, seat: int) -> Floats:
    """A careful player who played a risky card is unlikely to hold one that was safe then."""
    passed_over = 1 / (1 + np.exp(4 * (_played_risks(memory, risks, seat) - risks)))
    return np.asarray((SURPRISE + (1 - SURPRISE) * passed_over).prod(axis=1))


def _draw(weights: Floats, count: int, dealt: Keys, rng: np.random.Generator) -> Keys:
    """Draw in every deal from the cards not yet dealt, by weight, and mark them as dealt."""
    # The lowest lots win. Positive floats sort as their bits do, so each lot can carry its card's
    # index in its last bits, and a plain sort does the work of a much slower argsort.
    lots = rng.random(dealt.shape, np.float32) / weights.astype(np.float32)
    keys = lots.view(np.uint32) & DEALT | dealt | np.arange(len(weights), dtype=np.uint32)
    keys.sort(axis=1)
    drawn = keys[:, :count] & ~DEALT
    np.put_along_axis(dealt, drawn, DEALT, axis=1)
    return drawn
