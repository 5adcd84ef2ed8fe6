"""Where a card goes, what it takes, and what that costs."""

from dataclasses import replace

from games.rules import both_ends
from games.rules.cards import heads
from games.rules.options import STARTING_ROWS, Rules
from games.rules.state import Change, Row, State, event, with_card


def fitting_rows(rules: Rules, rows: list[Row], card: int) -> list[Row]:
    """The rows that claim a card: usually one, and none if it is too low."""
    if rules.placement == "both_ends":
        return both_ends.nearest_rows(rows, card)
    closest, highest_end = [], 0
    for row in rows:
        if highest_end < row.cards[-1] < card:
            closest, highest_end = [row], row.cards[-1]
    return closest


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
    return heads_taken(state, row) if takes(state, row) else 0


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
    player = state.player(state.placing.seat)
    charged = cost(state, row)
    taken = event(
        "row_taken",
        seat=player.seat,
        card=state.placing.card,
        row=row.number,
        cards=list(cards_taken(state, row)),
        heads=charged,
        reason="no_fit" if fits_nowhere(state) else "full",
    )
    state = state.with_player(
        player.seat, score=player.score + charged, round_score=player.round_score + charged
    )
    if has_fifth_row(state):
        state, placed = remove_row(state, row)
    else:
        state, placed = lay(state, Row(row.number, (), state.rules.row_limit))
    state, lifted = lift_stop(state)
    return state, [taken, *placed, *lifted]


def has_fifth_row(state: State) -> bool:
    return len(state.rows) > STARTING_ROWS


def cards_taken(state: State, row: Row) -> tuple[int, ...]:
    """With five rows the taken one leaves the table, so the card that took it goes too."""
    return (*row.cards, state.placing.card) if has_fifth_row(state) else row.cards


def heads_taken(state: State, row: Row) -> int:
    return lowest_price(state, [row], state.placing.card, state.placing.special)


def lowest_price(state: State, rows: list[Row], card: int, special: str | None = None) -> int:
    """The fewest heads for which this card takes one of these rows."""
    own = heads(card) if has_fifth_row(state) else 0
    if special == "plus":
        return own + min(row.heads - 2 * max(map(heads, row.cards)) for row in rows)
    return own + min([row.heads for row in rows])


def remove_row(state: State, gone: Row) -> Change:
    """Clear away a row along with the card being placed."""
    # A fifth row may get this number later in the turn, so forget who named it in advance.
    waiting = (replace(r, row=None) if r.row == gone.number else r for r in state.revealed[1:])
    rows = (row for row in state.rows if row.number != gone.number)
    state = replace(state, rows=tuple(rows), revealed=tuple(waiting))
    return state, [event("row_removed", row=gone.number)]


def lift_stop(state: State) -> Change:
    for row in state.rows:
        if row.stopped:
            lifted = event("stop_lifted", row=row.number)
            return state.with_row(replace(row, stopped=False)), [lifted]
    return state, []
