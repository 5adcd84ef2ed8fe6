"""An ended game: who won, the heads of each round, and how it got there."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from games import narration
from games.narration import Seen
from games.views import View
from games.web import chart, felt


def context(view: View, events: Sequence[Seen]) -> dict[str, Any]:
    rounds = [event["scores"] for event in events if event["type"] == "round_ended"]
    players = sorted(view["players"], key=lambda player: (player["rank"] or 0, player["score"]))
    played = felt.latest_turn(events, view)
    return {
        "headline": _verdict(view, events),
        "rounds": range(1, len(rounds) + 1),
        "standings": [
            (player, [scores[player["seat"] - 1]["round_score"] for scores in rounds])
            for player in players
        ],
        "chart": chart.draw(view, events) if played else None,
        "rows": felt.lay_out(view["rows"], fresh=[entry["card"] for entry in played]),
        "played": played,
    }


def _verdict(view: View, events: Sequence[Seen]) -> str:
    if view["status"] == "cancelled":
        reasons = (event for event in reversed(events) if event["type"] == "game_cancelled")
        return narration.sentence(next(reasons), view)
    if view["you"] and view["winners"] == [view["you"]["seat"]]:
        return _("You won!")
    return narration.result(view["winners"], view) or _("Game over")
