"""Quick match in the API."""

from typing import Annotated, TypedDict

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from accounts.problems import GUEST_NOT_ALLOWED
from community.quick_match import actions, reading
from community.quick_match.inputs import NewQuickMatch
from community.quick_match.models import Search
from core.api.endpoints import read_body
from core.api.idempotency import HEADER, KEY_PARAMETER
from core.api.schema import route
from core.problems import FORBIDDEN
from core.times import Time, rfc3339
from games.api.showing import ShowsTheGame, show, table_once
from games.presentation.shapes import GameDict
from games.presentation.views import visible_table
from games.problems import TOO_MANY_GAMES


class QuickMatchDict(TypedDict):
    game_id: str
    bots_at: Annotated[
        Time | None, "When bots fill the empty seats. Null in a host's game, and from the start on."
    ]


class QuickMatches(ShowsTheGame):
    @route(
        "quick_match",
        {201: GameDict},
        [GUEST_NOT_ALLOWED, FORBIDDEN, TOO_MANY_GAMES],
        parameters=[KEY_PARAMETER],
        request=NewQuickMatch,
    )
    def post(self, request: Request) -> Response:
        """Sit down in a public game that suits, or open one. If I am already waiting in one
        that suits, the answer is that game.
        """
        user, search = signed_in(request), Search(**read_body(request, NewQuickMatch))
        may_be_retry = HEADER not in request.headers
        table = table_once(
            request, search.given(), lambda: actions.seek(user, search, may_be_retry)
        )
        return show(request, table, 201)


class OneQuickMatch(APIView):
    @route("get_quick_match", QuickMatchDict)
    def get(self, request: Request, game_id: str) -> Response:
        """When bots will fill this game's empty seats."""
        visible_table(game_id, signed_in(request))
        bots_at = reading.bot_times([game_id]).get(game_id)
        answer: QuickMatchDict = {
            "game_id": game_id,
            "bots_at": rfc3339(bots_at),
        }
        return Response(answer)
