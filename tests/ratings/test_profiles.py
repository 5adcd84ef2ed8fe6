"""Profiles, opponents and the leaderboard: in the API, on pages and in the admin."""

from importlib import import_module

import pytest
from django.apps import apps
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from accounts.actions.blocks import block, blocks
from accounts.actions.merging import absorb
from accounts.models import User
from community.profiles.models import Tally
from community.profiles.records import records
from community.ratings import milestones
from community.ratings.models import Milestone, Rating
from community.ratings.skill import Skill
from games.actions.resignation import resign
from games.models import Game
from games.personal_data import record
from tests.accounts.helpers import api_for, make_user
from tests.admin.helpers import confirmation, read, staff_browser, words
from tests.games.helpers import make_users, notices, open_game, refusal, start_game, url, view
from tests.ratings.helpers import end, get, rated_game
from tests.web.tab import Tab

pytestmark = pytest.mark.slow


def walked(user, path, field="username"):
    """A whole list, one entry to a page."""
    found, query = [], ""
    while True:
        page = get(user, f"{path}?limit=1{query}")
        found += [each[field] for each in page["results"]]
        if page["next_cursor"] is None:
            return found
        query = f"&cursor={page['next_cursor']}"


def test_a_profile_keeps_private_games_from_an_outsider(db):
    ana, ben, cat = make_users(3)
    hidden = end(rated_game([ana, ben], name="Hush"), 0, 9)
    shown = end(rated_game([ben, ana], visibility="public", name="Open air"), 4, 4)
    end(start_game([cat, ana, ben]), 9, 1, 5)
    start_game([ana, ben])
    profile = get(ana, f"users/{ben.pk}")
    assert profile["head_to_head"] == {"games": 3, "ahead": 2, "behind": 0}
    assert (profile["record"]["games"], profile["record"]["running"]) == (3, 1)
    assert get(cat, f"users/{ben.pk}")["head_to_head"] == {"games": 1, "ahead": 0, "behind": 1}
    assert get(ana, f"users/{cat.pk}")["rating"] == {"value": 1500, "games": 0, "provisional": True}
    assert walked(ben, f"users/{ana.pk}/ratings", "game_id") == [shown, hidden]
    assert get(cat, f"users/{ana.pk}/ratings")["results"][1] == {
        "number": 1,
        "before": 1500,
        "after": 1553,
        **dict.fromkeys(["game_id", "at", "place", "exit"]),
    }
    assert refusal(api_for(cat).get(url(hidden, "ratings"))) == (404, "not_found")
    assert api_for().get(f"/api/v1/users/{ana.pk}").status_code == 401
    outside, inside = (Tab(user).open(f"/players/{ana.pk}") for user in (cat, ben))
    assert ("Open air" in outside.text, "from 1500 to" in outside.html) == (True, True)
    assert (hidden in outside.html, "Hush" in outside.html) == (False, False)
    assert "Hush" in inside.text
    assert f"/players/{ana.pk}" in inside.open(f"/games/{hidden}").page.links
    assert "ana 1553 +53" in inside.text
    User.objects.filter(pk=ana.pk).update(is_active=False)
    assert outside.open(f"/players/{ana.pk}").status == 404


def test_the_leaderboard_and_staying_off_it(db):
    ana, ben, cat, dan, _eva = users = make_users(5)
    for user, mu, games in zip(users, (20, 30, 30, 40, 25), (20, 25, 30, 19, 0), strict=True):
        rating = Rating(user=user)
        rating.set_skill(Skill(mu, 5), games)
        rating.save()
    assert walked(ana, "leaderboard") == ["ben", "cat", "ana", "dan"]
    assert set(get(ana, "leaderboard")["results"][0]) == {
        "id",
        "username",
        "kind",
        "rating",
        "record",
    }
    assert [get(user, "me/leaderboard")["position"] for user in (ana, cat, dan)] == [3, 2, None]
    assert refusal(api_for(ana).get("/api/v1/leaderboard?cursor=x")) == (400, "invalid")
    assert not api_for(ben).put("/api/v1/me/leaderboard", {"listed": False}).json()["listed"]
    tab = Tab(ana).open("/leaderboard")
    assert "1 cat30 rated games 1600 2 ana20 rated games 1400 Provisional" in tab.text
    assert "1400" not in tab.submit("stay_off").text
    assert "You are number 2" in tab.submit("be_listed").text
    support, ratings = staff_browser("sam", "Support"), "/admin/ratings/rating/"
    end(rated_game([cat, ana]), 0, 9)
    assert "Ratings" in words(support.get("/admin/"))
    assert "cat" in words(support.get(f"{ratings}?q=cat"))
    confirmation(support, ratings, cat.rating.pk, "bar")()
    assert "Kept off by staff" in read(support, ratings, cat.rating.pk)
    assert staff_browser("nobody").get(ratings).status_code == 403
    api_for(cat).put("/api/v1/me/leaderboard", {"listed": True})
    assert walked(ana, "leaderboard") == ["ana", "dan"]


