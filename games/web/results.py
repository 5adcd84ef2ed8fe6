"""An ended game: who won, the heads of each round, and a chart of how it got there."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.presentation import absence, narration, words
from games.presentation.events import GameEvent
from games.presentation.shapes import View
from games.web import row_layout

LEFT, RIGHT, TOP, BOTTOM = 30, 390, 20, 190
MOST_TICKS = 6
MOST_ROUND_LABELS = 8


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
    if not view["you"] or view["status"] != "cancelled":
        return False
    return view["players"][view["you"]["seat"] - 1]["state"] == "resigned"


def _verdict(view: View, events: Sequence[GameEvent]) -> str:
    if view["status"] == "cancelled":
        reasons = (event for event in reversed(events) if event["type"] == "game_cancelled")
        return narration.sentence(next(reasons), view["players"])
    if view["you"] and view["winners"] == [view["you"]["seat"]]:
        return _("You won!")
    return words.result(view["winners"], view["players"]) or _("Game over")


def _chart(view: View, events: Sequence[GameEvent]) -> dict[str, Any]:
    """In whole numbers, which no language writes with a comma."""
    totals, round_starts = totals_by_turn(len(view["players"]), events)
    target = None if view["rules"]["rounds"] else view["rules"]["target"]
    values = [total for turn in totals for total in turn]
    low, high = min(values), max(*values, target or 0, 5)

    def x(turn: int) -> int:
        return round(LEFT + (RIGHT - LEFT) * turn / (len(totals) - 1))

    def y(total: int) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (total - low) / (high - low))

    lines = [
        {
            "seat": index + 1,
            "points": " ".join(f"{x(n)},{y(turn[index])}" for n, turn in enumerate(totals)),
            "end": y(totals[-1][index]),
        }
        for index in range(len(view["players"]))
    ]
    rounds = [(number, x(turn)) for number, turn in enumerate(round_starts, 1)]
    return {
        "lines": lines,
        "ticks": [(total, y(total)) for total in _ticks(low, high)],
        "rounds": rounds[:: len(rounds) // MOST_ROUND_LABELS + 1],
        "target": target and y(target),
        "box": {"left": LEFT, "right": RIGHT, "top": TOP, "bottom": BOTTOM},
    }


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


def _ticks(low: int, high: int) -> list[int]:
    steps = (size * 10**power for power in range(5) for size in (1, 2, 5))
    step = next(step for step in steps if (high - low) / step <= MOST_TICKS)
    return [total for total in range(low, high + 1) if total % step == 0]
