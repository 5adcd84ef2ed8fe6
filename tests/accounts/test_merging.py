"""Someone signs up, joins by mail before verifying, and then proves both accounts."""

from datetime import time, timedelta
from functools import partial
from unittest import mock

import pytest
from django.core import mail
from django.utils import timezone

from accounts import keys
from accounts.actions.settings import update_profile
from accounts.actions.verification import verify
from accounts.models import Block, UnsettledChange, User
from games.actions import account_changes, invitations, resignation
from games.actions.invitations import Invitee
from games.links import tokens
from games.links.tokens import Purpose
from games.models import Invitation, Seat
from outbox import preferences
from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    at_once,
    mailed_key,
    mails_to,
    make_user,
    refusal,
    sign_in,
)
from tests.games.helpers import (
    events,
    move,
    notices,
    open_game,
    start_game,
    view,
)
from tests.web.tab import Tab

ADDRESS = "eva@example.org"


@pytest.fixture
def eva(db):
    return make_user("eva", verified=False)


@pytest.fixture
def by_mail(db):
    return make_user("Player", password=None, email=ADDRESS)


def merge(user):
    verify(user, keys.verification_key(user, ADDRESS))


def verify_by_api(user, **fields):
    body = {"key": keys.verification_key(user, ADDRESS)} | fields
    return api_for(user).post("/api/v1/email-verifications", body)


def players(game):
    return [(each["name"], each["user_id"]) for each in view(game)["players"]]


def test_one_account_is_left_with_the_games_of_both(ana, eva, by_mail):
    own, mailed = start_game([ana, eva]), start_game([ana, by_mail])
    hand, version = view(mailed, by_mail)["you"]["hand"], view(mailed)["version"]

    assert verify_by_api(eva).json()["email_verified"] is True

    assert players(own) == players(mailed) == [("ana", ana.pk), ("eva", eva.pk)]
    assert view(mailed, eva)["you"]["hand"] == hand
    assert view(mailed)["version"] > version
    assert events(mailed, type="player_joined")[-1]["user_id"] == eva.pk
    assert sign_in(ADDRESS).json()["user"]["id"] == eva.pk
    assert set(User.objects.all()) == {ana, eva}
    assert "Your Take 6 accounts are now one" in [each.subject for each in mails_to(ADDRESS)]


def test_old_reply_addresses_die_and_one_fresh_turn_mail_comes(ana, eva, by_mail):
    game = start_game([ana, by_mail])
    old = tokens.for_step(Seat.objects.get(user=by_mail), by_mail, 1, Purpose.REPLY)
    assert tokens.read(old, Purpose.REPLY).game_id == game
    mail.outbox.clear()

    merge(eva)

    assert tokens.read(old, Purpose.REPLY) is None
    assert (
        len([each for each in mails_to(ADDRESS) if "List-Unsubscribe" in each.extra_headers]) == 1
    )


def test_invitations_blocks_preferences_and_a_vacation_come_along(ana, eva, by_mail):
    pest, shy = make_user("pest"), make_user("shy")
    received = invitations.invite(ana, open_game(ana), Invitee(username="Player"))
    sent = invitations.invite(by_mail, open_game(by_mail), Invitee(username="ana"))
    for blocker, blocked in [(by_mail, pest), (eva, pest), (shy, by_mail), (eva, by_mail)]:
        Block.objects.create(blocker=blocker, blocked=blocked)
    until = timezone.now() + timedelta(days=3)
    choices = {"mail_kinds": {"reminder": False}, "digest_at": time(18), "away_until": until}
    update_profile(by_mail, choices | {"time_zone": "Europe/Madrid"})
    update_profile(eva, {"receipts": False})

    merge(eva)

    pending = Invitation.objects.filter(status="pending")
    assert (pending.get(pk=received.pk).user, pending.get(pk=sent.pk).inviter) == (eva, eva)
    assert set(Block.objects.values_list("blocker", "blocked")) == {
        (eva.pk, pest.pk),
        (shy.pk, eva.pk),
    }
    wanted = preferences.of(eva.pk)
    assert (wanted.kinds["mail"]["reminder"], wanted.receipts) == (False, False)
    assert (wanted.digest_at, eva.time_zone) == (time(18), "Europe/Madrid")
    assert (eva.away_until, eva.vacations.count()) == (until, 1)


@pytest.mark.parametrize("first", ["eva", "by_mail"])
def test_of_two_seats_in_a_running_game_a_bot_finishes_one(ana, eva, by_mail, first):
    both = [eva, by_mail] if first == "eva" else [by_mail, eva]
    game = start_game([ana, *both])
    kept = view(game, by_mail)["you"]

    merge(eva)

    assert view(game, eva)["you"]["hand"] == kept["hand"]
    assert sorted(name for name, _id in players(game)) == ["Former player", "ana", "eva"]
    move(game, ana)
    move(game, eva)
    assert view(game)["step"] == 2


