"""The deck and what each card costs."""

from collections.abc import Iterable

HIGHEST_CARD = 104
FULL_DECK = range(1, HIGHEST_CARD + 1)


def heads(card: int) -> int:
    """The bull heads printed on a card."""
    if card == 55:
        return 7
    if card % 11 == 0:
        return 5
    if card % 10 == 0:
        return 3
    if card % 5 == 0:
        return 2
    return 1


def total_heads(cards: Iterable[int]) -> int:
    return sum(map(heads, cards))
