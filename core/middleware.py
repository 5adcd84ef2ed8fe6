"""What every request passes: cheap refusals before any route, and the headers of every page."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Callable
from urllib.parse import quote

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path, reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import ngettext

from core.api.endpoints import MAX_BODY_BYTES, body_too_large
from core.links import ADMIN_PREFIX, API_PREFIX, INBOUND_MAIL_PREFIX
from core.problems import RATE_LIMITED
from core.responses import error_response

PROBES = ("healthz", "readyz")
MOST_CLIENTS_COUNTED = 100_000
STRAY_ENDINGS = "./,;:!)]>\"'”»"

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "manifest-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)

Handler = Callable[[HttpRequest], HttpResponse]


def client_of(request: HttpRequest) -> str:
    """Who is asking, as far as limits go. One IPv6 subscriber has a whole /64 to pick from."""
    remote = str(request.META.get("REMOTE_ADDR", ""))
    if ":" not in remote:
        return remote
    try:
        address = ipaddress.IPv6Address(remote)
    except ValueError:
        return remote
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


def body_limit(path: str) -> int:
    is_mail = path.startswith(INBOUND_MAIL_PREFIX)
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if is_mail else MAX_BODY_BYTES


def is_too_large(request: HttpRequest) -> bool:
    """The server stops reading at the limit, and reports the length that it knows by then."""
    length = str(request.META.get("CONTENT_LENGTH", ""))
    return length.isdecimal() and int(length) > body_limit(request.path)


def refusal_of_the_body(request: HttpRequest) -> HttpResponse:
    return error_response(request, body_too_large(body_limit(request.path)))


def refuse_large_bodies(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        # The webhooks refuse for themselves, since a provider would repeat a call that got a 413.
        if is_too_large(request) and not request.path.startswith(INBOUND_MAIL_PREFIX):
            return refusal_of_the_body(request)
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


def _flooded(seconds: int) -> str:
    detail = ngettext(
        "Your network has sent more than %(limit)s requests in a minute. "
        "Try again in %(seconds)s second.",
        "Your network has sent more than %(limit)s requests in a minute. "
        "Try again in %(seconds)s seconds.",
        seconds,
    )
    return detail % {"limit": settings.TAKE6_REQUESTS_PER_MINUTE, "seconds": seconds}


def refuse_floods(get_response: Handler) -> Handler:
    counter = FloodCounter()
    probes = tuple(map(reverse, PROBES))

    def middleware(request: HttpRequest) -> HttpResponse:
        is_counted = settings.TAKE6_RATE_LIMITS and not request.path.startswith(probes)
        if is_counted and (seconds := counter.seconds_to_wait(client_of(request))):
            return error_response(request, RATE_LIMITED(_flooded(seconds), retry_after=seconds))
        return get_response(request)

    return middleware


def protect_pages(get_response: Handler) -> Handler:
    """Any page may hold a hand, or have a key in its address, so all are treated as if they did."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.get("Content-Type", "").startswith("text/html"):
            response.setdefault("Content-Security-Policy", CONTENT_SECURITY_POLICY)
            # With no-referrer, forms would be sent with "Origin: null" and fail the CSRF check.
            response["Referrer-Policy"] = "strict-origin"
            add_never_cache_headers(response)
        return response

    return middleware


def optional_slash(get_response: Handler) -> Handler:
    """Accept a trailing slash on API routes. A redirect would turn a POST into a GET."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(API_PREFIX):
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware


def forgive_pasted_links(get_response: Handler) -> Handler:
    """A link that is copied out of a sentence often brings a full stop or a bracket along."""

    def middleware(request: HttpRequest) -> HttpResponse:
        path = request.path_info
        if request.method != "GET" or path.startswith((API_PREFIX, ADMIN_PREFIX)):
            return get_response(request)
        clean = path.rstrip(STRAY_ENDINGS)
        is_stray = clean != path and not (path.endswith("/") and is_valid_path(path))
        if not (is_stray and is_valid_path(clean)):
            return get_response(request)
        query = request.META.get("QUERY_STRING")
        return HttpResponseRedirect(quote(clean) + (f"?{query}" if query else ""))

    return middleware
