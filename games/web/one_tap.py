"""The page behind each card of a turn mail.

Its token serves the one choice in its address, and the page is drawn from a spectator's view, so it
tells nothing of the rest of the hand, or of a move already made.
"""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from core.problems import NOT_FOUND
from core.web.pages import Refusal, act_or_show, page
from games import inputs
from games.actions import moves
from games.links import tokens
from games.links.tokens import Purpose, SeatPass
from games.presentation import forecasts, views
from games.presentation.words import move_text
from games.rules.moves import Move
from games.web import playing, questions, row_layout
from games.web.showing import show, speaking


# The token is the whole credential, and a mail app's browser may keep no cookies.
@csrf_exempt
@page
def one_tap_page(request: HttpRequest, token: str, choice: str) -> HttpResponse:
    found, move = (
        tokens.read(token, Purpose.LINK, choice=choice.lower()),
        tokens.decode_move(choice),
    )
    if not isinstance(found, SeatPass) or move is None:
        raise NOT_FOUND(_("This link no longer works. Sign in to see your games."))

    def confirm() -> HttpResponse:
        fields = move.as_dict() | playing.row_in_advance(request)
        made = Move(**inputs.MoveInput.read(fields))
        with playing.too_late_in_words():
            moves.play(found.user, found.game_id, found.step, made)
        return show(request, "one_tap", _about(found, made) | {"is_made": True})

    def ask(refusal: Refusal | None) -> HttpResponse:
        context = _about(found, move) | _context(found, move)
        return show(request, "one_tap", context | {"refusal": refusal})

    with speaking(found.user.language, found.user.time_zone):
        return act_or_show(request, confirm, ask)


def _about(found: SeatPass, move: Move) -> dict[str, Any]:
    return {
        "game_id": found.game_id,
        "player": found.user.username,
        "move": move,
        "move_text": move_text(move),
        "offers_languages": False,
    }


def _context(found: SeatPass, move: Move) -> dict[str, Any]:
    """Nothing once the link's step is over."""
    table = views.visible_table(found.game_id, found.user)
    view = views.seat_view(table, None)
    if view["step"] != found.step or view["phase"] in (None, "resolving"):
        return {"is_paused": view["status"] == "paused" and view["step"] == found.step}
    rules, rows, question = view["rules"], view["rows"], {}
    if view["phase"] == "choose_card" and move.card and move == Move(card=move.card):
        question = questions.which_card(
            view, {move.card: forecasts.of_card(rules, rows, move.card)}
        )
    landings = question.get("landings", [])
    if view["phase"] == "choose_row" and move.row:
        landings = row_layout.landings(rules, rows, view["revealed"][0]["card"], chosen=move.row)
    me = next(player for player in view["players"] if player["user_id"] == found.user.pk)
    return {
        "view": view,
        "question": question,
        "rows": row_layout.lay_out(view["rows"], landings),
        "played": row_layout.latest_turn([], view),
        "has_moved": not me["awaited"],
    }
