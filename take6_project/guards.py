"""Refusals that cost nothing, made before a request reaches a view or the database."""

import math
import time
from collections import Counter
from ipaddress import ip_network

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from core.api.bodies import MAX_BODY_BYTES
from core.problems import BODY_TOO_LARGE, RATE_LIMITED
from core.responses import error_response
from core.web.policy import Handler

INBOUND_MAIL_PREFIX = "/anymail/"
PROBES = ("/healthz", "/readyz")
MOST_CLIENTS_COUNTED = 100_000


def body_limit(path: str) -> int:
    is_mail = path.startswith(INBOUND_MAIL_PREFIX)
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_mail else MAX_BODY_BYTES


def refuse_large_bodies(get_response: Handler) -> Handler:
    """The server stops reading at the limit, and reports the length that it knows by then."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length, limit = str(request.META.get("CONTENT_LENGTH", "")), body_limit(request.path)
        if length.isdecimal() and int(length) > limit:
            detail = _("A body may have at most %(limit)s bytes.") % {"limit": limit}
            return error_response(request, BODY_TOO_LARGE(detail))
        return get_response(request)

    return middleware


class FloodCounter:
    """Requests per client in the current minute, in this process's memory.

    It errs on the open side: threads may lose a count, and when it is full, newcomers pass.
    """

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.resets_at = 0.0

    def seconds_to_wait(self, client: str) -> int:
        now = time.monotonic()
        if now >= self.resets_at:
            self.counts, self.resets_at = Counter(), now + 60
        if client in self.counts or len(self.counts) < MOST_CLIENTS_COUNTED:
            self.counts[client] += 1
        is_over = self.counts[client] > settings.TAKE6_REQUESTS_PER_MINUTE
        return math.ceil(self.resets_at - now) if is_over else 0


def refuse_floods(get_response: Handler) -> Handler:
    counter = FloodCounter()

    def middleware(request: HttpRequest) -> HttpResponse:
        is_counted = settings.TAKE6_RATE_LIMITS and not request.path.startswith(PROBES)
        if is_counted and (seconds := counter.seconds_to_wait(_client(request))):
            detail = _("Too many requests. Try again in %(seconds)s seconds.")
            problem = RATE_LIMITED(detail % {"seconds": seconds}, retry_after=seconds)
            return error_response(request, problem)
        return get_response(request)

    return middleware


def _client(request: HttpRequest) -> str:
    address: str = request.META.get("REMOTE_ADDR", "")
    # One IPv6 subscriber has a whole /64.
    return str(ip_network((address, 64), strict=False)) if ":" in address else address
