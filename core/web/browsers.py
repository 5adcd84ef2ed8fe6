"""Sessions, CSRF, messages and the like, which a call to the API with a token has no use for."""

from collections.abc import Callable
from typing import Any, cast

from django.conf import settings
from django.core.handlers.exception import convert_exception_to_response
from django.http import HttpRequest, HttpResponse
from django.utils.module_loading import import_string

from core.links import API_PREFIX
from core.middleware import Handler

# The rest of the API is its reference, which has pages.
API_ROUTES_PREFIX = f"{API_PREFIX}v1/"


class BrowserMiddleware:
    """Runs `settings.BROWSER_MIDDLEWARE`, except for a call to the API that brings no session.

    Of the hooks that a middleware class may have, only `process_view` is passed on.
    """

    def __init__(self, get_response: Handler) -> None:
        self.direct = self.chain = get_response
        self.view_hooks: list[Callable[..., HttpResponse | None]] = []
        for name in reversed(settings.BROWSER_MIDDLEWARE):
            middleware = import_string(name)(self.chain)
            if hasattr(middleware, "process_view"):
                self.view_hooks.insert(0, middleware.process_view)
            self.chain = cast(Handler, convert_exception_to_response(middleware))

    def __call__(self, request: HttpRequest) -> HttpResponse:
        is_api = request.path_info.startswith(API_ROUTES_PREFIX)
        if is_api and settings.SESSION_COOKIE_NAME not in request.COOKIES:
            return self.direct(request)
        return self.chain(request)

    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        """For every request, so that only a route itself can waive the CSRF check."""
        for hook in self.view_hooks:
            if (response := hook(request, *view)) is not None:
                return response
        return None
