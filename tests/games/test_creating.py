import hashlib

import pytest

from games.actions import creation
from games.models import Game
from tests.accounts.helpers import api_for
from tests.games.helpers import open_game, refusal

GAMES = "/api/v1/games"


def test_a_new_game_is_private_open_and_committed_to_its_secret(apis):
    response = apis[0].post(GAMES, {"seats": 3, "name": " Sunday "})
    seen = response.json()
    assert response.status_code == 201
    assert (seen["name"], seen["status"], seen["visibility"]) == ("Sunday", "open", "private")
    assert (seen["step_seconds"], seen["host_seat"], seen["phase"]) == (172800, 1, None)
    assert (seen["rules"]["preset"], seen["you"]["seat"], seen["secret"]) == ("toma6", 1, None)
    secret = Game.objects.get().secret
    assert seen["commitment"] == hashlib.sha256(secret.encode()).hexdigest()
    assert secret not in response.content.decode()


def test_options_override_the_preset(apis):
    rules = {"preset": " LOGIC ", "rounds": None, "row_limit": "4"}
    seen = apis[0].post(GAMES, {"seats": "2", "rules": rules}).json()["rules"]
    assert (seen["deal"], seen["rounds"], seen["row_limit"]) == ("draft", None, 4)


def test_bots_that_fill_a_game_start_it(apis):
    url = f"{GAMES}/{apis[0].post(GAMES, {'seats': 3, 'bots': ['normal', 'Normal']}).json()['id']}"
    seen = apis[0].get(url).json()
    assert seen["status"] == "active"
    assert [(p["name"], p["bot"], p["awaited"]) for p in seen["players"]] == [
        ("ana", None, True),
        ("Normal bot", "normal", False),
        ("Normal bot 2", "normal", False),
    ]


@pytest.mark.parametrize(
    ("body", "pointer", "words"),
    [
        ({}, "/seats", "required"),
        ({"seats": 1}, "/seats", "2"),
        ({"seats": 11}, "/seats", "10"),
        ({"seats": 2, "bots": ["hard", "hard"]}, "/bots", "host"),
        ({"seats": 2, "bots": ["genius"]}, "/bots/0", "normal"),
        ({"seats": 2, "step_seconds": 59}, "/step_seconds", "60"),
        ({"seats": 2, "step_seconds": 14 * 86400 + 1}, "/step_seconds", "1209600"),
        ({"seats": 2, "visiblity": "public"}, "/visiblity", "visibility"),
        ({"seats": 2, "rules": {"taget": 10}}, "/rules/taget", "target"),
        ({"seats": 2, "rules": {"deal": "draft"}}, "/rules/deck", "tight"),
        ({"seats": 9, "rules": {"preset": "anniversary"}}, "/seats", "8"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused_with_the_reason(apis, body, pointer, words):
    response = apis[0].post(GAMES, body)
    assert refusal(response) == (400, "invalid")
    (error,) = response.json()["errors"]
    assert error["pointer"] == pointer
    assert words in error["detail"]
    assert not Game.objects.exists()


def test_open_games_per_account_are_limited(users, apis, monkeypatch):
    monkeypatch.setattr(creation, "MAX_OPEN_GAMES", 2)
    open_game(users[0])
    assert apis[0].post(GAMES, {"seats": 2}).status_code == 201
    assert refusal(apis[0].post(GAMES, {"seats": 2})) == (409, "too_many_games")


def test_creating_needs_a_token(db):
    assert refusal(api_for().post(GAMES, {"seats": 2})) == (401, "not_authenticated")


def test_the_rules_route_is_enough_for_a_new_game_screen(apis):
    book = api_for().get("/api/v1/rules").json()
    assert sum(card["heads"] for card in book["cards"]) == 171
    options = {option["name"]: option for option in book["options"]}
    assert (options["row_limit"]["min"], options["row_limit"]["max"]) == (3, 7)
    assert options["deck"]["choices"] == ["full", "tight"]
    assert len(book["presets"]) == 6
    for preset in book["presets"]:
        assert set(preset["rules"]) == {"preset", *options}
        created = apis[0].post(GAMES, {"seats": preset["max_seats"], "rules": preset["rules"]})
        assert created.json()["rules"] == preset["rules"]
