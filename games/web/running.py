"""The table of a game under way."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.models import Play, Source
from games.presentation import absence, forecasts, words
from games.presentation.events import CardDrafted, GameEvent
from games.presentation.rulebook import SPECIAL_EFFECTS, SPECIAL_NAMES
from games.presentation.shapes import PlayerDict, View, as_move, own
from games.presentation.words import move_text
from games.rules.moves import Move
from games.web import questions, row_layout

ASK_SPECIALS = {
    "when_taking": gettext_lazy("When my card is about to take a row"),
    "always": gettext_lazy("Before each of my cards is placed"),
    "never": gettext_lazy("Never"),
}


def context(view: View, events: Sequence[GameEvent]) -> dict[str, Any]:
    question = questions.ask(view)
    played = row_layout.latest_turn(events, view)
    fresh = [entry["card"] for entry in played]
    return {
        "headline": _headline(view),
        "question": question,
        "rows": row_layout.lay_out(view["rows"], question.get("landings", ()), fresh),
        "played": played,
        "picks": _picks(view, events) if view["draft_pool"] else [],
        "pause_limit": absence.pause_limit(),
        "held_clock": absence.held_clock(view),
        "goal": words.goal(view["rules"]),
        "moves_on_soon": view["status"] == "active" and not any(map(_holds_up, view["players"])),
        **(_own(view) if view["you"] else {}),
    }


def _own(view: View) -> dict[str, Any]:
    you = own(view)
    me = view["players"][you["seat"] - 1]
    plannable = view["draft_pool"] or you["hand"]
    return {
        "me": me,
        "has_to_move": words.has_to_move(me),
        "is_playing": me["state"] != "resigned",
        "missed_move": _missed_move(view),
        "before_autopilot": absence.before_autopilot(view),
        "on_autopilot": absence.on_autopilot(view),
        "before_resigning": absence.before_resigning(view),
        "after_resigning": absence.after_resigning(view),
        "situation": [] if you["move"] else forecasts.situation(view),
        "my_move": you["move"] and move_text(as_move(you["move"])),
        "primer": words.primer(view) if view["turn"] == 1 else "",
        "specials": [(SPECIAL_NAMES[kind], SPECIAL_EFFECTS[kind]) for kind in you["specials"]],
        "plannable": plannable,
        "plan": [card for card in you["queue"] if card in plannable],
        "plan_can_stop": forecasts.asks_for_rows(view) and not view["draft_pool"],
        "fitting_nowhere": forecasts.fitting_nowhere(view, you["hand"]),
        "ask_specials": ASK_SPECIALS.items(),
    }


def _missed_move(view: View) -> str:
    """Names the move made at a missed deadline or by staff, until the viewer is back."""
    plays = Play.objects.filter(seat__game=view["id"], seat__number=own(view)["seat"])
    play = plays.exclude(source=Source.AUTOPILOT).select_related("seat").order_by("step").last()
    if play and play.source == Source.STAFF:
        said = _("An administrator had a move made for you: %(move)s.")
    elif play and play.source == Source.TIMEOUT and play.seat.misses:
        said = _("Your time ran out, so a move was made for you: %(move)s.")
    else:
        return ""
    return said % {"move": move_text(replace(Move(**play.move), cheapest=False))}


def _headline(view: View) -> str:
    if view["status"] == "paused":
        return _("The game is paused")
    if view["you"] and words.is_awaited(view) and view["you"]["options"]:
        return words.headline(view)
    return words.waiting_for(view)


def _holds_up(player: PlayerDict) -> bool:
    return player["awaited"] and not player["bot"] and player["state"] in ("playing", "away")


def _picks(view: View, events: Sequence[GameEvent]) -> list[tuple[PlayerDict, list[int]]]:
    """What the others have drafted in this round, which everybody saw."""
    picked: list[CardDrafted] = []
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
