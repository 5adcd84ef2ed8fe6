from functools import partial

from django.db import connection, transaction
from django.utils import timezone

from accounts.actions.deletion import erase
from accounts.actions.merging import absorb
from community.quick_match import tasks
from community.quick_match.models import QuickTable, Wish
from core.registries import INTERVALS_PER_LEASE
from games.actions import invitations, lobby
from tests.accounts.helpers import api_for, at_once
from tests.games.helpers import awaited_seats, events, make_users, notices, tasks_lost, view
from tests.quick_match.helpers import seated, seek, sweep_after


def bots_at(user, game_id):
    return api_for(user).get(f"/api/v1/quick-matches/{game_id}").json()["bots_at"]


def test_an_empty_server_gives_a_game_and_asking_again_puts_nothing_off(clock, db):
    [ana] = make_users(1)
    game_id = seek(ana)
    sweep_after(clock, 119)
    assert (seek(ana), seated(game_id)) == (game_id, ["ana"])
    assert bots_at(ana, game_id) == "2027-02-01T12:02:00Z"
    sweep_after(clock, 1)
    assert seated(game_id) == ["ana", "normal", "normal", "normal"]
    assert (awaited_seats(game_id), notices("your_turn")) == ([1], ["ana"])
    assert (bots_at(ana, game_id), QuickTable.objects.get().due_at) == (None, None)


def test_the_earliest_wish_among_those_seated_counts(clock, db):
    ana, ben, cat = make_users(3)
    game_id = seek(ana, start_within_seconds=600)
    seek(ben, start_within_seconds=10)
    seek(cat, start_within_seconds=100)
    assert bots_at(ana, game_id) == "2027-02-01T12:00:10Z"
    lobby.leave(ben, game_id)
    assert bots_at(ana, game_id) == "2027-02-01T12:01:40Z"
    sweep_after(clock, 99)
    assert seated(game_id) == ["ana", "cat"]
    sweep_after(clock, 1)
    assert seated(game_id) == ["ana", "cat", "normal", "normal"]


def test_the_fill_outlasts_the_host_and_an_unanswered_invitation(clock, db):
    ana, ben, cat = make_users(3)
    game_id = seek(ana, seats=3, start_within_seconds=10)
    lobby.join(ben, game_id)
    invitations.invite(ben, game_id, invitations.Invitee(username="cat"))
    lobby.leave(ana, game_id)
    lobby.leave(cat, deserted := seek(cat, seats=2, start_within_seconds=10))
    sweep_after(clock, 10)
    assert (seated(game_id), view(game_id)["status"]) == (["ben", "normal", "normal"], "active")
    assert (seated(deserted), view(deserted)["status"]) == ([], "cancelled")
    assert not QuickTable.objects.filter(due_at__isnull=False)


def test_a_lost_task_is_queued_again_and_two_at_once_deal_once(clock, db, settings):
    ana, ben = make_users(2)
    lost, doubled = seek(ana, seats=2), seek(ben, seats=3)
    tasks.fill(lost)
    with tasks_lost():
        sweep_after(clock, 120)
    at_once(*[partial(tasks.fill, doubled)] * 3)
    assert (len(seated(doubled)), len(events(doubled, type="game_started"))) == (3, 1)
    sweep_after(clock, 0)
    assert seated(lost) == ["ana"]
    sweep_after(clock, settings.TAKE6_SWEEP_SECONDS * INTERVALS_PER_LEASE)
    assert seated(lost) == ["ana", "normal"]


def test_the_sweep_reads_an_index(db):
    due = QuickTable.objects.filter(due_at__lte=timezone.now()).order_by("due_at")
    with transaction.atomic():
        if connection.vendor == "postgresql":
            connection.cursor().execute("SET LOCAL enable_seqscan = off")
        assert "quick_table_due" in due.values("pk").explain()


def test_a_wish_is_exported_follows_a_merge_and_is_erased(clock, db):
    ana, ben, cat = make_users(3)
    game_id = seek(cat, start_within_seconds=600)
    seek(ana, seats=4, start_within_seconds=10)
    absorb(ben, ana)
    [wish] = api_for(ben).get("/api/v1/me/export").json()["quick_matches"]
    assert (wish["game_id"], wish["seats"], wish["start_within_seconds"]) == (game_id, 4, 10)
    sweep_after(clock, 10)
    assert seated(game_id) == ["cat", "ben", "normal", "normal"]
    erase(ben)
    assert [each.seat.user for each in Wish.objects.all()] == [cat]
