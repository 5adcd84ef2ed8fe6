"""Playing an exported game again, to see that it is the game that the export says."""

from collections import deque
from typing import Any

from games.rules import engine, export_format, steps
from games.rules.export_shape import check_shape, read_rules
from games.rules.findings import ABSENT, BadExport, Mismatch, expect, quoted
from games.rules.moves import Move
from games.rules.options import MIN_SEATS, Rules
from games.rules.shuffle import Seed, commitment
from games.rules.standings import game_finished, standings
from games.rules.state import Event, Phase, State

__all__ = ["BadExport", "Mismatch", "replay"]

Entry = dict[str, Any]

# Who can answer a step. The queue holds only cards.
MOVERS = ("player", "bot", "timeout", "autopilot", "staff")
CARD_MOVERS = (*MOVERS, "queue")


def replay(export: Entry) -> State | None:
    """The last position, or None if the game never started. Raises BadExport or Mismatch."""
    check_shape(export)
    rules = read_rules(export)
    expect("Commitment (the secret's SHA-256)", commitment(export["secret"]), export["commitment"])
    events = deque(
        event for event in export["events"] if event["type"] not in export_format.SERVER_EVENTS
    )
    never_started = export["status"] == "cancelled" and not events and not export["steps"]
    state = None if never_started else _Replay(export, rules, events).run()
    _check_ending(export, state)
    _check_players(export["players"], state)
    return state


class _Replay:
    """Plays the recorded decisions, and matches each resulting event with the next recorded one."""

    def __init__(self, export: Entry, rules: Rules, events: deque[Entry]) -> None:
        players = export["players"]
        if len(players) < MIN_SEATS:
            raise BadExport(f"The export is damaged: a game needs {MIN_SEATS} players to start.")
        expect("Seats", list(range(1, len(players) + 1)), [player["seat"] for player in players])
        self.export, self.events = export, events
        self.seed = Seed(export["secret"], tuple(player["salt"] for player in players))
        self.state, dealt = engine.start(rules, self.seed)
        self.where = "First deal"
        self._match(dealt)

    def run(self) -> State:
        for number, step in enumerate(self.export["steps"], 1):
            self.where = f"Step {number}"
            expect(f"{self.where}, its number", number, step["step"])
            self._play_step(deque(step["decisions"]))
        self.where = "After the last step"
        if self.state.phase is None:
            result = standings(self.state, _resigned(self.export["players"]))
            self._match([game_finished(self.state, result)])
        if self.events:
            expect(f"{self.where}, next event", ABSENT, self.events[0]["type"])
        return self.state

    def _play_step(self, decisions: deque[Entry]) -> None:
        self._answer(decisions, waited_for=True)
        while decisions or steps.forced_answers(self.state):
            self._answer(decisions, waited_for=False)

    def _answer(self, decisions: deque[Entry], *, waited_for: bool) -> None:
        if self.state.phase is None:
            raise Mismatch(f"{self.where}: the game is over, but the record goes on.")
        moves = {}
        for seat in engine.asked_seats(self.state):
            if not decisions:
                raise Mismatch(f"{self.where}, seat {seat}: expected a decision, found nothing.")
            moves[seat] = self._move(seat, decisions.popleft(), waited_for)
        self.state, events = engine.answer(self.state, self.seed, moves)
        self._match(events)

    def _move(self, seat: int, decision: Entry, waited_for: bool) -> Move:
        expect(f"{self.where}, the seat that decides next", seat, decision["seat"])
        where = f"{self.where}, seat {seat}"
        found = {key: value for key, value in decision.items() if key not in ("seat", "by")}
        options = engine.options(self.state, seat)
        move = next((option for option in options if option.as_dict() == found), None)
        if move is None:
            legal = quoted([option.as_dict() for option in options])
            raise Mismatch(f"{where}: found the move {quoted(found)}, expected one of {legal}.")
        makers = _movers(self.state) if waited_for else steps.ways_without_asking(self.state, move)
        if decision["by"] not in makers:
            expected = " or ".join(makers) or "a step of its own"
            raise Mismatch(f"{where}, by: found {quoted(decision['by'])}, expected {expected}.")
        return move

    def _match(self, events: list[Event]) -> None:
        for event in events:
            found = self.events.popleft() if self.events else {}
            expect(f"{self.where}, next event", event.type, found.get("type", ABSENT))
            whose = f" of seat {event.public['seat']}" if "seat" in event.public else ""
            expect(f"{self.where}, {event.type}{whose}", export_format.written(event), found)


def _movers(state: State) -> tuple[str, ...]:
    return CARD_MOVERS if state.phase in (Phase.CHOOSE_CARD, Phase.DRAFT) else MOVERS


def _resigned(players: list[Entry]) -> list[int]:
    return [player["seat"] for player in players if player["resigned"]]


def _check_ending(export: Entry, state: State | None) -> None:
    status, events = export["status"], export["events"]
    if state is not None and state.phase is None:
        expect("Status", "finished", status)
        expect("Last event", "game_finished", events[-1]["type"])
    elif status == "finished":
        raise Mismatch("Status: the record stops before the game's end, but it says finished.")
    cancellations = sum(event["type"] == "game_cancelled" for event in events)
    expect(f"Cancellations of this {status} game", int(status == "cancelled"), cancellations)
    seats = [event.get("seat") for event in events if event["type"] == "player_resigned"]
    seats.sort(key=lambda seat: seat if isinstance(seat, int) else 0)
    expect("Seats with a player_resigned event", sorted(_resigned(export["players"])), seats)


def _check_players(players: list[Entry], state: State | None) -> None:
    ranks = standings(state, _resigned(players)).ranks if state and state.phase is None else {}
    for player in players:
        seat = player["seat"]
        expect(f"Seat {seat}, score", state.player(seat).score if state else 0, player["score"])
        expect(f"Seat {seat}, rank", ranks.get(seat), player["rank"])
