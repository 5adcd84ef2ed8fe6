"""Resolving a step whose last move is in."""

from games.actions import ending, steps
from games.actions.changing import changing, put_aside_on_failure
from games.models import Step
from games.rules.moves import Move
from games.rules.state import Phase, State
from games.rules.steps import Decision, Habits, resolve
from games.tables.table import LockedTable


def resolve_step(game_id: str, step: int) -> None:
    """Does nothing unless that very step is closed and unresolved, so it is safe to repeat."""
    with put_aside_on_failure(game_id), changing(game_id) as table:
        if table.game.is_resolving and table.game.step == step:
            _resolve(table)


def _resolve(table: LockedTable) -> None:
    before = table.state
    moves = {seat: Move(**play.move) for seat, play in table.plays.items()}
    habits = {
        seat.number: Habits(seat.auto_row or not table.game.ask_rows, seat.ask_specials)
        for seat in table.seats
    }
    result = resolve(before, table.seed, moves, habits)
    _record_step(table, result.decisions)
    table.record_all(result.events)
    table.set_state(result.state)
    if _queues_are_over(before, result.state):
        for hand in table.hands.values():
            hand.queue = []
    table.game.clear_failures()
    if result.state.phase is None:
        ending.finish(table)
    else:
        steps.open_step(table)


def _record_step(table: LockedTable, decisions: list[Decision]) -> None:
    game = table.game
    written = [
        each.as_dict() | ({"by": table.plays[each.seat].source} if each.by == "move" else {})
        for each in decisions
    ]
    step = Step(game=game, number=game.step, decisions=written, resolved_at=table.now)
    step.closed_at = game.step_closed_at or table.now
    table.added.append(step)


def _queues_are_over(before: State, after: State) -> bool:
    """A queue is for one round, and a wish list for its draft must not go on to play cards."""
    draft_ended = before.phase == Phase.DRAFT and after.phase != Phase.DRAFT
    return draft_ended or after.round != before.round or after.phase is None
