"""The statements on the busiest paths. One more should be a decision, not an accident."""

from collections import Counter

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.actions import resolution
from take6_project import sweep
from tests.accounts.helpers import api_for
from tests.games.helpers import arrange, make_users, move, start_game, tasks_lost, url


def statements(act):
    """By verb, without those for the transaction and its lock, in which the databases differ."""
    with tasks_lost(), CaptureQueriesContext(connection) as captured:
        act()
    texts = [query["sql"] for query in captured if "FOR NO KEY UPDATE" not in query["sql"][-17:]]
    return Counter(
        text.split()[0] for text in texts if text not in ("BEGIN IMMEDIATE", "BEGIN", "COMMIT")
    )


@pytest.fixture(params=[2, 10])
def table(db, request):
    users = make_users(request.param)
    return start_game(users), users, api_for(users[0])


def test_a_view_takes_the_token_and_the_table(table):
    game, _users, api = table
    etag = api.get(url(game))["ETag"]
    assert statements(lambda: api.get(url(game))) == {"SELECT": 2}
    assert statements(lambda: api.get(url(game), HTTP_IF_NONE_MATCH=etag)) == {"SELECT": 2}


def test_a_move_writes_its_play_its_seat_and_the_version(table):
    game, _users, api = table
    counted = statements(lambda: api.put(url(game, "moves", 1), {"option": 1}))
    assert counted == {"SELECT": 2, "UPDATE": 2, "INSERT": 1}


def test_the_games_that_await_me_take_three_reads(table):
    _game, users, api = table
    start_game(users)
    assert statements(lambda: api.get("/api/v1/games?awaiting=me")) == {"SELECT": 3}


def test_a_resolution_reads_once_and_writes_what_changed(db):
    users = make_users(2)
    game = start_game(users)
    arrange(game, rows=[[10], [20], [30], [40]], hands=[[11, 50, 60], [21, 51, 61]])
    with tasks_lost():
        for user in users:
            move(game, user)
    # The game, and two each of seats, hands and rows; then the step, the events and the notices.
    # A further read finds the webhooks and the browsers that those go to.
    expected = {"SELECT": 2, "UPDATE": 7, "INSERT": 3}
    assert statements(lambda: resolution.resolve_step(game, 1)) == expected


def test_an_idle_sweep_touches_no_game(table):
    sweep.sweep()
    assert statements(sweep.sweep) == {"SELECT": 8, "UPDATE": 1}
