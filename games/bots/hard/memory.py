"""What an attentive player remembers of the round."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from games.bots.position import Json, Position
from games.rules.state import Row, with_card, without_card


@dataclass(frozen=True, slots=True)
class Turn:
    rows: tuple[Row, ...]  # as they lay when the cards were picked
    cards: dict[int, int]  # by seat


@dataclass(slots=True)
class Memory:
    row_limit: int
    seen: set[int] = field(default_factory=set)
    held: dict[int, set[int]] = field(default_factory=lambda: defaultdict(set))
    turns: list[Turn] = field(default_factory=list)
    # For each row that a seat chose: was it one of the cheapest?
    thrift: dict[int, list[bool]] = field(default_factory=lambda: defaultdict(list))
    rows: dict[int, Row] = field(default_factory=dict)

    def note(self, event: Json) -> None:
        match event["type"]:
            case "round_started" | "draft_ended":
                for row in event["rows"]:
                    self.rows[row["row"]] = Row(row["row"], tuple(row["cards"]), row["limit"])
                    self.seen.update(row["cards"])
            case "card_drafted":
                self._holds(event["seat"], event["card"])
            case "cards_revealed":
                cards = {shown["seat"]: shown["card"] for shown in event["revealed"]}
                for seat, card in cards.items():
                    self._plays(seat, card)
                if self.rows:
                    self.turns.append(Turn(tuple(self.rows.values()), cards))
            case "special_used" if event["special"] == "replace":
                self._plays(event["seat"], event["card"])
                self._holds(event["seat"], event["returned_card"])
            case _ if self.rows:
                self._follow_rows(event)

    def _holds(self, seat: int, card: int) -> None:
        self.seen.add(card)
        self.held[seat].add(card)

    def _plays(self, seat: int, card: int) -> None:
        self.seen.add(card)
        self.held[seat].discard(card)

    def _follow_rows(self, event: Json) -> None:
        match event["type"], event.get("special"):
            case "card_placed", _:
                self._add(event["row"], event["card"])
            case "row_taken", _:
                cheapest = min(row.heads for row in self.rows.values() if not row.stopped)
                taken = self.rows.pop(event["row"])
                if event["reason"] == "no_fit":
                    self.thrift[event["seat"]].append(taken.heads == cheapest)
            case "stop_lifted", _:
                self._change(event["row"], stopped=False)
            case "special_used", "stop":
                self._change(event["row"], stopped=True)
            case "special_used", "take_seven":
                self._change(event["row"], limit=event["limit"])
            case "special_used", "shift":
                source = self.rows[event["from_row"]]
                self._change(source.number, cards=without_card(source.cards, event["card"]))
                self._add(event["row"], event["card"])

    def _add(self, number: int, card: int) -> None:
        row = self.rows.get(number, Row(number, (), self.row_limit))
        self.rows[number] = replace(row, cards=with_card(row.cards, card))

    def _change(self, number: int, **changes: Any) -> None:
        self.rows[number] = replace(self.rows[number], **changes)


def recall(position: Position) -> Memory:
    state = position.state
    memory = Memory(state.rules.row_limit)
    for event in position.events:
        memory.note(event)
    memory.seen.update(position.me.hand, state.draft_pool, *(row.cards for row in state.rows))
    memory.seen.update(shown.card for shown in state.revealed)
    return memory
