from django.apps import apps
from django.contrib.admin.models import CHANGE, LogEntry

from accounts.actions import blocks
from accounts.actions.deletion import erase
from accounts.models import UnsettledChange, User
from games.actions import account_changes, invitations, lobby, seating, staff
from games.actions.invitations import Invitee
from games.models import Game
from outbox.mail.addresses import suspend, suspension_of
from tests.accounts.helpers import (
    PASSWORD,
    api_for,
    at_once,
    browser_for,
    is_signed_in,
    make_user,
    refusal,
    sign_in,
    sign_up,
)
from tests.accounts.test_address_change import change
from tests.games.helpers import move, open_game, play_until, start_game, view


def delete(api, password=PASSWORD):
    return api.post("/api/v1/me/deletion", {"password": password})


def whole_database():
    return str([list(model.objects.values()) for model in apps.get_models()]).lower()


def test_deletion_needs_the_password_if_there_is_one(api):
    assert refusal(api.post("/api/v1/me/deletion")) == (400, "invalid", "/password")
    assert refusal(delete(api, "a wrong guess")) == (403, "wrong_password", "/password")
    assert is_signed_in(api)

    by_mail = api_for(make_user("bo", password=None))
    assert by_mail.post("/api/v1/me/deletion").status_code == 204
    assert not is_signed_in(by_mail)


def test_a_deleted_account_is_gone_and_its_name_is_free(ana, api):
    browser = browser_for(ana)

    assert delete(api).status_code == 204

    assert not User.objects.exists()
    assert (is_signed_in(api), is_signed_in(browser)) == (False, False)
    assert sign_in("ana").status_code == 401
    assert sign_up("ana").status_code == 201


def test_nothing_personal_is_left_anywhere(ana):
    leaver = make_user("zoltan_q", time_zone="Asia/Thimphu")
    api = api_for(leaver)
    sign_in("zoltan_q", device="zoltan_q's phone")
    change(api, "zoltan_q@example.net")
    play_until(start_game([leaver, ana], rules={"preset": "toma6", "rounds": 1}))
    start_game([ana, leaver])
    staff.give_seat(start_game([ana, leaver]), 2, heir := make_user("bo"))
    invited_to = open_game(ana, seats=3)
    invitations.invite(ana, invited_to, Invitee(username="zoltan_q"))
    invitations.invite(ana, invited_to, Invitee(email=leaver.email, name="zoltan_q"))
    invitations.invite(leaver, open_game(leaver), Invitee(email="eva@example.org", time_zone="UTC"))
    blocks.block(ana, "zoltan_q")
    LogEntry.objects.log_actions(ana.pk, [leaver], CHANGE)
    suspend(leaver.email, "bounced")

    delete(api)

    assert "zoltan_q" not in whole_database()
    assert "thimphu" not in whole_database()
    assert view(invited_to)["held_seats"] == 0
    assert set(User.objects.all()) == {ana, heir}


def test_the_account_is_wiped_even_while_its_games_cannot_follow(ana, api, monkeypatch):
    monkeypatch.setattr(account_changes, "follow_account", lambda user_id, **options: 1 / 0)

    assert delete(api).status_code == 204

    husk = User.objects.get()
    assert (husk.username, husk.email, husk.has_usable_password()) == (f"@{ana.pk}", "", False)
    assert sign_up("ana").status_code == 201


def test_staff_cannot_wipe_the_admin_log_by_leaving(ana, api):
    LogEntry.objects.log_actions(ana.pk, [make_user("bo")], CHANGE)

    delete(api)

    assert LogEntry.objects.get().user.username == f"@{ana.pk}"
    assert not UnsettledChange.objects.exists()


def test_deleting_a_claim_to_an_address_leaves_its_owners_data_alone(ana):
    suspend(ana.email, "bounced")
    game = open_game(make_user("bo"))
    invitations.invite(User.objects.named("bo").get(), game, Invitee(email=ana.email))

    delete(api_for(make_user("squatter", verified=False, email=ana.email)))

    assert suspension_of(ana.email)
    assert view(game)["held_seats"] == 1


def test_play_goes_on_at_once_when_the_only_awaited_player_deletes_their_account(ana, api):
    bo = make_user("bo")
    game = start_game([ana, bo], rules={"preset": "toma6", "rounds": 1})
    move(game, bo)

    delete(api)

    seen = view(game, bo)
    assert seen["step"] > 1
    host = seen["players"][0]
    assert (host["name"], host["user_id"], host["state"]) == ("Former player", None, "resigned")
    assert play_until(game)["winners"] == [2]


def test_a_deletion_and_the_last_move_at_once_both_succeed(ana, api):
    bo = make_user("bo")
    game = start_game([ana, bo])
    move(game, ana)

    deleted, _moved = at_once(lambda: delete(api), lambda: move(game, bo))

    assert deleted.status_code == 204
    assert view(game)["step"] > 1
    assert list(User.objects.all()) == [bo]


def test_a_seat_taken_during_the_deletion_is_given_up_by_the_sweep(ana, monkeypatch):
    game = open_game(make_user("bo"), seats=3, visibility="public")
    before = User.objects.get(pk=ana.pk)
    with monkeypatch.context() as late:
        late.setattr(
            account_changes, "follow_account", lambda user_id, **options: lobby.join(before, game)
        )
        late.setattr(seating, "enqueue", lambda *task: None)  # the task that would catch up is lost
        erase(ana)
    assert Game.objects.get().seats.count() == 2

    account_changes.queue_unsettled()

    assert [player["name"] for player in view(game)["players"]] == ["bo"]
    assert not User.objects.filter(pk=ana.pk).exists()
