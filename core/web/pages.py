"""A page and its forms: GET shows, POST acts, and a refusal shows the page again."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from core.problems import Problem
from core.web.forms import Refusal

page = require_http_methods(["GET", "HEAD", "POST"])


def act_or_show(
    request: HttpRequest,
    act: Callable[[], HttpResponse],
    show: Callable[[Refusal | None], HttpResponse],
) -> HttpResponse:
    if request.method != "POST":
        return show(None)
    try:
        return act()
    except Problem as problem:
        refusal = Refusal(problem, request.POST.dict())
    response = show(refusal)
    if response.status_code == 200:
        response.status_code = refusal.status
    if refusal.problem.retry_after:
        response["Retry-After"] = refusal.problem.retry_after
    return response
