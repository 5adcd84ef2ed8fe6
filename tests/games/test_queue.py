import pytest
from django.core.management import call_command

from games.actions import moves
from games.actions.seat_settings import change_settings
from tests.games.helpers import (
    arrange,
    awaited_seats,
    events,
    move,
    notices,
    play_until,
    refusal,
    start_game,
    url,
    view,
)


@pytest.fixture
def game(users):
    game = start_game(users[:2])
    arrange(game, rows=[[1], [2], [3], [4]], hands=[[10, 20, 30, 40], [11, 21, 31, 41]])
    return game


def played_by_ana(game):
    turns = events(game, type="cards_revealed")
    return [shown["card"] for turn in turns for shown in turn["revealed"] if shown["seat"] == 1]


def test_queued_cards_are_played_in_order_and_missing_ones_skipped(game, users, apis):
    you = apis[0].put(url(game, "queue"), {"round": 1, "cards": [30, 11, "10"]}).json()["you"]
    assert (you["move"], you["queue"]) == ({"card": 30}, [11, 10])
    move(game, users[1])
    move(game, users[1])
    assert (played_by_ana(game), awaited_seats(game)) == ([30, 10], [1, 2])
    assert notices("your_turn").count("ana") == 2


def test_a_move_already_made_stays_and_a_retried_queue_changes_nothing(game, users):
    move(game, users[0], card=40)
    for _ in range(2):
        moves.set_queue(users[0], game, 1, [20, 10])
        move(game, users[1])
    assert played_by_ana(game) == [40, 20]
    assert view(game, users[0])["you"]["move"] == {"card": 10}


def test_a_queue_is_for_one_round(game, users, apis):
    assert refusal(apis[0].put(url(game, "queue"), {"round": 2, "cards": [1]}))[0] == 409
    moves.set_queue(users[0], game, 1, [10, 20, 30, 40, *range(41, 105)])
    play_until(game, lambda seen: seen["round"] == 2)
    you = view(game, users[0])["you"]
    assert (you["queue"], you["move"]) == ([], None)


def test_a_round_plays_itself_when_everyone_has_queued_it(users):
    game = start_game(users[:3])
    for user in users[:3]:
        change_settings(user, game, auto_row=True)
        moves.set_queue(user, game, 1, view(game, user)["you"]["hand"])
    assert (view(game)["round"], view(game)["turn"]) == (2, 1)
    call_command("audit")


def test_in_a_draft_the_queue_is_a_wish_list_that_ends_with_it(users):
    game = start_game(users[:2], rules={"preset": "logic"})
    for user in reversed(users[:2]):
        moves.set_queue(user, game, 1, range(24, 0, -1))
    you = view(game, users[0])["you"]
    assert you["hand"] == list(range(6, 25, 2))
    assert (you["queue"], you["move"], view(game)["phase"]) == ([], None, "choose_card")


def test_a_wish_list_that_arrives_after_the_draft_plays_no_card(users, apis):
    game = start_game(users[:2], rules={"preset": "logic"})
    wishes = {"round": 1, "cards": list(range(24, 0, -1)), "draft": True}
    for api in reversed(apis[:2]):
        assert api.put(url(game, "queue"), wishes).status_code == 200
    assert refusal(apis[0].put(url(game, "queue"), wishes)) == (409, "wrong_round")
    assert view(game, users[0])["you"]["move"] is None
