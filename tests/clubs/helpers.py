"""Clubs and seasons made through the real actions."""

from community.clubs.actions import membership
from community.seasons.actions import organising, tending
from community.seasons.shapes import season_dict
from games.actions import ending
from games.actions.changing import changing
from tests.accounts.helpers import make_user
from tests.games.helpers import pass_time


def club_of(count, prefix="p"):
    """The club, and its members. The first is its organiser."""
    users = [make_user(f"{prefix}{number}", password=None) for number in range(count)]
    club = membership.found_club(users[0], "Office").club
    for user in users[1:]:
        membership.admit(club, user, is_invited=False, greets=False)
    return club, users


def start(club, organiser, matchdays=2, **plan):
    usual = {"rules": {"rounds": 1}, "ask_rows": False, "step_seconds": 3600}
    return organising.start(organiser, club.pk, organising.SeasonSetup(matchdays, **usual | plan))


def seen(season):
    season.refresh_from_db()
    return season_dict(season)


def running(season):
    return [game["id"] for game in seen(season)["games"] if game["status"] in ("active", "paused")]


def finish(game_id, scores=(3, 7, 11, 20)):
    """End a game as if its seats had taken these heads."""
    with changing(game_id) as table:
        state = table.state
        for seat, score in zip(table.seats, scores, strict=False):
            state = state.with_player(seat.number, score=score)
        table.set_state(state)
        ending.finish(table)


def finish_matchday(season):
    for game_id in running(season):
        finish(game_id)


def wait(clock, **duration):
    pass_time(clock, **duration)
    tending.sweep_seasons()
