"""The rows laid out slot by slot, and the cards of the latest turn beside them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from games.presentation import forecasts
from games.presentation.events import GameEvent
from games.presentation.names import name_of
from games.presentation.shapes import RowDict, RulesDict, View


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
    # A card that goes in front pushes the row along, which uses up one free slot.
    gives_way_to: list[Landing] = field(default_factory=list)


def landings(
    rules: RulesDict, rows: list[RowDict], card: int, pick: int = 1, chosen: int | None = None
) -> list[Landing]:
    """In the chosen row, or else wherever the card fits."""
    numbers = forecasts.of_card(rules, rows, card, chosen)["rows"]
    found = []
    for row in rows:
        if row["row"] in numbers:
            takes = forecasts.of_card(rules, rows, card, row["row"])["takes"]
            found.append(Landing(pick, card, row["row"], takes, in_front=card < row["cards"][0]))
    return found


def lay_out(
    rows: Sequence[RowDict], landings: Sequence[Landing] = (), fresh: Sequence[int] = ()
) -> list[dict[str, Any]]:
    widest = max((row["limit"] for row in rows), default=0)
    return [
        _row(row, [each for each in landings if each.row == row["row"]], fresh)
        | {"beyond": range(widest - row["limit"])}
        for row in rows
    ]


def _row(row: RowDict, landings: list[Landing], fresh: Sequence[int]) -> dict[str, Any]:
    cards = row["cards"]
    slots = [Slot(card, order=fresh.index(card) + 1 if card in fresh else 0) for card in cards]
    slots += [Slot() for _free in range(row["limit"] - len(cards))] + [Slot(is_fatal=True)]
    in_front = []
    for landing in landings:
        if landing.card in cards:  # a special has put it there
            slots[cards.index(landing.card)] = Slot(ghosts=[landing])
        elif landing.takes:
            slots[-1].ghosts.append(landing)
        elif landing.in_front:
            in_front.append(landing)
            slots[len(cards)].gives_way_to.append(landing)
        else:
            slots[len(cards)].ghosts.append(landing)
    return {**row, "slots": slots, "in_front": in_front, "landings": landings}


def latest_turn(events: Sequence[GameEvent], view: View) -> list[dict[str, Any]]:
    """Who played which card, lowest first, with the heads that it took or `waits`.

    Without events, it is the cards that still wait.
    """
    played: dict[int, dict[str, Any]] = {
        each["seat"]: {**each, "waits": True} for each in ([] if events else view["revealed"])
    }
    for event in events:
        match event["type"]:
            case "cards_revealed":
                played = {each["seat"]: {**each, "waits": True} for each in event["revealed"]}
            case "special_used" if event["special"] == "replace" and event["seat"] in played:
                played[event["seat"]]["card"] = event["card"]
            case "row_taken" if event["seat"] in played:
                played[event["seat"]].update(waits=False, took=True, heads=event["heads"])
            case "card_placed" if event["seat"] in played:
                played[event["seat"]]["waits"] = False
    return [entry | {"name": name_of(view["players"][seat - 1])} for seat, entry in played.items()]
