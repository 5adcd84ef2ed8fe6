"""Stored moves per second, in many four-player games at once."""

import asyncio
import statistics
import sys
import time
from argparse import Namespace
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import uvloop

from benchmarks import peer, site
from benchmarks.findings import Finding, at_least
from benchmarks.players import Player, ViewPlayer, online, start_game
from tests.services.site import Stack

SEATS = 4
GAMES, WARM_UP_GAMES, ROUNDS = 50, 12, 2
PARTS = ("web", "worker", "postgres", "redis", "smtp")
LEAST_RATIO = 1.25 if sys.version_info >= (3, 13) else 1.0


@dataclass
class Tally:
    moves: int = 0
    reads: int = 0
    seconds: float = 0
    cpu_seconds: dict[str, float] = field(default_factory=lambda: defaultdict(float))

    @property
    def per_second(self) -> float:
        return self.moves / self.seconds

    def __str__(self) -> str:
        cpu = (f"{part} {s / self.moves * 1000:.2f}" for part, s in self.cpu_seconds.items())
        return (
            f"{self.per_second:.0f} moves/s, {self.reads / self.moves:.1f} reads per move."
            f" CPU ms per move: {', '.join(cpu)}"
        )


def run(folder: Path, options: Namespace) -> Iterator[Finding]:
    games, rounds, deals = (3, 1, 1) if options.tiny else (GAMES, ROUNDS, options.deals)
    ours, theirs = [], []
    with site.production(folder) as stack:
        tokens = site.inside(stack.web, "verified_accounts", games * SEATS)
        uvloop.run(measure(stack, tokens[: WARM_UP_GAMES * SEATS], 1, ViewPlayer))
        for _ in range(rounds):
            ours.append(uvloop.run(measure(stack, tokens, deals, ViewPlayer)))
            yield Finding(f"Ours: {ours[-1]}")
            if options.peer:
                theirs.append(peer.measure(options.peer, stack, games, deals).per_second)
                yield Finding(f"The peer: {theirs[-1]:.0f} moves/s")
    if theirs:
        ratio = statistics.median(each.per_second for each in ours) / statistics.median(theirs)
        yield at_least("Our median by the peer's", ratio, LEAST_RATIO)


def run_with_hints(folder: Path, options: Namespace) -> Iterator[Finding]:
    """Both protocols in turn. A player who gets only hints takes two requests for a turn."""
    with site.production(folder) as stack:
        tokens = site.inside(stack.web, "verified_accounts", (3 if options.tiny else GAMES) * SEATS)
        uvloop.run(measure(stack, tokens[: WARM_UP_GAMES * SEATS], 1, Player))
        for name, kind in (("Hints", Player), ("Views", ViewPlayer)):
            yield Finding(f"{name}: {uvloop.run(measure(stack, tokens, options.deals, kind))}")


async def measure(stack: Stack, tokens: list[str], deals: int, kind: type[Player]) -> Tally:
    """As the peer is measured: setting up is not timed."""
    tally = Tally()
    async with online(stack.web.port, tokens, kind) as players:
        stored_before = site.ask(stack, "SELECT count(*) FROM games_play")
        for _ in range(deals):
            await _deal(stack, players, tally)
    stored = site.ask(stack, "SELECT count(*) FROM games_play") - stored_before
    if stored != tally.moves:
        raise RuntimeError(f"{tally.moves} moves were acknowledged, and {stored} stored.")
    return tally


async def _deal(stack: Stack, players: list[Player], tally: Tally) -> None:
    tables = [players[first : first + SEATS] for first in range(0, len(players), SEATS)]
    views = [view for game in await asyncio.gather(*map(start_game, tables)) for view in game]
    for player in players:
        player.moves = player.reads = 0
    await asyncio.sleep(0.3)
    cpu_before, started = _cpu_seconds(stack), time.perf_counter()
    await asyncio.gather(*(p.play(view) for p, view in zip(players, views, strict=True)))
    tally.seconds += time.perf_counter() - started
    for part, seconds in _cpu_seconds(stack).items():
        tally.cpu_seconds[part] += seconds - cpu_before[part]
    tally.moves += sum(player.moves for player in players)
    tally.reads += sum(player.reads for player in players)


def _cpu_seconds(stack: Stack) -> dict[str, float]:
    parts = {part: site.cpu_seconds(getattr(stack, part)) for part in PARTS}
    return parts | {"players": time.process_time()}
