"""Dealing a round, and what follows its last card."""

from dataclasses import replace

from games.rules import draft, specials
from games.rules.options import STARTING_ROWS
from games.rules.shuffle import Seed
from games.rules.state import Change, Event, Phase, Player, Row, State, event, new_rows


def start_round(state: State, seed: Seed) -> Change:
    players = tuple(Player(player.seat, score=player.score) for player in state.players)
    state = replace(state, players=players, round=state.round + 1, turn=1)
    state = draft.lay_out(state) if state.rules.deal == "draft" else _deal(state, seed)
    if state.rules.specials:
        state = specials.deal(state, seed)
    return state, [_round_started(state)]


def end_round(state: State, seed: Seed) -> Change:
    scores = [
        {"seat": player.seat, "score": player.score, "round_score": player.round_score}
        for player in state.players
    ]
    ended = event("round_ended", round=state.round, scores=scores)
    if _was_last_round(state):
        return replace(state, phase=None), [ended]
    state, started = start_round(state, seed)
    return state, [ended, *started]


def _was_last_round(state: State) -> bool:
    if state.rules.rounds is not None:
        return state.round >= state.rules.rounds
    return any(player.score >= state.rules.target for player in state.players)


def _deal(state: State, seed: Seed) -> State:
    rows, size = _kept_rows(state), state.rules.hand_size
    on_table = {card for row in rows for card in row.cards}
    deck = (card for card in state.rules.cards(len(state.players)) if card not in on_table)
    pile = seed.shuffled("cards", state.round, deck)
    for player in state.players:
        state = state.with_player(player.seat, hand=tuple(sorted(pile[:size])))
        del pile[:size]
    rows = rows or new_rows(pile[:STARTING_ROWS], state.rules)
    return replace(state, rows=rows, phase=Phase.CHOOSE_CARD)


def _kept_rows(state: State) -> tuple[Row, ...]:
    if state.rules.between_rounds == "fresh_rows":
        return ()
    players = len(state.players)
    spare = len(state.rules.cards(players)) - players * state.rules.hand_size
    if sum(len(row.cards) for row in state.rows) <= spare:
        return state.rows
    return tuple(replace(row, cards=row.cards[-1:]) for row in state.rows)


def _round_started(state: State) -> Event:
    public = {
        "round": state.round,
        "rows": [row.as_dict() for row in state.rows],
        "draft_pool": list(state.draft_pool),
    }
    private = {
        player.seat: {"hand": list(player.hand), "specials": list(player.specials)}
        for player in state.players
    }
    return Event("round_started", public, private)
