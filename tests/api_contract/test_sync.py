import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.api_contract.contract import CheckedClient
from tests.games.helpers import make_users, move, play_until, start_game


@pytest.fixture
def users(db):
    return make_users(2)


def test_the_home_screen_takes_as_many_queries_for_ten_games_as_for_one(users):
    ana = CheckedClient(users[0])

    def home_screen():
        with CaptureQueriesContext(connection) as queries:
            return len(ana.call("GET", "/games?awaiting=me")["results"]), len(queries)

    move(start_game(users), users[0])
    start_game(users)
    one, queries = home_screen()
    for _ in range(9):
        start_game(users)
    assert (one, home_screen()) == (1, (10, queries))


def test_a_tag_holds_until_something_that_its_viewer_sees_has_changed(users):
    ana, ben = users
    game, client = start_game(users), CheckedClient(ana)
    tag = ""

    def has_changed():
        nonlocal tag
        response = client.send("GET", f"/games/{game}", **{"If-None-Match": tag})
        tag = response["ETag"]
        return response.status_code != 304

    assert [has_changed(), has_changed()] == [True, False]
    move(game, ben)
    assert has_changed()
    CheckedClient(ben).call("PUT", f"/games/{game}/moves/1", {"option": 2})
    assert not has_changed()
    client.call("PATCH", f"/games/{game}/seats/me", {"muted": True})
    assert has_changed()


def test_the_tag_of_a_moves_answer_saves_the_next_read_even_if_a_proxy_weakened_it(users):
    game, ana = start_game(users), CheckedClient(users[0])
    tag = ana.send("PUT", f"/games/{game}/moves/1", {"option": 1})["ETag"]
    assert ana.send("GET", f"/games/{game}", **{"If-None-Match": f"W/{tag}"}).status_code == 304
    assert ana.head(f"/api/v1/games/{game}")["ETag"] == tag


def test_events_resume_where_a_client_left_off(users):
    game, ana = start_game(users), CheckedClient(users[0])
    route = f"/games/{game}/events"
    seen = ana.call("GET", route)["results"]
    play_until(game, lambda view: view["turn"] == 4)
    page = ana.call("GET", f"{route}?after={seen[-1]['seq']}&limit=3")
    while page["next_cursor"]:
        seen += page["results"]
        page = ana.call("GET", f"{route}?cursor={page['next_cursor']}&limit=3")
    seen += page["results"]
    assert seen == ana.call("GET", route)["results"]
    assert seen[-1]["seq"] == len(seen) == ana.call("GET", f"/games/{game}")["last_seq"]
