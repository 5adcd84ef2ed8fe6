import pytest

from tests.rules.drawing import anniversary


def holding_insert(rows):
    return anniversary(rows, "25 insert", "90").play(25, 90)


def test_the_card_goes_between_two_cards_of_the_row_that_its_player_picks():
    t = holding_insert("10 20 30 | 21 40 | 70 | 80")
    assert [option["row"] for option in t.offers("insert")] == [1, 2]
    assert (t.say("insert", row=1).rows, t.scores) == ("10 20 25 30 | 21 40 | 70 | 80 90", [0, 0])
    assert t.told("card_placed")[0] == {"seat": 1, "card": 25, "row": 1, "position": 3}


@pytest.mark.parametrize(
    "row",
    [
        pytest.param("10 20", id="the right end"),
        pytest.param("30 40", id="the left end"),
        pytest.param("10 20 30 40 50", id="a full row"),
        pytest.param("10 20 30 40 50 60 +", id="a full longer row"),
        pytest.param("[20 30]", id="a stopped row"),
    ],
)
def test_it_is_not_offered_for(row):
    assert holding_insert(f"{row} | 69 | 70 | 80").offers("insert") == []


def test_it_leaves_a_stop_on_another_row_in_place():
    t = holding_insert("20 30 | [24] | 70 | 80").say("insert", row=1)
    assert t.rows == "20 25 30 | [24] | 70 | 80 90"


def test_it_works_in_a_fifth_row():
    t = holding_insert("50 | 60 | 70 | 80 | 20 30").say("insert", row=5)
    assert t.rows == "50 | 60 | 70 | 80 90 | 20 25 30"


def test_it_can_fill_the_extra_place_of_a_longer_row():
    t = holding_insert("10 20 30 40 50 + | 60 | 70 | 80").say("insert", row=1)
    assert t.rows == "10 20 25 30 40 50 + | 60 | 70 | 80 90"
