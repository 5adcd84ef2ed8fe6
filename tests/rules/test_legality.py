import pytest

from games.rules import engine, legality
from games.rules.errors import IllegalMove
from games.rules.moves import Move
from tests.rules.drawing import anniversary, dealt, table

ROWS = "12 | 20 | 31 | 41"
CARD = table(ROWS, "3 50", "32 51")
ROW = table(ROWS, "3 50", "32 51").play(3, 32)
SPECIAL = anniversary(ROWS, "13 stop plus", "32").play(13, 32)
DRAFT = dealt(2, preset="logic").say(card=7)


@pytest.mark.parametrize(
    ("t", "seat", "move", "reason"),
    [
        (CARD, 1, Move(card=32), "The 32 is not in your hand."),
        (CARD, 1, Move(card=77), "The 77 is not in your hand."),
        (CARD, 1, Move(row=1), "This step asks for a card."),
        (CARD, 1, Move("plus", card=3), "This step asks for a card."),
        (CARD, 1, Move(card=3, row=5), "There is no row 5 on the table."),
        (CARD, 0, Move(card=32), "Seat 0 has nothing to decide now."),
        (ROW, 1, Move(row=5), "Row 5 cannot be chosen: choose one of 1, 2, 3, 4."),
        (ROW, 1, Move(card=50, row=1), "This step asks for a row: one of 1, 2, 3, 4."),
        (ROW, 2, Move(row=1), "Seat 2 has nothing to decide now."),
        (SPECIAL, 1, Move(row=1), "This step asks for a special, or for none."),
        (SPECIAL, 1, Move("stop"), "stop cannot be used that way: choose one of your options."),
        (SPECIAL, 1, Move("plus"), "plus cannot be used on the table as it stands."),
        (SPECIAL, 1, Move("fifth_row"), "You do not hold fifth_row."),
        (DRAFT, 2, Move(card=7), "The 7 is not there to pick."),
        (DRAFT, 1, Move(card=8), "Seat 1 has nothing to decide now."),
    ],
)
def test_an_illegal_move_is_refused_with_the_reason(t, seat, move, reason):
    with pytest.raises(IllegalMove) as refusal:
        legality.check(t.state, seat, move)
    assert str(refusal.value) == reason


@pytest.mark.parametrize(("seat", "card"), [(1, 50), (2, 51)])
def test_a_card_sent_during_a_row_choice_is_refused(seat, card):
    with pytest.raises(IllegalMove):
        legality.check(ROW.state, seat, Move(card=card))


def test_a_card_that_was_picked_and_then_changed_is_still_in_the_hand():
    t = table(ROWS, "13 50", "32")
    legality.check(t.state, 1, Move(card=13))
    assert 13 in t.play(50, 32).state.player(1).hand


def test_a_seat_that_is_not_asked_has_no_options():
    assert engine.options(ROW.state, 2) == []


def test_an_option_can_be_named_by_its_number():
    assert legality.nth_option(CARD.state, 1, 2, Move()) == Move(card=50)
    assert legality.nth_option(CARD.state, 1, 1, Move(row=2)) == Move(card=3, row=2)
    assert legality.nth_option(SPECIAL.state, 1, 3, Move()) == Move("stop", row=2)


@pytest.mark.parametrize("number", [-1, 0, 5])
def test_an_option_number_out_of_range_is_refused(number):
    with pytest.raises(IllegalMove, match="choose from 1 to 4"):
        legality.nth_option(ROW.state, 1, number, Move())


def test_only_a_card_option_can_bring_a_row():
    with pytest.raises(IllegalMove, match="send the option alone"):
        legality.nth_option(ROW.state, 1, 1, Move(row=2))
