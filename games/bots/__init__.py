"""Computer players: a seat's view and its events in, a move out. No Django, no clock, no I/O."""

import random
from collections.abc import Mapping, Sequence
from typing import Any

from games.bots import normal
from games.bots.position import read_position
from games.rules.moves import Move

LEVELS = ("random", "normal", "hard")


def choose(
    level: str, view: Mapping[str, Any], events: Sequence[Mapping[str, Any]], rng: random.Random
) -> Move:
    """One of the view's options. `events` are this seat's, from the start of the round on."""
    if level not in LEVELS:
        raise ValueError(f"There is no bot {level!r}: choose from {', '.join(LEVELS)}.")
    options = [Move(**option) for option in view["you"]["options"]] if view["you"] else []
    if not options:
        raise ValueError("This seat has nothing to decide now.")
    if level == "random" or len(options) == 1:
        return rng.choice(options)
    position = read_position(view, events)
    if level == "normal":
        return normal.choose(position, options, rng)
    # Imported here, so that only a process that searches pays for NumPy.
    from games.bots.hard import search

    return search.choose(position, options, rng)
