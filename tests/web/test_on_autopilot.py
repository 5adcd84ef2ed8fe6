"""The game does not wait for a seat on autopilot, so nothing says that it does."""

import pytest

from games.actions import seat_settings
from games.notices import prospects
from games.presentation import words
from games.tables import store
from tests.games.helpers import move, start_game, view
from tests.web.tab import Tab


@pytest.fixture
def game_id(people):
    game_id = start_game(people[:2])
    seat_settings.change_settings(people[0], game_id, autopilot=True)
    return game_id


def test_no_page_says_that_it_is_its_turn_and_it_can_still_move(people, game_id):
    ana, ben = people[:2]
    for tab in (Tab(ana).open("/"), Tab(ana).open(f"/games/{game_id}")):
        assert "Your turn" not in tab.text
    assert ("Waiting for ben" in tab.text, tab.has_form("move")) == (True, True)
    assert "Your turn" in Tab(ben).open(f"/games/{game_id}").text
    move(game_id, ana)
    assert not view(game_id, ana)["you"]["autopilot"]


def test_nor_do_the_words_of_mail_and_pushes(people, game_id):
    ana = people[0]
    assert words.headline(view(game_id, ana)) == "Waiting for the others"
    seat = store.read_table(game_id).seat_of(ana.pk)
    assert prospects.of_the_next_turn(ana, seat) == "You are on autopilot until you come back."
