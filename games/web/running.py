"""The table of a game under way."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.mail.outgoing import prompts
from games.narration import Seen
from games.phrases import SPECIAL_EFFECTS, SPECIAL_NAMES, move_text
from games.views import View
from games.web import felt, questions, wording

ASK_SPECIALS = {
    "when_taking": gettext_lazy("When my card is about to take a row"),
    "always": gettext_lazy("Before each of my cards is placed"),
    "never": gettext_lazy("Never"),
}


def context(view: View, events: Sequence[Seen]) -> dict[str, Any]:
    question, played = questions.ask(view, events), felt.latest_turn(events, view)
    fresh = [entry["card"] for entry in played]
    return {
        "headline": _headline(view),
        "question": question,
        "rows": felt.lay_out(view["rows"], question.get("landings", ()), fresh),
        "played": played,
        "picks": _picks(view, events) if view["draft_pool"] else [],
        "goal": prompts.goal(view["rules"]),
        "moves_on_soon": view["status"] == "active" and not any(map(_holds_up, view["players"])),
        **(_own(view) if view["you"] else {}),
    }


def _own(view: View) -> dict[str, Any]:
    you = view["you"]
    me, plannable = view["players"][you["seat"] - 1], view["draft_pool"] or you["hand"]
    return {
        "me": me,
        "is_playing": me["state"] != "resigned",
        "situation": [] if you["move"] else prompts.situation(view),
        "my_move": you["move"] and move_text(you["move"]),
        "primer": prompts.primer(view) if view["turn"] == 1 else "",
        "specials": [(SPECIAL_NAMES[kind], SPECIAL_EFFECTS[kind]) for kind in you["specials"]],
        "plannable": plannable,
        "plan": [card for card in you["queue"] if card in plannable],
        "ask_specials": ASK_SPECIALS.items(),
    }


def _headline(view: View) -> str:
    if view["status"] == "paused":
        return _("The game is paused")
    if view["you"] and prompts.is_awaited(view) and view["you"]["options"]:
        return prompts.headline(view)
    return wording.waiting_for(view)


def _holds_up(player: dict[str, Any]) -> bool:
    return player["awaited"] and not player["bot"] and player["state"] in ("playing", "away")


def _picks(view: View, events: Sequence[Seen]) -> list[tuple[dict[str, Any], list[int]]]:
    """What the others have drafted in this round, which everybody saw."""
    picked: list[Seen] = []
    for event in events:
        if event["type"] == "round_started":
            picked = []
        elif event["type"] == "card_drafted":
            picked.append(event)
    own_seat = view["you"] and view["you"]["seat"]
    return [
        (player, sorted(event["card"] for event in picked if event["seat"] == player["seat"]))
        for player in view["players"]
        if player["seat"] != own_seat and player["hand_size"]
    ]
