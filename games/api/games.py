"""Creating, listing and reading games."""

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.endpoints import read_body, read_query
from core.api.idempotency import KEY_PARAMETER, once
from core.api.paging import PageQuery, newest_first
from games import exports, listings, views
from games.actions import creation, rematch
from games.api import inputs
from games.api.retries import table_once
from games.api.shapes.record import EventPage, GameExport
from games.api.shapes.view import Game, GamePage
from games.api.showing import IF_NONE_MATCH, UNCHANGED, ShowsTheGame, show


class Games(APIView):
    @extend_schema(operation_id="list_games", parameters=[inputs.GamesQuery], responses=GamePage)
    def get(self, request: Request) -> Response:
        """My games, latest change first. With `awaiting=me`, those that wait for my move."""
        user, query = signed_in(request), read_query(request, inputs.GamesQuery)
        games = listings.games_of(user, query.pop("status", ()), bool(query.pop("awaiting", "")))
        page = newest_first(games, "changed_at", **query)
        return Response(page.of(listings.views_of(page.items, user)))

    @extend_schema(
        operation_id="create_game",
        parameters=[KEY_PARAMETER],
        request=inputs.NewGame,
        responses={201: Game},
    )
    def post(self, request: Request) -> Response:
        """Create a game. I am its host, and it starts when every seat is taken.

        Problems: `too_many_games`, `not_found`.
        """
        user, body = signed_in(request), read_body(request, inputs.NewGame)
        setup = creation.Setup(**body)
        table = table_once(request, body, lambda: creation.create_game(user, setup))
        return show(request, table, 201)


class Lobby(APIView):
    @extend_schema(operation_id="list_lobby", parameters=[PageQuery], responses=GamePage)
    def get(self, request: Request) -> Response:
        """The open public games, newest first."""
        page = newest_first(listings.lobby(), "created_at", **read_query(request, PageQuery))
        return Response(page.of(listings.views_of(page.items, signed_in(request))))


class OneGame(ShowsTheGame):
    @extend_schema(
        operation_id="get_game", parameters=[IF_NONE_MATCH], responses={200: Game, 304: UNCHANGED}
    )
    def get(self, request: Request, game_id: str) -> Response:
        """Read a game. Anyone may watch a public one; a private one is 404 to outsiders."""
        return show(request, views.visible_table(game_id, signed_in(request)))


class Events(APIView):
    @extend_schema(operation_id="list_events", parameters=[inputs.EventsQuery], responses=EventPage)
    def get(self, request: Request, game_id: str) -> Response:
        """What has happened in a game, oldest first. An event never changes."""
        user, query = signed_in(request), read_query(request, inputs.EventsQuery)
        table = views.visible_table(game_id, user)
        after = query.get("cursor", query["after"])
        events = views.events_seen_by(table, table.seat_of(user.pk), after, query["limit"])
        has_more = events and events[-1]["seq"] < table.game.last_seq
        cursor = str(events[-1]["seq"]) if has_more else None
        return Response({"results": events, "next_cursor": cursor})


class Export(APIView):
    @extend_schema(operation_id="export_game", responses=GameExport)
    def get(self, request: Request, game_id: str) -> Response:
        """An ended game, whole, with its secret.

        Problems: `game_not_ended`.
        """
        return Response(exports.export(views.visible_table(game_id, signed_in(request))))


class Rematch(ShowsTheGame):
    @extend_schema(
        operation_id="rematch",
        parameters=[KEY_PARAMETER],
        request=inputs.Salted,
        responses={200: Game, 201: Game},
    )
    def post(self, request: Request, game_id: str) -> Response:
        """Play again with the same rules and players. 201 with a new game, to which the others
        are invited; whoever asks later joins that one, with 200.

        Problems: `not_seated`, `cannot_join`, `game_not_ended`, `game_ended`, `game_full`,
        `too_many_games`.
        """
        user, body = signed_in(request), read_body(request, inputs.Salted)
        table, is_new = once(
            request,
            body,
            create=lambda: rematch.rematch(user, game_id, **body),
            id_of=lambda made: made[0].game.id,
            recall=lambda new_id: (views.visible_table(new_id, user), False),
        )
        return show(request, table, 201 if is_new else 200)
