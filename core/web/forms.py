"""From a submitted form to an action's input, and from its refusal back to the form."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest

from core.problems import Problem


def posted(request: HttpRequest, *names: str) -> dict[str, Any]:
    """These fields as they were sent. One that is missing is left out."""
    return {name: request.POST[name] for name in names if name in request.POST}


def filled(request: HttpRequest, *names: str) -> dict[str, Any]:
    """The same for optional fields, where an empty one means "no answer"."""
    return {name: value for name, value in posted(request, *names).items() if value.strip()}


def ticked(request: HttpRequest, *names: str) -> dict[str, bool]:
    return {name: name in request.POST for name in names}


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
