"""What `changing` saves, and whom it tells."""

import pytest
from django.db import connection

from games.actions import staff
from games.actions.changing import changing
from games.models import Game, Seat
from games.signals import game_ended
from games.tables import store
from tests.games.helpers import arrange, move, notices, play_until, start_game


@pytest.fixture
def on_end():
    connected = []

    def connect(receiver):
        connected.append(receiver)
        game_ended.connect(receiver)

    yield connect
    for receiver in connected:
        game_ended.disconnect(receiver)


def test_an_edit_in_place_is_saved(users):
    game = start_game(users[:2])
    arrange(game, [[10], [20], [30], [40]], [[5, 6, 7], [50, 51, 52]])
    move(game, users[0], card=6)
    move(game, users[1], card=50)
    with changing(game) as table:
        table.hands[1].cards.remove(5)
        table.rows[0].cards.append(11)
        table.game.rules["target"] = 30
        table.game.revealed[0]["row"] = 2
    saved = store.read_table(game)
    assert (saved.hands[1].cards, saved.rows[0].cards) == ([7], [10, 11])
    assert (saved.game.rules["target"], saved.game.revealed[0]["row"]) == (30, 2)


def test_an_end_is_told_once_inside_its_transaction_with_the_result_saved(users, on_end):
    heard = []

    def receiver(table, **signal):
        ranks = Seat.objects.filter(game=table.game).values_list("rank", flat=True)
        heard.append((connection.in_atomic_block, None in ranks))

    on_end(receiver)
    game = start_game(users[:2], rules={"rounds": 1})
    play_until(game)
    with changing(game):
        pass
    assert heard == [(True, False)]
    assert notices("game_over") == ["ana", "ben"]


def test_a_game_does_not_end_if_a_receiver_fails(users, on_end):
    on_end(lambda **signal: 1 / 0)
    game = start_game(users[:2])
    with pytest.raises(ZeroDivisionError):
        staff.cancel(game)
    assert (Game.objects.get(pk=game).status, notices("game_over")) == ("active", [])
