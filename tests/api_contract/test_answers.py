"""Real answers match the schema exactly. CheckedClient asserts that for each request."""

import ast
import random
import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.core import mail
from django.utils import timezone

import games
from core.times import rfc3339
from games.actions import staff
from games.api.history import FIELDS_BY_TYPE
from games.rules.options import PRESETS
from tests.accounts.helpers import PASSWORD, mailed_code
from tests.api_contract.contract import CheckedClient, operations
from tests.games import helpers
from tests.games.helpers import make_users, open_game, start_game
from tests.ratings.helpers import end, rated_game
from tests.webhooks.scenes import tour_webhooks

pytestmark = pytest.mark.slow


def checked_events(client, game):
    events, cursor = [], ""
    while cursor is not None:
        page = client.call("GET", f"/games/{game}/events?cursor={cursor}")
        events, cursor = events + page["results"], page["next_cursor"]
    for event in events:
        assert set(event) <= {"seq", "type", "at", *FIELDS_BY_TYPE[event["type"]]}, event
    return events


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game(db, preset):
    ana, watcher = make_users(2)
    rules = {"preset": preset, "target": 1, "rounds": 1 if preset == "logic" else None}
    game = start_game([ana], bots=["random"], rules=rules, visibility="public")
    player, rng = CheckedClient(ana), random.Random(6)
    player.call("PATCH", f"/games/{game}/seats/me", {"ask_specials": "always"})
    while (view := player.call("GET", f"/games/{game}"))["status"] == "active":
        player.call(
            "PUT", f"/games/{game}/moves/{view['step']}", rng.choice(view["you"]["options"])
        )
    assert checked_events(player, game)[-1]["type"] == "game_finished"
    assert CheckedClient(watcher).call("GET", f"/games/{game}")["you"] is None
    assert player.call("GET", f"/games/{game}/export")["steps"]


def test_a_game_in_trouble(db, time_machine):
    time_machine.move_to("2027-03-01T12:00:00Z")
    ana, ben, cat = make_users(3)
    game, client = start_game([ana, ben]), CheckedClient(ana)
    helpers.pass_time(time_machine, days=2, seconds=1)
    for intervene in (staff.pause, staff.resume, staff.cancel):
        intervene(game)
        client.call("GET", f"/games/{game}")
    types = {event["type"] for event in checked_events(client, game)}
    assert types >= {"moved_for_player", "game_paused", "game_resumed", "game_cancelled"}
    assert client.call("GET", f"/games/{game}/export")["status"] == "cancelled"
    assert CheckedClient(cat).refusal("GET", f"/games/{game}") == "not_found"


