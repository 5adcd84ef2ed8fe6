from games.rules.moves import Move
from tests.rules.drawing import anniversary


def test_the_card_with_the_most_heads_is_subtracted_from_a_full_row():
    t = anniversary("1 2 10 11 22 | 60 | 70 | 80", "23 plus", "81").play(23, 81).say("plus")
    assert t.scores == [1 + 1 + 3 + 5 - 5, 0]
    assert t.told("row_taken")[0]["heads"] == 5


def test_it_serves_a_too_low_card_and_totals_can_be_negative():
    t = anniversary("12 | 55 | 70 | 80", "3 plus", "81").play(3, 81).say("plus")
    assert t.say(row=2).scores == [-7, 0]


def test_it_is_not_offered_for_a_card_that_takes_nothing():
    t = anniversary("12 | 55 | 70 | 80", "13 plus", "81").play(13, 81)
    assert t.offers("plus") == []


def test_cheapest_counts_what_would_really_be_paid():
    t = anniversary("12 | 55 | 70 | 80", "3 plus", "81").play(Move(card=3, cheapest=True), 81)
    assert t.say("plus").scores == [-7, 0]


def test_it_serves_one_take_only():
    t = anniversary("12 | 61 62 63 64 67 | 70 | 80", "3 plus", "68").play(3, 68).say("plus")
    assert t.say(row=1).scores == [-1, 5]


def test_it_serves_a_card_that_a_stop_leaves_without_a_row():
    t = anniversary("[12] | 55 | 70 | 80", "13 plus", "81").play(13, 81).say("plus")
    assert (t.say(row=3).rows, t.scores) == ("12 | 55 | 13 | 80 81", [-3, 0])


def test_with_a_fifth_row_the_takers_own_card_is_added_and_never_the_one_subtracted():
    t = anniversary("12 | 20 | 70 | 80 | 60", "11 plus", "81").play(11, 81).say("plus")
    assert t.say(row=2).scores == [5 - 3, 0]


def test_all_six_cards_of_a_longer_row_count():
    t = anniversary("1 2 3 4 6 10 + | 60 | 70 | 80", "12 plus", "81").play(12, 81)
    assert t.say("plus").scores == [5 - 3, 0]
