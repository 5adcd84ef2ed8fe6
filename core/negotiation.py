"""Middleware for what every answer varies by: the reader's language, and the origin that asks."""

from functools import lru_cache
from typing import cast

from corsheaders.middleware import CorsMiddleware
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import translation

from core.middleware import Handler


def allow_origins(get_response: Handler) -> Handler:
    """Most requests name no origin, and the library would parse all their headers to learn that."""
    cors = CorsMiddleware(get_response)

    def middleware(request: HttpRequest) -> HttpResponse:
        if "HTTP_ORIGIN" in request.META or request.method == "OPTIONS":
            return cast(HttpResponse, cors(request))
        response = get_response(request)
        if cors.is_enabled(request):
            _vary(response, "origin")
        return response

    return middleware


def follow_language(get_response: Handler) -> Handler:
    """Django's own middleware would choose anew each time, and also search the path for one."""

    def middleware(request: HttpRequest) -> HttpResponse:
        cookie = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        translation.activate(_language(cookie, request.META.get("HTTP_ACCEPT_LANGUAGE", "")))
        response = get_response(request)
        _vary(response, "Accept-Language")
        # A page may have switched to its account's language.
        response.headers.setdefault("Content-Language", translation.get_language())
        return response

    return middleware


@lru_cache(maxsize=64)
def _language(cookie: str, accepted: str) -> str:
    request = HttpRequest()
    request.COOKIES = {settings.LANGUAGE_COOKIE_NAME: cookie}
    request.META = {"HTTP_ACCEPT_LANGUAGE": accepted}
    return translation.get_language_from_request(request)


def _vary(response: HttpResponse, header: str) -> None:
    """For a header that no route names, so that the list need not be parsed."""
    others = response.headers.get("Vary")
    response.headers["Vary"] = f"{others}, {header}" if others else header
