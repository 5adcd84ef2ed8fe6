"""A bot's results over many games, with 95% confidence intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist, fmean, stdev

from games.arena.match import Result

Z = NormalDist().inv_cdf(0.975)

Interval = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Figures:
    bot: str
    win_rate: float
    win_rate_interval: Interval
    heads_per_round: float
    heads_per_round_interval: Interval | None  # one game shows no spread
    ms_per_move: float


def summarise(bot: str, results: Sequence[Result]) -> Figures:
    win_rate = fmean(result.win for result in results)
    heads = sum(result.heads for result in results) / sum(result.rounds for result in results)
    seconds = sum(result.cpu_seconds for result in results)
    return Figures(
        bot=bot,
        win_rate=win_rate,
        win_rate_interval=_wilson_interval(win_rate, len(results)),
        heads_per_round=heads,
        heads_per_round_interval=_heads_interval(heads, results),
        ms_per_move=1000 * seconds / sum(result.moves for result in results),
    )


def _wilson_interval(rate: float, games: int) -> Interval:
    """Stays honest near 0 and 1, where the usual interval shrinks to nothing."""
    pull = Z**2 / games
    centre = (rate + pull / 2) / (1 + pull)
    margin = Z * sqrt((rate * (1 - rate) + pull / 4) / games) / (1 + pull)
    return max(min(centre - margin, rate), 0), min(max(centre + margin, rate), 1)


def _heads_interval(mean: float, results: Sequence[Result]) -> Interval | None:
    """The rounds of a game depend on each other, so the spread is taken over whole games."""
    if len(results) < 2:
        return None
    spread = stdev(result.heads - mean * result.rounds for result in results)
    margin = Z * spread / sqrt(len(results)) / fmean(result.rounds for result in results)
    return mean - margin, mean + margin
