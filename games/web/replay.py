"""Looking back at an ended game. Like its export, this hides nothing."""

from typing import Any, cast

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from accounts.web.pages import account_of
from core.api.inputs import Input, WholeNumber
from games.presentation import views
from games.presentation.events import GameEvent
from games.presentation.narration import Line, narrate
from games.presentation.rulebook import SPECIAL_NAMES
from games.presentation.shapes import View
from games.problems import GAME_NOT_STARTED
from games.rules.export_format import RULE_EVENTS, SERVER_EVENTS
from games.tables import exports
from games.web import frames, row_layout
from games.web.no_seat import explaining_absence
from games.web.showing import show

REPLAYED = {*RULE_EVENTS, *SERVER_EVENTS, "seat_reassigned"}
TURN_OPENINGS = ("round_started", "cards_revealed")


class ReplayQuery(Input):
    frame = WholeNumber()


@require_safe
@login_required
@explaining_absence
def export_file(request: HttpRequest, game_id: str) -> HttpResponse:
    response = JsonResponse(exports.export(views.visible_table(game_id, account_of(request))))
    response["Content-Disposition"] = (
        content_disposition_header(True, f"take6-{game_id}.json") or ""
    )
    return response


@require_safe
@login_required
@explaining_absence
def replay_page(request: HttpRequest, game_id: str) -> HttpResponse:
    table = views.visible_table(game_id, account_of(request))
    view = views.view_for(table, account_of(request).pk)
    deals = exports.deals(table)
    events = [each for each in views.events_seen_by(table, None) if each["type"] in REPLAYED]
    if not view["round"]:
        raise GAME_NOT_STARTED()
    lines = list(narrate(events, view))
    wanted = ReplayQuery.read({"frame": request.GET.get("frame") or 1})["frame"]
    number = min(max(wanted, 1), len(lines))
    shown = _told_in(events, lines, number)
    context = {"view": view, "line": lines[number - 1], "steps": _steps(lines, number)}
    return show(request, "replay", context | _context(view, shown, deals, lines[number - 1].event))


def _told_in(events: list[GameEvent], lines: list[Line], count: int) -> list[GameEvent]:
    """The events behind the first lines. One line can stand for two."""
    if count == len(lines):
        return events
    return events[: next(at for at, event in enumerate(events) if event is lines[count].event)]


def _context(
    view: View, events: list[GameEvent], deals: exports.Deals, latest: GameEvent
) -> dict[str, Any]:
    frame = frames.after(events, deals, view["rules"]["row_limit"])
    players = [
        {
            **player,
            "score": frame.scores.get(player["seat"], 0),
            "hand": frame.hands[player["seat"]],
            "specials": [SPECIAL_NAMES[kind] for kind in frame.specials[player["seat"]]],
        }
        for player in view["players"]
    ]
    return {
        "frame": frame,
        "players": players,
        "rows": row_layout.lay_out(frame.laid_rows(), fresh=[cast(int, latest.get("card", 0))]),
        "played": row_layout.latest_turn(events, view) if frame.turn else [],
    }


def _steps(lines: list[Line], number: int) -> dict[str, int]:
    """The frames that the buttons lead to."""
    turns = [n for n, line in enumerate(lines, 1) if line.event["type"] in TURN_OPENINGS]
    return {
        "now": number,
        "last": len(lines),
        "back": max(number - 1, 1),
        "on": min(number + 1, len(lines)),
        "turn_back": max((n for n in turns if n < number), default=1),
        "turn_on": min((n for n in turns if n > number), default=len(lines)),
    }
