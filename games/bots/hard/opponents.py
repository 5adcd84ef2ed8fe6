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
# How common each temper is in careful, mixed and careless company, and how common that company is.
COMPANIES = np.array([[0.7, 0.27, 0.03], [0.35, 0.3, 0.35], [0.03, 0.07, 0.9]])
COMMON = np.array([0.5, 0.2, 0.3])
# For each temper: how strongly it shuns a card per head that the card may cost, and how often it
# takes a cheapest row.
CAUTION = np.array([3.0, 0.8, 0.0])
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
    seats = [player.seat for player in position.opponents]
    evidence = np.array([_evidence(position, memory, risks, seat) for seat in seats])
    for seat, odds in zip(seats, _temper_odds(evidence), strict=True):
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


def _temper_odds(evidence: Floats) -> Floats:
    """Bayes' rule, by (opponent, temper). Like plays with like, so each says a little about all."""
    joint = COMPANIES[:, None] * evidence
    each = joint.sum(axis=2, keepdims=True)
    odds = (COMMON[:, None, None] * each.prod(axis=1, keepdims=True) * joint / each).sum(axis=0)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def _evidence(position: Position, memory: Memory, risks: Floats, seat: int) -> Floats:
    """How well each temper explains this seat. Safe cards and cheap rows speak for care."""
    choices = position.state.rules.hand_size - np.arange(len(memory.turns))
    appeal = np.exp(-CAUTION[:, None, None] * risks)
    played = [turn.cards[seat] for turn in memory.turns]
    odds, held = np.ones(len(TEMPERS)), np.ones((len(TEMPERS), len(risks)))
    for turn, card in enumerate(played):
        # A careful hand gets worse as the round goes on, which excuses a bad card late in it.
        held /= held.sum(axis=1, keepdims=True)
        own, others = appeal[:, card, turn], appeal[:, :, turn]
        picked = own / (own + (choices[turn] - 1) * (held * others).sum(axis=1))
        odds *= held[:, card] * ((1 - SURPRISE) * picked * choices[turn] + SURPRISE)
        held *= SURPRISE + (1 - SURPRISE) * own[:, None] / (own[:, None] + others)
    for cheapest in memory.thrift[seat]:
        odds *= THRIFT if cheapest else 1 - THRIFT
    return np.asarray(odds / odds.sum())


def _holding_weights(memory: Memory, risks: Floats, seat: int) -> Floats:
    """A careful player who played a risky card is unlikely to hold one that was safe then."""
    played = [risks[turn.cards[seat], index] for index, turn in enumerate(memory.turns)]
    passed_over = 1 / (1 + np.exp(4 * (np.array(played, np.float32) - risks)))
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
