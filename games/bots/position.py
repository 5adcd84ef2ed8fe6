"""A view and its events, read back into the rules' own types."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any

from games.rules.options import Rules
from games.rules.state import Phase, Player, Revealed, Row, State

Json = Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Position:
    """All that one seat knows. In `state`, the other players hold nothing."""

    state: State
    seat: int
    events: Sequence[Json]  # of this round only
    hand_sizes: Mapping[int, int]

    @property
    def me(self) -> Player:
        return self.state.player(self.seat)

    @property
    def opponents(self) -> list[Player]:
        return [player for player in self.state.players if player.seat != self.seat]

    @property
    def deck(self) -> range:
        return self.state.rules.cards(len(self.state.players))


def read_position(view: Json, events: Sequence[Json]) -> Position:
    you = view["you"]
    state = State(
        rules=Rules(**{field.name: view["rules"][field.name] for field in fields(Rules)}),
        players=tuple(
            Player(player["seat"], score=player["score"], round_score=player["round_score"])
            for player in view["players"]
        ),
        rows=tuple(
            Row(row["row"], tuple(row["cards"]), row["limit"], row["stopped"])
            for row in view["rows"]
        ),
        round=view["round"],
        turn=view["turn"],
        phase=Phase(view["phase"]),
        revealed=tuple(Revealed(shown["seat"], shown["card"]) for shown in view["revealed"]),
        draft_pool=tuple(view["draft_pool"]),
    ).with_player(you["seat"], hand=tuple(you["hand"]), specials=tuple(you["specials"]))
    if state.phase == Phase.CHOOSE_ROW:
        state = state.with_placing(special=_special_in_force(events, you["seat"]))
    hand_sizes = {player["seat"]: player["hand_size"] for player in view["players"]}
    return Position(state, you["seat"], _this_round(events), hand_sizes)


def _special_in_force(events: Sequence[Json], seat: int) -> str | None:
    """The view does not show a special used on the card being placed, yet `plus` sets its cost."""
    for event in reversed(events):
        if event["type"] == "cards_revealed":
            break
        if event["type"] == "special_used" and event["seat"] == seat:
            return str(event["special"])
    return None


def _this_round(events: Sequence[Json]) -> Sequence[Json]:
    starts = [index for index, event in enumerate(events) if event["type"] == "round_started"]
    return events[max(starts, default=0) :]
