"""Minor hints wait a moment, in which a newer one often makes them needless.

When everyone is at the table, a step's moves and its resolution come in one burst. Without this,
each player would be told to fetch the game once for every one of them.
"""

import threading
import time
from collections.abc import Callable

from games.stream.hub import Hint

SECONDS = 0.25


class Holdback:
    def __init__(self, send: Callable[[list[Hint]], None]) -> None:
        self.send = send
        self.held: dict[str, Hint] = {}
        self.changed = threading.Condition()
        threading.Thread(target=self._run, name="holdback", daemon=True).start()

    def add(self, hint: Hint) -> None:
        with self.changed:
            if hint.version >= self.held.get(hint.game_id, hint).version:
                self.held[hint.game_id] = hint
            self.changed.notify()

    def release(self) -> None:
        with self.changed:
            held, self.held = self.held, {}
        if held:
            self.send(list(held.values()))

    def _run(self) -> None:
        while True:
            with self.changed:
                self.changed.wait_for(lambda: self.held)
            time.sleep(SECONDS)
            self.release()
