"""A client that openapi-python-client makes from the served schema, used as it comes."""

import importlib
import json
import sys
from functools import partial

import pytest

from tests.services.player import PASSWORD
from tests.services.processes import wait_until

pytestmark = pytest.mark.slow

PACKAGE = "take6_client"


@pytest.fixture
def generated(server, tmp_path, monkeypatch):
    """Imports a module of the client."""
    schema, config = tmp_path / "schema.json", tmp_path / "config.json"
    schema.write_bytes(server.http.get("/api/v1/schema").content)
    config.write_text(json.dumps({"post_hooks": []}))  # they only tidy the code
    options = ["--path", schema, "--config", config, "--output-path", tmp_path / PACKAGE]
    server.run("openapi-python-client", "generate", "--meta=none", "--fail-on-warning", *options)
    monkeypatch.syspath_prepend(tmp_path)
    yield lambda name: importlib.import_module(f"{PACKAGE}.{name}")
    for name in [name for name in sys.modules if name.startswith(PACKAGE)]:
        del sys.modules[name]


def test_a_generated_client_plays_a_whole_game(server, generated):
    models, clients = generated("models"), generated("client")
    options = {"raise_on_unexpected_status": True, "httpx_args": {"trust_env": False}}

    def call(client, operation, *path, **arguments):
        return generated(f"api.{operation}").sync(*path, client=client, **arguments)

    account = models.SignUp(username="generated", email="gen@example.org", password=PASSWORD)
    with clients.Client(server.url, **options) as anyone:
        token = call(anyone, "sign_in.sign_up", body=account).token
    with clients.AuthenticatedClient(server.url, token, **options) as client:
        me = partial(call, client)
        setup = {"seats": 2, "bots": ["random"], "rules": {"preset": "anniversary", "rounds": 1}}
        game = me("games.create_game", body=models.NewGame.from_dict(setup), idempotency_key="1")
        refusal = me("play.play_move", game.id, game.step, body=models.Move(row=1))
        assert (type(refusal), refusal.code) == (models.Problem, "illegal_move")

        def needs_me_or_has_ended():
            seen = me("games.get_game", game.id)
            return (seen.players[0].awaited or seen.status != "active") and seen

        while (game := wait_until(needs_me_or_has_ended)).status == "active":
            moved = me("play.play_move", game.id, game.step, body=game.you.options[-1])
            assert isinstance(moved, models.Game), moved

        events = me("sync.list_events", game.id).results
        export = me("games.export_game", game.id)
    assert game.status == "finished"
    assert (events[-1].type_, events[-1].winners) == ("game_finished", game.winners)
    assert (
        "Verified" in server.run("take6", "verify", "-", input=json.dumps(export.to_dict())).stdout
    )
