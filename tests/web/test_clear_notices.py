"""Notices and labels say whom and what they are about."""

import pytest

from accounts.models import User
from games.actions import staff
from tests.games.helpers import move, play_until, start_game
from tests.web.tab import Tab
from tests.web.test_table import seated


def test_a_move_made_by_staff_is_named_until_the_next_move(people):
    game_id, tab = seated(people, hands=[[45, 46, 47, 48], [70, 71, 72, 73]])
    move(game_id, people[1], card=70)
    staff.move_for_missing(game_id)
    said = "An administrator had a move made for you: Card 4"
    assert said in tab.open(tab.path).text
    assert "made for you" not in Tab(people[1]).open(tab.path).text
    assert said not in tab.submit("move", card=tab.form("move").offers["card"][0]).text


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("3, <b>", "“<b>”: This must be a whole number."),
        ("999;3 abc", "“999”: This must be 104 or less. “abc”: This must be a whole number."),
    ],
)
def test_a_refused_plan_quotes_what_is_no_card(people, typed, said):
    _game_id, tab = seated(people)
    assert said in tab.submit("plan", cards=typed).text


def test_a_refused_house_rule_is_quoted(people):
    tab = Tab(people[0]).open("/games/new").submit("/games/new", target="1e1")
    assert "“1e1”: This must be a whole number." in tab.text


def test_the_legend_keeps_names_scores_and_the_target_apart(people):
    game_id = start_game(people[:2], rules={"target": 10})
    score = play_until(game_id)["players"][0]["score"]
    tab = Tab(people[0]).open(f"/games/{game_id}")
    assert f"ana: {score}" in tab.text
    assert tab.html.index("</svg>") < tab.html.index("The game ends at 10")


def test_spanish_addresses_the_reader_at_their_own_seat(people):
    game_id = start_game(people[:2])
    User.objects.filter(pk=people[0].pk).update(language="es")
    assert "ana (tú) 0 te toca ben 0 le toca" in Tab(people[0]).open(f"/games/{game_id}").text
