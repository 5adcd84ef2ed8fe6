"""The same requests against a small database and a large one."""

import argparse
import asyncio
import statistics
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, closing
from dataclasses import dataclass, field
from datetime import UTC, datetime
from http.client import HTTPConnection
from pathlib import Path
from typing import TypeVar

from benchmarks import site
from benchmarks.findings import Finding, at_most
from benchmarks.players import Player, View, online, start_game
from benchmarks.stocked import stack_with
from tests.services.site import Stack

FEW_GAMES, MANY_GAMES = 1000, 1_000_000
MOST_SLOWING = 1.2
GAMES_AWAITING = 5
SWEEPS = 200
# It has no target: it lists that player's games, which are many more on the large server.
LEADERS_PROFILE = "A leader's profile"

T = TypeVar("T")


def add_options(parser: argparse.ArgumentParser) -> None:
    games = "how many games `scale` stores (default: %(default)s, which take 20 GB)"
    parser.add_argument("--games", type=int, default=MANY_GAMES, metavar="N", help=games)
    keep = "where `scale` keeps its filled databases, and finds them the next time"
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help=keep)


def run(folder: Path, options: argparse.Namespace) -> Iterator[Finding]:
    few, many = (100, 200) if options.tiny else (FEW_GAMES, options.games)
    kept = options.keep or folder
    with (
        stack_with(few, folder / "small", kept) as small,
        stack_with(many, folder / "large", kept) as large,
    ):
        size = site.ask(large, "SELECT pg_database_size(current_database())")
        yield Finding(f"{many} games take {size / 1e6:.0f} MB")
        times = asyncio.run(_measure([small, large], 1 if options.tiny else 10))
    for name in times[0]:
        before, after = (statistics.median(each[name]) for each in times)
        label = f"{name}: {before:.2f} ms with {few} games, then {after:.2f}"
        if name == LEADERS_PROFILE:
            yield Finding(label)
        else:
            yield at_most(f"{label}; ratio", after / before, MOST_SLOWING)


@dataclass
class Visitors:
    """Four players on one stack. The first also reads the lists, and is halfway up the ratings."""

    players: list[Player]
    browser: HTTPConnection
    cookie: str
    times: dict[str, list[float]] = field(default_factory=lambda: defaultdict(list))

    async def play_a_game(self) -> None:
        since = f"{datetime.now(UTC):%FT%T.%fZ}"
        (leader,) = (await self.players[0].http.call("GET", "/leaderboard?limit=1"))["results"]
        await self._timed(LEADERS_PROFILE, self._open(f"/players/{leader['id']}"))
        views = await start_game(self.players)
        while views[0]["status"] == "active":
            await self._read_lists(since)
            views = await self._step(views)

    async def _step(self, views: list[View]) -> list[View]:
        for player, view in zip(self.players, views, strict=True):
            view = await self._timed("A view", player.read(view["id"]))
            moved = await self._timed("A move", player.move(view))
        await self.players[-1].next_step(moved)
        return [await player.read(moved["id"]) for player in self.players]

    async def _read_lists(self, since: str) -> None:
        for name, route in {
            "My games": "/games",
            "Games that await me": "/games?awaiting=me",
            "Games that have changed": f"/games?changed_since={since}",
            "The lobby": "/lobby",
            "The summary": "/me/summary",
            "The leaderboard": "/leaderboard",
            "My place on it": "/me/leaderboard",
        }.items():
            await self._timed(name, self.players[0].http.call("GET", route))
        for name, path in {"The leaderboard's page": "/leaderboard", "Home": "/"}.items():
            await self._timed(name, self._open(path))

    async def _open(self, path: str) -> None:
        self.browser.close()  # the server may have ended it meanwhile
        self.browser.request("GET", path, headers={"Cookie": self.cookie})
        answer = self.browser.getresponse()
        answer.read()
        if answer.status != 200:
            raise RuntimeError(f"The server answered {answer.status} for {path}.")

    async def _timed(self, name: str, request: Awaitable[T]) -> T:
        started = time.perf_counter()
        answer = await request
        self.times[name].append((time.perf_counter() - started) * 1000)
        return answer


async def _measure(stacks: list[Stack], games: int) -> list[dict[str, list[float]]]:
    """Milliseconds on each. They take turns, game by game."""
    async with AsyncExitStack() as connected:
        groups = [await connected.enter_async_context(_visiting(stack)) for stack in stacks]
        for visitors in groups * GAMES_AWAITING:
            await start_game(visitors.players)
        for visitors in groups * games:
            await visitors.play_a_game()
    for stack, visitors in list(zip(stacks, groups, strict=True)) * min(games, 3):
        visitors.times["An idle sweep"].append(site.inside(stack.web, "idle_sweep_ms", SWEEPS))
    return [visitors.times for visitors in groups]


@asynccontextmanager
async def _visiting(stack: Stack) -> AsyncIterator[Visitors]:
    tokens, cookie = site.inside(stack.web, "regulars", 4)
    with closing(HTTPConnection("127.0.0.1", stack.web.port)) as browser:
        async with online(stack.web.port, tokens) as players:
            yield Visitors(players, browser, cookie)
