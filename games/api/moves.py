"""Moving."""

from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import signed_in
from core.api.endpoints import read_body
from games.actions import moves
from games.api import inputs
from games.api.showing import ShowsTheGame, show
from games.rules.moves import Move


class Moves(ShowsTheGame):
    def put(self, request: Request, game_id: str, step: int) -> Response:
        body = read_body(request, inputs.MoveInput)
        option = body.pop("option", None)
        return show(request, moves.play(signed_in(request), game_id, step, Move(**body), option))

    def delete(self, request: Request, game_id: str, step: int) -> Response:
        return show(request, moves.withdraw(signed_in(request), game_id, step))


class Queue(ShowsTheGame):
    def put(self, request: Request, game_id: str) -> Response:
        body = read_body(request, inputs.QueueInput)
        table = moves.set_queue(signed_in(request), game_id, body["round"], body["cards"])
        return show(request, table)
