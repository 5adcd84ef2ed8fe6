"""How the imagined players rate a card, as look-up tables over every prospect."""

from functools import lru_cache

import numpy as np

from games.bots.hard.tables import MOST_HEADS, MOST_ROOM, NO_FIT, Floats, Ints
from games.bots.normal import chance_of_taking

# Ratings are whole numbers up to 255, in this fraction of a head.
PER_HEAD = 16

_DIFFERENCE, _FILL, _HEADS = np.ogrid[: NO_FIT + 1, : MOST_ROOM + 1, : MOST_HEADS + 1]
_ROOM = MOST_ROOM - _FILL


@lru_cache(maxsize=32)
def of_others(players: int, deck_size: int) -> Ints:
    """The others are taken to fear what a casual player fears."""
    return _ratings(_expected_heads(players, deck_size))


@lru_cache(maxsize=32)
def of_self(players: int, deck_size: int) -> Ints:
    return _ratings(_expected_heads(players, deck_size))


def _expected_heads(players: int, deck_size: int) -> Floats:
    chances = [
        [chance_of_taking(max(step - 1, 0), room, players - 1, deck_size) for room in _ROOM.flat]
        for step in range(NO_FIT + 1)
    ]
    fitting = np.array(chances)[:, :, None] * (_HEADS + _ROOM)
    return np.where(_DIFFERENCE == NO_FIT, _HEADS, fitting).astype(np.float32)


def _ratings(heads: Floats) -> Ints:
    ratings: Ints = (heads * PER_HEAD).round().clip(0, 255).astype(np.uint16).ravel()
    return ratings
