"""Players who move as soon as they can, and learn of changes from the stream."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from benchmarks.wire import Connection, Stream

View = dict[str, Any]

# One deal, as the peer plays it.
ONE_DEAL = {"preset": "classic", "rounds": 1}
GIVE_UP_SECONDS = 60


class Player:
    """Gets a view as the answer to a move, and reads it again after a hint."""

    STREAM = "/stream"

    def __init__(self, token: str) -> None:
        self.http, self.stream = Connection(token), Stream(token, self.STREAM, self._heard)
        self.versions: dict[str, int] = {}
        self.stirred = asyncio.Event()
        self.moves = self.reads = 0

    async def read(self, game_id: str) -> View:
        self.reads += 1
        view: View = await self.http.call("GET", f"/games/{game_id}")
        return view

    async def move(self, view: View) -> View:
        route = f"/games/{view['id']}/moves/{view['step']}"
        view = await self.http.call("PUT", route, view["you"]["options"][0])
        self.moves += 1
        return view

    async def next_step(self, view: View, eager: bool = False) -> View:
        """Unless eager, skip the hints that only say that another player has moved."""
        step = view["step"]
        while view["step"] == step and view["status"] == "active":
            others = 0 if eager else sum(player["awaited"] for player in view["players"])
            await self._hint_of(view["id"], view["version"] + others + 1)
            view = await self.read(view["id"])
        return view

    async def play(self, view: View, eager: bool = False) -> None:
        while view["status"] == "active":
            moved = await self.move(view) if view["you"]["options"] else view
            view = await self.next_step(moved, eager)
        self.versions.pop(view["id"], None)

    async def _hint_of(self, game_id: str, version: int) -> None:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while self.versions.get(game_id, 0) < version:
                self.stirred.clear()
                await self.stirred.wait()

    def _heard(self, event: View) -> None:
        self.versions[event["id"]] = max(event["version"], self.versions.get(event["id"], 0))
        self.stirred.set()


class ViewPlayer(Player):
    """Gets views from the stream, so a turn costs one request. It plays one game at a time."""

    STREAM = "/stream?views=true"

    def __init__(self, token: str) -> None:
        super().__init__(token)
        self.http.headers += "Prefer: return=minimal\r\n"
        self.latest: View = {"id": None}

    async def move(self, view: View) -> View:
        await super().move(view)
        return view

    async def next_step(self, view: View, eager: bool = False) -> View:
        async with asyncio.timeout(GIVE_UP_SECONDS):
            while not self._is_past(view):
                self.stirred.clear()
                await self.stirred.wait()
        return self.latest

    def _is_past(self, view: View) -> bool:
        latest = self.latest
        if latest["id"] != view["id"] or latest["version"] <= view["version"]:
            return False
        return bool(latest["step"] != view["step"] or latest["status"] != "active")

    def _heard(self, event: View) -> None:
        if event["view"]:
            self.latest = event["view"]
            self.stirred.set()


@asynccontextmanager
async def online(
    port: int, tokens: Sequence[str], kind: type[Player] = Player
) -> AsyncIterator[list[Player]]:
    players = [kind(token) for token in tokens]
    connections = [each for player in players for each in (player.http, player.stream)]
    for connection in connections:
        await connection.open(port)
    try:
        yield players
    finally:
        for connection in connections:
            connection.close()


async def start_game(players: Sequence[Player], bots: Sequence[str] = ()) -> list[View]:
    """Each player's view of a new game, in which a too-low card takes the cheapest row."""
    setup = {"seats": len(players) + len(bots), "rules": ONE_DEAL, "bots": bots}
    game = await players[0].http.call("POST", "/games", setup)
    for guest in players[1:]:
        joining = {"invite_code": game["invite_code"]}
        await guest.http.call("POST", f"/games/{game['id']}/seats", joining)
    route = f"/games/{game['id']}/seats/me"
    return [await player.http.call("PATCH", route, {"auto_row": True}) for player in players]
