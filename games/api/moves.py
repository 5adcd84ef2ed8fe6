"""Moving."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import signed_in
from core.api.endpoints import read_body
from games.actions import moves
from games.api import inputs
from games.api.shapes import view
from games.api.showing import ShowsTheGame, show
from games.rules.moves import Move


class Moves(ShowsTheGame):
    @extend_schema(operation_id="play_move", request=view.Move, responses=view.Game)
    def put(self, request: Request, game_id: str, step: int) -> Response:
        """Make or change my move in a step. Repeating it succeeds, even after the step has closed.

        Problems: `not_seated`, `step_closed`, `step_not_open`, `not_awaited`, `illegal_move`.
        """
        body = read_body(request, inputs.MoveInput)
        option = body.pop("option", None)
        return show(request, moves.play(signed_in(request), game_id, step, Move(**body), option))

    @extend_schema(operation_id="withdraw_move", responses={200: view.Game})
    def delete(self, request: Request, game_id: str, step: int) -> Response:
        """Take my move back while the step is open.

        Problems: `not_seated`, `step_closed`, `step_not_open`, `not_awaited`.
        """
        return show(request, moves.withdraw(signed_in(request), game_id, step))


class Queue(ShowsTheGame):
    @extend_schema(operation_id="set_queue", request=inputs.QueueInput, responses=view.Game)
    def put(self, request: Request, game_id: str) -> Response:
        """Have cards played or drafted for me, in order. One that is not available is skipped.

        Problems: `not_seated`, `wrong_round`, `game_not_started`, `game_ended`, `resigned`.
        """
        body = read_body(request, inputs.QueueInput)
        table = moves.set_queue(signed_in(request), game_id, body.pop("round"), **body)
        return show(request, table)
