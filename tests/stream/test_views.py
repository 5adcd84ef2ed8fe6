"""One request per turn: views on the stream, and minimal answers to moves."""

import asyncio
import json
import socket
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.actions import tokens
from accounts.models import Token, User
from games.stream import courier
from games.stream.hub import GAMES_PER_PARCEL, Change, Listener
from games.stream.sign_ins import SignIn
from tests.accounts.helpers import api_for
from tests.games import helpers
from tests.services.player import PASSWORD, Player, start_game
from tests.services.site import Server
from tests.stream.listening import STREAM, listening

VIEWS = f"{STREAM}?views=true"
MINIMAL = {"Prefer": "return=minimal"}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("views")) as running:
        yield running


@pytest.fixture(scope="module")
def players(site):
    return site.player(), site.player()


def next_view(stream, after):
    views = (event["view"] for event in iter(stream.next_event, None))
    return next(v for v in views if v and (v["step"] != after["step"] or v["status"] != "active"))


@pytest.mark.slow
def test_a_whole_game_takes_one_request_per_turn_and_each_gets_their_own_view(site, players):
    game = start_game(players, ask_rows=False)
    views = [player.view(game) for player in players]
    with listening(site, players[0], VIEWS) as one, listening(site, players[1], VIEWS) as other:
        while views[0]["status"] == "active":
            for player, view in zip(players, views, strict=True):
                route = f"/games/{game}/moves/{view['step']}"
                assert player.request("PUT", route, {"option": 1}, MINIMAL).status_code == 204
            views = [next_view(one, views[0]), next_view(other, views[1])]
            assert views == [player.view(game) for player in players]
    assert views[0]["status"] == "finished"


@pytest.mark.slow
def test_a_changed_card_brings_the_view_to_its_player_alone(site, players):
    ana, ben = players
    game = start_game(players)
    with listening(site, ben, VIEWS) as stream:
        ben.move(game)
        assert stream.hears(game, ana.view(game)["version"])
        view = ben.call("PUT", f"/games/{game}/moves/1", {"option": 2})
        own = {"id": game, "version": view["version"], "view": view, "own": True}
        assert stream.next_event() == own


@pytest.mark.slow
def test_a_removed_player_hears_of_it_and_sees_nothing(site, players):
    ana, ben = players
    with listening(site, ben, VIEWS) as stream:
        game = ana.call("POST", "/games", {"seats": 3})
        ben.call("POST", f"/games/{game['id']}/seats", {"invite_code": game["invite_code"]})
        assert stream.next_event()["view"]["you"]["seat"] == 2
        ana.call("DELETE", f"/games/{game['id']}/seats/2")
        assert stream.next_event()["view"] is None


@pytest.mark.slow
@pytest.mark.parametrize("path", [STREAM, VIEWS])
def test_a_stream_gets_nothing_of_a_change_right_after_its_sign_out(site, players, path):
    ana = players[0]
    token = ana.call("POST", "/tokens", {"login": ana.name, "password": PASSWORD})["token"]
    phone = Player(site.http, ana.name, token)
    with listening(site, phone, path) as stream:
        phone.call("DELETE", "/tokens/current")
        ana.call("POST", "/games", {"seats": 2})
        assert stream.next_event() is None


@pytest.mark.slow
def test_a_listener_that_reads_slowly_gets_the_newest_view_and_no_backlog(site, players):
    ana, changes = players[0], 100
    game = start_game(players)
    with socket.socket() as slow:
        slow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        slow.settimeout(30)
        slow.connect(("127.0.0.1", site.port))
        head = f"GET {VIEWS} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {ana.token}"
        slow.sendall(f"{head}\r\n\r\n".encode())
        lines = slow.makefile("rb")
        assert lines.readline().startswith(b"HTTP/1.1 200")
        for number in range(changes):
            ana.call("PUT", f"/games/{game}/moves/1", {"option": number % 2 + 1})
        newest = ana.call("PUT", f"/games/{game}/moves/1", {"option": 3})
        views = (json.loads(line[5:])["view"] for line in lines if line.startswith(b"data:"))
        stale = next(count for count, view in enumerate(views) if view == newest)
    assert stale < changes / 2


@pytest.mark.slow
def test_views_must_be_true_or_false(players):
    answer = players[0].request("GET", "/stream?views=perhaps")
    assert (answer.status_code, answer.json()["errors"][0]["pointer"]) == (400, "/views")


@pytest.mark.parametrize(
    ("prefer", "is_minimal"),
    [
        ("return=minimal", True),
        ('respond-async, Return = "minimal"; x=1, wait=5', True),
        ("return=representation", False),
        ("return=minimalist", False),
        ("x-return=minimal", False),
    ],
)
def test_a_move_is_answered_as_its_sender_prefers(db, prefer, is_minimal):
    ana, ben = helpers.make_users(2)
    game = helpers.start_game([ana, ben])
    answer = api_for(ana).put(helpers.url(game, "moves", 1), {"option": 1}, HTTP_PREFER=prefer)
    told = (answer.status_code, answer.get("Preference-Applied"), bool(answer.content))
    assert told == ((204, "return=minimal", False) if is_minimal else (200, None, True))
    assert helpers.awaited_seats(game) == [2]


def test_a_refusal_is_whole_whatever_its_sender_prefers(db):
    users = helpers.make_users(2)
    route = helpers.url(helpers.start_game(users), "moves", 2)
    answer = api_for(users[0]).put(route, {"option": 1}, HTTP_PREFER="return=minimal")
    assert helpers.refusal(answer) == (409, "step_not_open")
    assert "Preference-Applied" not in answer


def listeners_of(users, *games):
    found = []
    for user in users:
        token = tokens.find(tokens.issue(user))
        found.append(Listener(loop=None, sign_in=SignIn(user.pk, token.pk), wants_views=True))
        for game in games:
            found[-1].tell(game, Change(1))
    return found


def pack(listeners):
    return courier.pack({listener: listener.take() for listener in listeners})


def test_all_tables_and_all_tokens_take_one_read_each(db, django_assert_num_queries):
    users = helpers.make_users(3)
    listeners = listeners_of(users, helpers.start_game(users), helpers.start_game(users))
    with django_assert_num_queries(2):
        frames = pack(listeners)
    assert [frames[each].count(b'"hand":') for each in listeners] == [2, 2, 2]


def test_a_banned_account_and_an_expired_token_get_no_frames(db):
    ana, ben, _cat = users = helpers.make_users(3)
    listeners = listeners_of(users, helpers.start_game(users))
    User.objects.filter(pk=ana.pk).update(is_active=False)
    Token.objects.filter(user=ben).update(expires_at=timezone.now() - timedelta(seconds=1))
    assert list(pack(listeners)) == listeners[2:]


def test_a_step_that_opens_is_not_hidden_by_a_later_minor_change():
    listener = Listener(loop=None)
    listener.tell("a", Change(5))
    listener.tell("a", Change(6, is_minor=True))
    assert listener.take().changes == {"a": Change(6)}


def test_changes_beyond_one_parcel_come_in_the_next():
    listener = Listener(loop=None)
    for number in range(GAMES_PER_PARCEL + 1):
        listener.tell(str(number), Change(1))
    assert len(listener.take().changes) == GAMES_PER_PARCEL
    asyncio.run(asyncio.wait_for(listener.wait(60), 30))
    assert list(listener.take().changes) == [str(GAMES_PER_PARCEL)]
