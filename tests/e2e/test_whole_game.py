"""Whole games over HTTP, through crashes of everything that serves them."""

import json

import psycopg
import pytest

from tests.services.player import play, start_game, wait_for_step_after
from tests.services.processes import wait_until
from tests.services.site import start_together

pytestmark = [pytest.mark.slow, pytest.mark.rehearsal]


def at_a_card_step(turn):
    return lambda view: view["turn"] >= turn and view["phase"] == "choose_card"


def assert_played_out(site, players, game):
    view = play(players, game)
    fewest = min(player["score"] for player in view["players"])
    assert view["winners"] == [p["seat"] for p in view["players"] if p["score"] == fewest]
    assert view["secret"]
    site.run("take6", "audit")


def checks(stack):
    return stack.http.get("/readyz").json()["checks"]


def test_the_embedded_server_is_killed_in_mid_game_and_loses_no_move(start_server):
    server = start_server()
    players = [server.player() for _ in range(4)]
    game = start_game(players)
    assert (
        f"{server.url}/verify-email/" in wait_until(server.mail)[0].get_body("plain").get_content()
    )
    play(players, game, until=at_a_card_step(4))
    moves = [player.move(game) for player in players[:3]]
    server.kill()
    server.start()
    assert [player.view(game)["you"]["move"] for player in players[:3]] == moves
    assert_played_out(server, players, game)
    wait_until(lambda: checks(server) == {"database": "ok", "sweep": "ok", "broker": "embedded"})


def test_the_whole_stack_is_killed_in_mid_game_and_loses_no_move(stack):
    players = [stack.player() for _ in range(4)]
    game = start_game(players)
    wait_until(lambda: stack.mail(players[0].email), "mail by SMTP")
    step = play(players, game, until=at_a_card_step(4))["step"]
    # The step closes with no worker there, and its task is then lost with Redis.
    stack.worker.kill()
    cards = [player.move(game)["card"] for player in players]
    assert players[0].view(game)["phase"] == "resolving"
    wait_until(lambda: checks(stack) == {"database": "ok", "sweep": "stale", "broker": "ok"})
    for part in (stack.web, stack.beat, stack.redis, stack.postgres):
        part.kill()
    start_together(stack.postgres, stack.redis)
    start_together(stack.web, stack.worker, stack.beat)
    wait_for_step_after(players[0], game, step)
    for player, card in zip(players, cards, strict=True):
        assert player.view(game)["you"]["hand"][0] > card, "the lowest card was played"
    assert_played_out(stack, players, game)
    assert any(json.loads(line).get("game_id") == game for line in stack.web.log.splitlines())
    assert not any(player.token in stack.web.log + stack.worker.log for player in players)


def test_web_and_worker_outlast_a_database_restart(stack):
    players = [stack.player(), stack.player()]
    game = start_game(players)
    stack.postgres.kill()
    try:
        refusal = players[0].request("GET", f"/games/{game}")
        assert (refusal.status_code, refusal.json()["code"]) == (503, "unavailable")
        assert refusal.headers["Retry-After"] == "5"
        assert checks(stack) == {"database": "down", "sweep": "unknown", "broker": "ok"}
        assert stack.http.get("/healthz").status_code == 200
    finally:
        stack.postgres.start()
    play(players, game, until=at_a_card_step(3))


def test_requests_and_tasks_reuse_their_database_connections(stack):
    def sessions():
        with psycopg.connect(stack.web.env["DATABASE_URL"]) as connection:
            query = "SELECT sessions FROM pg_stat_database WHERE datname = current_database()"
            return connection.execute(query).fetchone()[0]

    players = [stack.player(), stack.player()]
    before = sessions()
    play(players, start_game(players))
    wait_until(lambda: sessions() > before)
    # At most one for each thread and worker slot, against some 100 requests and 20 tasks.
    assert sessions() - before <= 15


@pytest.mark.parametrize(("fail", "mend"), [("kill", "start"), ("freeze", "thaw")])
def test_moves_are_accepted_without_redis_and_resolved_once_it_is_back(stack, fail, mend):
    players = [stack.player(), stack.player()]
    game = start_game(players)
    stack.web.stop()  # so that it has no memory of an earlier outage, and tries Redis
    stack.web.start()
    getattr(stack.redis, fail)()
    try:
        assert all(player.move(game) for player in players)
        assert checks(stack)["broker"] == "down"
    finally:
        getattr(stack.redis, mend)()
    wait_for_step_after(players[0], game, 1)
    wait_until(lambda: stack.http.get("/readyz").status_code == 200)
