"""A season's mail says only what holds for its reader."""

from community.clubs.actions import membership
from community.seasons.actions import organising
from community.seasons.models import Season
from tests.clubs.helpers import club_of, finish, finish_matchday, running, seen, start
from tests.mail.letters import last_to, sent_to


def test_a_former_member_is_not_offered_the_clubs_commands(db):
    club, (ana, ben) = club_of(2)
    start(club, ana, matchdays=1)
    membership.remove(ana, club.pk, ben.pk)
    finish_matchday(club.seasons.get())
    to_ana, to_ben = (
        next(m.body for m in sent_to(user) if "Game over" in m.body) for user in (ana, ben)
    )
    assert "“deal me in”" in to_ana
    assert "matchday 1" in to_ben
    assert "“deal me in”" not in to_ben


def test_nobody_is_first_in_a_season_with_no_finished_game(db, client):
    club, (ana, ben) = club_of(2)
    organising.end(ana, club.pk, start(club, ana).pk, Season.Status.FINISHED)
    assert "the final standings" in last_to(ben).body
    assert "You are in place" not in last_to(ben).body
    assert "\np0 (points: 0.00" in last_to(ben).body
    season = club.seasons.get()
    assert [row["rank"] for row in seen(season)["standings"]] == [None, None]
    client.force_login(ben)
    assert client.get(f"/clubs/{club.pk}/seasons/{season.pk}").text.count("<td>–</td>") == 2


def test_whoever_has_finished_no_game_is_not_placed_above_a_loser(db):
    club, (ana, *_others) = club_of(4)
    season = start(club, ana, table_size=2)
    finish(running(season)[0])
    organising.end(ana, club.pk, season.pk, Season.Status.FINISHED)
    rows = [(row["games"], row["rank"]) for row in seen(season)["standings"]]
    assert rows == [(1, 1), (1, 2), (0, None), (0, None)]
