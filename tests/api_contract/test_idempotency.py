import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.utils import timezone

from core.api import idempotency
from core.models import UsedKey
from games.models import Game, Invitation
from take6_project import sweep
from tests.api_contract.contract import CheckedClient
from tests.games.helpers import make_users, open_game, view

KEY = {"Idempotency-Key": "8e03978e-40d5"}


@pytest.fixture
def users(db):
    return make_users(2)


@pytest.fixture
def ana(users):
    return CheckedClient(users[0])


def test_a_retry_gets_the_game_that_the_first_request_made(ana):
    first = ana.send("POST", "/games", {"seats": 3, "name": "Sunday"}, **KEY)
    quoted = {"Idempotency-Key": ' "8e03978e-40d5"'}
    retry = ana.send("POST", "/games", {"name": "Sunday", "seats": "3"}, **quoted)
    assert (retry.status_code, retry.json()) == (201, first.json())
    assert Game.objects.count() == 1


def test_without_a_key_each_request_makes_a_game(ana):
    assert len({ana.call("POST", "/games", {"seats": 2})["id"] for _ in range(2)}) == 2


def test_a_key_belongs_to_one_account(users):
    made = {CheckedClient(user).call("POST", "/games", {"seats": 2}, **KEY)["id"] for user in users}
    assert len(made) == 2


def test_a_key_is_refused_for_another_body_or_game(ana, users):
    one, other = (open_game(users[0], 4) for _ in range(2))
    ana.call("POST", f"/games/{one}/bots", {}, **KEY)
    for game, body in ((one, {"level": "random"}), (other, {})):
        assert ana.refusal("POST", f"/games/{game}/bots", body, **KEY) == "idempotency_key_reused"


def test_a_retried_bot_is_seated_once_even_if_it_filled_the_game(ana, users):
    game = open_game(users[0], 2)
    for _ in range(2):
        assert ana.call("POST", f"/games/{game}/bots", **KEY)["status"] == "active"
    assert len(view(game)["players"]) == 2


def test_a_retry_does_not_invite_again_someone_who_has_declined(ana, users):
    route = f"/games/{open_game(users[0])}/invitations"
    first = ana.call("POST", route, {"username": "ben"}, **KEY)
    CheckedClient(users[1]).call("DELETE", f"/invitations/{first['id']}")
    assert ana.call("POST", route, {"username": "ben"}, **KEY) == first | {"status": "declined"}
    assert Invitation.objects.count() == 1


def test_a_retry_shows_no_game_that_has_become_a_strangers(ana):
    game = ana.call("POST", "/games", {"seats": 2}, **KEY)["id"]
    ana.call("DELETE", f"/games/{game}/seats/me")
    assert ana.refusal("POST", "/games", {"seats": 2}, **KEY) == "not_found"


def test_a_refused_request_leaves_its_key_unused(ana):
    assert ana.refusal("POST", "/games", {"seats": 2, "bots": ["random"] * 2}, **KEY) == "invalid"
    assert ana.call("POST", "/games", {"seats": 2}, **KEY)["status"] == "open"


def test_a_crash_before_the_key_is_stored_leaves_no_game(ana):
    def crash_on_result(used, *args, update_fields=None, **kwargs):
        if update_fields:
            raise RuntimeError("crash")
        super(UsedKey, used).save(*args, **kwargs)

    with mock.patch.object(UsedKey, "save", crash_on_result), pytest.raises(RuntimeError):
        ana.send("POST", "/games", {"seats": 2}, **KEY)
    assert not Game.objects.exists()
    assert ana.call("POST", "/games", {"seats": 2}, **KEY)["id"] == Game.objects.get().pk


def test_requests_that_race_with_one_key_make_one_game(users):
    clients = [CheckedClient(users[0]) for _ in range(4)]
    together = threading.Barrier(len(clients))

    def create(client):
        together.wait()
        try:
            return client.post("/api/v1/games", {"seats": 2}, headers=KEY).json()["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(len(clients)) as threads:
        assert set(threads.map(create, clients)) == {Game.objects.get().pk}


@pytest.mark.parametrize("key", ["", '""', "k" * 256])
def test_an_empty_or_overlong_key_is_refused(ana, key):
    assert ana.refusal("POST", "/games", {"seats": 2}, **{"Idempotency-Key": key}) == "invalid"


def test_the_sweep_forgets_keys_after_a_week(ana, time_machine):
    ana.call("POST", "/games", {"seats": 2}, **KEY)
    for later, left in (
        (idempotency.KEPT_FOR - timedelta(minutes=1), 1),
        (timedelta(minutes=2), 0),
    ):
        time_machine.move_to(timezone.now() + later)
        sweep.prune()
        assert UsedKey.objects.count() == left
