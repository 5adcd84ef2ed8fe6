"""The seasons' part of an account's export and erasure. After a merge, results follow the seats."""

from typing import Annotated, TypedDict

from accounts.models import User
from community.seasons.models import Fixture, FormerSeat, Season
from community.seasons.shapes import StandingDict, standing_dict
from community.seasons.standings import matches_of, standings
from core.ids import random_id


class PlayedSeasonDict(TypedDict):
    id: str
    club_id: str
    name: str
    standing: StandingDict


class SeasonData(TypedDict):
    seasons: Annotated[list[PlayedSeasonDict], "Those in which I was dealt in."]


def export(user: User) -> SeasonData:
    played = Fixture.objects.filter(game__in=user.seats.values("game")).values("season")
    return {
        "seasons": [
            {
                "id": each.pk,
                "club_id": each.club_id,
                "name": each.title,
                "standing": standing_dict(row),
            }
            for each in Season.objects.filter(pk__in=played)
            for row in standings(matches_of(each))
            if row.user_id == user.pk
        ]
    }


def erase(user: User) -> None:
    alias = random_id()
    seats = user.seats.filter(game__in=Fixture.objects.values("game"))
    former = [FormerSeat(seat=seat, alias=alias) for seat in seats]
    FormerSeat.objects.bulk_create(former, ignore_conflicts=True)
