"""A log line and a latency for each request."""

import logging
import re
import secrets
import time
from functools import cache

from django.http import HttpRequest, HttpResponse

from core.web.policy import Handler
from take6_project.guards import PROBES
from take6_project.monitoring import latency
from take6_project.monitoring.logs import request_id

logger = logging.getLogger("take6.request")

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
GAME_IN_PATH = re.compile(r"/games/(?:game/)?([0-9a-z]{12})(?:/|$)")
PLAIN_ID = re.compile(r"[A-Za-z0-9_-]{8,64}")


def observe(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        started = time.perf_counter()
        given = request.META.get("HTTP_X_REQUEST_ID", "")
        this_id = given if PLAIN_ID.fullmatch(given) else secrets.token_hex(8)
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
    route = _readable(request.resolver_match.route) if request.resolver_match else "(other)"
    method = request.method if request.method in METHODS else "OTHER"
    latency.observe(method, route, status, seconds)
    game = GAME_IN_PATH.search(request.path) if request.resolver_match else None
    fields = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
    is_routine = status == 200 and route.startswith((*PROBES, "/metrics"))
    level = logging.DEBUG if is_routine else logging.ERROR if status >= 500 else logging.INFO
    extra = fields | {"game_id": game and game[1]}
    logger.log(level, "%s %s %s", method, route, status, extra=extra)


@cache
def _readable(route: str) -> str:
    return "/" + re.sub(r"<\w+:", "<", route).removeprefix("^").removesuffix("/?$")
