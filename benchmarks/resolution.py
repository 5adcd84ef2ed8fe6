"""How long the last player of a step waits for the next one, on an idle server."""

import asyncio
import random
import statistics
import time
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import uvloop

from benchmarks import peer, site
from benchmarks.findings import Finding, at_most
from benchmarks.players import Player, View, ViewPlayer, online, start_game

WARM_UP_DEALS = 2
# By how the four of one game move: their mean pause before each move, in ms.
PACES = {"All at once": 0, "One by one": 20}
# The peer's harness rests this long between deals, too.
REST_SECONDS = 1.1


def run(folder: Path, options: Namespace) -> Iterator[Finding]:
    deals = 1 if options.tiny else 20
    with site.production(folder) as stack:
        tokens = site.inside(stack.web, "verified_accounts", 4)
        for pace, think_ms in PACES.items():
            waits = uvloop.run(measure(stack.web.port, tokens, deals, think_ms))
            p99 = statistics.quantiles(waits, n=100, method="inclusive")[98]
            yield Finding(f"{pace}: {len(waits)} steps, median {statistics.median(waits):.1f} ms")
            yield at_most("p99 in ms", p99, 50)
            if options.peer:
                theirs = peer.measure(options.peer, stack, 1, deals, think_ms).p99_ms
                yield at_most(f"That by the peer's {theirs} ms", p99 / theirs, 1)


async def measure(port: int, tokens: list[str], deals: int, think_ms: int) -> list[float]:
    """Milliseconds from sending a step's last move to that player having the next view."""
    waits: list[float] = []
    async with online(port, tokens, ViewPlayer) as players:
        for deal in range(WARM_UP_DEALS + deals):
            views = await start_game(players)
            await asyncio.sleep(REST_SECONDS)
            while views[0]["status"] == "active":
                turns = await asyncio.gather(
                    *(_turn(one, view, think_ms) for one, view in zip(players, views, strict=True))
                )
                views = [view for _sent, _wait, view in turns]
                if deal >= WARM_UP_DEALS:
                    waits.append(max(turns, key=lambda turn: turn[0])[1] * 1000)
    return waits


async def _turn(player: Player, view: View, think_ms: int) -> tuple[float, float, View]:
    """When the move was sent, how long the next view took from then, and that view."""
    await asyncio.sleep(random.uniform(0, 2 * think_ms) / 1000)
    sent = time.perf_counter()
    view = await player.next_step(await player.move(view))
    return sent, time.perf_counter() - sent, view
