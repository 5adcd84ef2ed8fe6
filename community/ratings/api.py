"""A game's ratings, and my place on the leaderboard, in the API."""

from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from accounts.authentication import signed_in
from accounts.models import User
from community.ratings import actions, reading
from community.ratings.shapes import ListingDict, RatedSeatDict, change_dict
from core.api.endpoints import read_body
from core.api.inputs import Flag, Input
from core.api.schema import page_of, route
from games.presentation import views


class ListingInput(Input):
    listed = Flag(help_text="With `false`, I stay off the leaderboard. My games are still rated.")


class GameRatings(APIView):
    @route("list_game_ratings", page_of(RatedSeatDict))
    def get(self, request: Request, game_id: str) -> Response:
        """Who is rated in a game that has started, and what its result did to each."""
        views.visible_table(game_id, signed_in(request))
        seats: list[RatedSeatDict] = [
            {
                "seat": stake.seat,
                "user_id": str(stake.rating.user_id),
                "change": change_dict(stake) if stake.result_id else None,
            }
            for stake in reading.stakes_in(game_id)
        ]
        return Response({"results": seats, "next_cursor": None})


class MyListing(APIView):
    @route("get_my_listing", ListingDict)
    def get(self, request: Request) -> Response:
        """Whether I am on the leaderboard, and where."""
        return Response(_listing(signed_in(request)))

    @route("update_my_listing", ListingDict, request=ListingInput)
    def put(self, request: Request) -> Response:
        """Stay off the leaderboard, or go back on it."""
        user = signed_in(request)
        actions.set_listed(user, read_body(request, ListingInput)["listed"])
        return Response(_listing(user))


def _listing(user: User) -> ListingDict:
    rating = reading.rating_of(user)
    position = reading.position_of(rating)
    return {"listed": rating.is_listed, "barred": rating.is_barred, "position": position}
