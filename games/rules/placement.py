"""Where a card goes, and what it takes."""

from dataclasses import replace

from games.rules import both_ends, lasting
from games.rules.events import event
from games.rules.options import Rules
from games.rules.state import Change, Row, State, with_card


def fitting_rows(rules: Rules, rows: list[Row], card: int) -> list[Row]:
    """The rows that claim a card: usually one, and none if it is too low."""
    if rules.placement == "both_ends":
        return both_ends.nearest_rows(rows, card)
    below = [row for row in rows if row.cards[-1] < card]
    return [max(below, key=lambda row: row.cards[-1])] if below else []


def _fitting(state: State) -> list[Row]:
    return fitting_rows(state.rules, state.open_rows, state.placing.card)


def possible_rows(state: State) -> list[Row]:
    """Where the card being placed can end up. With more than one, its player chooses."""
    return _fitting(state) or state.open_rows


def fits_nowhere(state: State) -> bool:
    return not _fitting(state)


def takes(state: State, row: Row) -> bool:
    return row.is_full or fits_nowhere(state)


def about_to_take(state: State) -> bool:
    return all(takes(state, row) for row in possible_rows(state))


def cost(state: State, row: Row) -> int:
    """The heads that the card being placed would really cost its player in this row."""
    return lasting.heads_taken(state, row) if takes(state, row) else 0


def cheapest_row(state: State) -> Row:
    return min(possible_rows(state), key=lambda row: (cost(state, row), row.number))


def place(state: State, row: Row) -> Change:
    """Put the card being placed into one of its possible rows."""
    return _take(state, row) if takes(state, row) else lay(state, row)


def lay(state: State, row: Row) -> Change:
    """Add the card being placed to a row, where that row stays ascending."""
    seat, card = state.placing.seat, state.placing.card
    cards = with_card(row.cards, card)
    state = replace(state.with_row(replace(row, cards=cards)), revealed=state.revealed[1:])
    position = cards.index(card) + 1
    return state, [event("card_placed", seat=seat, card=card, row=row.number, position=position)]


def _take(state: State, row: Row) -> Change:
    player, heads = state.player(state.placing.seat), cost(state, row)
    taken = event(
        "row_taken",
        seat=player.seat,
        card=state.placing.card,
        row=row.number,
        cards=list(lasting.cards_taken(state, row)),
        heads=heads,
        reason="no_fit" if fits_nowhere(state) else "full",
    )
    state = state.with_player(
        player.seat, score=player.score + heads, round_score=player.round_score + heads
    )
    if lasting.has_fifth_row(state):
        state, placed = lasting.remove_row(state, row)
    else:
        state, placed = lay(state, Row(row.number, (), state.rules.row_limit))
    state, lifted = lasting.lift_stop(state)
    return state, [taken, *placed, *lifted]
