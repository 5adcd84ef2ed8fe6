"""A log line for each request, and its latency, added up over every serving process.

Each process counts in memory. With Redis, where there may be many, it moves its counts into one
shared hash every few seconds, off the request's path. Losing that hash is a counter reset, which
Prometheus expects.
"""

import bisect
import json
import logging
import random
import re
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from redis import RedisError

from core.middleware import PROBES, Handler
from take6_project.monitoring.health import broker
from take6_project.monitoring.logs import request_id

logger = logging.getLogger("take6.request")

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
GAME_ID_LENGTH = 12  # anything else in its place may be a pasted secret
PLAIN_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")

BOUNDS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 10.0, float("inf"))
SHARED_HASH = "take6:latency"
SHARE_SECONDS = 2
SUM = -1

# Method, route, status class, and the index of a bucket or SUM.
Cell = tuple[str, str, str, int]

_lock = threading.Lock()
_cells: defaultdict[Cell, float] = defaultdict(float)


def observe(get_response: Handler) -> Handler:
    # An id is no secret, and asking the system for one would let go of the interpreter.
    ids = random.Random()

    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        this_id = given if PLAIN_ID.fullmatch(given) else ids.randbytes(8).hex()
        token = request_id.set(this_id)
        try:
            response = get_response(request)
            response["X-Request-ID"] = this_id
            _record(request, response.status_code, time.perf_counter() - started)
            return response
        finally:
            request_id.reset(token)

    return middleware


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    # The route's pattern stands for the path, which may hold a key or an invite code.
    match = request.resolver_match
    route = _readable(match.route) if match else "(other)"
    method = request.method if request.method in METHODS else "OTHER"
    _count_latency(method, route, status, seconds)
    arguments = match.kwargs if match else {}
    in_admin = match and (match.url_name or "").startswith("games_game_")
    game_id = arguments.get("object_id" if in_admin else "game_id", "")
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    is_routine = status == 200 and match and match.url_name in (*PROBES, "metrics")
    level = logging.DEBUG if is_routine else logging.ERROR if status >= 500 else logging.INFO
    extra = fields | {"game_id": game_id if len(game_id) == GAME_ID_LENGTH else None}
    logger.log(level, "%s %s %s", method, route, status, extra=extra)


@cache
def _readable(route: str) -> str:
    return "/" + re.sub(r"<\w+:", "<", route).removeprefix("^").removesuffix("/?$")


def _count_latency(method: str, route: str, status: int, seconds: float) -> None:
    labels = (method, route, f"{status // 100}xx")
    with _lock:
        _cells[*labels, bisect.bisect_left(BOUNDS, seconds)] += 1
        _cells[*labels, SUM] += seconds


def latencies() -> dict[Cell, float]:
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
def sharing_latencies() -> Iterator[None]:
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
