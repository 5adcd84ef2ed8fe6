from games.rules.cards import FULL_DECK, heads, total_heads


def test_heads_on_each_card():
    def cards_with(count):
        return [card for card in FULL_DECK if heads(card) == count]

    assert cards_with(7) == [55]
    assert cards_with(5) == [11, 22, 33, 44, 66, 77, 88, 99]
    assert cards_with(3) == [10, 20, 30, 40, 50, 60, 70, 80, 90, 100]
    assert cards_with(2) == [5, 15, 25, 35, 45, 65, 75, 85, 95]
    assert len(cards_with(1)) == 76


def test_the_deck_holds_171_heads():
    assert total_heads(FULL_DECK) == 171
