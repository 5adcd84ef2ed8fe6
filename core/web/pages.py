"""A page and its forms: GET shows, POST acts, and a refusal shows the page again."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods

from core.api.inputs import Id, Input
from core.problems import Problem

page = require_http_methods(["GET", "HEAD", "POST"])


@dataclass(frozen=True)
class Refusal:
    """A form that was not accepted. Of several on one page, the field `do` says which."""

    problem: Problem
    values: dict[str, Any]

    @property
    def form(self) -> str:
        return str(self.values.get("do", ""))

    @property
    def details(self) -> list[str]:
        details = [error.detail for error in self.problem.errors] or [self.problem.detail]
        return list(dict.fromkeys(details))

    @property
    def status(self) -> int:
        # A 401 would have to name a scheme of HTTP authentication.
        return 400 if self.problem.type.status == 401 else self.problem.type.status

    def errors_of(self, field: str) -> list[str]:
        return [e.detail for e in self.problem.errors if e.pointer.rpartition("/")[2] == field]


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


def posted(request: HttpRequest, *names: str) -> dict[str, Any]:
    """These fields as they were sent. One that is missing is left out."""
    return {name: request.POST[name] for name in names if name in request.POST}


def filled(request: HttpRequest, *names: str) -> dict[str, Any]:
    """The same for optional fields, where an empty one means "no answer"."""
    return {name: value for name, value in posted(request, *names).items() if value.strip()}


def ticked(request: HttpRequest, *names: str) -> dict[str, bool]:
    return {name: name in request.POST for name in names}


class _Chosen(Input):
    id = Id()


def chosen_id(request: HttpRequest, name: str = "id") -> str:
    """The id by which a form names one entry of a list on its page."""
    sent = {"id": request.POST[name]} if name in request.POST else {}
    return str(_Chosen.read(sent)["id"])


def typed_list(text: str) -> list[str]:
    """The items of a list in one field, however they were parted."""
    return re.findall(r"[^\s,;.]+", text)
