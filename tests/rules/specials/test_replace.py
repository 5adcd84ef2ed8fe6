from games.rules.moves import Move
from tests.rules.drawing import anniversary

ROWS = "12 | 20 | 30 | 40"


def test_the_revealed_card_returns_and_another_is_placed():
    t = anniversary(ROWS, "3 21 50 replace", "41 51 52", spare=0).play(3, 41)
    assert [option["card"] for option in t.offers("replace")] == [21, 50]
    assert t.say("replace", card=21).rows == "12 | 20 21 | 30 | 40 41"
    assert t.state.player(1).hand == (3, 50)
    assert t.told("special_used") == [
        {"seat": 1, "special": "replace", "card": 21, "returned_card": 3}
    ]


def test_the_new_card_keeps_the_first_cards_place_in_the_order():
    t = anniversary(ROWS, "3 45 replace", "41").play(3, 41).say("replace", card=45)
    assert t.rows == "12 | 20 | 30 41 | 40 45"


def test_a_rounds_last_card_cannot_be_replaced():
    t = anniversary(ROWS, "3 replace", "41", spare=0).play(3, 41)
    assert t.offers() == [{"special": "none"}]


def test_a_row_named_for_the_first_card_is_ignored():
    t = anniversary(ROWS, "3 4 replace", "41").play(Move(card=3, row=2), 41)
    assert t.say("replace", card=4).asks == ("choose_row", 1)


def test_cheapest_sent_with_the_first_card_still_applies():
    t = anniversary(ROWS, "3 4 replace", "41").play(Move(card=3, cheapest=True), 41)
    assert t.say("replace", card=4).rows == "4 | 20 | 30 | 40 41"


def test_the_new_card_passes_over_a_stopped_row():
    t = anniversary("12 | [20] | 30 | 40", "3 21 replace", "41").play(3, 41)
    assert t.say("replace", card=21).rows == "12 21 | [20] | 30 | 40 41"


def test_with_a_fifth_row_it_is_the_new_card_that_is_scored():
    t = anniversary(f"{ROWS} | 50", "11 3 replace", "41").play(11, 41).say("replace", card=3)
    assert (t.say(row=1).rows, t.scores) == ("- | 20 | 30 | 40 41 | 50", [2, 0])


def test_the_new_card_can_take_a_longer_row():
    t = anniversary("1 2 3 4 6 7 + | 20 | 30 | 40", "21 8 replace", "41").play(21, 41)
    assert (t.say("replace", card=8).rows, t.scores) == ("8 | 20 | 30 | 40 41", [6, 0])
