"""What the end of a round is worth to the bot."""

from collections.abc import Sequence

import numpy as np

from games.bots.hard.tables import Floats, Ints
from games.rules.state import State

# A lead of this many heads makes a win e times likelier, with one round to go.
SWING = 7.0
# The usual gain per round of whoever is nearest the target.
PACE = 15.0
# A head counts as this much of a win, so the bot plays on well when the game is as good as decided.
HEAD = 0.012
# The share of a bad turn that each special can be expected to undo.
RELIEF = {
    "fifth_row": 0.8,
    "replace": 0.7,
    "stop": 0.6,
    "shift": 0.6,
    "take_seven": 0.5,
    "plus": 0.5,
    "insert": 0.4,
}


def worth(starts: Sequence[State], seat: int, taken: Ints) -> Floats:
    """The mean worth of each candidate, from where it starts and what its rollouts took."""
    order = [seat, *(player.seat for player in starts[0].players if player.seat != seat)]
    before = [[start.player(each).score for start in starts] for each in order]
    totals = np.array(before, np.float32)[:, :, None] + taken.sum(axis=0, dtype=np.uint16)
    if starts[0].rules.specials:
        totals[0] -= _relief([start.player(seat).specials for start in starts], taken[:, 0])
    return np.asarray((_chance_to_win(starts[0], totals) - HEAD * totals[0]).mean(axis=-1))


def _chance_to_win(state: State, totals: Floats) -> Floats:
    spread = 1 + SWING * np.sqrt(_rounds_left(state, totals))
    shares = np.exp((totals.min(axis=0) - totals) / spread)
    return np.asarray(shares[0] / shares.sum(axis=0))


def _rounds_left(state: State, totals: Floats) -> Floats:
    if state.rules.rounds is not None:
        return np.array(state.rules.rounds - state.round, np.float32)
    short = state.rules.target - totals.max(axis=0)
    return np.asarray((short > 0) * np.maximum(short / PACE + 0.5, 1))


def _relief(held: Sequence[tuple[str, ...]], taken: Ints) -> Floats:
    """Rollouts play no specials. Instead, the best one kept eases the worst turn, and so on."""
    worst_first = np.sort(taken, axis=0)[::-1]
    relief = np.zeros(taken.shape[1:], np.float32)
    for candidate, kinds in enumerate(held):
        shares = sorted((RELIEF[kind] for kind in kinds), reverse=True)
        for share, heads in zip(shares, worst_first[:, candidate], strict=False):
            relief[candidate] += share * heads
    return relief
