from games.rules.moves import Move
from tests.rules.drawing import anniversary


def test_the_card_starts_a_fifth_row_that_others_can_join():
    t = anniversary("10 | 20 | 30 | 40", "3 fifth_row", "4").play(3, 4).say("fifth_row")
    assert (t.rows, t.scores) == ("10 | 20 | 30 | 40 | 3 4", [0, 0])


def test_the_next_row_taken_leaves_and_its_taker_also_scores_their_own_card():
    t = anniversary("10 | 21 23 24 26 27 | 60 | 70 | 3", "55", "71").play(55, 71)
    assert (t.rows, t.scores) == ("10 | - | 60 | 70 71 | 3", [5 + 7, 0])
    assert t.told("row_taken")[0]["cards"] == [21, 23, 24, 26, 27, 55]
    assert t.told("row_removed") == [{"row": 2}]


def test_a_too_low_card_removes_a_row_too_and_the_next_take_is_ordinary():
    t = anniversary("10 | 20 | 30 | 40 | 50", "5", "6").play(5, 6).say(row=1)
    assert t.offers() == [{"row": 2}, {"row": 3}, {"row": 4}, {"row": 5}]
    assert (t.say(row=2).rows, t.scores) == ("- | 6 | 30 | 40 | 50", [3 + 2, 3])


def test_a_later_extra_row_gets_the_free_number():
    t = anniversary("10 | - | 30 | 40 | 50", "3 fifth_row", "51").play(3, 51)
    assert t.say("fifth_row").rows == "10 | 3 | 30 | 40 | 50 51"


def test_a_row_named_in_advance_is_ignored_once_it_is_gone():
    t = anniversary("10 | 20 | 30 | 40 | 50", "3", "4")
    assert t.play(Move(card=3, row=2), Move(card=4, row=2)).asks == ("choose_row", 2)


def test_a_row_named_in_advance_is_not_the_new_row_with_its_number():
    t = anniversary("10 | 20 | 30 | 40 | 50", "3", "4 fifth_row", "6 9 replace", "7")
    t.play(Move(card=3, row=2), 4, 6, Move(card=7, row=2)).say("fifth_row").say("replace", card=9)
    assert (t.rows, t.asks) == ("10 | 4 9 | 30 | 40 | 50", ("choose_row", 4))


def test_there_is_no_sixth_row():
    t = anniversary("10 | 20 | 30 | 40 | 50", "3 fifth_row", "51").play(3, 51)
    assert t.offers("fifth_row") == []


def test_starting_a_fifth_row_leaves_a_stop_in_place():
    t = anniversary("[10] | 20 | 30 | 40", "11 fifth_row", "12").play(11, 12)
    assert t.say("fifth_row").rows == "[10] | 20 | 30 | 40 | 11 12"


def test_a_fifth_row_has_the_usual_length_beside_a_longer_row():
    t = anniversary("1 2 3 4 6 7 + | 20 | 30 | 40", "8 fifth_row", "41").play(8, 41)
    assert t.say("fifth_row").rows == "1 2 3 4 6 7 + | 20 | 30 | 40 41 | 8"
