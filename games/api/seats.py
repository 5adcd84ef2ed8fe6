"""Taking, changing and giving up a seat."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.endpoints import read_body
from core.api.idempotency import KEY_PARAMETER
from core.api.inputs import Input
from games.actions import absence, lobby, seat_settings
from games.api import inputs
from games.api.retries import table_once
from games.api.shapes.view import Game
from games.api.showing import ShowsTheGame, show


class Seats(ShowsTheGame):
    @extend_schema(
        operation_id="join_game", request=inputs.Joining, responses={200: Game, 201: Game}
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Take a seat. A private game needs its invite code. 200 if I am seated already.

        Problems: `cannot_join`, `game_full`, `game_ended`, `too_many_games`.
        """
        table, is_new = lobby.join(
            signed_in(request), game_id, **read_body(request, inputs.Joining)
        )
        return show(request, table, 201 if is_new else 200)


class MySeat(ShowsTheGame):
    @extend_schema(operation_id="update_seat", request=inputs.SeatSettings, responses=Game)
    def patch(self, request: Request, game_id: str) -> Response:
        """Change my seat's settings.

        Problems: `not_seated`, `game_not_started`, `game_ended`, `resigned`.
        """
        changes = read_body(request, inputs.SeatSettings)
        return show(request, seat_settings.change_settings(signed_in(request), game_id, **changes))

    @extend_schema(operation_id="leave_game", responses={204: None})
    def delete(self, request: Request, game_id: str) -> Response:
        """Leave a game that has not started. Repeating it succeeds.

        Problems: `game_started`.
        """
        lobby.leave(signed_in(request), game_id)
        return Response(status=204)


class OtherSeat(APIView):
    @extend_schema(operation_id="remove_player", responses={204: None})
    def delete(self, request: Request, game_id: str, seat: str) -> Response:
        """Remove a player or a bot before the start, as the host. The seats behind move up.

        Problems: `not_host`, `game_started`, `game_ended`.
        """
        is_number = seat.isdigit() and len(seat) <= 2
        lobby.remove(signed_in(request), game_id, int(seat) if is_number else seat)
        return Response(status=204)


class Bots(ShowsTheGame):
    @extend_schema(
        operation_id="add_bot",
        parameters=[KEY_PARAMETER],
        request=inputs.NewBot,
        responses={201: Game},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Seat a bot, as the host.

        Problems: `not_host`, `game_full`, `game_started`, `game_ended`.
        """
        host, body = signed_in(request), read_body(request, inputs.NewBot)
        table = table_once(request, body, lambda: lobby.add_bot(host, game_id, **body))
        return show(request, table, 201)


class Start(ShowsTheGame):
    @extend_schema(operation_id="start_game", request=None, responses=Game)
    def post(self, request: Request, game_id: str) -> Response:
        """Start with the players so far, as the host. Repeating it succeeds.

        Problems: `invalid`, `not_host`, `too_few_players`, `game_ended`.
        """
        read_body(request, Input)
        return show(request, lobby.start(signed_in(request), game_id))


class Resignation(ShowsTheGame):
    @extend_schema(operation_id="resign", request=None, responses=Game)
    def post(self, request: Request, game_id: str) -> Response:
        """Resign for good. A bot plays my cards, and I rank last. Repeating it succeeds.

        Problems: `invalid`, `not_seated`, `game_not_started`, `game_ended`.
        """
        read_body(request, Input)
        return show(request, absence.resign(signed_in(request), game_id))
