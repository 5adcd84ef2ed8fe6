"""A whole game as one document. docs/fair-deals.md describes it for readers."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.rules.options import Rules
from games.rules.state import Event

FORMAT = "take6-export"
FORMAT_VERSION = 1

PLAYER_FIELDS = ("seat", "name", "bot", "salt", "resigned", "score", "rank")

# What follows from the seed and the decisions.
RULE_EVENTS = frozenset(
    {
        "round_started",
        "card_drafted",
        "draft_ended",
        "cards_revealed",
        "special_used",
        "card_placed",
        "row_taken",
        "row_removed",
        "stop_lifted",
        "round_ended",
        "game_finished",
    }
)
# What the server adds that bears on the result, and the fields of it that do.
SERVER_EVENTS = {"player_resigned": ("seat",), "game_cancelled": ()}


def build_export(
    *,
    game_id: str,
    name: str,
    status: str,
    rules: Rules,
    rules_version: int,
    secret: str,
    commitment: str,
    players: Iterable[Mapping[str, Any]],
    steps: Iterable[Mapping[str, Any]],
    events: Iterable[Event],
) -> dict[str, Any]:
    """Write down what was stored. Nothing is worked out again, so a replay is a real check."""
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": game_id,
        "name": name,
        "status": status,
        "rules": rules.as_dict(),
        "rules_version": rules_version,
        "secret": secret,
        "commitment": commitment,
        "players": [{field: player[field] for field in PLAYER_FIELDS} for player in players],
        "steps": [{"step": step["step"], "decisions": list(step["decisions"])} for step in steps],
        "events": [
            written(event)
            for event in events
            if event.type in RULE_EVENTS or event.type in SERVER_EVENTS
        ],
    }


def written(event: Event) -> dict[str, Any]:
    """An event with nothing hidden: what each seat alone saw is listed under `dealt`."""
    if event.type in SERVER_EVENTS:
        return {"type": event.type} | {key: event.public[key] for key in SERVER_EVENTS[event.type]}
    # Seats that have been through JSON as keys come back as text.
    own = {int(seat): cards for seat, cards in event.private.items()}
    dealt = [{"seat": seat, **own[seat]} for seat in sorted(own)]
    return {"type": event.type, **event.public} | ({"dealt": dealt} if dealt else {})
