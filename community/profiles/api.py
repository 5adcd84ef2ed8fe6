"""Profiles, recent opponents and the leaderboard in the API."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from community.profiles import reading
from community.profiles.reading import PublicUserDict, RankedUserDict
from community.ratings import reading as ratings
from community.ratings.shapes import RatingChangeDict, change_dict
from core.api.endpoints import read_query
from core.api.inputs import WholeNumber
from core.api.paging import PageQuery, newest_first
from core.api.schema import page_of, route


class HistoryQuery(PageQuery):
    cursor = WholeNumber(1, required=False, help_text="The last page's `next_cursor`.")  # type: ignore[assignment]


class OneUser(APIView):
    @route("get_user", PublicUserDict)
    def get(self, request: Request, user_id: str) -> Response:
        """A player's record and rating, and how we have done against each other."""
        viewer = signed_in(request)
        (profile,) = reading.profiles([reading.account(user_id)], viewer)
        return Response(profile)


class UserRatings(APIView):
    @route("list_user_ratings", page_of(RatingChangeDict), parameters=[HistoryQuery])
    def get(self, request: Request, user_id: str) -> Response:
        """What each rated game did to a player's rating, newest first."""
        viewer, query = signed_in(request), read_query(request, HistoryQuery)
        history = ratings.history(reading.account(user_id), viewer)
        if "cursor" in query:
            history = history.filter(number__lt=query["cursor"])
        changes = [change_dict(stake, stake.is_visible) for stake in history[: query["limit"]]]
        oldest = changes[-1]["number"] if changes else 1
        return Response({"results": changes, "next_cursor": str(oldest) if oldest > 1 else None})


class MyOpponents(APIView):
    @route("list_opponents", page_of(PublicUserDict), parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """Those I have played with, the latest first. Invite one by `user_id`."""
        user, query = signed_in(request), read_query(request, PageQuery)
        page = newest_first(reading.opponents(user), "last_met", **query)
        return Response(page.of(reading.profiles(page.items, user)))


class Leaderboard(APIView):
    @route("get_leaderboard", page_of(RankedUserDict), parameters=[PageQuery])
    def get(self, request: Request) -> Response:
        """Rated players, the highest first. Provisional ratings come after all others."""
        signed_in(request)
        page = ratings.leaderboard(**read_query(request, PageQuery))
        return Response(page.of(reading.ranked([each.user for each in page.items if each.user])))