def test_every_event_that_the_code_can_record_is_documented_with_its_fields():
    recorded = {"round_started": set()}
    for path in Path(games.__file__).parent.glob("**/*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Call) and ast.unparse(node.func) in ("event", "table.record"):
                fields = {keyword.arg for keyword in node.keywords} - {None}
                recorded.setdefault(node.args[0].value, set()).update(fields)
    assert set(recorded) == set(FIELDS_BY_TYPE)
    for type_, fields in recorded.items():
        assert fields <= set(FIELDS_BY_TYPE[type_]), type_


def test_refusals(db):
    ana, ben, cat = users = make_users(3)
    running, waiting = (
        start_game([ana, ben], visibility="public"),
        open_game(ana, visibility="public"),
    )
    host, guest, outsider = map(CheckedClient, users)
    moves = f"/games/{running}/moves"
    for client, method, route, body, code in [
        (CheckedClient(), "GET", "/games", None, "not_authenticated"),
        (host, "GET", "/games?limit=0", None, "invalid"),
        (host, "POST", "/games", {"name": "x" * 70_000}, "body_too_large"),
        (host, "PUT", f"{moves}/2", {"option": 1}, "step_not_open"),
        (host, "PUT", f"{moves}/1", {"row": 1}, "illegal_move"),
        (outsider, "PUT", f"{moves}/1", {"option": 1}, "not_seated"),
        (outsider, "POST", f"/games/{running}/seats", {}, "game_full"),
        (guest, "POST", f"/games/{running}/bots", {}, "not_host"),
        (guest, "DELETE", f"/games/{running}/seats/me", None, "game_started"),
        (guest, "PUT", f"/games/{running}/queue", {"round": 2, "cards": []}, "wrong_round"),
        (guest, "GET", f"/games/{running}/export", None, "game_not_ended"),
        (host, "POST", f"/games/{waiting}/start", None, "too_few_players"),
        (host, "POST", f"/games/{waiting}/resignation", None, "game_not_started"),
        (host, "POST", f"/games/{waiting}/invitations", {"username": "ana"}, "already_seated"),
        (host, "PATCH", "/me", {"username": cat.username}, "username_taken"),
    ]:
        assert client.refusal(method, route, body) == code


def test_every_operation_is_seen_to_succeed(db):
    succeeded = set()
    ana, ben, cat = (CheckedClient(user, succeeded) for user in make_users(3))
    game = _tour_the_lobby(ana, ben, cat)
    _tour_a_game(ana, ben, game)
    sought = cat.call("POST", "/quick-matches", {"seats": 7})
    assert cat.call("GET", f"/quick-matches/{sought['id']}")["bots_at"]
    _tour_the_players(ana, *make_users(2))
    _tour_a_club(ana, ben, cat)
    tour_webhooks(ana)
    _tour_an_account(ana)
    _tour_signing_in(CheckedClient(None, succeeded))
    assert succeeded == {operation["operationId"] for *_, operation in operations()}


def _tour_a_club(ana, ben, cat):
    made = ana.call("POST", "/clubs", {"name": "Office"})
    club = f"/clubs/{made['id']}"
    sent = [
        ana.call("POST", f"{club}/invitations", invitee)["id"]
        for invitee in ({"username": "ben"}, {"username": "cat"}, {"email": "far@example.org"})
    ]
    ana.call("POST", "/links/lookup", {"url": made["invite_url"]})
    assert ben.call("GET", "/club-invitations")["results"]
    ben.call("POST", f"/club-invitations/{sent[0]}/acceptance")
    cat.call("DELETE", f"/club-invitations/{sent[1]}")
    cat.call("POST", f"{club}/members", {"invite_code": made["invite_code"]})
    cat.call("PATCH", f"{club}/members/me", {"playing": False})
    cat.call("DELETE", f"{club}/members/me")
    ana.call("PATCH", club, {"new_invite_code": True})
    for ending in ("end", "cancellation"):
        started = ana.call("POST", f"{club}/seasons", {"matchdays": 1, "wait_for_invited": True})
        season = f"{club}/seasons/{started['id']}"
        ana.call("PATCH", season, {"matchdays": 2})
        ana.call("POST", f"{season}/start")
        game = ana.call("POST", f"{season}/{ending}")["games"][0]["id"]
    checked_events(ana, game)
    for route in ("/clubs", club, f"{club}/invitations", f"{club}/seasons", season):
        ana.call("GET", route)
    ana.send("GET", f"{season}/standings.csv")
    ana.call("DELETE", f"{club}/invitations/{sent[2]}")


def _tour_the_lobby(ana, ben, cat):
    view = ana.call("POST", "/games", {"seats": 5, "visibility": "public"})
    game = f"/games/{view['id']}"
    for route in ("/lobby", "/rules", "/schema", f"/invites/{view['invite_code']}"):
        ben.call("GET", route)
    ben.send("GET", "/stream")
    ben.call("GET", "/me/summary")
    sent = [
        ana.call("POST", f"{game}/invitations", invitee)["id"]
        for invitee in ({"username": "ben"}, {"username": "cat"}, {"email": "new@example.org"})
    ]
    ana.call("GET", f"{game}/invitations")
    ana.call("POST", f"{game}/invite-code")
    link = {"url": f"http://take6.test/invitations/{_mailed_key('invitations')}"}
    ana.call("POST", "/links/lookup", link)
    ana.call("POST", "/links/confirmation", link | {"decline": True})
    assert ben.call("GET", "/invitations")["results"]
    ben.call("POST", f"/invitations/{sent[0]}/acceptance")
    cat.call("DELETE", f"/invitations/{sent[1]}")
    ana.call("DELETE", f"{game}/invitations/{sent[2]}")
    cat.call("POST", f"{game}/seats")
    cat.call("DELETE", f"{game}/seats/me")
    ana.call("POST", f"{game}/bots")
    ana.call("DELETE", f"{game}/seats/3")
    return ana.call("POST", f"{game}/start")["id"]


def _tour_the_players(client, *users):
    game_id = end(rated_game(users), 0, 9)
    other = f"/users/{users[1].pk}"
    for route in (f"/games/{game_id}/ratings", f"{other}/ratings", "/me/opponents", "/leaderboard"):
        assert client.call("GET", route)["results"]
    client.call("GET", other)
    assert client.call("PUT", "/me/leaderboard", {"listed": False}) == client.call(
        "GET", "/me/leaderboard"
    )


def _tour_a_game(ana, ben, game_id):
    game = f"/games/{game_id}"
    tag = ana.send("GET", game)["ETag"]
    assert ana.send("GET", game, **{"If-None-Match": tag}).status_code == 304
    assert ana.send("GET", game, Accept="text/plain").text == ana.send("GET", f"{game}/text").text
    card = ana.call("PUT", f"{game}/moves/1", {"option": 1, "cheapest": True})["you"]["hand"][0]
    ana.call("DELETE", f"{game}/moves/1")
    ana.call("PUT", f"{game}/queue", {"round": 1, "cards": [card]})
    for autopilot in (True, False):
        ana.call("PATCH", f"{game}/seats/me", {"autopilot": autopilot})
    said = ana.call("POST", f"{game}/messages", {"text": "Good luck"})
    assert ben.call("GET", "/me/unread")["games"]
    assert ben.call("GET", f"{game}/messages")["results"] == [said]
    ben.call("PUT", f"{game}/messages/read", {"message_id": said["id"]})
    ben.call("POST", "/reports", {"message_id": said["id"], "reason": "spam"})
    ana.call("GET", "/me/moderation")
    ana.call("DELETE", f"{game}/messages/{said['id']}")
    ana.call("POST", f"{game}/nudges")
    for player in (ana, ben):
        player.call("POST", f"{game}/resignation")
    checked_events(ana, game_id)
    ana.call("GET", f"{game}/export")
    for player in (ana, ben):
        player.call("POST", f"{game}/rematch")
    assert len(ana.call("GET", "/games")["results"]) == 2


def _tour_an_account(ana):
    blocked = ana.call("POST", "/me/blocks", {"username": "cat"})["user_id"]
    away = {"away_until": rfc3339(timezone.now() + timedelta(days=1))}
    ana.call("PATCH", "/me", away | {"quiet_hours": {"start": "22:00", "end": "08:00"}})
    ana.call("PUT", "/tokens/current/push", {"token": "device-1"})
    program = ana.call("POST", "/me/programs", {"username": "hal"})["user"]["id"]
    ana.call("POST", f"/me/programs/{program}/token")
    for route in ("/me", "/me/programs", "/me/blocks", "/me/record", "/me/export"):
        ana.call("GET", route)
    for route in ("/tokens/current/push", f"/me/blocks/{blocked}", f"/me/programs/{program}"):
        ana.call("DELETE", route)
    ana.call("POST", "/me/email", {"email": "moved@example.org", "password": PASSWORD})
    ana.call("POST", "/me/verification-mail")
    ana.call("POST", "/email-verifications", {"key": _mailed_key("verify-email")})
    ana.call("POST", "/me/password", {"current_password": PASSWORD, "new_password": PASSWORD * 2})
    ana.call("POST", "/me/deletion", {"password": PASSWORD * 2})


def _tour_signing_in(app):
    address = {"email": "dan@example.org"}
    app.call("POST", "/accounts", {"username": "dan", "password": PASSWORD, **address})
    app.call("POST", "/guests", {})
    by_code = {"email": "eve@example.org"}
    app.call("POST", "/sign-in-codes", by_code)
    by_code["code"] = mailed_code("eve@example.org")
    app.call("POST", "/sign-in-codes/confirmation", by_code)
    app.call("POST", "/password-resets", address)
    reset = {"key": _mailed_key("reset-password"), "password": PASSWORD}
    app.call("POST", "/password-resets/confirmation", reset)
    token = app.call("POST", "/tokens", {"login": "dan", "password": PASSWORD})["token"]
    app.credentials(HTTP_AUTHORIZATION=f"Bearer {token}")
    other = next(each for each in app.call("GET", "/tokens")["results"] if not each["current"])
    app.call("DELETE", f"/tokens/{other['id']}")
    app.call("DELETE", "/tokens/current")


def _mailed_key(page):
    return re.findall(rf"/{page}/(\S+)", "\n".join(each.body for each in mail.outbox))[-1]
