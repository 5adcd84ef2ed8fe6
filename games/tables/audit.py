"""Checking a stored game against a replay of its record."""

from dataclasses import replace
from typing import Any

from games.models import Play, Source, Status
from games.rules import engine
from games.rules.findings import Mismatch, expect
from games.rules.replay import replay
from games.rules.state import State
from games.tables import exports
from games.tables.table import Table


def audit(table: Table) -> None:
    """Raise Mismatch or BadExport, naming the first thing that is wrong."""
    _check_events(table)
    if table.game.started_at is None:
        return
    record = exports.whole_record(table)
    replayed = _replay_discreetly(table, record)
    if replayed is None:
        raise Mismatch("The game has started, but its record holds no deal.")
    _check_position(replayed, table.state)
    _check_plays(table, record["steps"])
    if table.game.status == Status.ACTIVE:
        missing = [seat for seat in engine.asked_seats(replayed) if seat not in table.plays]
        expect("Awaited seats", missing, [seat.number for seat in table.seats if seat.awaited])


def _replay_discreetly(table: Table, record: dict[str, Any]) -> State | None:
    """Whoever runs an audit may be playing too, so of a running game it says only where."""
    try:
        return replay(record)
    except Mismatch as mismatch:
        if table.game.has_ended:
            raise
        place = str(mismatch).partition(":")[0]
        raise Mismatch(f"{place}: the record differs from the replay.") from None


def _check_events(table: Table) -> None:
    stored = table.game.events.filter(seq__lte=table.game.last_seq).count()
    expect("Number of events", table.game.last_seq, stored)


def _check_position(replayed: State, stored: State) -> None:
    for name in ("round", "turn", "phase", "draft_pool"):
        expect(f"Stored {name}", getattr(replayed, name), getattr(stored, name))
    expect("Stored rows", [r.as_dict() for r in replayed.rows], [r.as_dict() for r in stored.rows])
    # A row sent along with a card enters the record only once it is used.
    revealed = tuple(replace(shown, row=None, cheapest=False) for shown in stored.revealed)
    if revealed != replayed.revealed:
        raise Mismatch("The stored revealed cards differ from the replay.")
    for expected, found in zip(replayed.players, stored.players, strict=True):
        if expected != found:
            raise Mismatch(f"Seat {found.seat}: the stored hand or score differs from the replay.")


def _check_plays(table: Table, steps: list[dict[str, Any]]) -> None:
    """Every move that a step waited for is the move that was applied."""
    plays = Play.objects.filter(seat__game=table.game, step__lte=len(steps))
    stored = {
        (step, seat): move for step, seat, move in plays.values_list("step", "seat__number", "move")
    }
    for step in steps:
        for decision in step["decisions"]:
            if decision["by"] in Source.values:
                move = stored.pop((step["step"], decision["seat"]), None)
                if move is None or not _was_applied_as(move, decision):
                    where = f"Step {step['step']}, seat {decision['seat']}"
                    raise Mismatch(f"{where}: the stored move is not the one in the record.")
    for step_number, seat in stored:
        raise Mismatch(f"Step {step_number}, seat {seat}: a stored move was never applied.")


def _was_applied_as(move: dict[str, Any], decision: dict[str, Any]) -> bool:
    if move == {"cheapest": True}:
        return "row" in decision
    is_card = "card" in move and "special" not in move
    names = ("special", "card") if is_card else ("special", "card", "row")
    return all(move.get(name) == decision.get(name) for name in names)
