"""What a move would do if the table stayed as it is, from nothing but what its player sees."""

from typing import Annotated, TypedDict, cast

from games.rules import engine, placement, specials
from games.rules.moves import Move
from games.rules.state import Phase, Row, State


class Forecast(TypedDict):
    """What an option would do if the table stayed as it is."""

    rows: Annotated[list[int], "Where the card would go: two on a tie, none if it fits nowhere."]
    takes: Annotated[bool, "Whether it would take a row, whichever is chosen."]
    heads: Annotated[int, "What I would be charged. With a choice of rows, the lowest price."]


def of_options(state: State, seat: int) -> list[Forecast]:
    """In the order of `engine.options`."""
    if state.phase is Phase.CHOOSE_CARD:
        open_rows = state.open_rows
        return [_placing(state, open_rows, card) for card in state.player(seat).hand]
    return [of_move(state, move) for move in engine.options(state, seat)]


def of_move(state: State, move: Move) -> Forecast:
    """For a draft pick, a row or a special."""
    if state.phase is Phase.DRAFT:
        return {"rows": [], "takes": False, "heads": 0}
    if state.phase is Phase.CHOOSE_ROW:
        return of_card(
            state, state.placing.card, state.row(cast(int, move.row)), state.placing.special
        )
    after, events = specials.use(state, move)
    if events and events[-1].type == "card_placed":
        return {"rows": [events[-1].public["row"]], "takes": False, "heads": 0}
    return of_card(after, after.placing.card, special=move.special)


def of_card(
    state: State, card: int, chosen: Row | None = None, special: str | None = None
) -> Forecast:
    """For a card that is placed next, in the row that was chosen for it if there is one."""
    return _placing(state, state.open_rows, card, chosen, special)


def _placing(
    state: State,
    open_rows: list[Row],
    card: int,
    chosen: Row | None = None,
    special: str | None = None,
) -> Forecast:
    fitting = placement.fitting_rows(state.rules, open_rows, card)
    rows = [chosen] if chosen else fitting
    numbers = []
    takes = True
    for row in rows:
        numbers.append(row.number)
        takes = takes and (row.is_full or not fitting)
    heads = placement.lowest_price(state, rows or open_rows, card, special) if takes else 0
    return {"rows": numbers, "takes": takes, "heads": heads}
