import random

import pytest

from games.actions import moves
from games.actions.seat_settings import change_settings
from games.models import Game
from tests.games.helpers import (
    arrange,
    events,
    move,
    play_until,
    refusal,
    start_game,
    url,
    view,
)


@pytest.fixture
def game(users):
    return start_game(users[:2], visibility="public", name="Sunday")


def test_a_spectator_sees_the_table_and_no_hand(game, apis):
    seen = apis[2].get(url(game)).json()
    assert (seen["you"], len(seen["rows"]), seen["players"][0]["hand_size"]) == (None, 4, 10)
    history = apis[2].get(url(game, "events")).json()["results"]
    assert not any("hand" in event for event in history)
    assert refusal(apis[0].get(url(game, "export"))) == (409, "game_not_ended")


def test_the_history_holds_no_other_hand_undealt_card_or_secret(game, users, apis):
    response = apis[0].get(url(game, "events"))
    assert Game.objects.get().secret not in response.content.decode()
    (dealt,) = (e for e in response.json()["results"] if e["type"] == "round_started")
    assert dealt["hand"] == view(game, users[0])["you"]["hand"]
    assert set(dealt) == {"seq", "type", "at", "round", "rows", "draft_pool", "hand", "specials"}
    assert dealt["draft_pool"] == []


def test_an_old_event_reads_as_it_did_then(game, users):
    play_until(game, lambda seen: seen["turn"] == 3)
    then = events(game, users[0])
    play_until(game, lambda seen: seen["round"] == 2)
    assert events(game, users[0])[: len(then)] == then


def test_events_come_in_pages_and_resume_from_any_seq(game, users, apis):
    last_seq = play_until(game, lambda seen: seen["turn"] == 3)["last_seq"]
    found, query = [], {"after": 2, "limit": 5}
    while query.get("cursor", "") is not None:
        page = apis[0].get(url(game, "events"), query).json()
        found += page["results"]
        query["cursor"] = page["next_cursor"]
    assert found == events(game, users[0])[2:]
    assert [event["seq"] for event in found] == list(range(3, last_seq + 1))


def test_a_private_change_shows_in_the_players_etag_and_nowhere_else(game, users, apis):
    move(game, users[0])
    hand = view(game, users[0])["you"]["hand"]
    for change in (
        lambda: move(game, users[0], card=hand[5]),
        lambda: moves.set_queue(users[0], game, 1, hand[:2]),
        lambda: change_settings(users[0], game, auto_row=True),
    ):
        own, other = (api.get(url(game)) for api in apis[:2])
        change()
        assert apis[0].get(url(game), HTTP_IF_NONE_MATCH=own["ETag"]).status_code == 200
        assert apis[1].get(url(game), HTTP_IF_NONE_MATCH=other["ETag"]).status_code == 304
        assert apis[1].get(url(game)).json() == other.json()


def test_every_public_change_has_a_new_version(users):
    game = start_game(users[:3], rules={"preset": "anniversary", "rounds": 1})
    rng, by_version = random.Random(3), {}

    def look(seen):
        assert by_version.setdefault(seen["version"], seen) == seen
        change_settings(rng.choice(users[:3]), game, auto_row=rng.random() < 0.5)
        assert view(game) == seen

    play_until(game, look, rng)
    assert len(by_version) > 30


def test_a_view_is_one_statement_so_it_never_pairs_an_old_version_with_a_new_hand(
    game, users, django_assert_num_queries
):
    with django_assert_num_queries(1):
        view(game, users[0])


def test_the_table_can_be_drawn_as_text(game, users, apis):
    arrange(game, rows=[[10, 12], [20], [31], [55]], hands=[[3, 25], [4, 26]])
    response = apis[0].get(url(game), HTTP_ACCEPT="text/plain")
    assert response["Content-Type"] == "text/plain; charset=utf-8"
    for line in ("Row 1, heads:  4 | 10*** 12 _ _ _", "Your hand: 3 25**", "fewest wins"):
        assert line in response.content.decode()
    assert response["ETag"] != apis[0].get(url(game))["ETag"]
    either = apis[0].get(url(game), HTTP_ACCEPT="application/json, text/plain, */*")
    assert either["Content-Type"] == "application/json"
