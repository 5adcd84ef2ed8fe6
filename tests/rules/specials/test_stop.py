from games.rules.moves import Move
from tests.rules.drawing import anniversary


def test_placement_ignores_a_stopped_row_for_the_stoppers_own_card_too():
    t = anniversary("10 | 20 | 30 | 40", "21 stop", "22").play(21, 22).say("stop", row=2)
    assert t.rows == "10 21 22 | [20] | 30 | 40"


def test_a_card_that_fits_no_other_row_takes_one_but_not_the_stopped_one():
    t = anniversary("[10] | 20 | 30 | 40", "11", "41").play(11, 41)
    assert t.offers() == [{"row": 2}, {"row": 3}, {"row": 4}]


def test_taking_any_row_lifts_the_stop_for_the_very_next_card():
    t = anniversary("1 2 3 4 6 | [20] | 30 | 40", "7", "21").play(7, 21)
    assert t.rows == "7 | 20 21 | 30 | 40"
    assert t.told("stop_lifted") == [{"row": 2}]


def test_a_stop_lasts_into_later_turns():
    t = anniversary("10 | [20] | 30 | 40", "31 21", "41 42").play(31, 41).play(21, 42)
    assert t.rows == "10 21 | [20] | 30 31 | 40 41 42"


def test_cheapest_passes_over_a_stopped_row():
    t = anniversary("[12] | 20 | 35 | 40", "3", "41").play(Move(card=3, cheapest=True), 41)
    assert t.rows == "12 | 20 | 3 | 40 41"


def test_a_row_named_in_advance_is_ignored_once_it_is_stopped():
    t = anniversary("10 | 20 | 30 | 40", "3 stop", "41").play(Move(card=3, row=2), 41)
    assert t.say("stop", row=2).asks == ("choose_row", 1)


def test_one_stop_at_a_time():
    t = anniversary("10 | [20] | 30 | 40", "11 stop", "41").play(11, 41)
    assert t.offers("stop") == []


def test_a_fifth_row_can_be_stopped_and_stays_when_another_leaves():
    t = anniversary("10 | 20 | 30 | 40 | 2", "3 stop", "41").play(3, 41).say("stop", row=5)
    assert t.say(row=1).rows == "- | 20 | 30 | 40 41 | 2"


def test_a_longer_row_is_still_longer_after_its_stop():
    t = anniversary("1 2 3 4 6 7 + | 20 | 30 | 40", "8 stop", "41").play(8, 41)
    assert t.say("stop", row=1).rows == "[1 2 3 4 6 7 +] | 20 | 30 | 40"
    assert t.say(row=2).rows == "1 2 3 4 6 7 + | 8 | 30 | 40 41"
