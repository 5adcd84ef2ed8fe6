"""One game between bots, each of which sees only what the server would show it."""

import random
import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from games import bots
from games.bots.position import Json
from games.rules import engine, sight, steps
from games.rules.moves import Move
from games.rules.options import Rules
from games.rules.shuffle import Seed
from games.rules.standings import standings
from games.rules.state import Event, State


@dataclass(frozen=True, slots=True)
class Result:
    """How one game went for one bot."""

    win: float  # a shared win is split evenly
    heads: int
    rounds: int
    moves: int
    cpu_seconds: float


@dataclass(slots=True)
class Contestant:
    level: str
    seat: int
    rng: random.Random
    events: list[Json] = field(default_factory=list)
    moves: int = 0
    cpu_seconds: float = 0

    def watch(self, events: Sequence[Event]) -> None:
        for event in events:
            if event.type == "round_started":
                self.events = []
            self.events.append(sight.event_seen_by(event, self.seat))

    def move(self, state: State) -> Move:
        view = sight.position_seen_by(state, self.seat)
        # Not the process's time, which would count idle threads that NumPy's libraries start.
        started = time.thread_time()
        move = bots.choose(self.level, view, self.events, self.rng)
        self.cpu_seconds += time.thread_time() - started
        self.moves += 1
        return move

    def result(self, end: State) -> Result:
        winners = standings(end).winners
        win = (self.seat in winners) / len(winners)
        return Result(win, end.player(self.seat).score, end.round, self.moves, self.cpu_seconds)


def play(levels: Sequence[str], rules: Rules, seed: int, game: int) -> list[Result]:
    """The results in the order of `levels`. Everyone moves one seat on with each game."""
    deal = Seed(f"{seed}:{game}", ("",) * len(levels))
    contestants = [
        Contestant(level, (index + game) % len(levels) + 1, random.Random(f"{seed}:{game}:{index}"))
        for index, level in enumerate(levels)
    ]
    seated = {contestant.seat: contestant for contestant in contestants}
    state, events = engine.start(rules, deal)
    while state.phase is not None:
        for contestant in contestants:
            contestant.watch(events)
        moves = {seat: seated[seat].move(state) for seat in engine.asked_seats(state)}
        resolution = steps.resolve(state, deal, moves, habits={})
        state, events = resolution.state, resolution.events
    return [contestant.result(state) for contestant in contestants]
