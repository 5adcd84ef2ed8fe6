import pytest

from tests.rules.drawing import anniversary

FULL = "11 12 13 14 16"


def test_the_sixth_card_is_placed_all_the_same():
    t = anniversary(f"{FULL} | 60 | 70 | 80", "17 take_seven", "81").play(17, 81)
    assert t.say("take_seven").rows == f"{FULL} 17 + | 60 | 70 | 80 81"
    assert t.scores == [0, 0]


def test_the_seventh_card_takes_all_six_and_the_row_is_ordinary_again():
    t = anniversary(f"{FULL} | 60 | 70 | 80", "17 take_seven", "18").play(17, 18)
    assert (t.say("take_seven").rows, t.scores) == ("18 | 60 | 70 | 80", [0, 10])


def test_it_adds_one_to_any_row_limit():
    t = anniversary("12 13 14 | 60 | 70 | 80", "17 take_seven", "81", row_limit=3).play(17, 81)
    assert t.say("take_seven").rows == "12 13 14 17 + | 60 | 70 | 80 81"


@pytest.mark.parametrize(
    ("first_row", "card"),
    [
        pytest.param("11 12 13 14", 17, id="row with room"),
        pytest.param(FULL, 3, id="too-low card"),
        pytest.param(f"{FULL} 17 +", 18, id="row that is longer already"),
        pytest.param(f"[{FULL}]", 17, id="stopped row"),
    ],
)
def test_it_is_not_offered_for(first_row, card):
    t = anniversary(f"{first_row} | 60 | 70 | 80", f"{card} take_seven", "81").play(card, 81)
    assert t.offers() == [{"special": "none"}]


def test_it_serves_the_row_that_a_stop_sends_the_card_to():
    t = anniversary(f"{FULL} | [20] | 70 | 80", "21 take_seven", "81").play(21, 81)
    assert t.say("take_seven").rows == f"{FULL} 21 + | [20] | 70 | 80 81"


def test_it_works_on_a_fifth_row_and_removes_none():
    t = anniversary(f"50 | 60 | 70 | 80 | {FULL}", "17 take_seven", "81").play(17, 81)
    assert t.say("take_seven").rows == f"50 | 60 | 70 | 80 81 | {FULL} 17 +"


def test_two_rows_can_be_longer_at_once():
    t = anniversary(f"1 2 3 4 6 7 + | {FULL} | 70 | 80", "17 take_seven", "81").play(17, 81)
    assert t.say("take_seven").rows == f"1 2 3 4 6 7 + | {FULL} 17 + | 70 | 80 81"


def test_a_row_stays_longer_when_another_is_taken():
    t = anniversary(f"{FULL} 17 + | 60 | 70 | 80", "3", "81").play(3, 81)
    assert t.say(row=2).rows == f"{FULL} 17 + | 3 | 70 | 80 81"
