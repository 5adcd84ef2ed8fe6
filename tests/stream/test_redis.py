"""Two serving processes, which share nothing but the database and Redis."""

import json

import pytest

from games.stream.publishing import channel
from tests.services.player import PASSWORD, start_game
from tests.services.processes import wait_until
from tests.services.redis import Redis
from tests.services.site import Server, start_together
from tests.stream.listening import STREAM, listening

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def redis(tmp_path_factory):
    with Redis(tmp_path_factory.mktemp("redis")) as running:
        yield running


@pytest.fixture(scope="module")
def sites(tmp_path_factory, redis):
    shared = {
        "REDIS_URL": redis.url,
        "TAKE6_SITE_URL": "http://127.0.0.1",
        "TAKE6_DATA_DIR": str(tmp_path_factory.mktemp("data")),
    }
    here, there = (Server(tmp_path_factory.mktemp("site"), **shared) for _ in range(2))
    here.run("take6", "migrate")
    try:
        start_together(here, there)
        yield here, there
    finally:
        here.kill()
        there.kill()


@pytest.fixture
def subscribers(redis, settings):
    settings.REDIS_URL = redis.url
    return lambda: redis.client.pubsub_numsub(channel())[0][1]


def hears_a_new_game(site, player):
    with listening(site, player) as stream:
        game = player.call("POST", "/games", {"seats": 2})
        return stream.hears(game["id"], game["version"])


def test_streams_share_one_subscription_and_hear_other_processes(sites, subscribers):
    here, there = sites
    ana = there.player()
    with listening(here, ana), listening(here, ana):
        assert hears_a_new_game(here, ana)
        assert subscribers() == 1


def test_an_event_reaches_a_stream_in_another_process(sites):
    here, there = sites
    ana, ben = there.player(), there.player()
    game = start_game([ana, ben])
    ben.move(game)
    with listening(here, ben) as stream:
        ben.call("PUT", f"/games/{game}/moves/1", {"option": 2})
        assert any(event.get("own") for event in iter(stream.next_event, None))


@pytest.mark.parametrize(("fail", "recover"), [("kill", "start"), ("freeze", "thaw")])
def test_an_outage_ends_the_streams_and_stops_no_change(sites, redis, fail, recover):
    here, there = sites
    ana = there.player()
    with listening(here, ana) as before:
        getattr(redis, fail)()
        try:
            assert ana.request("POST", "/games", {"seats": 2}).status_code == 201
            assert before.ends()
            with listening(here, ana) as revoked:
                other = ana.call("POST", "/tokens", {"login": ana.name, "password": PASSWORD})
                ana.call("DELETE", "/tokens/current")
                assert revoked.response.status_code == 200
                assert not any(line.startswith(":") for line in revoked.lines)
            ana.token = other["token"]
        finally:
            getattr(redis, recover)()
    wait_until(lambda: hears_a_new_game(here, ana), "hints to flow again")


def test_a_view_reaches_another_process_and_only_its_version_passes_through_redis(sites, redis):
    here, there = sites
    ana, ben = there.player(), there.player()
    with listening(here, ana, f"{STREAM}?views=true") as stream, redis.client.pubsub() as spy:
        spy.subscribe(channel())
        assert spy.get_message(timeout=30)["type"] == "subscribe"
        game = start_game([ana, ben])
        view = ana.view(game)
        assert view["you"]["hand"]
        assert view in (event["view"] for event in iter(stream.next_event, None))
        people = sorted(player["user_id"] for player in view["players"])
        passed = []
        while [game, view["version"], people, False] not in passed:
            passed += json.loads(spy.get_message(timeout=30)["data"])
    assert {tuple(map(type, hint)) for hint in passed} == {(str, int, list, bool)}
