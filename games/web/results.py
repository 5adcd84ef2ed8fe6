"""An ended game: who won, the heads of each round, and a chart of how it got there."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from core.web.charts import Line, line_chart
from games.presentation import absence, narration, words
from games.presentation.events import GameEvent
from games.presentation.shapes import View
from games.web import row_layout


def context(view: View, events: Sequence[GameEvent]) -> dict[str, Any]:
    rounds = [event["scores"] for event in events if event["type"] == "round_ended"]
    players = sorted(view["players"], key=lambda player: (player["rank"] or 0, player["score"]))
    played = row_layout.latest_turn(events, view)
    return {
        "headline": _verdict(view, events),
        "after_resigning": absence.after_resigning(view) if _left_it_to_be_cancelled(view) else "",
        "rounds": range(1, len(rounds) + 1),
        "standings": [
            (player, [scores[player["seat"] - 1]["round_score"] for scores in rounds])
            for player in players
        ],
        "chart": _chart(view, events) if played else None,
        "rows": row_layout.lay_out(view["rows"], fresh=[entry["card"] for entry in played]),
        "played": played,
    }


def _left_it_to_be_cancelled(view: View) -> bool:
    return view["status"] == "cancelled" and absence.has_resigned(view)


def _verdict(view: View, events: Sequence[GameEvent]) -> str:
    if view["status"] == "cancelled":
        reasons = (event for event in reversed(events) if event["type"] == "game_cancelled")
        return narration.sentence(next(reasons), view["players"])
    if view["you"] and view["winners"] == [view["you"]["seat"]]:
        return _("You won!")
    return words.result(view["winners"], view["players"]) or _("Game over")


def _chart(view: View, events: Sequence[GameEvent]) -> dict[str, Any] | None:
    totals, round_starts = totals_by_turn(len(view["players"]), events)
    return line_chart(
        [Line(own, seat) for seat, own in enumerate(zip(*totals, strict=True), 1)],
        _("A chart of each player’s heads after every turn. The table above has the totals."),
        marks=[(turn, _("R%(round)s") % {"round": n}) for n, turn in enumerate(round_starts, 1)],
        target=None if view["rules"]["rounds"] else view["rules"]["target"],
        including=[5],
    )


def totals_by_turn(seats: int, events: Sequence[GameEvent]) -> tuple[list[list[int]], list[int]]:
    """Everyone's total at the start and after each turn, and the turns before each round."""
    totals, round_starts = [[0] * seats], []
    for event in events:
        if event["type"] == "round_started":
            round_starts.append(len(totals) - 1)
        elif event["type"] == "cards_revealed":
            totals.append(totals[-1].copy())
        elif event["type"] == "row_taken":
            totals[-1][event["seat"] - 1] += event["heads"]
    return totals, round_starts
