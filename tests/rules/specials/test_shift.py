import pytest

from tests.rules.drawing import anniversary


def holding_shift(rows, card=81):
    return anniversary(rows, f"{card} shift", "90").play(card, 90)


def shifts(rows):
    return {(option["card"], option["row"]) for option in holding_shift(rows).offers("shift")}


@pytest.mark.parametrize(
    ("card", "rows", "position"),
    [
        (10, "25 40 | 10 20 30", 1),
        (25, "10 40 | 20 25 30", 2),
        (40, "10 25 | 20 30 40", 3),
    ],
)
def test_the_card_goes_where_its_new_row_stays_ascending(card, rows, position):
    t = holding_shift("10 25 40 | 20 30 | 70 | 80").say("shift", card=card, row=2)
    assert t.rows == f"{rows} | 70 | 80 81 90"
    assert t.told("special_used") == [
        {"seat": 1, "special": "shift", "card": card, "from_row": 1, "row": 2, "position": position}
    ]


def test_then_the_players_card_is_placed_as_usual():
    t = holding_shift("1 2 3 4 6 | 20 | 70 | 80", card=7).say("shift", card=1, row=2)
    assert (t.rows, t.scores) == ("2 3 4 6 7 | 1 20 | 70 | 80 90", [0, 0])


def test_a_shift_can_make_the_players_own_card_too_low():
    t = holding_shift("10 | 20 30 | 70 | 80", card=11).say("shift", card=30, row=1)
    assert t.asks == ("choose_row", 1)


def test_no_row_is_emptied():
    assert shifts("10 | 20 | 70 | 80") == set()


def test_the_target_needs_room():
    assert {row for card, row in shifts("1 2 3 4 6 | 20 21 | 70 | 80") if card == 20} == {3, 4}


def test_no_card_enters_or_leaves_a_stopped_row():
    assert shifts("[1 2] | 20 21 | 70 | 80") == {(20, 3), (20, 4), (21, 3), (21, 4)}


def test_a_fifth_row_gives_and_receives():
    assert {(1, 5), (50, 1)} <= shifts("1 2 | 20 | 70 | 80 | 50 51")


def test_a_longer_row_keeps_its_extra_place_when_a_card_leaves():
    t = holding_shift("1 2 3 4 6 7 + | 20 | 70 | 80", card=8).say("shift", card=1, row=2)
    assert (t.rows, t.scores) == ("2 3 4 6 7 8 + | 1 20 | 70 | 80 90", [0, 0])


def test_a_longer_row_has_room_for_a_sixth_card_and_no_seventh():
    assert (20, 1) in shifts("1 2 3 4 6 + | 20 21 | 70 | 80")
    assert (20, 1) not in shifts("1 2 3 4 6 7 + | 20 21 | 70 | 80")
