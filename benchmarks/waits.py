"""How often a game waits for people: `python -m benchmarks.waits`. docs/pages.md has the method.

It prints the table of `games.presentation.pace`. With `--check` it plays other deals, house
rules and tables with bots instead, and says how many games fall within their estimate.
"""

import argparse
import os
import random
import statistics
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

import django

from games.arena.match import Contestant
from games.rules import engine, steps
from games.rules.options import PRESETS, RANGES, Rules, make_rules
from games.rules.shuffle import Seed
from games.rules.state import Phase

SEATS = (2, 4, 6, 8, 10)
# Seats, people among them, whether rows are asked, and the rules.
CHECKS: list[tuple[int, int, bool, dict[str, Any]]] = [
    (4, 4, True, {}),
    (4, 4, False, {}),
    (4, 2, True, {}),
    (2, 2, True, {}),
    (7, 7, True, {}),
    (3, 3, True, {"preset": "classic", "target": 30}),
    (5, 5, False, {"preset": "advanced", "target": 100}),
    (5, 3, True, {"preset": "professional", "row_limit": 4}),
    (3, 3, True, {"preset": "logic"}),
    (4, 4, True, {"preset": "anniversary"}),
]


@dataclass
class Played:
    waits: Counter[Phase] = field(default_factory=Counter)
    rounds: int = 0
    # With a fraction: the rounds that it took the first player to reach the target.
    rounds_to_target: float = 0


def play(rules: Rules, seats: int, people: int, ask_rows: bool, deal: str) -> Played:
    """The `normal` bot plays every seat. A step is a wait if it asks one of the first `people`."""
    seed = Seed(deal, ("",) * seats)
    players = {
        seat: Contestant("normal", seat, random.Random(f"{deal}:{seat}"))
        for seat in range(1, seats + 1)
    }
    habits = dict.fromkeys(players, steps.Habits(auto_row=not ask_rows))
    played = Played()
    turns = 0
    state, events = engine.start(rules, seed)
    while state.phase is not None:
        for player in players.values():
            player.watch(events)
        asked = engine.asked_seats(state)
        if min(asked) <= people:
            played.waits[state.phase] += 1
        resolution = steps.resolve(state, seed, {n: players[n].move(state) for n in asked}, habits)
        state = resolution.state
        events = resolution.events
        turns += sum(event.type == "cards_revealed" for event in events)
        if not played.rounds_to_target and max(p.score for p in state.players) >= rules.target:
            played.rounds_to_target = turns / rules.hand_size
    played.rounds = state.round
    return played


def measure(seats: int, games: int, **options: Any) -> tuple[float, float, float, float]:
    """The 10th and 90th percentile of the rounds to 66, and a round's row and special waits."""
    rules = make_rules(seats, rounds=None, **options)
    played = [play(rules, seats, seats, True, f"measure:{game}") for game in range(games)]
    deciles = statistics.quantiles([each.rounds_to_target for each in played], n=10)
    rounds = sum(each.rounds for each in played)
    rows = sum(each.waits[Phase.CHOOSE_ROW] for each in played) / rounds
    specials = sum(each.waits[Phase.CHOOSE_SPECIAL] for each in played) / rounds
    return round(deciles[0], 1), round(deciles[-1], 1), round(rows, 1), round(specials, 1)


def print_tables(games: int) -> None:
    print("MEASURED = {")
    for preset, rules in PRESETS.items():
        print(f'    "{preset}": {{')
        for seats in SEATS:
            if seats <= rules.max_seats:
                figures = measure(seats, games, preset=preset)
                print(f"        {seats}: Figures{figures},", flush=True)
        print("    },")
    print("}")
    least, most = RANGES["row_limit"]
    by_limit = {limit: measure(4, games, row_limit=limit) for limit in range(least, most + 1)}
    usual = by_limit[Rules().row_limit]
    factors = {
        limit: (round(sum(found[:2]) / sum(usual[:2]), 2), round(found[2] / usual[2], 2))
        for limit, found in by_limit.items()
    }
    print(f"What each row limit multiplies the rounds and the row waits by: {factors}")


def check(games: int) -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "take6_project.settings")
    django.setup()
    from games.presentation import pace

    print("| Seats | People | Rules | Rows asked | Median waits | Estimate | Games within it |")
    for seats, people, ask_rows, options in CHECKS:
        rules = make_rules(seats, **options)
        low, high = pace.waits(rules, seats, people, ask_rows)
        played = [play(rules, seats, people, ask_rows, f"check:{game}") for game in range(games)]
        waits = [each.waits.total() for each in played]
        within = sum(low <= count <= high for count in waits) / games
        print(
            f"| {seats} | {people} | {options} | {ask_rows} | {statistics.median(waits):g} "
            f"| {low} to {high} | {within:.0%} |",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.waits", description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="for each line (default: 100)")
    parser.add_argument("--check", action="store_true", help="test the estimate on other games")
    arguments = parser.parse_args()
    if arguments.games < 2:
        parser.error("--games must be 2 or more")
    if arguments.check:
        check(arguments.games)
    else:
        print_tables(arguments.games)


if __name__ == "__main__":
    main()
