"""A stored game as the document that `take6 verify` checks."""

from typing import Any

from games.models import Event
from games.problems import GAME_NOT_ENDED
from games.rules.export_format import build_export
from games.rules.options import Rules
from games.tables.table import Table

# By round and by seat: the `hand` and the `specials`.
Deals = dict[int, dict[int, dict[str, Any]]]


def export(table: Table) -> dict[str, Any]:
    if not table.game.has_ended:
        raise GAME_NOT_ENDED()
    return whole_record(table)


def deals(table: Table) -> Deals:
    if not table.game.has_ended:
        raise GAME_NOT_ENDED()
    starts = (event.as_value() for event in table.game.events.filter(type="round_started"))
    return {start.public["round"]: start.private for start in starts}


def whole_record(table: Table) -> dict[str, Any]:
    """Holds the secret and every hand, so a running game's record is for the audit alone."""
    game = table.game
    # A running game may have moved on since its table was read.
    last_resolved = game.step if game.has_ended else game.step - 1
    steps = game.steps.filter(number__lte=last_resolved).order_by("number")
    events = game.events.filter(seq__lte=game.last_seq).order_by("seq")
    return build_export(
        game_id=game.id,
        name=game.name,
        status=game.status,
        rules=Rules(**game.rules),
        rules_version=game.rules_version,
        secret=game.secret,
        commitment=game.commitment,
        players=[
            {
                "seat": seat.number,
                "name": seat.name,
                "bot": seat.bot or None,
                "salt": seat.salt,
                "resigned": seat.resigned,
                "score": seat.score,
                "rank": seat.rank,
            }
            for seat in table.seats
        ],
        steps=[{"step": step.number, "decisions": step.decisions} for step in steps],
        events=[event.as_value() for event in _without_undone_resignations(list(events))],
    )


def _without_undone_resignations(events: list[Event]) -> list[Event]:
    """A seat that staff gave away afterwards is ranked by its score again."""
    given = {each.public["seat"]: each.seq for each in events if each.type == "seat_reassigned"}
    return [
        each
        for each in events
        if each.type != "player_resigned" or each.seq > given.get(each.public["seat"], 0)
    ]
