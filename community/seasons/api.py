"""Seasons in the API."""

from django.http import HttpResponse
from drf_spectacular.types import OpenApiTypes
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from community.clubs.problems import NOT_ORGANISER
from community.clubs.reading import membership
from community.seasons import inputs, shapes
from community.seasons.actions import organising
from community.seasons.models import Season
from community.seasons.problems import SEASON_ENDED, SEASON_RUNNING
from community.seasons.reading import visible_season
from community.seasons.shapes import ListedSeasonDict, SeasonDict
from core.api.endpoints import read_body, read_query
from core.api.idempotency import KEY_PARAMETER, once
from core.api.inputs import Input
from core.api.paging import PageQuery, newest_first
from core.api.schema import page_of, route
from games.problems import TOO_FEW_PLAYERS

REFUSALS = [NOT_ORGANISER, SEASON_ENDED]


def _season(request: Request, club_id: str, season_id: str, status: int = 200) -> Response:
    season = visible_season(signed_in(request), club_id, season_id)
    return Response(shapes.season_dict(season), status)


class Seasons(APIView):
    @route("list_seasons", page_of(ListedSeasonDict), parameters=[PageQuery])
    def get(self, request: Request, club_id: str) -> Response:
        """A club's seasons, newest first."""
        club = membership(signed_in(request), club_id).club
        page = newest_first(club.seasons.all(), "started_at", **read_query(request, PageQuery))
        return Response(page.of([shapes.listed_season(each) for each in page.items]))

    @route(
        "start_season",
        {201: SeasonDict},
        [NOT_ORGANISER, SEASON_RUNNING, TOO_FEW_PLAYERS],
        parameters=[KEY_PARAMETER],
        request=inputs.NewSeason,
    )
    def post(self, request: Request, club_id: str) -> Response:
        """Start a season. Its first matchday is dealt at once, and the others follow unasked."""
        user, body = signed_in(request), read_body(request, inputs.NewSeason)
        setup = organising.SeasonSetup(**body)
        season_id = once(request, body, lambda: organising.start(user, club_id, setup).pk, str, str)
        return _season(request, club_id, season_id, 201)


class OneSeason(APIView):
    @route("get_season", SeasonDict)
    def get(self, request: Request, club_id: str, season_id: str) -> Response:
        """A season with its games and its standings."""
        return _season(request, club_id, season_id)

    @route("change_season", SeasonDict, REFUSALS, request=inputs.SeasonChange)
    def patch(self, request: Request, club_id: str, season_id: str) -> Response:
        """Extend a running season, or shorten it."""
        count = read_body(request, inputs.SeasonChange)["matchdays"]
        organising.set_matchdays(signed_in(request), club_id, season_id, count)
        return _season(request, club_id, season_id)


class Start(APIView):
    @route("stop_waiting_for_invited", SeasonDict, REFUSALS, request=None)
    def post(self, request: Request, club_id: str, season_id: str) -> Response:
        """Wait no longer for those who are invited. Repeating it succeeds."""
        read_body(request, Input)
        organising.stop_waiting(signed_in(request), club_id, season_id)
        return _season(request, club_id, season_id)


class End(APIView):
    @route("end_season", SeasonDict, REFUSALS, request=None)
    def post(self, request: Request, club_id: str, season_id: str) -> Response:
        """Call off the games under way, and make the standings final. Repeating it succeeds."""
        read_body(request, Input)
        organising.end(signed_in(request), club_id, season_id, Season.Status.FINISHED)
        return _season(request, club_id, season_id)


class Cancellation(APIView):
    @route("cancel_season", SeasonDict, REFUSALS, request=None)
    def post(self, request: Request, club_id: str, season_id: str) -> Response:
        """Call off the games under way. The season has no winner. Repeating it succeeds."""
        read_body(request, Input)
        organising.end(signed_in(request), club_id, season_id, Season.Status.CANCELLED)
        return _season(request, club_id, season_id)


class Spreadsheet(APIView):
    @route("download_standings", {(200, "text/csv"): OpenApiTypes.STR})
    def get(self, request: Request, club_id: str, season_id: str) -> HttpResponse:
        """The standings as CSV, with each matchday's points."""
        return shapes.spreadsheet(visible_season(signed_in(request), club_id, season_id))
