"""Taking, changing and giving up a seat."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.endpoints import read_body
from core.api.inputs import Input
from games.actions import absence, lobby, seat_settings
from games.api import inputs
from games.api.showing import ShowsTheGame, show


class Seats(ShowsTheGame):
    def post(self, request: Request, game_id: str) -> Response:
        table, is_new = lobby.join(
            signed_in(request), game_id, **read_body(request, inputs.Joining)
        )
        return show(request, table, 201 if is_new else 200)


class MySeat(ShowsTheGame):
    def patch(self, request: Request, game_id: str) -> Response:
        changes = read_body(request, inputs.SeatSettings)
        return show(request, seat_settings.change_settings(signed_in(request), game_id, **changes))

    def delete(self, request: Request, game_id: str) -> Response:
        lobby.leave(signed_in(request), game_id)
        return Response(status=204)


class OtherSeat(APIView):
    def delete(self, request: Request, game_id: str, seat: str) -> Response:
        is_number = seat.isdigit() and len(seat) <= 2
        lobby.remove(signed_in(request), game_id, int(seat) if is_number else seat)
        return Response(status=204)


class Bots(ShowsTheGame):
    def post(self, request: Request, game_id: str) -> Response:
        body = read_body(request, inputs.NewBot)
        return show(request, lobby.add_bot(signed_in(request), game_id, **body), 201)


class Start(ShowsTheGame):
    def post(self, request: Request, game_id: str) -> Response:
        read_body(request, Input)
        return show(request, lobby.start(signed_in(request), game_id))


class Resignation(ShowsTheGame):
    def post(self, request: Request, game_id: str) -> Response:
        read_body(request, Input)
        return show(request, absence.resign(signed_in(request), game_id))
