"""How API views read requests, pick a format and turn refusals into answers."""

from collections.abc import Callable, Iterable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from rest_framework import exceptions
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.parsers import BaseParser
from rest_framework.renderers import BaseRenderer
from rest_framework.request import Request

from core import problems
from core.api.bodies import flat
from core.api.inputs import Input, field_errors
from core.problems import Problem
from core.responses import problem_response

API_PREFIX = "/api/"


def read_body(request: Request, shape: type[Input]) -> dict[str, Any]:
    return shape.read(request.data)


def read_query(request: Request, shape: type[Input]) -> dict[str, Any]:
    """An empty parameter counts as absent, so a client can always send `?cursor=`."""
    return shape.read({name: value for name, value in flat(request.GET).items() if value != ""})


class LenientNegotiation(DefaultContentNegotiation):
    """The one parser reads any body, and JSON answers whoever asks for something unknown."""

    def select_parser(self, request: Request, parsers: Iterable[BaseParser]) -> BaseParser:
        return next(iter(parsers))

    def select_renderer(
        self, request: Request, renderers: Iterable[BaseRenderer], format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        offered = {renderer.media_type: renderer for renderer in renderers}
        media_type = next(iter(offered))
        # Some HTTP libraries list text/plain beside JSON in every request.
        accepted = request._request.META.get("HTTP_ACCEPT", "")
        if len(offered) > 1 and "text/" in accepted.lower() and "json" not in accepted:
            media_type = request._request.get_preferred_type(list(offered)) or media_type
        return offered[media_type], media_type


def handle_exception(error: Exception, context: dict[str, Any]) -> HttpResponse | None:
    """Anything else is a crash, which Django logs and hands to `responses.server_error`."""
    if context["request"].method == "OPTIONS":
        return HttpResponse(status=204)  # for anyone; DRF adds the Allow header
    problem = _as_problem(error, context["request"])
    return problem_response(problem) if problem else None


def _as_problem(error: Exception, request: Request) -> Problem | None:
    match error:
        case Problem():
            return error
        case exceptions.ValidationError():
            return problems.INVALID.in_fields(list(field_errors(error.detail)))
        case exceptions.NotAuthenticated():
            return problems.NOT_AUTHENTICATED()
        case exceptions.PermissionDenied():
            return problems.FORBIDDEN()
        case exceptions.MethodNotAllowed():
            detail = _("This route does not take %(method)s: see the Allow header.")
            return problems.METHOD_NOT_ALLOWED(detail % {"method": request.method})
        case Http404():
            return problems.NOT_FOUND()
    return None


def optional_slash(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    """Accept a trailing slash on API routes. A redirect would turn a POST into a GET."""

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(API_PREFIX):
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware
