"""A club whose season runs among the other games."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from tests.services.player import Player

MATCHDAYS = 2
TABLE_SIZE = 3


class League:
    def __init__(self, members: list[Player]) -> None:
        self.members = {member.call("GET", "/me")["id"]: member for member in members}
        self.organiser, *others = members
        club = self.organiser.call("POST", "/clubs", {"name": "Drill"})
        route = f"/clubs/{club['id']}"
        for member in others:
            member.call("POST", f"{route}/members", {"invite_code": club["invite_code"]})
        plan = {"matchdays": MATCHDAYS, "table_size": TABLE_SIZE, "rules": {"rounds": 1}}
        season = self.organiser.call("POST", f"{route}/seasons", plan)
        self.route = f"{route}/seasons/{season['id']}"

    def season(self) -> Any:
        return self.organiser.call("GET", self.route)

    def games_of(self, matchday: int) -> dict[str, list[Player]]:
        """Empty until it is dealt."""
        games = [game for game in self.season()["games"] if game["matchday"] == matchday]
        return {game["id"]: [self.members[each] for each in game["user_ids"]] for game in games}


def wrong_season(season: Any, views: dict[str, Any], names: list[str]) -> Iterator[str]:
    """`views` has each game's end as its players saw it. The standings are counted from those."""
    if (season["status"], season["matchday"]) != ("finished", MATCHDAYS):
        yield f"The season is {season['status']}, on matchday {season['matchday']}"
        return
    seated = defaultdict(list)
    points: dict[str, Fraction] = defaultdict(Fraction)
    heads: dict[str, int] = defaultdict(int)
    for game in season["games"]:
        players = views[game["id"]]["players"] if game["id"] in views else []
        if not players:
            yield f"Game {game['id']} was dealt, and nobody played it"
        for player in players:
            seated[game["matchday"]].append(player["name"])
            others = [other["score"] for other in players if other is not player]
            halves = 2 * sum(s > player["score"] for s in others) + others.count(player["score"])
            points[player["name"]] += Fraction(halves, 2 * len(others))
            heads[player["name"]] += player["score"]
    for matchday in range(1, MATCHDAYS + 1):
        if sorted(seated[matchday]) != sorted(names):
            yield f"Matchday {matchday} did not seat each member once"
    merits = {name: (points[name], -heads[name]) for name in names}
    shown = {
        row["name"]: (row["rank"], round(row["points"], 6), row["heads"])
        for row in season["standings"]
    }
    for name, merit in merits.items():
        rank = 1 + sum(other > merit for other in merits.values())
        due = (rank, round(float(points[name]), 6), heads[name])
        if shown.get(name) != due:
            yield f"{name} has the rank, points and heads {shown.get(name)}, and not {due}"
