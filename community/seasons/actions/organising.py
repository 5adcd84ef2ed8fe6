"""What an organiser does with a season: start it, change its length, end or cancel it."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from community.clubs.actions import membership
from community.clubs.reading import as_organiser
from community.seasons.actions import matchdays, tending
from community.seasons.models import DEFAULT_TABLE_SIZE, Season
from community.seasons.problems import SEASON_ENDED, SEASON_RUNNING
from community.seasons.reading import season_in
from core.problems import INVALID
from core.ratelimits import RateLimit
from core.screening import screen
from games.actions import creation
from games.problems import TOO_FEW_PLAYERS
from games.rules.options import MAX_SEATS_WITH_SPECIALS, MIN_SEATS

WAIT_FOR_INVITED = timedelta(days=2)
# Each start and each end writes to every member.
SEASONS_PER_CLUB = RateLimit(
    "season", 10, timedelta(days=1), gettext_lazy("This club has started too many seasons.")
)


@dataclass(frozen=True)
class SeasonSetup:
    matchdays: int
    name: str = ""
    table_size: int = DEFAULT_TABLE_SIZE
    rules: Mapping[str, Any] = field(default_factory=dict)
    step_seconds: int = creation.DEFAULT_STEP_SECONDS
    ask_rows: bool = True
    wait_for_invited: bool = False


def start(organiser: User, club_id: str, setup: SeasonSetup) -> Season:
    with membership.locked(club_id) as club:
        as_organiser(organiser, club_id)
        screen(setup.name, "/name")
        rules = _playable_rules(setup)
        creation.check_step_seconds(setup.step_seconds)
        if club.seasons.filter(status=Season.Status.RUNNING).exists():
            raise SEASON_RUNNING()
        invited = club.open_invitations().count() if setup.wait_for_invited else 0
        if club.members().filter(playing=True).count() + invited < MIN_SEATS:
            raise TOO_FEW_PLAYERS(_("A season needs two members who play. Invite someone first."))
        SEASONS_PER_CLUB.spend(club_id)
        season = club.seasons.create(
            number=club.seasons.count() + 1,
            name=setup.name,
            matchdays=setup.matchdays,
            table_size=setup.table_size,
            rules=rules,
            step_seconds=setup.step_seconds,
            ask_rows=setup.ask_rows,
            waits_for_invited=bool(invited),
            waiting_until=timezone.now() + WAIT_FOR_INVITED if invited else None,
        )
        matchdays.advance(season)
    return season


def _playable_rules(setup: SeasonSetup) -> dict[str, Any]:
    rules = creation.playable_rules(creation.Setup(MIN_SEATS, rules=setup.rules))
    if setup.table_size > rules.max_seats:
        detail = _("There are only enough specials for %(most)s seats.")
        raise INVALID.at("/table_size", detail % {"most": MAX_SEATS_WITH_SPECIALS}, "unplayable")
    return rules.as_dict()


@contextmanager
def _running(organiser: User, club_id: str, season_id: str) -> Iterator[Season]:
    with membership.locked(club_id) as club:
        as_organiser(organiser, club_id)
        season = season_in(club, season_id)
        if season.ending_as or not season.is_running:
            raise SEASON_ENDED()
        yield season
        season.save()
        matchdays.advance(season)


def set_matchdays(organiser: User, club_id: str, season_id: str, count: int) -> None:
    with _running(organiser, club_id, season_id) as season:
        if count < season.matchday:
            detail = _("Matchday %(number)s has been dealt already.") % {"number": season.matchday}
            raise INVALID.at("/matchdays", detail, "min_value")
        season.matchdays = count


def stop_waiting(organiser: User, club_id: str, season_id: str) -> None:
    """Deal the first matchday without those who have yet to answer their invitation."""
    with _running(organiser, club_id, season_id) as season:
        if season.waits_for_invited:
            season.waiting_until = timezone.now()


def end(organiser: User, club_id: str, season_id: str, status: Season.Status) -> None:
    end_season(season_in(as_organiser(organiser, club_id).club, season_id), status)
    tending.tend(season_id)


def end_season(season: Season, status: Season.Status) -> None:
    """Tending then calls off its tables, and gives it this status. Repeating it succeeds."""
    with membership.locked(season.club_id):
        season.refresh_from_db()
        if status in (season.status, season.ending_as):
            return
        if season.ending_as or not season.is_running:
            raise SEASON_ENDED()
        season.ending_as = status
        season.save()
