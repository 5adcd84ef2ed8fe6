"""A season as the API shows it, and its standings as a spreadsheet."""

import csv
from typing import Annotated, TypedDict, cast

from django.http import HttpResponse

from community.seasons.models import Season
from community.seasons.standings import Standing, matches_of, standings
from core.times import Time, rfc3339
from games.models import Status
from games.presentation.shapes import RulesDict

DECIMALS = 9


class ListedSeasonDict(TypedDict):
    id: str
    club_id: str
    name: str
    status: Annotated[str, tuple(Season.Status)]
    matchday: Annotated[int, "The latest to be dealt. 0 while the first waits."]
    matchdays: int
    table_size: int
    rules: RulesDict
    step_seconds: int
    ask_rows: bool
    waiting_until: Annotated[Time | None, "Set while the next matchday waits for players."]
    started_at: Time
    ended_at: Time | None


class SeasonGameDict(TypedDict):
    id: Annotated[str, "Only those who sit in it can fetch the game."]
    matchday: int
    status: Annotated[str, tuple(Status)]
    user_ids: Annotated[list[str], "In the order of their seats, without deleted accounts."]


class StandingDict(TypedDict):
    user_id: Annotated[str | None, "null for a deleted account."]
    name: str
    games: Annotated[int, "Those that have finished."]
    points: float
    heads: int
    rank: Annotated[int | None, "null until one of their games has finished."]


class SeasonDict(ListedSeasonDict):
    games: list[SeasonGameDict]
    standings: Annotated[list[StandingDict], "Best first."]


def listed_season(season: Season) -> ListedSeasonDict:
    return {
        "id": season.pk,
        "club_id": season.club_id,
        "name": season.title,
        "status": season.status,
        "matchday": season.matchday,
        "matchdays": season.matchdays,
        "table_size": season.table_size,
        "rules": cast(RulesDict, season.rules),
        "step_seconds": season.step_seconds,
        "ask_rows": season.ask_rows,
        "waiting_until": rfc3339(season.waiting_until),
        "started_at": rfc3339(season.started_at),
        "ended_at": rfc3339(season.ended_at),
    }


def season_dict(season: Season) -> SeasonDict:
    matches = matches_of(season)
    games: list[SeasonGameDict] = [
        {
            "id": match.game_id,
            "matchday": match.matchday,
            "status": match.status,
            "user_ids": [place.user_id for place in match.places if place.user_id],
        }
        for match in matches
    ]
    rows = [standing_dict(row) for row in standings(matches)]
    return {**listed_season(season), "games": games, "standings": rows}


def standing_dict(row: Standing) -> StandingDict:
    return {
        "user_id": row.user_id,
        "name": row.name,
        "games": row.games,
        "points": round(float(row.points), DECIMALS),
        "heads": row.heads,
        "rank": row.rank,
    }


def spreadsheet(season: Season) -> HttpResponse:
    response = HttpResponse(content_type="text/csv; charset=utf-8")
    response["Content-Disposition"] = f'attachment; filename="standings-{season.pk}.csv"'
    response.write("\ufeff")  # or Excel misreads accents
    days = range(1, season.matchday + 1)
    sheet = csv.writer(response)
    sheet.writerow(["rank", "name", "games", "points", "heads", *(f"matchday_{n}" for n in days)])
    for row in standings(matches_of(season)):
        earned = [round(float(row.by_matchday[n]), 4) if n in row.by_matchday else "" for n in days]
        points = round(float(row.points), 4)
        sheet.writerow([row.rank, as_text(row.name), row.games, points, row.heads, *earned])
    return response


def as_text(name: str) -> str:
    """A spreadsheet would run "-2-3", and would turn "007", "TRUE" or "May 4" into a value."""
    is_value = name.casefold() in ("true", "false", "verdadero", "falso")
    return f"'{name}" if is_value or not name[:1].isalpha() or _may_be_a_date(name) else name


def _may_be_a_date(name: str) -> bool:
    months = "jan feb mar apr may jun jul aug sep oct nov dec ene abr ago dic"
    return name[:3].casefold() in months.split() and name[-1].isdigit()
