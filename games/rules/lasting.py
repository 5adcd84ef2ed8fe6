"""What specials played earlier do to the taking of a row. Without specials: nothing."""

from dataclasses import replace

from games.rules.cards import heads, total_heads
from games.rules.events import event
from games.rules.options import STARTING_ROWS
from games.rules.state import Change, Row, State


def has_fifth_row(state: State) -> bool:
    return len(state.rows) > STARTING_ROWS


def cards_taken(state: State, row: Row) -> tuple[int, ...]:
    """With five rows the taken one leaves the table, so the card that took it goes too."""
    return (*row.cards, state.placing.card) if has_fifth_row(state) else row.cards


def heads_taken(state: State, row: Row) -> int:
    total = total_heads(cards_taken(state, row))
    if state.placing.special == "plus":
        return total - 2 * max(map(heads, row.cards))
    return total


def remove_row(state: State, gone: Row) -> Change:
    """Clear away a row along with the card being placed."""
    # Its number may be given to a new row in this very turn, which nobody meant in advance.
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
