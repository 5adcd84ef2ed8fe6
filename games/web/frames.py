"""An ended game's table at any moment, rebuilt from its events and its deals."""

from bisect import insort
from collections.abc import Iterable
from dataclasses import dataclass, field

from games.presentation.events import GameEvent, SpecialUsed
from games.presentation.shapes import RowDict
from games.rules.cards import total_heads
from games.tables.exports import Deals


@dataclass
class Frame:
    row_limit: int
    deals: Deals
    round: int = 0
    turn: int = 0
    rows: dict[int, RowDict] = field(default_factory=dict)
    pool: list[int] = field(default_factory=list)
    hands: dict[int, list[int]] = field(default_factory=dict)
    specials: dict[int, list[str]] = field(default_factory=dict)
    scores: dict[int, int] = field(default_factory=dict)

    def laid_rows(self) -> list[RowDict]:
        """As a view has them."""
        return [{**row, "heads": total_heads(row["cards"])} for _, row in sorted(self.rows.items())]


def after(events: Iterable[GameEvent], deals: Deals, row_limit: int) -> Frame:
    frame = Frame(row_limit, deals)
    for event in events:
        _apply(frame, event)
    return frame


def _apply(frame: Frame, event: GameEvent) -> None:
    match event["type"]:
        case "round_started":
            frame.round, frame.turn, frame.pool = event["round"], 0, list(event["draft_pool"])
            for seat, dealt in frame.deals[event["round"]].items():
                frame.hands[seat] = list(dealt["hand"])
                frame.specials[seat] = list(dealt["specials"])
            _set_rows(frame, event["rows"])
        case "card_drafted":
            frame.pool.remove(event["card"])
            insort(frame.hands[event["seat"]], event["card"])
        case "draft_ended":
            frame.pool = []
            _set_rows(frame, event["rows"])
        case "cards_revealed":
            frame.turn = event["turn"]
            for shown in event["revealed"]:
                frame.hands[shown["seat"]].remove(shown["card"])
        case "card_placed":
            insort(frame.rows[event["row"]]["cards"], event["card"])
        case "row_taken":
            frame.scores[event["seat"]] = frame.scores.get(event["seat"], 0) + event["heads"]
            frame.rows[event["row"]].update({"cards": [], "limit": frame.row_limit})
        case "row_removed":
            del frame.rows[event["row"]]
        case "stop_lifted":
            frame.rows[event["row"]]["stopped"] = False
        case "special_used":
            _use_special(frame, event)


def _set_rows(frame: Frame, rows: list[RowDict]) -> None:
    frame.rows = {row["row"]: {**row, "cards": list(row["cards"])} for row in rows}


def _use_special(frame: Frame, event: SpecialUsed) -> None:
    frame.specials[event["seat"]].remove(event["special"])
    match event["special"]:
        case "fifth_row":
            row = RowDict(row=event["row"], cards=[], heads=0, limit=event["limit"], stopped=False)
            frame.rows[event["row"]] = row
        case "take_seven":
            frame.rows[event["row"]]["limit"] = event["limit"]
        case "stop":
            frame.rows[event["row"]]["stopped"] = True
        case "replace":
            frame.hands[event["seat"]].remove(event["card"])
            insort(frame.hands[event["seat"]], event["returned_card"])
        case "shift":
            frame.rows[event["from_row"]]["cards"].remove(event["card"])
            insort(frame.rows[event["row"]]["cards"], event["card"])