def test_a_resigned_seat_is_not_the_one_that_is_kept(ana, eva, by_mail):
    game = start_game([ana, eva, by_mail])
    resignation.resign(by_mail, game)
    merge(eva)
    assert players(game)[1:] == [("eva", eva.pk), ("Former player", None)]


def test_an_ended_game_of_both_counts_once(eva, by_mail):
    game = start_game([eva, by_mail])
    for user in (eva, by_mail):
        resignation.resign(user, game)
    merge(eva)
    assert players(game) == [("Former player", None), ("eva", eva.pk)]


@pytest.mark.parametrize("host", ["eva", "by_mail"])
def test_in_an_open_game_the_later_seat_is_set_free(eva, by_mail, host):
    first, second = (eva, by_mail) if host == "eva" else (by_mail, eva)
    game = open_game(first, seats=3, visibility="public")
    assert api_for(second).post(f"/api/v1/games/{game}/seats", {}).status_code == 201

    merge(eva)

    assert (view(game)["status"], players(game)) == ("open", [("eva", eva.pk)])


def test_verifying_frees_a_seat_that_was_held_for_a_seated_players_address(ana, eva):
    game = open_game(ana, seats=3, visibility="public")
    api_for(eva).post(f"/api/v1/games/{game}/seats", {})
    invitations.invite(ana, game, Invitee(email=ADDRESS))
    merge(eva)
    assert Invitation.objects.get().status == "accepted"


def test_the_sweep_finishes_a_merge_that_a_crash_cut_short(ana, eva, by_mail):
    game = start_game([ana, by_mail])
    with mock.patch.object(account_changes, "settle"):
        merge(eva)
    assert players(game)[1] == ("Player", by_mail.pk)

    account_changes.queue_unsettled()

    assert players(game)[1] == ("eva", eva.pk)
    assert (UnsettledChange.objects.count(), User.objects.count()) == (0, 2)
    assert notices("your_turn").count("eva") == 2


def test_a_merge_made_twice_at_once_during_a_move_happens_once(ana, eva, by_mail):
    game = start_game([ana, by_mail])
    twins = [partial(merge, User.objects.get(pk=eva.pk)) for _tap in range(2)]
    at_once(*twins, partial(move, game, ana))
    assert players(game)[1] == ("eva", eva.pk)
    assert notices("accounts_merged") == ["eva"]


def test_an_account_with_a_password_is_merged_only_with_that_password(eva):
    make_user("other", email=ADDRESS, password="the other phrase")

    assert refusal(verify_by_api(eva)) == (409, "email_taken")
    wrong = verify_by_api(eva, other_password=PASSWORD)
    assert refusal(wrong) == (403, "wrong_password", "/other_password")
    assert verify_by_api(eva, other_password="the other phrase").status_code == 200
    assert User.objects.get() == eva


@pytest.mark.parametrize("password", [None, PASSWORD])
@pytest.mark.parametrize("standing", [{"is_active": False}, {"is_staff": True}])
def test_a_banned_or_staff_account_is_never_absorbed(eva, standing, password):
    other = make_user("other", email=ADDRESS, password=password, **standing)
    assert refusal(verify_by_api(eva, other_password=PASSWORD)) == (409, "email_taken")
    assert User.objects.verified(ADDRESS).get() == other


def test_a_claim_without_the_mailed_key_gains_nothing(eva, by_mail):
    forged = keys.verification_key(eva, "own@example.org")
    assert refusal(verify_by_api(eva, key=forged)) == (400, "invalid_key", "/key")
    api_for().post("/api/v1/password-resets", {"email": ADDRESS})
    assert mailed_key(ADDRESS, "reset-password").startswith(by_mail.pk)


def test_a_reset_of_the_named_account_merges_and_says_so_first(ana, eva, by_mail):
    game, earlier = start_game([ana, by_mail]), api_for(eva)
    tab = Tab().open("/reset-password").submit("", email=ADDRESS, username="eva")
    tab.open(f"/reset-password/{mailed_key(ADDRESS, 'reset-password')}")
    assert "also has the account Player. The two become one, named eva" in tab.text
    assert "is set free, or a bot finishes it if the game has begun" in tab.text

    tab.submit("", password="a quite different phrase")

    assert players(game)[1] == ("eva", eva.pk)
    assert earlier.get("/api/v1/me").status_code == 401
