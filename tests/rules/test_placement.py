import copy

import pytest

from games.rules.sight import event_seen_by
from tests.rules.drawing import table


def test_a_card_goes_after_the_highest_end_below_it():
    assert table("10 | 20 | 60 | 70", "25", "71").play(25, 71).rows == "10 | 20 25 | 60 | 70 71"


def test_the_order_of_the_rows_does_not_matter():
    assert table("43 | 21 | 38 | 15", "22", "44").play(22, 44).rows == "43 44 | 21 22 | 38 | 15"


def test_the_lowest_card_is_placed_first():
    t = table("1 2 3 4 | 60 | 70 | 80", "9", "8").play(9, 8)
    assert t.rows == "9 | 60 | 70 | 80"
    assert t.scores == [5, 0]


def test_a_sixth_card_takes_the_five_and_starts_the_row():
    t = table("10 11 15 17 55 | 60 | 70 | 80", "56", "57").play(56, 57)
    assert t.rows == "56 57 | 60 | 70 | 80"
    assert t.told("row_taken") == [
        {"seat": 1, "card": 56, "row": 1, "cards": [10, 11, 15, 17, 55], "heads": 18}
        | {"reason": "full"}
    ]


def test_taken_cards_never_go_to_a_hand():
    t = table("1 2 3 4 6 | 60 | 70 | 80", "7 8 9", "61 62 63", spare=0).play(7, 61)
    assert t.state.player(1).hand == (8, 9)


@pytest.mark.parametrize("limit", [3, 4, 5, 6, 7])
def test_a_row_holds_row_limit_cards(limit):
    nearly_full = " ".join(map(str, range(1, limit)))
    t = table(f"{nearly_full} | 60 | 70 | 80", "8", "9", row_limit=limit).play(8, 9)
    assert t.rows == "9 | 60 | 70 | 80"
    assert t.told("row_taken")[0]["cards"] == [*range(1, limit), 8]


def test_a_too_low_card_takes_any_row_that_its_player_chooses():
    t = table("12 | 20 22 | 31 | 41", "3", "42").play(3, 42)
    assert t.offers() == [{"row": 1}, {"row": 2}, {"row": 3}, {"row": 4}]
    assert t.say(row=2).rows == "12 | 3 | 31 | 41 42"
    assert t.scores == [8, 0]
    assert t.told("row_taken")[0]["reason"] == "no_fit"


def test_higher_cards_wait_face_up_for_the_row_choice():
    t = table("12 | 20 | 31 | 41", "32", "3").play(32, 3)
    assert t.asks == ("choose_row", 2)
    assert t.rows == "12 | 20 | 31 | 41"
    assert [shown.card for shown in t.state.revealed] == [3, 32]
    assert t.say(row=3).rows == "12 | 20 32 | 3 | 41"


def test_a_second_low_card_follows_the_first():
    t = table("12 | 20 | 31 | 41", "3", "4").play(3, 4).say(row=4)
    assert t.rows == "12 | 20 | 31 | 3 4"


def test_an_old_event_reads_as_it_did_after_later_play():
    t = table("1 2 3 4 6 | 60 | 70 | 80", "7 8", "61 62").play(7, 61)
    old = list(t.events)
    then = copy.deepcopy([event_seen_by(event, 1) for event in old])
    t.play(8, 62)
    assert [event_seen_by(event, 1) for event in old] == then
