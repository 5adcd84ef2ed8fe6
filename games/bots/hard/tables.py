"""Thousands of tables at once: the placing of cards, as arithmetic on arrays.

The last two axes of every array are (candidate move, sampled deal). Everything is unsigned and
16 bits wide, and free of branches: a card below a row's end wraps around to a huge difference, so
one minimum over the rows finds where a card goes. The tests hold this against the real rules.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from games.rules.cards import HIGHEST_CARD, heads
from games.rules.options import STARTING_ROWS, Rules
from games.rules.state import Row

Ints = NDArray[np.uint16]
Floats = NDArray[np.float32]

HEADS = np.array([0, *map(heads, range(1, HIGHEST_CARD + 1))], np.uint16)

# A prospect packs where a card would go into one number, lower for a nearer and safer row:
# 8 bits for the difference, 3 for MOST_ROOM less the row's room, and 5 for its heads.
NO_FIT = 127
MOST_ROOM = 7
MOST_HEADS = 31
NEVER = np.uint16(0xFFFF)


@dataclass(slots=True)
class Tables:
    """The first axis of each array is the row."""

    rules: Rules
    first: Ints
    last: Ints
    room: Ints
    heads: Ints
    stopped: Ints  # NEVER or 0, as is `gone`
    gone: Ints

    @classmethod
    def of(cls, rules: Rules, layouts: Sequence[Sequence[Row]], deals: int) -> Self:
        """One layout of rows per candidate, the same in every deal."""
        values = np.zeros((6, max(map(len, layouts)), len(layouts), 1), np.uint16)
        values[-1] = NEVER
        for candidate, rows in enumerate(layouts):
            for index, row in enumerate(rows):
                room, stopped = row.limit - len(row.cards), NEVER * row.stopped
                described = (row.cards[0], row.cards[-1], room, row.heads, stopped, 0)
                values[:, index, candidate, 0] = described
        return cls(rules, *values.repeat(deals, axis=-1))

    @classmethod
    def started_by(cls, rules: Rules, cards: Ints) -> Self:
        room = np.full_like(cards, rules.row_limit - 1)
        none = np.zeros_like(cards)
        return cls(rules, cards.copy(), cards.copy(), room, HEADS[cards], none, none.copy())

    def prospects(self, hands: Sequence[Ints]) -> list[Ints]:
        """Where each card of each hand would go if it were placed now."""
        heads = self._capped_heads()
        labels = (MOST_ROOM - self.room) * 32 + heads
        cheapest = self._unless_closed(heads + NO_FIT * 256).min(axis=0)
        return [np.minimum(self._nearest(hand, labels), cheapest) for hand in hands]

    def place(self, card: Ints, blur: Ints) -> Ints:
        """Place one card on each table, and return the heads that it takes.

        A player with a choice takes the cheapest row, unless a `blur` of 0 to 31 per row scrambles
        their view of its heads.
        """
        chosen, fits = self._row_for(card, blur)
        taken = chosen & ((self.room == 0) | ~fits)
        cost: Ints = (self.heads * taken).sum(axis=0, dtype=np.uint16)
        kept, own_heads = ~taken, HEADS.take(card)
        self.heads = self.heads * kept + own_heads * chosen
        self.room = self.room * kept + np.uint16(self.rules.row_limit) * taken - chosen
        if self.rules.placement == "both_ends":
            self.first += (card - self.first) * (taken | chosen & (card < self.first))
            chosen = taken | chosen & (card > self.last)
        self.last += (card - self.last) * chosen
        if self.rules.specials:
            cost += own_heads * self._end_specials(taken)
        return cost

    def _row_for(self, card: Ints, blur: Ints) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
        """Marks the row that the card goes to, and the tables where it fits."""
        labels = (self._capped_heads() ^ blur) * 8
        labels += np.arange(len(labels), dtype=np.uint16)[:, None, None]
        keys = (card - self.last) * 256 + labels
        if self.rules.placement == "both_ends":
            keys = np.minimum(keys, (self.first - card) * 256 + labels)
        keys = self._unless_closed(np.minimum(keys, labels + NO_FIT * 256))
        best = keys.min(axis=0)
        return keys == best, best < NO_FIT * 256

    def _nearest(self, hand: Ints, labels: Ints) -> Ints:
        cards = hand * 256
        nearest = np.full_like(hand, NEVER)
        for row, label in enumerate(labels):
            keys = cards + (label - self.last[row] * 256)
            if self.rules.placement == "both_ends":
                keys = np.minimum(keys, (label + self.first[row] * 256) - cards)
            if self.rules.specials:
                keys |= self.stopped[row] | self.gone[row]
            np.minimum(nearest, keys, out=nearest)
        return nearest

    def _capped_heads(self) -> Ints:
        capped: Ints = np.minimum(self.heads, np.full_like(self.heads, MOST_HEADS))
        return capped

    def _unless_closed(self, keys: Ints) -> Ints:
        return keys | self.stopped | self.gone if self.rules.specials else keys

    def _end_specials(self, taken: NDArray[np.bool_]) -> NDArray[np.bool_]:
        """Taking a row lifts a stop and ends a fifth row. Marks the tables that lose a row."""
        self.stopped *= ~taken.any(axis=0)
        removed = taken & (len(self.gone) > STARTING_ROWS) & ~self.gone.any(axis=0)
        self.gone |= NEVER * removed
        return np.asarray(removed.any(axis=0))
