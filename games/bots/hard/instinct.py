"""How the imagined players rate a card, as look-up tables. The lowest rating is played."""

from functools import lru_cache

import numpy as np

from games.bots.hard.tables import MOST_HEADS, MOST_ROOM, NO_FIT, Floats, Ints
from games.bots.normal import chance_of_taking

# Ratings are whole numbers up to 255, in this fraction of a head.
PER_HEAD = 16

# The parts of every possible prospect.
_DIFFERENCE, _FILL, _HEADS = np.ogrid[: NO_FIT + 1, : MOST_ROOM + 1, : MOST_HEADS + 1]
_ROOM = MOST_ROOM - _FILL


@lru_cache(maxsize=32)
def of_others(players: int, deck_size: int) -> Ints:
    """By prospect. The others are taken to fear what a casual player fears."""
    return _ratings(np.where(_DIFFERENCE == NO_FIT, _HEADS, _crowding(players, deck_size)))


@lru_cache(maxsize=32)
def of_self(players: int, deck_size: int) -> Ints:
    """By prospect. The weights here and in `worth_keeping` were fitted on simulated rounds."""
    # Everybody is after the same safe places, so they fill as if the deck were half its size.
    crowding = 0.8 * _crowding(players, deck_size // 2)
    fitting = 0.7 + crowding + 1.2 * _DIFFERENCE / deck_size + 2.5 * (_ROOM == 0)
    return _ratings(np.where(_DIFFERENCE == NO_FIT, 1.2 * _HEADS, fitting))


@lru_cache(maxsize=32)
def worth_keeping(deck_size: int) -> Ints:
    """By card. Middle cards stay useful longest; the highest and lowest should go while safe."""
    height = np.linspace(0, 1, deck_size + 1, dtype=np.float32)
    return _ratings(3.6 - 2.2 * height - 2.8 * abs(height - 0.5))


def _crowding(players: int, deck_size: int) -> Floats:
    chances = [
        [chance_of_taking(max(step - 1, 0), room, players - 1, deck_size) for room in _ROOM.flat]
        for step in range(NO_FIT + 1)
    ]
    return np.asarray(np.array(chances)[:, :, None] * (_HEADS + _ROOM), np.float32)


def _ratings(heads: Floats) -> Ints:
    ratings: Ints = (heads * PER_HEAD).round().clip(0, 255).astype(np.uint16).ravel()
    return ratings
