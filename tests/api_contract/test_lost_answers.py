"""A client on a bad connection may send any request again until it hears an answer."""

import json
import random
import uuid
from itertools import count, cycle
from unittest import mock

import pytest

from games.actions import creation
from games.models import Game, Invitation
from tests.accounts.helpers import api_for
from tests.games.helpers import make_users

pytestmark = pytest.mark.slow

DIFFERS_BETWEEN_GAMES = ("id", "at", "deadline")


class Phone:
    """The server handles each of its requests, and `loses` says whether the answer is lost."""

    def __init__(self, user, loses):
        self.client, self.loses = api_for(user), loses

    def call(self, method, route, body=None):
        key = {"Idempotency-Key": uuid.uuid4().hex} if method == "POST" else {}
        for attempt in count(1):
            response = self.client.generic(
                method, f"/api/v1{route}", json.dumps(body or {}), "application/json", headers=key
            )
            if not self.loses(method, route, attempt):
                break
        assert response.status_code < 300, response.content
        return response.json() if response.content else None


def play_a_game(users, rules, loses):
    """The export and each player's events."""
    ana, ben, cat = phones = [Phone(user, loses) for user in users]
    with mock.patch.object(creation.secrets, "token_hex", return_value="5eed" * 16):
        view = ana.call("POST", "/games", {"seats": 4, "rules": rules})
    game = f"/games/{view['id']}"
    invitation = ana.call("POST", f"{game}/invitations", {"username": "ben"})
    ben.call("POST", f"/invitations/{invitation['id']}/acceptance")
    cat.call("POST", f"{game}/seats", {"invite_code": view["invite_code"]})
    cat.call("DELETE", f"{game}/seats/me")
    cat.call("POST", f"{game}/seats", {"invite_code": view["invite_code"]})
    ana.call("POST", f"{game}/start")
    ana.call("PUT", f"{game}/moves/1", {"option": 2})
    hand = cat.call("GET", game)["you"]["hand"]
    cat.call("PUT", f"{game}/queue", {"round": 1, "cards": hand[:3]})
    ana.call("DELETE", f"{game}/moves/1")
    _play_to_the_end(phones, game)
    events = [each for phone in phones for each in phone.call("GET", f"{game}/events")["results"]]
    ben.call("POST", f"{game}/rematch")
    return [_comparable(each) for each in (ana.call("GET", f"{game}/export"), *events)]


def _play_to_the_end(phones, game):
    choices = random.Random(1)
    for phone in cycle(phones):
        view = phone.call("GET", game)
        if view["status"] != "active":
            return
        if not view["players"][view["you"]["seat"] - 1]["awaited"]:
            continue
        options = view["you"]["options"]
        number = choices.randint(1, len(options))
        move = choices.choice([{"option": number}, options[number - 1]])
        phone.call("PUT", f"{game}/moves/{view['step']}", move)


def _comparable(document):
    return {name: value for name, value in document.items() if name not in DIFFERS_BETWEEN_GAMES}


def test_losing_a_third_of_the_answers_and_retrying_blindly_changes_nothing(db):
    users, rules, rng = make_users(3), {"preset": "anniversary", "rounds": 1}, random.Random(3)

    def loses(method, route, attempt):
        # Chance alone could spare the requests that a game has only one of.
        is_rare = method in ("POST", "DELETE") or route.endswith("/queue")
        return rng.random() < 1 / 3 or (is_rare and attempt == 1)

    flawless = play_a_game(users, rules, loses=lambda *request: False)
    assert flawless[0]["status"] == "finished"
    assert play_a_game(users, rules, loses) == flawless
    # Each time a game with one invitation, and its rematch with two.
    assert (Game.objects.count(), Invitation.objects.count()) == (2 * 2, 2 * 3)
