"""A move as the last part of a one-tap link: `card-42`, `row-2`, `special-stop-row-3`."""

import re
from collections.abc import Callable
from typing import Any

from core.links import absolute
from games.rules.moves import Move

_CHOICE = re.compile(
    r"(?:special-([a-z_]{1,20})-)?(?:card-([0-9]{1,3})-)?(?:row-([0-9]{1,2})-)?(cheapest-)?"
)


def link(token_for: Callable[[str], str], option: dict[str, Any]) -> str:
    choice = encode(Move(**option))
    return absolute(f"/m/{token_for(choice)}/{choice}")


def encode(move: Move) -> str:
    fields = move.as_dict().items()
    return "-".join(name if value is True else f"{name}-{value}" for name, value in fields)


def decode(choice: str) -> Move | None:
    """Whether the move is legal is not checked."""
    found = _CHOICE.fullmatch(f"{choice.lower()}-")
    if found is None:
        return None
    special, card, row, cheapest = found.groups()
    return Move(special, int(card) if card else None, int(row) if row else None, bool(cheapest))
