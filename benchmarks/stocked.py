"""A production stack on a database that is filled once, and can be kept for later runs."""

import asyncio
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg
from psycopg.errors import UndefinedTable

from benchmarks import crowd, site
from benchmarks.players import ONE_DEAL, Player, View, online
from tests.services.postgres import Postgres
from tests.services.site import Stack

# So that nothing comes due in a database that is kept for some days.
STEP_SECONDS = 14 * 24 * 3600
FOR_LOADING = (
    *("fsync=off", "autovacuum=off", "wal_level=minimal", "max_wal_senders=0", "jit=off"),
    *("full_page_writes=off", "maintenance_work_mem=1GB", "max_wal_size=2GB"),
)


class KeptPostgres(Postgres):
    """Durable unless the settings say otherwise, with one database in a folder that outlasts it."""

    def __init__(self, data: Path, *settings: str) -> None:
        super().__init__()
        if not data.exists():
            shutil.move(self.folder / "data", data)
        self.command[self.command.index("data")] = str(data)
        self.command.remove("-F")
        self.command += [f"--{each}" for each in settings]

    def new_database(self) -> str:
        """The one that is there. Its rest was no outage, for which every deadline would move."""
        with suppress(UndefinedTable), psycopg.connect(self.url()) as database:
            database.execute("DELETE FROM games_heartbeat")
        return self.url()

    def __exit__(self, *error: object) -> None:
        if self.child and self.child.poll() is None:
            self.stop()
        super().__exit__(*error)


@contextmanager
def stack_with(count: int, folder: Path, kept: Path) -> Iterator[Stack]:
    """Of twenty games, fifteen are at their second step, four have finished and one is open."""
    kept.mkdir(parents=True, exist_ok=True)
    kept.chmod(0o755)  # PostgreSQL may run as another user
    data = kept.resolve() / f"{count}-games"
    if not data.exists():
        unfinished = data.with_suffix(".filling")
        shutil.rmtree(unfinished, ignore_errors=True)
        _fill(_stack(folder, KeptPostgres(unfinished, *FOR_LOADING)), count)
        unfinished.rename(data)
    with _stack(folder, KeptPostgres(data)) as stack:
        yield stack


def _stack(folder: Path, postgres: Postgres) -> Stack:
    folder.mkdir(exist_ok=True)
    stack = Stack(folder, *site.SERVE, **site.SETTINGS)
    shutil.rmtree(stack.postgres.folder)
    stack.postgres = postgres
    return stack


def _fill(stack: Stack, count: int) -> None:
    with stack:
        running, finished, waiting = asyncio.run(_originals(stack))
        for process in (stack.web, stack.worker, stack.beat):
            process.kill()
        copies = {finished: count // 5, waiting: count // 20}
        copies[running] = count - sum(copies.values())
        crowd.fill(stack.web.env["DATABASE_URL"], copies)


async def _originals(stack: Stack) -> list[str]:
    tokens = site.inside(stack.web, "verified_accounts", crowd.SEATS)
    setup = {"seats": crowd.SEATS, "rules": ONE_DEAL, "step_seconds": STEP_SECONDS}
    setup |= {"visibility": "public", "rated": True, "ask_rows": False}
    async with online(stack.web.port, tokens) as players:
        running, finished, waiting = [
            (await players[0].http.call("POST", "/games", setup))["id"] for _ in range(3)
        ]
        for game in (running, finished):
            for guest in players[1:]:
                await guest.http.call("POST", f"/games/{game}/seats", {})
            await players[0].http.call("POST", f"/games/{game}/messages", {"text": "Good luck!"})
        await _step(players, running)
        while (await _step(players, finished))["status"] == "active":
            pass
    return [running, finished, waiting]


async def _step(players: list[Player], game: str) -> View:
    for player in players:
        moved = await player.move(await player.read(game))
    return await players[-1].next_step(moved, eager=True)
