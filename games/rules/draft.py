"""The Logic variant: hands are picked in turn from a face-up deck."""

from dataclasses import replace

from games.rules.options import STARTING_ROWS
from games.rules.state import Change, Phase, State, event, new_rows, with_card, without_card


def lay_out(state: State) -> State:
    pool = tuple(state.rules.cards(len(state.players)))
    return replace(state, phase=Phase.DRAFT, rows=(), draft_pool=pool)


def picker(state: State) -> int:
    """The first pick moves one seat on with every round."""
    picks = sum(len(player.hand) for player in state.players)
    return (state.round - 1 + picks) % len(state.players) + 1


def pick(state: State, card: int) -> Change:
    seat, pool = picker(state), without_card(state.draft_pool, card)
    state = state.with_player(seat, hand=with_card(state.player(seat).hand, card))
    drafted = event("card_drafted", seat=seat, card=card)
    if len(pool) > STARTING_ROWS:
        return replace(state, draft_pool=pool), [drafted]
    rows = new_rows(list(pool), state.rules)
    ended = event("draft_ended", round=state.round, rows=[row.as_dict() for row in rows])
    return replace(state, draft_pool=(), rows=rows, phase=Phase.CHOOSE_CARD), [drafted, ended]
