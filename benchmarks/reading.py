"""Reads of one game's view per second: ours, a 304 of ours, and the plain view."""

import asyncio
import time
from collections import Counter

from benchmarks.players import Player, online, start_game

READERS = 16
ROUNDS = 5


async def measure(port: int, tokens: list[str], seconds: float) -> dict[str, float]:
    """The three take turns, so that a busy moment on the machine falls on each."""
    reads: Counter[str] = Counter()
    async with online(port, tokens[:READERS]) as players:
        tables = [players[first : first + 4] for first in range(0, len(players), 4)]
        views = [view for table in tables for view in await start_game(table)]
        seated = [(player, view["id"]) for player, view in zip(players, views, strict=True)]
        await asyncio.gather(*(_read(player, game, "plain", 0) for player, game in seated))
        for _ in range(ROUNDS):
            for kind in ("plain", "view", "304"):
                readers = (_read(player, game, kind, seconds / ROUNDS) for player, game in seated)
                reads[kind] += sum(await asyncio.gather(*readers))
    return {kind: count / seconds for kind, count in reads.items()}


async def _read(player: Player, game_id: str, kind: str, seconds: float) -> int:
    route = f"/plain/{game_id}" if kind == "plain" else f"/games/{game_id}"
    etag = (await player.http.send("GET", route)).etag if kind == "304" else ""
    count, ends = 0, time.perf_counter() + seconds
    while True:
        status = (await player.http.send("GET", route, etag=etag)).status
        if status != (304 if etag else 200):
            raise RuntimeError(f"{route} answered {status}.")
        if time.perf_counter() > ends:
            return count
        count += 1
