import json
import random

import pytest
from django.core.management import call_command

from games import verify
from games.rules.options import PRESETS
from tests.accounts.helpers import api_for
from tests.games.helpers import make_users, play_until, start_game

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("preset", PRESETS)
def test_a_client_that_only_picks_options_finishes_a_game_that_verifies(db, preset, tmp_path):
    host, guest = map(api_for, make_users(2))
    body = {"seats": 2, "rules": {"preset": preset, "rounds": 2}, "salt": "pepper"}
    created = host.post("/api/v1/games", body).json()
    url = f"/api/v1/games/{created['id']}"
    seen = guest.post(f"{url}/seats", {"invite_code": created["invite_code"]}).json()
    rng = random.Random(preset)
    while seen["status"] == "active":
        assert seen["secret"] is None
        api = host if seen["players"][0]["awaited"] else guest
        option = rng.randint(1, len(api.get(url).json()["you"]["options"]))
        assert api.put(f"{url}/moves/{seen['step']}", {"option": option}).status_code == 200
        seen = api.get(url).json()

    fewest = min(player["score"] for player in seen["players"])
    assert seen["winners"] == [p["seat"] for p in seen["players"] if p["score"] == fewest]
    export = guest.get(f"{url}/export").json()
    assert (export["secret"], export["commitment"]) == (seen["secret"], created["commitment"])
    assert [player["salt"] for player in export["players"]] == ["pepper", ""]
    (tmp_path / "game.json").write_text(json.dumps(export))
    assert verify.main([str(tmp_path / "game.json")]) == 0
    call_command("audit")

    export["players"][0]["score"] += 1
    (tmp_path / "game.json").write_text(json.dumps(export))
    assert verify.main([str(tmp_path / "game.json")]) != 0


@pytest.mark.parametrize("preset", PRESETS)
def test_one_person_against_three_bots_never_waits(db, preset):
    rules = {"preset": preset, "rounds": 1}
    game = start_game(make_users(1), bots=["random", "normal", "hard"], rules=rules)

    def only_the_person_is_awaited(seen):
        assert [player["awaited"] for player in seen["players"]] == [True, False, False, False]

    assert play_until(game, only_the_person_is_awaited)["status"] == "finished"
    call_command("audit")
