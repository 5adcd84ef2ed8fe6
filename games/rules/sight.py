"""What one seat may see. Everything shown is listed here; what is not listed stays hidden."""

from typing import Any

from games.rules import engine
from games.rules.state import Event, Player, State


def position_seen_by(state: State, seat: int | None) -> dict[str, Any]:
    """The part of a player's view that the rules know. A spectator has no seat."""
    return {
        "rules": state.rules.as_dict(),
        "round": state.round or None,
        "turn": state.turn or None,
        "phase": state.phase and state.phase.value,
        "rows": [row.as_dict() for row in state.rows],
        "revealed": [{"seat": shown.seat, "card": shown.card} for shown in state.revealed],
        "draft_pool": list(state.draft_pool),
        "players": [_across_the_table(player) for player in state.players],
        "you": None if seat is None else _own_cards(state, state.player(seat)),
    }


def event_seen_by(event: Event, seat: int | None) -> dict[str, Any]:
    own = {} if seat is None else event.private.get(seat, {})
    return {"type": event.type, **event.public, **own}


def _across_the_table(player: Player) -> dict[str, Any]:
    return {
        "seat": player.seat,
        "score": player.score,
        "round_score": player.round_score,
        "hand_size": len(player.hand),
        "special_count": len(player.specials),
    }


def _own_cards(state: State, player: Player) -> dict[str, Any]:
    return {
        "seat": player.seat,
        "hand": list(player.hand),
        "specials": list(player.specials),
        "options": [move.as_dict() for move in engine.options(state, player.seat)],
    }
