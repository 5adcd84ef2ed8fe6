"""The Professional variant: a card may also go in front of a row."""

from games.rules.state import Row


def nearest_rows(rows: list[Row], card: int) -> list[Row]:
    """The row with the nearest end; two rows on a tie, and none if the card fits nowhere."""
    gaps = {row: gap for row in rows if (gap := _gap(row, card)) > 0}
    smallest = min(gaps.values(), default=None)
    return [row for row, gap in gaps.items() if gap == smallest]


def _gap(row: Row, card: int) -> int:
    """Negative for a card that falls between the row's two ends."""
    return max(card - row.cards[-1], row.cards[0] - card)
