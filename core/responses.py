"""Problems as HTTP answers, including those that no view gets to see."""

import json
import logging

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin

from core import problems
from core.problems import Problem

logger = logging.getLogger(__name__)

RETRY_AFTER_OUTAGE = 5


def problem_response(problem: Problem) -> HttpResponse:
    # A detail may quote the request, lone surrogates and all.
    body = json.dumps(problem.as_dict(), ensure_ascii=False).encode(errors="replace")
    response = HttpResponse(body, "application/problem+json", problem.type.status)
    if problem.retry_after is not None:
        response["Retry-After"] = problem.retry_after
    if problem.type.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    return response


def error_response(request: HttpRequest, problem: Problem) -> HttpResponse:
    return problem_response(problem)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, problems.INVALID())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, problems.FORBIDDEN())


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error_response(request, problems.NOT_FOUND())


def server_error(request: HttpRequest) -> HttpResponse:
    return error_response(request, problems.SERVER_ERROR())


class ProblemMiddleware(MiddlewareMixin):
    """Answers for a Problem that a view let through, and for a database that is away."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            logger.error("The database is unavailable: %s", error)
            error = problems.UNAVAILABLE(retry_after=RETRY_AFTER_OUTAGE)
        return error_response(request, error) if isinstance(error, Problem) else None
