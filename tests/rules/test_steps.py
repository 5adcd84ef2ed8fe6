import pytest

from games.rules.moves import Move
from games.rules.steps import Habits
from tests.rules.drawing import anniversary, table

ROWS = "20 | 31 | 41 | 55"
NEXT_TURN = ("choose_card", 1, 2)
AUTO_ROW = {1: Habits(auto_row=True)}


def test_a_row_sent_with_the_card_saves_the_step():
    t = table(ROWS, "3", "56").play(Move(card=3, row=1), 56)
    assert (t.rows, t.asks) == ("3 | 31 | 41 | 55 56", NEXT_TURN)
    assert t.decisions == [
        {"seat": 1, "by": "move", "card": 3},
        {"seat": 2, "by": "move", "card": 56},
        {"seat": 1, "by": "in_advance", "row": 1},
    ]


def test_a_row_sent_with_a_card_that_fits_is_neither_used_nor_recorded():
    t = table(ROWS, "32", "56").play(Move(card=32, row=1), 56)
    assert t.rows == "20 | 31 32 | 41 | 55 56"
    assert all("row" not in decision for decision in t.decisions)


def test_of_two_equally_cheap_rows_the_lower_numbered_is_taken():
    t = table("20 | 41 | 31 | 55", "3", "56").play(Move(card=3, cheapest=True), 56)
    assert t.rows == "20 | 3 | 31 | 55 56"


def test_cheapest_counts_heads_and_not_cards():
    t = table("55 | 20 | 31 32 | 44", "3", "56").play(Move(card=3, cheapest=True), 56)
    assert t.scores == [2, 0]


def test_cheapest_answers_a_row_choice_and_is_recorded_as_the_row():
    t = table(ROWS, "3", "56").play(3, 56).say(cheapest=True)
    assert t.decisions == [{"seat": 1, "by": "move", "row": 2}]


def test_auto_row_takes_the_cheapest_row():
    t = table(ROWS, "3", "56", habits=AUTO_ROW).play(3, 56)
    assert t.decisions[-1] == {"seat": 1, "by": "auto_row", "row": 2}
    assert t.asks == NEXT_TURN


def test_auto_row_answers_only_for_its_own_seat():
    assert table(ROWS, "56", "3", habits=AUTO_ROW).play(56, 3).asks == ("choose_row", 2)


def test_a_row_sent_with_the_card_comes_before_auto_row():
    t = table(ROWS, "3", "42", habits=AUTO_ROW).play(Move(card=3, row=4), 42)
    assert t.scores == [7, 0]


def test_a_rounds_last_card_is_played_without_a_step():
    t = table(ROWS, "21 22", "56 57", spare=0).play(21, 56)
    assert t.decisions[2:] == [
        {"seat": 1, "by": "forced", "card": 22},
        {"seat": 2, "by": "forced", "card": 57},
    ]
    assert t.state.round == 2


def test_a_too_low_last_card_still_asks_for_its_row():
    t = table(ROWS, "3 21", "56 57", spare=0).play(Move(card=21, row=1), 56)
    assert t.asks == ("choose_row", 1)


@pytest.mark.parametrize(
    ("ask", "card", "phase"),
    [
        ("when_taking", 61, "choose_card"),
        ("when_taking", 17, "choose_special"),
        ("when_taking", 3, "choose_special"),
        ("always", 61, "choose_special"),
        ("never", 17, "choose_card"),
        ("never", 3, "choose_row"),
    ],
)
def test_ask_specials_decides_when_a_holder_is_asked(ask, card, phase):
    habits = {1: Habits(ask_specials=ask)}
    t = anniversary("11 12 13 14 16 | 60 | 70 | 80", f"{card} stop", "81", habits=habits)
    assert t.play(card, 81).state.phase == phase


def test_by_default_a_special_is_passed_on_record_unless_a_row_is_at_stake():
    t = anniversary(ROWS, "21 stop", "56", habits={}).play(21, 56)
    assert t.decisions[-1] == {"seat": 1, "by": "ask_specials", "special": "none"}


def test_a_holder_is_asked_even_if_none_is_the_only_option():
    t = anniversary(ROWS, "3 take_seven", "56", habits={}).play(3, 56)
    assert t.offers() == [{"special": "none"}]


def test_a_player_without_specials_is_never_asked_for_one():
    assert anniversary(ROWS, "3", "56").play(3, 56).asks == ("choose_row", 1)


def test_the_special_comes_before_the_row_even_one_sent_in_advance():
    t = anniversary(ROWS, "3 stop", "56").play(Move(card=3, row=1), 56)
    assert t.asks == ("choose_special", 1)
    assert t.say("none").rows == "3 | 31 | 41 | 55 56"