def test_opponents_are_invited_in_one_tap_or_blocked(db):
    ana, ben, cat, dan = make_users(4)
    for other in (ben, cat, dan, ben):
        start_game([ana, other], bots=["random"])
    block(ana, user_id=dan.pk)
    assert walked(ana, "me/opponents") == ["ben", "cat"]
    tab = Tab(ana).open("/players").submit("challenge", player=cat.pk)
    assert (view(tab.path.split("/")[2])["held_seats"], notices("invitation")) == (1, ["cat"])
    assert Tab(ana).open(f"/players/{cat.pk}").submit("challenge", player=cat.pk).path == tab.path
    tab.open(f"/games/{open_game(ana, 3)}").submit("invite_opponent", player=ben.pk)
    assert tab.form("invite_opponent").offers["player"] == [cat.pk]
    tab.open(f"/players/{ben.pk}").submit("challenge_rated", player=ben.pk)
    assert view(tab.path.split("/")[2])["rated"]
    games = Game.objects.count()
    form = tab.open(f"/players/{ben.pk}").form("challenge")
    assert [tab.send(form, player=who).status for who in (ana.pk, "\0", "")] == [409, 400, 400]
    assert Game.objects.count() == games
    assert not tab.submit("block", player=ben.pk).has_form("challenge")
    assert blocks(ana.pk, ben.pk)
    assert tab.submit("unblock", player=ben.pk).has_form("challenge")
    tab = Tab(make_user("late", verified=False)).open("/games/new?rated=true").submit("/games/new")
    assert "To be rated, verify" in tab.text


def test_records_follow_every_change(db):
    ana, ben, cat = users = make_users(3)

    def check():
        assert records([each.pk for each in users]) == {each.pk: record(each) for each in users}

    end(start_game([ana], bots=["random"]), 0, 9)
    check()
    game_id = start_game([ana, ben])
    check()
    resign(ben, game_id)
    check()
    end(game_id, 9, 0)
    check()
    with transaction.atomic():
        absorb(cat, ana)
    check()
    assert records([cat.pk])[cat.pk]["wins_with_people"] == 1


@pytest.mark.parametrize("has_resigned", [False, True])
def test_a_game_that_both_merged_accounts_finished_counts_once(db, has_resigned):
    ana, ben, _cat = users = make_users(3)
    game_id = start_game(users)
    if has_resigned:
        resign(ben, game_id)
    end(game_id, 9, 0, 5)
    with transaction.atomic():
        absorb(ana, ben)
    assert records([ana.pk]) == {ana.pk: record(ana)}
    assert record(ana)["games"] == 1


def test_the_upgrade_tallies_the_games_that_had_finished(db):
    ana, ben, cat = users = make_users(3)
    end(start_game([ana], bots=["random"]), 0, 9)
    game_id = start_game(users)
    resign(cat, game_id)
    end(game_id, 9, 5, 0)
    resign(ben, start_game([ana, ben]))
    Tally.objects.all().delete()
    migration = import_module("community.profiles.migrations.0002_count_finished_games")
    migration.count(apps, connection.schema_editor())
    assert records([each.pk for each in users]) == {each.pk: record(each) for each in users}


def test_positions_and_pages_are_the_same_with_milestones(db, monkeypatch):
    monkeypatch.setattr(milestones, "PLACES_APART", 2)
    users = make_users(8)
    skills = [(40, 20), (30, 20), (30, 20), (30, 20), (20, 20), (15, 20), (10, 20), (35, 3)]
    for user, (mu, games) in zip(users, skills, strict=True):
        rating = Rating(user=user)
        rating.set_skill(Skill(mu, 5), games)
        rating.save()

    def positions():
        return [get(user, "me/leaderboard")["position"] for user in users]

    milestones.renew()
    assert list(Milestone.objects.order_by("above").values_list("mu", "above")) == [
        (20, 4),
        (10, 6),
    ]
    assert positions() == [1, 2, 3, 4, 5, 6, 7, None]
    assert walked(users[0], "leaderboard") == [user.username for user in users]
    User.objects.filter(pk=users.pop(0).pk).update(is_active=False)
    assert positions()[:3] == [1, 2, 3]
    milestones.renew()
    assert positions() == [1, 2, 3, 4, 5, 6, None]


def test_lists_take_a_fixed_number_of_queries(db):
    users = make_users(6)
    api, tab = api_for(users[0]), Tab(users[0])
    paths = ["leaderboard", "me/opponents", f"users/{users[1].pk}/ratings"]
    pages = ["/leaderboard", "/players", f"/players/{users[1].pk}"]

    def queries():
        with CaptureQueriesContext(connection) as taken:
            assert all(api.get(f"/api/v1/{path}").json()["results"] for path in paths)
            assert all(tab.open(path).status == 200 for path in pages)
        return len(taken)

    end(rated_game(users[:2]))
    queries()
    few = queries()
    end(rated_game(users))
    end(rated_game(users[:4]))
    assert queries() == few
