import pytest

from accounts.actions.blocks import block
from games.actions import lobby
from tests.accounts.helpers import api_for
from tests.games.helpers import (
    events,
    move,
    open_game,
    pass_time,
    refusal,
    start_game,
    url,
    view,
)


def names(game):
    return [player["name"] for player in view(game)["players"]]


@pytest.fixture
def public_game(users):
    game = open_game(users[0], 4, visibility="public")
    lobby.join(users[1], game)
    return game


def test_a_private_game_admits_only_with_its_code_however_it_is_typed(users, apis):
    game = open_game(users[0], 3)
    code = view(game, users[0])["invite_code"]
    for body in ({}, {"invite_code": "wrong"}, {"invite_code": "ñ"}):
        assert refusal(apis[1].post(url(game, "seats"), body)) == (404, "not_found")
    joined = apis[1].post(url(game, "seats"), {"invite_code": f" {code.upper()} "})
    assert (joined.status_code, joined.json()["you"]["seat"]) == (201, 2)
    again = apis[1].post(url(game, "seats"))
    assert (again.status_code, again.json()) == (200, joined.json())


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("get", [], None),
        ("get", ["events"], None),
        ("get", ["export"], None),
        ("get", ["invitations"], None),
        ("post", ["start"], {}),
        ("post", ["bots"], {}),
        ("post", ["resignation"], {}),
        ("post", ["rematch"], {}),
        ("post", ["invitations"], {"username": "dan"}),
        ("patch", ["seats", "me"], {}),
        ("delete", ["seats", "me"], None),
        ("delete", ["seats", 1], None),
        ("put", ["moves", 1], {"card": 1}),
        ("delete", ["moves", 1], None),
        ("put", ["queue"], {"round": 1, "cards": []}),
    ],
)
def test_an_outsider_cannot_tell_a_private_game_from_none(users, apis, method, path, body):
    send = getattr(apis[2], method)
    private, missing = send(url(start_game(users[:2]), *path), body), send(url("none", *path), body)
    assert refusal(private) == (404, "not_found")
    assert private.json() == missing.json()


def test_the_invite_link_shows_an_open_game_to_anyone(users):
    game = open_game(users[0])
    code = view(game, users[0])["invite_code"]
    seen = api_for().get(f"/api/v1/invites/{code}").json()
    assert (seen["id"], seen["you"], seen["invite_code"]) == (game, None, None)
    lobby.join(users[1], game, code)
    assert refusal(api_for().get(f"/api/v1/invites/{code}")) == (404, "not_found")


def test_a_game_starts_when_it_is_full_and_then_has_no_seat(users, apis):
    game = open_game(users[0], 2, visibility="public")
    seen = apis[1].post(url(game, "seats")).json()
    assert (seen["status"], seen["step"], len(seen["you"]["hand"])) == ("active", 1, 10)
    assert seen["invite_code"] is None
    assert refusal(apis[2].post(url(game, "seats"))) == (409, "game_full")
    assert refusal(apis[1].delete(url(game, "seats", "me"))) == (409, "game_started")


def test_only_the_host_starts_early_and_with_two_or_more(users, apis):
    game = open_game(users[0], 4, visibility="public", rules={"preset": "advanced"})
    assert refusal(apis[0].post(url(game, "start"))) == (409, "too_few_players")
    lobby.join(users[1], game)
    assert refusal(apis[1].post(url(game, "start"))) == (403, "not_host")
    seen = apis[0].post(url(game, "start")).json()
    assert (seen["status"], seen["seats"]) == ("active", 2)
    assert max(seen["you"]["hand"] + view(game, users[1])["you"]["hand"]) <= 24
    assert apis[0].post(url(game, "start")).json() == seen


def test_when_the_host_leaves_the_next_person_is_host(users, apis):
    game = open_game(users[0], 4, bots=["normal"])
    lobby.join(users[1], game, view(game, users[0])["invite_code"])
    for _ in range(2):
        assert apis[0].delete(url(game, "seats", "me")).status_code == 204
    assert (names(game), view(game)["host_seat"]) == (["Normal bot", "ben"], 2)
    assert apis[1].post(url(game, "start")).json()["status"] == "active"


def test_with_no_person_left_a_game_is_cancelled_once(users, apis):
    game = open_game(users[0], 3, bots=["normal"], visibility="public")
    for _ in range(2):
        assert apis[0].delete(url(game, "seats", "me")).status_code == 204
    assert view(game)["status"] == "cancelled"
    assert len(events(game, type="game_cancelled")) == 1
    assert refusal(apis[1].post(url(game, "seats"))) == (409, "game_ended")


def test_the_host_removes_others_by_number_or_by_id(users, apis, public_game):
    lobby.join(users[2], public_game)
    assert refusal(apis[1].delete(url(public_game, "seats", 3))) == (403, "not_host")
    for _ in range(2):
        assert apis[0].delete(url(public_game, "seats", users[1].pk)).status_code == 204
    assert names(public_game) == ["ana", "cat"]
    apis[0].delete(url(public_game, "seats", 2))
    assert names(public_game) == ["ana"]


def test_the_host_adds_bots_until_the_game_starts(apis, public_game):
    assert refusal(apis[1].post(url(public_game, "bots"))) == (403, "not_host")
    apis[0].post(url(public_game, "bots"), {"level": "hard"})
    assert apis[0].post(url(public_game, "bots")).json()["status"] == "active"
    assert names(public_game) == ["ana", "ben", "Hard bot", "Normal bot"]
    assert refusal(apis[0].post(url(public_game, "bots"))) == (409, "game_started")


def test_a_blocked_account_cannot_join_the_blockers_games(users, apis, public_game):
    block(users[1], "cat")
    assert refusal(apis[2].post(url(public_game, "seats"))) == (403, "cannot_join")
    assert apis[3].post(url(public_game, "seats")).status_code == 201


def test_an_open_game_expires_after_fourteen_days(clock, public_game):
    pass_time(clock, days=14, seconds=-1)
    assert view(public_game)["status"] == "open"
    pass_time(clock, seconds=1)
    assert view(public_game)["cancel_reason"] == "expired"


def listed(api, path):
    return [seen["id"] for seen in api.get(f"/api/v1/{path}").json()["results"]]


def test_the_lobby_lists_open_public_games(users, apis, public_game):
    open_game(users[0])
    start_game(users[:2], visibility="public")
    assert listed(apis[3], "lobby") == [public_game]


def test_my_games_come_latest_change_first_and_can_be_filtered(users, apis):
    first, second, waiting = start_game(users[:2]), start_game(users[:2]), open_game(users[0])
    start_game(users[2:])
    move(first, users[0])
    assert listed(apis[0], "games") == [first, waiting, second]
    assert listed(apis[0], "games?awaiting=me") == [second]
    assert listed(apis[0], "games?status=Open") == [waiting]
    assert listed(apis[0], "games?status=active,paused") == [first, second]
    assert refusal(apis[0].get("/api/v1/games?status=over")) == (400, "invalid")


def test_pages_hold_every_game_once_even_when_changed_at_the_same_time(clock, users, apis):
    games = {open_game(users[0]) for _ in range(5)}
    found, cursor = [], ""
    while cursor is not None:
        page = apis[0].get("/api/v1/games", {"limit": 2, "cursor": cursor}).json()
        found += [seen["id"] for seen in page["results"]]
        cursor = page["next_cursor"]
    assert sorted(found) == sorted(games)
    assert refusal(apis[0].get("/api/v1/games?cursor=x")) == (400, "invalid")
