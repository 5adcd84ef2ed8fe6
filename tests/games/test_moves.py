import pytest

from games.actions.resolution import resolve_step
from games.actions.seat_settings import change_settings
from games.models import Play
from tests.games.helpers import (
    arrange,
    awaited,
    awaited_seats,
    events,
    move,
    open_game,
    play_until,
    refusal,
    start_game,
    tasks_lost,
    url,
    view,
)


@pytest.fixture
def game(users):
    game = start_game(users[:2], visibility="public")
    arrange(game, rows=[[10], [20], [31], [55]], hands=[[3, 25, 60], [4, 26, 70]])
    return game


@pytest.fixture
def put(game, apis):
    return lambda seat, step, **body: apis[seat - 1].put(url(game, "moves", step), body)


def rows(game):
    return [row["cards"] for row in view(game)["rows"]]


def test_a_turn_is_revealed_and_placed_when_its_last_card_is_in(game, put):
    assert put(1, 1, card=25).json()["you"]["move"] == {"card": 25}
    assert (awaited_seats(game), rows(game)[1]) == ([2], [20])
    assert put(2, 1, card="26").json()["phase"] == "resolving"
    assert (view(game)["step"], view(game)["turn"], rows(game)[1]) == (2, 2, [20, 25, 26])


def test_a_changed_card_leaves_the_first_in_the_hand(game, put, users):
    put(1, 1, card=25)
    you = put(1, 1, option=3).json()["you"]
    assert (you["move"], you["hand"], len(you["options"])) == ({"card": 60}, [3, 25, 60], 3)
    put(2, 1, card=26)
    assert view(game, users[0])["you"]["hand"] == [3, 25]


def test_a_move_can_be_withdrawn_until_the_step_closes(game, put, apis):
    put(1, 1, card=25)
    for _ in range(2):
        assert apis[0].delete(url(game, "moves", 1)).json()["you"]["move"] is None
    put(2, 1, card=26)
    assert (view(game)["step"], awaited_seats(game)) == (1, [1])
    put(1, 1, card=60)
    assert refusal(apis[0].delete(url(game, "moves", 1))) == (409, "step_closed")


def test_the_player_of_a_too_low_card_chooses_while_higher_cards_wait(game, put, users):
    put(1, 1, card=3)
    put(2, 1, card=26)
    seen = view(game, users[0])
    assert (seen["phase"], awaited_seats(game)) == ("choose_row", [1])
    assert seen["revealed"] == [{"seat": 1, "card": 3}, {"seat": 2, "card": 26}]
    assert seen["you"]["options"] == [{"row": n} for n in (1, 2, 3, 4)]
    assert view(game, users[1])["you"]["options"] == []
    put(1, 2, row=2)
    assert rows(game) == [[10, 26], [3], [31], [55]]
    assert view(game)["players"][0]["score"] == 3


def test_a_card_sent_during_a_row_choice_is_refused(game, put):
    put(1, 1, card=3)
    put(2, 1, card=26)
    assert refusal(put(2, 2, card=70)) == (409, "not_awaited")
    assert refusal(put(1, 2, card=25)) == (422, "illegal_move")
    assert refusal(put(2, 3, card=70)) == (409, "step_not_open")


@pytest.mark.parametrize(
    ("sent", "auto_row", "row"),
    [({"row": 4}, False, 4), ({"cheapest": True}, False, 3), ({}, True, 3), ({"row": 4}, True, 4)],
)
def test_a_row_known_in_advance_opens_no_step(game, put, users, sent, auto_row, row):
    change_settings(users[0], game, auto_row=auto_row)
    put(1, 1, card=3, **sent)
    put(2, 1, card=26)
    assert (view(game)["phase"], rows(game)[row - 1]) == ("choose_card", [3])


def test_a_row_sent_in_advance_outlasts_another_players_choice(game, put):
    arrange(game, rows=[[10], [20], [31], [55]], hands=[[3, 25, 60], [4, 26, 70]])
    put(1, 1, card=3)
    put(2, 1, card=4, row=4)
    assert view(game)["revealed"] == [{"seat": 1, "card": 3}, {"seat": 2, "card": 4}]
    put(1, 2, cheapest=True)
    assert rows(game) == [[10], [20], [3, 4], [55]]


@pytest.mark.parametrize(
    "sent", [{"card": 25}, {"option": 2}, {"card": 25, "row": 1}, {"option": 2, "cheapest": True}]
)
@pytest.mark.parametrize("resolved", [False, True])
def test_a_retry_succeeds_after_the_step_closed_and_nothing_else_does(game, put, sent, resolved):
    put(1, 1, **sent)
    with tasks_lost():
        put(2, 1, card=26)
    if resolved:
        resolve_step(game, 1)
    before = view(game)
    assert put(1, 1, **sent).status_code == 200
    for other in ({"card": 60}, {"option": 3}, {"card": 25, "row": 2}):
        assert refusal(put(1, 1, **other)) == (409, "step_closed")
    assert view(game) == before


def test_the_last_move_of_a_finished_game_can_be_retried(users, apis):
    game = start_game(users[:2], rules={"rounds": 1})
    step = play_until(game)["step"]
    last = Play.objects.filter(step=step).first()
    api = apis[last.seat.number - 1]
    assert api.put(url(game, "moves", step), last.move).status_code == 200
    assert refusal(api.put(url(game, "moves", step + 1), last.move)) == (409, "step_not_open")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ({"card": 26}, "26 is not in your hand"),
        ({"card": 105}, "105 is not in your hand"),
        ({"card": 25, "row": 5}, "no row 5"),
        ({"row": 1}, "asks for a card"),
        ({"special": "none"}, "asks for a card"),
        ({"option": 4}, "from 1 to 3"),
        ({"option": 0}, "from 1 to 3"),
    ],
)
def test_an_illegal_move_says_why_and_keeps_the_earlier_one(game, put, users, body, words):
    put(1, 1, card=60)
    response = put(1, 1, **body)
    assert refusal(response) == (422, "illegal_move")
    assert words in response.json()["detail"]
    assert view(game, users[0])["you"]["move"] == {"card": 60}


def test_only_a_seated_player_of_a_running_game_moves(game, put, users, apis):
    assert refusal(put(3, 1, card=25)) == (403, "not_seated")
    early = apis[0].put(url(open_game(users[0]), "moves", 1), {"card": 1})
    assert refusal(early) == (409, "step_not_open")
    assert refusal(put(1, 0, card=25)) == (409, "step_not_open")


def test_the_last_card_of_a_round_opens_no_step(game, users):
    arrange(game, rows=[[10], [20], [31], [55]], hands=[[25, 60], [26, 70]])
    move(game, users[0])
    move(game, users[1])
    assert (view(game)["round"], view(game)["step"]) == (2, 2)
    assert [event["turn"] for event in events(game, type="cards_revealed")] == [1, 2]


def test_a_task_that_runs_twice_resolves_once(game, put):
    put(1, 1, card=25)
    put(2, 1, card=26)
    with tasks_lost():
        put(1, 2, card=60)
        put(2, 2, card=70)
    before = view(game)
    resolve_step(game, 1)
    assert view(game) == before


def test_a_retry_may_name_the_recorded_card_by_its_option_number(game, users, apis):
    card = view(game, users[0])["you"]["hand"][1]
    move(game, users[0], card=card)
    for user in awaited(game):
        move(game, user)
    assert apis[0].put(url(game, "moves", 1), {"option": 2}).status_code == 200
    assert refusal(apis[0].put(url(game, "moves", 1), {"option": 1})) == (409, "step_closed")
