"""Whoever staff act on is told, from whichever page they do it."""

from datetime import timedelta

from django.utils import timezone

from accounts.actions import programs
from community.ratings.models import Rating
from community.reports import actions, reading
from community.reports.models import Measure
from tests.admin.helpers import USERS, act
from tests.mail.letters import last_to
from tests.web.tab import Tab


def test_an_account_is_told_of_a_new_name_a_ban_and_its_end(users, support):
    ana = users[0]
    act(support, USERS, ana.pk, "rename", username="Anna")
    assert "your name to Anna, which is also your login" in last_to(ana).body
    assert "your name to Anna" in Tab(ana).open("/").text
    for action, told in (("ban", "closed your account"), ("unban", "opened your account again")):
        act(support, USERS, ana.pk, action)
        assert told in last_to(ana).body


def test_an_owner_is_told_of_what_is_done_to_a_program(users, trusted):
    hal = programs.create(users[0], "Hal")
    for action, told in {
        "rename": "the name of a program of yours to Sal",
        "sign-out": "ended the token",
        "ban": "banned a program",
        "unban": "lifted the ban",
        "delete": "deleted a program",
    }.items():
        act(trusted, USERS, hal.pk, action, username="Sal")
        assert told in last_to(users[0]).body


def test_a_player_is_told_of_being_kept_off_the_leaderboard_while_it_holds(users, support):
    ana, listing = users[0], "/admin/ratings/rating/"
    rating = Rating.objects.create(user=ana)
    act(support, listing, rating.pk, "bar")
    assert "taken you off the leaderboard" in last_to(ana).body
    act(support, listing, rating.pk, "unbar")
    assert "no longer keep you off" in last_to(ana).body
    assert "taken you off" not in Tab(ana).open("/").text


def test_a_mail_that_waited_does_not_tell_of_a_ban_that_is_lifted(users):
    earlier = timezone.now() - timedelta(hours=1)
    ban = Measure.objects.create(user=users[0], kind="banned", at=earlier)
    assert reading.still_holds(ban)
    actions.tell(users[0], "unbanned")
    assert not reading.still_holds(ban)
