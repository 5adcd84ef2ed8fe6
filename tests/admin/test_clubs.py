"""Clubs and seasons in the admin."""

from community.clubs.actions import membership
from community.seasons.actions.tending import WAIT_FOR_STAFF
from community.seasons.models import Season
from tests.admin.helpers import GAMES, act, confirmation, read, words
from tests.clubs.helpers import club_of, finish_matchday, running, start
from tests.mail.letters import last_to

CLUBS, SEASONS = "/admin/clubs/club/", "/admin/seasons/season/"


def test_a_club_is_renamed_only_as_it_was_seen_and_its_namer_is_told(support):
    club, (organiser,) = club_of(1)
    submit = confirmation(support, CLUBS, club.pk, "rename")
    membership.change_club(organiser, club.pk, "Attic")
    assert "Nothing was done" in words(submit(new_name="Calm"))
    act(support, CLUBS, club.pk, "rename", new_name="Calm")
    assert "It is called “Calm”" in last_to(organiser).body


def test_the_log_names_a_new_organiser_and_says_if_staff_are_members(support):
    club, _users = club_of(1)
    assert "Name an organiser" not in read(support, CLUBS, club.pk)
    member = membership.admit(club, support.user, is_invited=False, greets=False)
    page = act(support, CLUBS, club.pk, "organiser", member=member.pk)
    assert "Named sam an organiser, while a member of this club." in page


def test_a_season_is_not_ended_on_a_matchday_that_began_meanwhile(support):
    club, users = club_of(2)
    season = start(club, users[0])
    submit = confirmation(support, SEASONS, season.pk, "end")
    finish_matchday(season)
    assert "Of Office, on matchday 2 of 2." in words(submit())
    assert Season.objects.get().is_running
    Season.objects.update(ending_as="cancelled")
    assert "End the season" not in read(support, SEASONS, season.pk)


def test_a_seasons_game_warns_of_what_the_season_does(trusted):
    club, users = club_of(2)
    [game] = running(start(club, users[0]))
    assert f"paused for {WAIT_FOR_STAFF.days} days" in words(trusted.get(f"{GAMES}{game}/pause/"))
    assert "count for the new player" in words(trusted.get(f"{GAMES}{game}/give-seat/"))
