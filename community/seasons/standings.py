"""A season's tables and standings, counted from its games in two queries."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from django.db.models import OuterRef, Subquery
from django.utils.translation import gettext as _

from accounts.names import labelled
from community.seasons.models import FormerSeat, Season
from games.models import Seat, Status


@dataclass(frozen=True)
class Place:
    """The public part of a seat."""

    key: str  # the same for all of one player's seats, even after their account has gone
    user_id: str | None
    name: str
    heads: int
    rank: int
    kind: str = ""

    @property
    def label(self) -> str:
        return labelled(self.name, self.kind)


@dataclass(frozen=True)
class Match:
    game_id: str
    matchday: int
    number: int
    status: str
    places: list[Place] = field(default_factory=list)

    def points_of(self, place: Place) -> Fraction:
        """The share of the table that ranked below, a tie counting half."""
        others = [each.rank for each in self.places if each is not place]
        halves = sum(2 * (rank > place.rank) + (rank == place.rank) for rank in others)
        return Fraction(halves, 2 * len(others))


@dataclass
class Standing:
    user_id: str | None
    name: str
    # Exact, since floats would part two players whose thirds add up to the same.
    points: Fraction = Fraction(0)
    by_matchday: dict[int, Fraction] = field(default_factory=dict)
    heads: int = 0
    rank: int | None = None
    kind: str = ""

    @property
    def label(self) -> str:
        return labelled(self.name, self.kind)

    @property
    def ranked_label(self) -> str:
        return f"{self.rank}. {self.label}" if self.rank else self.label

    @property
    def games(self) -> int:
        return len(self.by_matchday)


def matches_of(season: Season) -> list[Match]:
    """In the order in which they were dealt."""
    fixtures = season.fixtures.values_list("game", "matchday", "number")
    slots = {game_id: (matchday, number) for game_id, matchday, number in fixtures}
    seats = Seat.objects.filter(game__in=season.fixtures.values("game")).order_by("game", "number")
    former = FormerSeat.objects.filter(seat=OuterRef("pk")).values("alias")
    columns = (
        "pk",
        "game",
        "game__status",
        "user",
        "alias",
        "name",
        "account_kind",
        "score",
        "rank",
    )
    found = seats.annotate(alias=Subquery(former)).values_list(*columns)
    places = defaultdict(list)
    statuses = {}
    for pk, game_id, status, user_id, alias, name, kind, heads, rank in found:
        statuses[game_id] = status
        if alias or user_id is None:
            place = Place(f"former:{alias or pk}", None, _("Former player"), heads, rank or 0)
        else:
            place = Place(user_id, user_id, name, heads, rank or 0, kind)
        places[game_id].append(place)
    in_order = sorted(slots, key=slots.__getitem__)
    return [Match(each, *slots[each], statuses[each], places[each]) for each in in_order]


def standings(matches: list[Match]) -> list[Standing]:
    """Everyone who has been dealt in, best first. Only a finished game counts, or gives a rank."""
    rows: dict[str, Standing] = {}
    for match in matches:
        for place in match.places:
            row = rows.setdefault(place.key, Standing(place.user_id, place.name, kind=place.kind))
            # Merging two accounts must not earn a second game on one matchday.
            if match.status == Status.FINISHED and match.matchday not in row.by_matchday:
                row.by_matchday[match.matchday] = match.points_of(place)
                row.points += row.by_matchday[match.matchday]
                row.heads += place.heads
    ordered = sorted(
        rows.values(), key=lambda row: (not row.games, -row.points, row.heads, row.name.casefold())
    )
    ranks: dict[tuple[Fraction, int], int] = {}
    for position, row in enumerate((row for row in ordered if row.games), 1):
        row.rank = ranks.setdefault((row.points, row.heads), position)
    return ordered


def after(season: Season, matchday: int) -> list[Standing]:
    return standings([match for match in matches_of(season) if match.matchday <= matchday])
