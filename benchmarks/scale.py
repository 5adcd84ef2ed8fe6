"""The same requests against a small database and a large one."""

import statistics
import time
from collections import defaultdict
from collections.abc import Awaitable
from contextlib import AsyncExitStack
from typing import TypeVar

from benchmarks import crowd, site
from benchmarks.players import Player, View, online, start_game
from tests.services.site import Stack

GAMES_AWAITING = 5
SWEEPS = 200

T = TypeVar("T")
Times = dict[str, list[float]]


async def fill(stack: Stack, count: int) -> None:
    async with online(stack.web.port, site.inside(stack.web, "accounts", 4)) as players:
        running, finished = await start_game(players), await start_game(players)
        await _step(players, running, defaultdict(list))
        while finished[0]["status"] == "active":
            finished = await _step(players, finished, defaultdict(list))
    crowd.fill(stack.web.env["DATABASE_URL"], count, running[0]["id"], finished[0]["id"])


async def measure(stacks: list[Stack], games: int) -> list[dict[str, float]]:
    """Median milliseconds on each. They take turns, game by game."""
    times: list[Times] = [defaultdict(list) for _ in stacks]
    async with AsyncExitStack() as connected:
        tables = [
            await connected.enter_async_context(
                online(stack.web.port, site.inside(stack.web, "accounts", 4))
            )
            for stack in stacks
        ]
        for players in tables * GAMES_AWAITING:
            await start_game(players)
        for players, noted in list(zip(tables, times, strict=True)) * games:
            views = await start_game(players)
            while views[0]["status"] == "active":
                views = await _step(players, views, noted)
    for stack, noted in list(zip(stacks, times, strict=True)) * min(games, 3):
        noted["idle sweep"].append(site.inside(stack.web, "idle_sweep_ms", SWEEPS))
    return [{name: statistics.median(each) for name, each in noted.items()} for noted in times]


async def _step(players: list[Player], views: list[View], times: Times) -> list[View]:
    for player, view in zip(players, views, strict=True):
        await _timed(times["awaiting me"], player.http.call("GET", "/games?awaiting=me"))
        view = await _timed(times["view"], player.read(view["id"]))
        moved = await _timed(times["move"], player.move(view))
    await players[-1].next_step(moved)
    return [await player.read(moved["id"]) for player in players]


async def _timed(times: list[float], request: Awaitable[T]) -> T:
    started = time.perf_counter()
    answer = await request
    times.append((time.perf_counter() - started) * 1000)
    return answer
