"""The arena's arguments and its report."""

import argparse
import json
import secrets
import sys
from collections.abc import Sequence
from dataclasses import asdict

from tqdm import tqdm

from games.arena import match
from games.arena.figures import Figures, Interval, summarise
from games.bots import LEVELS
from games.rules.options import DEFAULT_PRESET, MIN_SEATS, PRESETS, Rules, make_rules

INTERRUPTED = 130


def main(argv: Sequence[str]) -> int:
    try:
        arguments, rules = _parse(argv)
    except SystemExit as stop:
        return int(stop.code or 0)
    games = _play(arguments, rules)
    if games:
        figures = list(map(summarise, arguments.bots, zip(*games, strict=True)))
        report = _as_json if arguments.json else _as_text
        print(report(figures, rules.preset, len(games), arguments.seed))
    return 0 if len(games) == arguments.games else INTERRUPTED


def _parse(argv: Sequence[str]) -> tuple[argparse.Namespace, Rules]:
    parser = _parser()
    arguments = parser.parse_intermixed_args(argv)
    seats, most = len(arguments.bots), PRESETS[arguments.preset].max_seats
    if not MIN_SEATS <= seats <= most:
        parser.error(f"{arguments.preset} is for {MIN_SEATS} to {most} bots, not {seats}")
    return arguments, make_rules(seats, arguments.preset)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="take6 arena",
        description="Play bots against bots and compare them.",
        epilog="example: take6 arena hard normal normal normal --games 100 --preset classic",
    )
    parser.add_argument(
        "bots",
        metavar="BOT",
        nargs="+",
        type=_name,
        choices=LEVELS,
        help="one per seat: %(choices)s",
    )
    parser.add_argument(
        "--games", metavar="N", type=_count, required=True, help="how many games to play"
    )
    parser.add_argument(
        "--seed",
        metavar="S",
        type=int,
        default=secrets.randbelow(10**6),
        help="a whole number; the same seed plays the same games (default: a new one, reported)",
    )
    parser.add_argument(
        "--preset",
        metavar="P",
        type=_name,
        choices=tuple(PRESETS),
        default=DEFAULT_PRESET,
        help="the rules: %(choices)s (default: %(default)s)",
    )
    parser.add_argument("--json", action="store_true", help="report as JSON")
    return parser


def _name(text: str) -> str:
    return text.strip().lower()


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)


def _play(arguments: argparse.Namespace, rules: Rules) -> list[list[match.Result]]:
    """Ctrl-C keeps the games that have ended."""
    games = []
    try:
        for game in tqdm(range(arguments.games), unit="game", leave=False):
            games.append(match.play(arguments.bots, rules, arguments.seed, game))
    except KeyboardInterrupt:
        print(f"Stopped after {len(games)} of {arguments.games} games.", file=sys.stderr)
    return games


def _as_json(figures: list[Figures], preset: str, games: int, seed: int) -> str:
    players = [asdict(each) for each in figures]
    return json.dumps({"preset": preset, "games": games, "seed": seed, "players": players})


def _as_text(figures: list[Figures], preset: str, games: int, seed: int) -> str:
    line = "{:<8}{:>7} {:<20}{:>11} {:<18}{:>11}".format
    rows = (
        line(
            each.bot,
            f"{each.win_rate:.1%}",
            _range(each.win_rate_interval, ".1%"),
            f"{each.heads_per_round:.2f}",
            _range(each.heads_per_round_interval, ".2f"),
            f"{each.ms_per_move:.2f}",
        )
        for each in figures
    )
    return "\n".join(
        [
            f"Preset {preset}, {games} {'game' if games == 1 else 'games'}, seed {seed}",
            line("bot", "wins", "", "heads/round", "", "CPU ms/move"),
            *rows,
            "In brackets: 95% confidence intervals. A shared win is split evenly.",
        ]
    )


def _range(interval: Interval | None, style: str) -> str:
    return f"({interval[0]:{style}} to {interval[1]:{style}})" if interval else ""
