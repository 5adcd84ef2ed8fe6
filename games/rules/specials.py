"""The seven special cards of the 25th anniversary edition."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from games.rules import placement
from games.rules.moves import NO_SPECIAL, Move
from games.rules.shuffle import Seed
from games.rules.state import Change, Event, Row, State, event, with_card, without_card

COPIES = 4
PER_PLAYER = 3

# The `card` and `row` of one way to use a special.
Target = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Special:
    targets: Callable[[State], Iterator[Target]]
    use: Callable[..., Change]


def deal(state: State, seed: Seed) -> State:
    kinds = list(SPECIALS)
    pile = seed.shuffled("specials", state.round, range(1, COPIES * len(kinds) + 1))
    for index, player in enumerate(state.players):
        numbers = sorted(pile[index * PER_PLAYER : (index + 1) * PER_PLAYER])
        held = tuple(kinds[(number - 1) // COPIES] for number in numbers)
        state = state.with_player(player.seat, specials=held)
    return state


def may_use(state: State) -> bool:
    """Depends on how many specials the player holds, which is public, and never on their kind."""
    return state.placing.special is None and bool(state.player(state.placing.seat).specials)


def options(state: State) -> list[Move]:
    held = state.player(state.placing.seat).specials
    uses = (
        Move(special=kind, **target)
        for kind, special in SPECIALS.items()
        if kind in held
        for target in special.targets(state)
    )
    return [Move(special=NO_SPECIAL), *uses]


def use(state: State, move: Move) -> Change:
    state = state.with_placing(special=move.special)
    if move.special == NO_SPECIAL:
        return state, []
    target = move.as_dict()
    kind, seat = target.pop("special"), state.placing.seat
    held = list(state.player(seat).specials)
    held.remove(kind)
    return SPECIALS[kind].use(state.with_player(seat, specials=tuple(held)), **target)


def _used(state: State, **details: int) -> Event:
    return event("special_used", seat=state.placing.seat, special=state.placing.special, **details)


def _lay_in(state: State, row: Row) -> Change:
    after, placed = placement.lay(state, row)
    return after, [_used(state, row=row.number, limit=row.limit), *placed]


def _rows_with_room(state: State) -> list[Row]:
    return [row for row in state.open_rows if not row.is_full]


def _fifth_row_targets(state: State) -> Iterator[Target]:
    if not placement.has_fifth_row(state):
        yield {}


def _fifth_row(state: State) -> Change:
    used = {row.number for row in state.rows}
    free = min(set(range(1, len(used) + 2)) - used)
    return _lay_in(state, Row(free, (), state.rules.row_limit))


def _take_seven_targets(state: State) -> Iterator[Target]:
    row = placement.possible_rows(state)[0]
    if not placement.fits_nowhere(state) and row.is_full and row.limit == state.rules.row_limit:
        yield {}


def _take_seven(state: State) -> Change:
    (row,) = placement.possible_rows(state)
    return _lay_in(state, replace(row, limit=row.limit + 1))


def _stop_targets(state: State) -> Iterator[Target]:
    if not any(row.stopped for row in state.rows):
        yield from ({"row": row.number} for row in state.rows)


def _stop(state: State, row: int) -> Change:
    return state.with_row(replace(state.row(row), stopped=True)), [_used(state, row=row)]


def _replace_targets(state: State) -> Iterator[Target]:
    yield from ({"card": card} for card in state.player(state.placing.seat).hand)


def _replace(state: State, card: int) -> Change:
    seat, returned = state.placing.seat, state.placing.card
    hand = with_card(without_card(state.player(seat).hand, card), returned)
    state = state.with_player(seat, hand=hand).with_placing(card=card, row=None)
    return state, [_used(state, card=card, returned_card=returned)]


def _shift_targets(state: State) -> Iterator[Target]:
    for source in state.open_rows:
        if len(source.cards) > 1:
            targets = [row.number for row in _rows_with_room(state) if row != source]
            yield from ({"card": card, "row": row} for card in source.cards for row in targets)


def _shift(state: State, card: int, row: int) -> Change:
    source = next(other for other in state.rows if card in other.cards)
    cards = with_card(state.row(row).cards, card)
    state = state.with_row(replace(source, cards=without_card(source.cards, card)))
    state = state.with_row(replace(state.row(row), cards=cards))
    position = cards.index(card) + 1
    return state, [_used(state, card=card, from_row=source.number, row=row, position=position)]


def _insert_targets(state: State) -> Iterator[Target]:
    for row in _rows_with_room(state):
        if row.cards[0] < state.placing.card < row.cards[-1]:
            yield {"row": row.number}


def _insert(state: State, row: int) -> Change:
    return _lay_in(state, state.row(row))


def _plus_targets(state: State) -> Iterator[Target]:
    if placement.about_to_take(state):
        yield {}


def _plus(state: State) -> Change:
    """The card remembers its special, and `placement.lowest_price` does the rest."""
    return state, [_used(state)]


# The order numbers the 28 cards for the shuffle, so it is part of the rules version.
SPECIALS = {
    "fifth_row": Special(_fifth_row_targets, _fifth_row),
    "take_seven": Special(_take_seven_targets, _take_seven),
    "stop": Special(_stop_targets, _stop),
    "replace": Special(_replace_targets, _replace),
    "shift": Special(_shift_targets, _shift),
    "insert": Special(_insert_targets, _insert),
    "plus": Special(_plus_targets, _plus),
}
