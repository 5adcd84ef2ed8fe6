"""Games follow a change of an account, whatever goes wrong in between."""

from datetime import timedelta

import pytest
from django.db import transaction

from accounts.actions.bans import ban
from accounts.actions.settings import update_profile
from accounts.models import UnsettledChange
from games.actions import account_changes
from games.actions.account_changes import follow_account
from take6_project.sweep import sweep
from tests.accounts.helpers import make_user
from tests.games.helpers import start_game, tasks_lost, view


@pytest.fixture
def game(ana):
    return start_game([ana, make_user("bo")])


def seat(game):
    return view(game)["players"][0]


def test_the_others_see_a_new_name_and_a_vacation(clock, api, game):
    api.patch("/api/v1/me", {"username": "Anita", "away_until": "2027-01-20T12:00:00Z"})
    assert (seat(game)["name"], seat(game)["state"]) == ("Anita", "away")

    api.patch("/api/v1/me", {"away_until": None})
    assert seat(game)["state"] == "playing"
    assert not UnsettledChange.objects.exists()


def test_a_banned_player_resigns(ana, game):
    ban(ana)
    assert seat(game)["state"] == "resigned"


def test_a_plain_save_is_followed_too_but_only_after_its_commit(ana, game):
    with transaction.atomic():
        ana.is_active = False
        ana.save()
        assert seat(game)["state"] == "playing"

    assert seat(game)["state"] == "resigned"


def test_a_change_that_no_game_shows_leaves_no_mark(ana):
    with transaction.atomic():
        update_profile(ana, {"language": "es", "username": "ana", "away_until": None})
        ana.save()
        assert not UnsettledChange.objects.exists()


def test_the_sweep_finishes_what_a_lost_task_left(clock, ana, game, monkeypatch):
    monkeypatch.setattr(account_changes, "GAMES_AT_ONCE", 0)
    with tasks_lost():
        ban(ana)
        account_changes.queue_unsettled()

    account_changes.queue_unsettled()
    assert seat(game)["state"] == "playing"  # still leased to the task that was lost
    clock.shift(timedelta(minutes=1))
    sweep()

    assert seat(game)["state"] == "resigned"
    assert not UnsettledChange.objects.exists()


def test_a_change_made_while_an_earlier_one_is_settled_keeps_its_mark(ana, game, monkeypatch):
    def follow_and_change(user_id, **options):
        follow_account(user_id)
        monkeypatch.setattr(account_changes, "follow_account", follow_account)
        monkeypatch.setattr(account_changes, "GAMES_AT_ONCE", 0)
        with tasks_lost():
            update_profile(ana, {"username": "second"})

    monkeypatch.setattr(account_changes, "follow_account", follow_and_change)
    update_profile(ana, {"username": "first"})
    assert seat(game)["name"] == "first"

    account_changes.queue_unsettled()
    assert seat(game)["name"] == "second"
