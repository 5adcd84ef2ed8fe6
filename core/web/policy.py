"""The headers that every page carries."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils.cache import add_never_cache_headers

CONTENT_SECURITY_POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "form-action 'self'",
        "base-uri 'none'",
        "frame-ancestors 'none'",
    ]
)

Handler = Callable[[HttpRequest], HttpResponse]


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
