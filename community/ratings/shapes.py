"""Ratings as the API and an account's export show them."""

from typing import Annotated, TypedDict

from community.ratings.models import Exit, Rating, Stake
from community.ratings.skill import PROVISIONAL_GAMES, START
from core.times import Time, rfc3339


class RatingDict(TypedDict):
    value: Annotated[int, f"Everyone starts at {START}."]
    games: Annotated[int, "The rated games that have counted."]
    provisional: Annotated[bool, f"true until {PROVISIONAL_GAMES} have."]


class RatingChangeDict(TypedDict):
    """What one game did to a rating. To an outsider, a private game has only the numbers."""

    number: Annotated[int, "From 1: the rating's `games` after this one."]
    before: int
    after: int
    game_id: str | None
    at: Time | None
    place: Annotated[int | None, "Among the game's rated players."]
    exit: Annotated[str | None, "Set if the player did not see the game through.", tuple(Exit)]


class RatedSeatDict(TypedDict):
    seat: int
    user_id: str
    change: Annotated[RatingChangeDict | None, "null until the game has ended."]


class ListingDict(TypedDict):
    listed: Annotated[bool, "Whether I agree to be on the leaderboard."]
    barred: Annotated[bool, "Staff keep me off it."]
    position: Annotated[int | None, "null while I am off it, or my rating is provisional."]


def rating_dict(rating: Rating) -> RatingDict:
    return {"value": rating.value, "games": rating.games, "provisional": rating.is_provisional}


def change_dict(stake: Stake, is_visible: bool = True) -> RatingChangeDict:
    return {
        "number": stake.number,
        "before": stake.before,
        "after": stake.after,
        "game_id": stake.game_id if is_visible else None,
        "at": rfc3339(stake.game.ended_at) if is_visible else None,
        "place": stake.place if is_visible else None,
        "exit": str(stake.exit) if stake.exit and is_visible else None,
    }
