"""Playing the rest of a round on every table."""

from dataclasses import dataclass

import numpy as np

from games.bots.hard import instinct
from games.bots.hard.tables import Ints, Tables

# How far a player strays from their ratings, in the ratings' unit. The last ignores them.
STEADY, LOOSE, AIMLESS = 6, 32, 255


@dataclass(slots=True)
class Rollouts:
    """The bot is player 0. A hand's axes are (card, candidate, deal)."""

    tables: Tables
    hands: list[Ints]
    whims: Ints  # by (player, deal)
    rng: np.random.Generator

    def play_out(self, opening: Ints | None = None) -> Ints:
        """The heads taken, by (turn, player, candidate, deal). `opening` is the bot's next card."""
        turns, *shape = self.hands[0].shape
        taken = np.zeros((turns, len(self.hands), *shape), np.uint16)
        for turn in range(turns):
            cards = self._picks()
            if turn == 0 and opening is not None:
                cards[0] = np.broadcast_to(opening, shape)
            self.hands = list(map(_without, self.hands, cards))
            played = np.array(cards)
            for card in _ascending(cards):
                taken[turn] += self.tables.place(card) * (played == card)
        return taken

    def _picks(self) -> list[Ints]:
        if len(self.hands[0]) == 1:
            return [hand[0] for hand in self.hands]
        players = len(self.hands)
        size = players, len(self.tables.rules.cards(players))
        instincts = [instinct.of_self(*size), *[instinct.of_others(*size)] * (players - 1)]
        prospects = self.tables.prospects(self.hands)
        ratings = map(np.take, instincts, prospects)
        return list(map(self._pick, self.hands, ratings, self.whims))

    def _pick(self, hand: Ints, ratings: Ints, whim: Ints) -> Ints:
        # Every candidate meets the same luck, so their results differ by the move alone.
        luck = self.rng.integers(256, size=(len(hand), 1, len(whim)), dtype=np.uint16)
        ratings *= (whim != AIMLESS).astype(np.uint16)
        ratings += luck * whim // 256
        ratings *= 128
        ratings += hand
        card: Ints = ratings.min(axis=0) & 127
        return card


def _without(hand: Ints, card: Ints) -> Ints:
    """The last card moves into the gap."""
    rest: Ints = hand[:-1] + (hand[-1] - card) * (hand[:-1] == card)
    return rest


def _ascending(cards: list[Ints]) -> list[Ints]:
    """Comparing whole arrays is many times quicker than sorting each table's few cards."""
    ordered: list[Ints] = []
    for card in cards:
        for index, other in enumerate(ordered):
            ordered[index], card = np.minimum(other, card), np.maximum(other, card)
        ordered.append(card)
    return ordered
