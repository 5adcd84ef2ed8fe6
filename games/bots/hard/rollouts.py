"""Playing the rest of a round on every table."""

from dataclasses import dataclass

import numpy as np

from games.bots.hard import instinct
from games.bots.hard.tables import MOST_HEADS, Ints, Tables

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
            self._place(cards, taken[turn])
        return taken

    def _place(self, cards: list[Ints], taken: Ints) -> None:
        played = np.array(cards)
        blur = self._luck(len(self.tables.last)) & MOST_HEADS
        # The last bit travels with a card through the sort, and tells if its player is aimless.
        marked = played * 2 + (self.whims == AIMLESS)[:, None]
        for each in _ascending(list(marked)):
            card: Ints = np.right_shift(each, 1)
            taken += self.tables.place(card, blur * (each & 1)) * (played == card)

    def _luck(self, count: int) -> Ints:
        """Every candidate meets the same luck, so their results differ by the move alone."""
        return self.rng.integers(256, size=(count, 1, self.whims.shape[1]), dtype=np.uint16)

    def _picks(self) -> list[Ints]:
        if len(self.hands[0]) == 1:
            return [hand[0] for hand in self.hands]
        players = len(self.hands)
        deck_size = len(self.tables.rules.cards(players))
        own, *others = self.tables.prospects(self.hands)
        keeping = instinct.worth_keeping(deck_size).take(self.hands[0])
        ratings = [instinct.of_self(players, deck_size).take(own) + keeping]
        ratings += map(instinct.of_others(players, deck_size).take, others)
        return list(map(self._pick, self.hands, ratings, self.whims))

    def _pick(self, hand: Ints, ratings: Ints, whim: Ints) -> Ints:
        ratings *= (whim != AIMLESS).astype(np.uint16)
        ratings += self._luck(len(hand)) * whim // 256
        # With the card in the last seven bits, the lowest rating names its card.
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
