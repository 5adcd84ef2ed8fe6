from functools import partial

import pytest

from games.rules.errors import IllegalMove
from games.rules.moves import Move
from games.rules.steps import Habits
from tests.rules.drawing import table

professional = partial(table, preset="professional")

TIE = "11 12 13 14 16 | 20 55 | 70 | 80"  # for the 18


def test_a_card_goes_to_the_nearest_end_on_either_side():
    t = professional("10 | 20 | 60 | 80", "18", "62").play(18, 62)
    assert t.rows == "10 | 18 20 | 60 62 | 80"
    assert [placed["position"] for placed in t.told("card_placed")] == [1, 2]


def test_a_card_below_every_row_takes_nothing():
    t = professional("10 | 20 | 60 | 80", "1", "81").play(1, 81)
    assert (t.rows, t.scores) == ("1 10 | 20 | 60 | 80 81", [0, 0])


def test_a_card_never_goes_inside_a_row():
    t = professional("10 30 | 50 | 60 | 80", "29", "81").play(29, 81)
    assert t.rows == "10 30 | 29 50 | 60 | 80 81"


@pytest.mark.parametrize("card", [11, 18])
def test_a_sixth_card_at_either_end_takes_the_five(card):
    t = professional("12 13 14 16 17 | 50 | 60 | 80", f"{card}", "81").play(card, 81)
    assert (t.rows, t.scores) == (f"{card} | 50 | 60 | 80 81", [5, 0])


def test_a_card_inside_every_row_takes_one_of_its_players_choice():
    t = professional("1 61 | 2 62 | 3 63 | 4 64", "30", "65").play(30, 65)
    assert len(t.offers()) == 4
    assert t.say(row=2).rows == "1 61 | 30 | 3 63 | 4 64 65"


def test_a_row_sent_in_advance_applies_to_a_card_that_fits_nowhere():
    t = professional("1 61 | 2 62 | 3 63 | 4 64", "30", "65").play(Move(card=30, row=3), 65)
    assert t.rows == "1 61 | 2 62 | 30 | 4 64 65"


def test_on_a_tie_the_player_chooses_between_the_two_rows():
    t = professional(TIE, "18", "81").play(18, 81)
    assert t.offers() == [{"row": 1}, {"row": 2}]
    with pytest.raises(IllegalMove, match="choose one of 1, 2"):
        t.say(row=3)
    assert t.say(row=1).rows == "18 | 20 55 | 70 | 80 81"
    assert t.told("row_taken")[0]["reason"] == "full"


def test_on_a_tie_cheapest_counts_the_heads_that_would_really_be_taken():
    t = professional(TIE, "18", "81").play(Move(card=18, cheapest=True), 81)
    assert (t.rows, t.scores) == ("11 12 13 14 16 | 18 20 55 | 70 | 80 81", [0, 0])


def test_auto_row_settles_a_free_tie_by_the_lower_row_number():
    t = professional("20 | 16 | 70 | 80", "18", "81", habits={1: Habits(auto_row=True)})
    assert t.play(18, 81).rows == "18 20 | 16 | 70 | 80 81"


def test_a_row_sent_in_advance_does_not_settle_a_tie():
    t = professional(TIE, "18", "81").play(Move(card=18, row=1), 81)
    assert t.asks == ("choose_row", 1)


def test_one_turn_can_need_several_choices():
    t = professional("10 | 20 | 60 | 70", "15", "65").play(15, 65)
    assert t.say(row=2).asks == ("choose_row", 2)
    assert t.say(row=3).rows == "10 | 15 20 | 60 65 | 70"
