"""Request latencies, added up over every serving process.

Each process counts in memory. With Redis, where there may be many, it moves its counts into one
shared hash every few seconds, off the request's path. Losing that hash is a counter reset, which
Prometheus expects.
"""

import bisect
import json
import threading
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from redis import RedisError

from take6_project.monitoring.broker import broker

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, float("inf"))
SHARED_HASH = "take6:latency"
SHARE_SECONDS = 2
SUM = -1

# Method, route, status class, and the index of a bucket or SUM.
Cell = tuple[str, str, str, int]

_lock = threading.Lock()
_cells: defaultdict[Cell, float] = defaultdict(float)


def observe(method: str, route: str, status: int, seconds: float) -> None:
    labels = (method, route, f"{status // 100}xx")
    with _lock:
        _cells[*labels, bisect.bisect_left(BOUNDS, seconds)] += 1
        _cells[*labels, SUM] += seconds


def totals() -> dict[Cell, float]:
    """Raises RedisError while Redis is away."""
    if not settings.REDIS_URL:
        with _lock:
            return dict(_cells)
    _share()
    shared = broker().hgetall(SHARED_HASH)
    return {tuple(json.loads(cell)): float(value) for cell, value in shared.items()}


def _share() -> None:
    broker().ping()  # counts stay here while Redis is away
    with _lock:
        cells = dict(_cells)
        _cells.clear()
    with broker().pipeline() as batch:
        for cell, value in cells.items():
            batch.hincrbyfloat(SHARED_HASH, json.dumps(cell), value)
        batch.execute()


@contextmanager
def sharing() -> Iterator[None]:
    stop = threading.Event()

    def share_until_stopped() -> None:
        is_last = False
        while not is_last:
            is_last = stop.wait(SHARE_SECONDS)
            with suppress(RedisError):
                _share()

    thread = threading.Thread(target=share_until_stopped, name="latency", daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
