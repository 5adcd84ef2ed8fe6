"""Creating, listing and reading games."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from core.api.endpoints import read_body, read_query
from core.api.paging import PageQuery, newest_first
from games import exports, listings, views
from games.actions import creation, rematch
from games.api import inputs
from games.api.showing import ShowsTheGame, show


class Games(APIView):
    def get(self, request: Request) -> Response:
        user, query = signed_in(request), read_query(request, inputs.GamesQuery)
        games = listings.games_of(user, query.pop("status", ()), bool(query.pop("awaiting", "")))
        page = newest_first(games, "changed_at", **query)
        return Response(page.of(listings.views_of(page.items, user)))

    def post(self, request: Request) -> Response:
        setup = creation.Setup(**read_body(request, inputs.NewGame))
        return show(request, creation.create_game(signed_in(request), setup), 201)


class Lobby(APIView):
    def get(self, request: Request) -> Response:
        page = newest_first(listings.lobby(), "created_at", **read_query(request, PageQuery))
        return Response(page.of(listings.views_of(page.items, signed_in(request))))


class OneGame(ShowsTheGame):
    def get(self, request: Request, game_id: str) -> Response:
        return show(request, views.visible_table(game_id, signed_in(request)))


class Events(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        user, query = signed_in(request), read_query(request, inputs.EventsQuery)
        table = views.visible_table(game_id, user)
        after = query.get("cursor", query["after"])
        events = views.events_seen_by(table, table.seat_of(user.pk), after, query["limit"])
        has_more = events and events[-1]["seq"] < table.game.last_seq
        cursor = str(events[-1]["seq"]) if has_more else None
        return Response({"results": events, "next_cursor": cursor})


class Export(APIView):
    def get(self, request: Request, game_id: str) -> Response:
        return Response(exports.export(views.visible_table(game_id, signed_in(request))))


class Rematch(ShowsTheGame):
    def post(self, request: Request, game_id: str) -> Response:
        body = read_body(request, inputs.Salted)
        table, is_new = rematch.rematch(signed_in(request), game_id, **body)
        return show(request, table, 201 if is_new else 200)
