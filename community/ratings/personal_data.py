"""The ratings' part of an account's export."""

from typing import Annotated, TypedDict

from accounts.models import User
from community.ratings import reading
from community.ratings.shapes import RatingChangeDict, RatingDict, change_dict, rating_dict


class RatingsData(TypedDict):
    rating: RatingDict
    rating_changes: Annotated[list[RatingChangeDict], "Oldest first."]
    on_leaderboard: Annotated[bool, "Whether I agree to be listed."]


def export(user: User) -> RatingsData:
    rating = reading.rating_of(user)
    return {
        "rating": rating_dict(rating),
        "rating_changes": [change_dict(stake) for stake in reading.history(user, user).reverse()],
        "on_leaderboard": rating.is_listed,
    }
