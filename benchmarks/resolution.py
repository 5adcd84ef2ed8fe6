"""How long the last player of a step waits for the next one, on an idle server."""

import time

from benchmarks.players import online, start_game

WARM_UP_STEPS = 27


async def measure(port: int, tokens: list[str], steps: int) -> list[float]:
    """Milliseconds from sending the last move to having read the next step."""
    waits: list[float] = []
    async with online(port, tokens[:4]) as players:
        *others, last = players
        while len(waits) < WARM_UP_STEPS + steps:
            view = (await start_game(players))[-1]
            while view["status"] == "active":
                for player in others:
                    await player.move(await player.read(view["id"]))
                started = time.perf_counter()
                view = await last.next_step(await last.move(view))
                waits.append((time.perf_counter() - started) * 1000)
    return waits[WARM_UP_STEPS:]
