"""The embedded server's memory while it plays game after game."""

import asyncio

from benchmarks import site
from benchmarks.players import Player, online, start_game
from tests.services.site import Server

PLAYERS = 4
SAMPLES = 10


async def measure(server: Server, games: int) -> dict[int, float]:
    """Resident megabytes, by the number of games finished. Each ends with a mail."""
    resident, each = {}, max(games // SAMPLES // PLAYERS, 1)
    tokens = site.inside(server, "verified_accounts", PLAYERS)
    for sample in range(1, SAMPLES + 1):
        # Anew each time, since the server ends a stream after some thousands of hints.
        async with online(server.port, tokens) as players:
            await asyncio.gather(*(_play(player, each) for player in players))
            resident[sample * each * PLAYERS] = site.resident_mb(server)
    return resident


async def _play(player: Player, games: int) -> None:
    for number in range(games):
        bots = ["random", "normal", "normal" if number % 5 else "hard"]
        (view,) = await start_game([player], bots)
        # Several bots move in one change, so no version can be skipped.
        await player.play(view, eager=True)
