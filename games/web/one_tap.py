"""The page behind each card of a turn mail.

Its token serves the one choice in its address, and the page is drawn from a spectator's view, so it
tells nothing of the rest of the hand, or of a move that can still be changed. Only the outcome of a
special is worked out from the seat's own view.
"""

from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from core.web.pages import Refusal, act_or_show, page
from games import inputs
from games.actions import moves
from games.links import authority, tokens
from games.links.tokens import SeatPass
from games.models import Seat, Source, Status
from games.notices import prospects
from games.presentation import forecasts, views
from games.presentation.words import move_text
from games.rules.moves import Move
from games.tables.table import Table
from games.web import playing, questions, row_layout, special_question
from games.web.showing import show, speaking


# The token is the whole credential, and a mail app's browser may keep no cookies.
@csrf_exempt
@page
def one_tap_page(request: HttpRequest, token: str, choice: str) -> HttpResponse:
    choice = authority.clean_choice(choice)
    link = authority.card_link(token, choice)
    if link is None:
        return dead_link_page(request, token, choice)
    found, move = link

    def confirm() -> HttpResponse:
        fields = move.as_dict() | playing.row_in_advance(request)
        made = Move(**inputs.MoveInput.read(fields))
        with playing.too_late_in_words():
            moves.play(found.user, found.game_id, found.step, made)
        table = views.visible_table(found.game_id, found.user)
        return show(request, "one_tap", _about(found, made) | _made(found, table, made))

    def ask(refusal: Refusal | None) -> HttpResponse:
        context = _about(found, move) | _context(found, move)
        return show(request, "one_tap", context | {"refusal": refusal})

    with speaking(found.user.language, found.user.time_zone):
        return act_or_show(request, confirm, ask)


@csrf_exempt
@page
def dead_link_page(request: HttpRequest, token: str, choice: str = "") -> HttpResponse:
    """Unless the link proves whose it was, the page is the same whether or not its game exists."""
    if user := tokens.former_holder(token, choice):
        with speaking(user.language, user.time_zone):
            response = show(request, "dead_link", {"is_seat_gone": True, "offers_languages": False})
    else:
        context = {"game_id": tokens.game_of_link(token), "can_reply": settings.TAKE6_REPLY_ADDRESS}
        response = show(request, "dead_link", context)
    response.status_code = 404
    return response


def _about(found: SeatPass, move: Move) -> dict[str, Any]:
    return {
        "game_id": found.game_id,
        "player": found.user.username,
        "move": move,
        "move_text": move_text(move),
        "offers_languages": False,
    }


def _context(found: SeatPass, move: Move) -> dict[str, Any]:
    table = views.visible_table(found.game_id, found.user)
    game, seat = table.game, table.seat_of(found.user.pk)
    is_over = game.step != found.step or game.step_closed_at is not None
    if seat and is_over and (made := _move_made(seat, found.step, move)):
        return _made(found, table, made)
    if obstacle := _obstacle(table, seat, is_over):
        return {"heading": obstacle[0], "explanation": obstacle[1]}
    view = views.seat_view(table, None)
    rules, rows, question = view["rules"], view["rows"], {}
    if game.phase == "choose_card" and move.card and move == Move(card=move.card):
        question = questions.which_card(
            view, {move.card: forecasts.of_card(rules, rows, move.card)}
        )
    landings = question.get("landings", [])
    if game.phase == "choose_row" and move.row:
        landings = row_layout.landings(rules, rows, view["revealed"][0]["card"], chosen=move.row)
    way = None
    if game.phase == "choose_special" and seat:
        # Its outcome follows from the open table and the link's own choice.
        way = special_question.way_of(views.seat_view(table, seat), move)
    return {
        "view": view,
        "question": question,
        "way": way,
        "rows": way.rows if way else row_layout.lay_out(view["rows"], landings),
        "played": row_layout.latest_turn([], view),
        "has_moved": seat and seat.number in table.plays,
    }


def _move_made(seat: Seat, step: int, linked: Move) -> Move | None:
    """The player's own move in that step, if this link makes it, perhaps along with a row."""
    play = seat.plays.filter(step=step, source__in=(Source.PLAYER, Source.QUEUE)).first()
    made = Move(**play.move) if play else None
    return made if made and linked in (made, Move(card=made.card)) else None


def _made(found: SeatPass, table: Table, made: Move) -> dict[str, Any]:
    seat = table.seat_of(found.user.pk)
    if table.game.has_ended:
        outlook = _("This game has ended.")
    elif seat and seat.resigned:
        outlook = _("You have resigned from this game.")
    elif seat and seat.has_to_move and table.game.step > found.step:
        outlook = _("It is your turn again.")
    else:
        outlook = prospects.of_the_next_turn(found.user, seat)
    explanation = f"{move_text(made)}. {outlook}"
    return {"is_made": True, "heading": _("Your move is made"), "explanation": explanation}


def _obstacle(table: Table, seat: Seat | None, is_over: bool) -> tuple[str, str] | None:
    """A heading, and what to do. A pause for absence is no obstacle, since a move ends it."""
    game = table.game
    if game.status == Status.CANCELLED:
        return _("The game was cancelled"), _("Open it to see why, or to start a rematch.")
    if game.has_ended:
        return _("Game over"), _("Open it to see the result, or to start a rematch.")
    if seat and seat.resigned:
        return _("You have resigned"), _("You can no longer move, but you can watch the game.")
    if is_over:
        advice = _("This link was for an earlier move. Look for a newer mail, or open the game.")
        return _("That turn is over"), advice
    if game.pause_reason == "staff":
        return _("The game is paused"), _("This link works again when the game goes on.")
    return None
