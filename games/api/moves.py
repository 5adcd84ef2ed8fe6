"""Moving."""

from django.http import HttpResponse
from rest_framework.request import Request

from accounts.authentication import signed_in
from core.api.endpoints import read_body
from core.api.schema import route
from games import inputs
from games.actions import moves
from games.api.showing import PREFER, STORED, ShowsTheGame, show_unless_minimal
from games.presentation.shapes import GameDict, MoveDict
from games.problems import (
    GAME_ENDED,
    GAME_NOT_STARTED,
    ILLEGAL_MOVE,
    NOT_AWAITED,
    NOT_SEATED,
    RESIGNED,
    STEP_CLOSED,
    STEP_NOT_OPEN,
    WRONG_ROUND,
)
from games.rules.moves import Move

VIEW_OR_NOTHING = {200: GameDict, 204: STORED}


class Moves(ShowsTheGame):
    @route(
        "play_move",
        VIEW_OR_NOTHING,
        [NOT_SEATED, STEP_CLOSED, STEP_NOT_OPEN, NOT_AWAITED, ILLEGAL_MOVE],
        request=MoveDict,
        parameters=[PREFER],
    )
    def put(self, request: Request, game_id: str, step: int) -> HttpResponse:
        """Make or change my move in a step. Repeating it succeeds, even after the step closed."""
        body = read_body(request, inputs.MoveInput)
        option = body.pop("option", None)
        table = moves.play(signed_in(request), game_id, step, Move(**body), option)
        return show_unless_minimal(request, table)

    @route(
        "withdraw_move",
        VIEW_OR_NOTHING,
        [NOT_SEATED, STEP_CLOSED, STEP_NOT_OPEN, NOT_AWAITED],
        parameters=[PREFER],
    )
    def delete(self, request: Request, game_id: str, step: int) -> HttpResponse:
        """Take my move back while the step is open."""
        return show_unless_minimal(request, moves.withdraw(signed_in(request), game_id, step))


class Queue(ShowsTheGame):
    @route(
        "set_queue",
        VIEW_OR_NOTHING,
        [NOT_SEATED, WRONG_ROUND, GAME_NOT_STARTED, GAME_ENDED, RESIGNED],
        request=inputs.QueueInput,
        parameters=[PREFER],
    )
    def put(self, request: Request, game_id: str) -> HttpResponse:
        """Have cards played or drafted for me, in order. One that is not available is skipped."""
        body = read_body(request, inputs.QueueInput)
        table = moves.set_queue(signed_in(request), game_id, body.pop("round"), **body)
        return show_unless_minimal(request, table)
