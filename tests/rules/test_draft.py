from games.rules import engine
from games.rules.sight import event_seen_by
from tests.rules.drawing import dealt


def draft(t):
    """Everyone picks the highest card left. Returns the seats in the order that they picked."""
    order = []
    while t.state.phase == "draft":
        order += engine.asked_seats(t.state)
        t.say(card=t.state.draft_pool[-1])
    return order


def play_out_the_round(t):
    while t.state.phase in ("choose_card", "choose_row"):
        t.step({seat: engine.options(t.state, seat)[0] for seat in engine.asked_seats(t.state)})


def test_the_tight_deck_lies_face_up():
    t = dealt(3, preset="logic")
    assert t.asks == ("draft", 1)
    assert t.offers() == [{"card": card} for card in range(1, 35)]
    assert t.state.rows == ()


def test_picks_are_public():
    t = dealt(2, preset="logic").say(card=7)
    assert event_seen_by(t.events[-1], None) == {"type": "card_drafted", "seat": 1, "card": 7}
    assert t.state.player(1).hand == (7,)
    assert 7 not in t.state.draft_pool


def test_the_last_four_cards_start_the_rows_in_ascending_order():
    t = dealt(2, preset="logic").say(card=2)
    draft(t)
    assert t.rows == "1 | 3 | 4 | 5"
    assert [len(player.hand) for player in t.state.players] == [10, 10]
    assert (t.asks, t.state.draft_pool) == (("choose_card", 1, 2), ())


def test_the_first_pick_moves_around_the_table_with_each_round():
    t = dealt(3, preset="logic", rounds=4)
    for order in ([1, 2, 3], [2, 3, 1], [3, 1, 2], [1, 2, 3]):
        assert draft(t) == order * 10
        play_out_the_round(t)
    assert t.state.phase is None
