"""Problems as HTTP answers, including those that no route gets to see."""

import json
import logging
import sys

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django.utils.http import escape_leading_slashes
from django.utils.translation import gettext as _

from core import disk, problems
from core.links import API_PREFIX
from core.problems import Problem
from core.web.sent_forms import TOKEN_FIELD

logger = logging.getLogger(__name__)

RETRY_AFTER_OUTAGE = 5
FORMS_WITHOUT_A_PAGE = ("choose_language", "admin:logout")


def problem_response(problem: Problem) -> HttpResponse:
    # A detail may quote the request, lone surrogates and all.
    body = json.dumps(problem.as_dict(), ensure_ascii=False).encode(errors="replace")
    return _answer(problem, body, "application/problem+json")


def _answer(problem: Problem, body: bytes, content_type: str) -> HttpResponse:
    response = HttpResponse(body, content_type, problem.type.status)
    if problem.retry_after is not None:
        response["Retry-After"] = problem.retry_after
    if problem.type.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def error_response(request: HttpRequest, problem: Problem, is_stale: bool = False) -> HttpResponse:
    """A page for someone in a browser, and a problem document for the API and for programs."""
    if not _wants_a_page(request):
        return problem_response(problem)
    is_passing = is_stale or problem.retry_after or problem.type.status >= 500
    context = {
        "problem": problem.as_dict(),
        "user": _reader(request) if problem.type.status < 500 else None,
        "again": _page_of(request) if is_passing else None,
    }
    # Rendered without the request: its messages and session may be in a database that is away.
    page = render_to_string("error.html", context)
    return _answer(problem, page.encode(errors="replace"), "text/html; charset=utf-8")


def _wants_a_page(request: HttpRequest) -> bool:
    is_api = request.path.startswith(API_PREFIX)
    return not is_api and "text/html" in request.headers.get("Accept", "")


def _reader(request: HttpRequest) -> object:
    """The user or the anonymous visitor, or None where that is not known."""
    try:
        user = getattr(request, "user", None)
        return user if user else None  # Testing it reads the session.
    except (OperationalError, InterfaceError):
        return None


def _page_of(request: HttpRequest) -> str | None:
    """A link there opens the page afresh, while the browser's reload would send the form again."""
    if request.path in map(reverse, FORMS_WITHOUT_A_PAGE):
        return None
    return escape_leading_slashes(request.get_full_path())


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, problems.INVALID())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, problems.FORBIDDEN())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, problems.NOT_FOUND())


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if _wants_a_page(request) and _is_from_our_page(request):
        return _offer_to_send_again(request)
    detail = _("This form has expired, or cookies are blocked. Reload the page and try again.")
    return error_response(request, problems.FORBIDDEN(detail), is_stale=True)


def _is_from_our_page(request: HttpRequest) -> bool:
    """By the browser's own word. Another site's form must never come within one tap of acting."""
    ours = [f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS]
    has_tokens = TOKEN_FIELD in request.POST and settings.CSRF_COOKIE_NAME in request.COOKIES
    return has_tokens and request.headers.get("Origin") in ours


def _offer_to_send_again(request: HttpRequest) -> HttpResponse:
    """A sign-in has changed the token, and perhaps the account, so the reader decides anew."""
    sent = [(name, value) for name, values in request.POST.lists() for value in values]
    has_secret = any(value and ("password" in name or "code" in name) for name, value in sent)
    context = {
        "user": _reader(request),
        "here": escape_leading_slashes(request.get_full_path()),
        "again": _page_of(request),
        "csrf_token": get_token(request),
        "fields": None if has_secret else [pair for pair in sent if pair[0] != TOKEN_FIELD],
    }
    page = render_to_string("stale_form.html", context)
    return HttpResponse(page.encode(errors="replace"), status=403)


def server_error(request: HttpRequest) -> HttpResponse:
    """Django calls this while it handles what was raised outside a route, too."""
    return error_response(request, _as_problem(sys.exception()) or problems.SERVER_ERROR())


def _as_problem(error: BaseException | None) -> Problem | None:
    if disk.is_to_blame(error):
        logger.error("The disk is full: %s", error)
        detail = _("The server's disk is full, so it can store nothing for now. Try again later.")
        return problems.UNAVAILABLE(detail, retry_after=RETRY_AFTER_OUTAGE)
    if isinstance(error, OperationalError | InterfaceError):
        logger.error("The database is unavailable: %s", error)
        return problems.UNAVAILABLE(retry_after=RETRY_AFTER_OUTAGE)
    return error if isinstance(error, Problem) else None


class ProblemMiddleware(MiddlewareMixin):
    """Answers for a Problem that a route let through, a database that is away, a full disk."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if error := request.META.get(disk.BODY_ERROR):
            return error_response(request, _as_problem(error) or problems.SERVER_ERROR())
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        problem = _as_problem(error)
        return error_response(request, problem) if problem else None
