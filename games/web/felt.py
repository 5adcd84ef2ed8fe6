"""The rows laid out slot by slot, and the cards of the latest turn beside them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from games.narration import Seen
from games.views import View


@dataclass(frozen=True)
class Landing:
    """What the Nth choice would do to one row, shown while that choice is picked."""

    pick: int
    card: int
    row: int
    takes: bool
    in_front: bool = False


@dataclass
class Slot:
    card: int | None = None
    is_fatal: bool = False  # the place of the card that takes the row
    order: int = 0  # from 1, for a card of the latest turn
    ghosts: list[Landing] = field(default_factory=list)


def lay_out(
    rows: Sequence[Mapping[str, Any]], landings: Sequence[Landing] = (), fresh: Sequence[int] = ()
) -> list[dict[str, Any]]:
    widest = max((row["limit"] for row in rows), default=0)
    return [
        _row(row, [each for each in landings if each.row == row["row"]], fresh)
        | {"beyond": range(widest - row["limit"])}
        for row in rows
    ]


def _row(row: Mapping[str, Any], landings: list[Landing], fresh: Sequence[int]) -> dict[str, Any]:
    cards = row["cards"]
    slots = [Slot(card, order=fresh.index(card) + 1 if card in fresh else 0) for card in cards]
    slots += [Slot() for _free in range(row["limit"] - len(cards))] + [Slot(is_fatal=True)]
    for landing in landings:
        slots[-1 if landing.takes else 0 if landing.in_front else len(cards)].ghosts.append(landing)
    return {**row, "slots": slots, "landings": landings}


def latest_turn(events: Sequence[Seen], view: View) -> list[dict[str, Any]]:
    """Who played which card, lowest first, with the heads that it took or `waits`."""
    played: dict[int, dict[str, Any]] = {}
    for event in events:
        entry = played.get(event.get("seat", 0), {})
        match event["type"]:
            case "cards_revealed":
                played = {each["seat"]: {**each, "waits": True} for each in event["revealed"]}
            case "special_used" if event["special"] == "replace":
                entry["card"] = event["card"]
            case "row_taken":
                entry.update(waits=False, took=True, heads=event["heads"])
            case "card_placed":
                entry["waits"] = False
    return [entry | {"name": view["players"][seat - 1]["name"]} for seat, entry in played.items()]
