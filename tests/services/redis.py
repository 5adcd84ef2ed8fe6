from contextlib import suppress
from pathlib import Path

import redis

from tests.services.processes import Process, free_port, program


class Redis(Process):
    """Without persistence, so a restart loses all that was queued."""

    def __init__(self, folder: Path) -> None:
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", self.port]
        super().__init__([*command, "--save", ""], folder / "redis.log", self._answers, cwd=folder)

    def _answers(self) -> bool:
        with suppress(redis.RedisError):
            return bool(self.client.ping())
        return False
