"""The one way to refuse a request. Actions raise a Problem; each door shows it in its own way."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

# Every error code, filled in as the apps declare theirs.
CODES: dict[str, "ProblemType"] = {}


@dataclass(frozen=True)
class FieldError:
    pointer: str
    code: str
    detail: str


@dataclass(frozen=True)
class ProblemType:
    """A stable error code. Call it to get the exception: `raise GAME_FULL()`."""

    code: str
    status: int
    title: "StrOrPromise"

    def __post_init__(self) -> None:
        if CODES.setdefault(self.code, self) is not self:
            raise ValueError(f"The error code {self.code} is declared twice.")

    def __call__(self, detail: "StrOrPromise" = "", *, retry_after: int | None = None) -> "Problem":
        return Problem(self, str(detail or self.title), retry_after=retry_after)

    def at(self, pointer: str, detail: "StrOrPromise" = "", code: str | None = None) -> "Problem":
        """The same, blaming one field of the request."""
        return self.in_fields([FieldError(pointer, code or self.code, str(detail or self.title))])

    def in_fields(self, errors: list[FieldError]) -> "Problem":
        first = errors[0]
        name = first.pointer.lstrip("/")
        return Problem(self, f"{name}: {first.detail}" if name else first.detail, errors)


class Problem(Exception):
    def __init__(
        self,
        type_: ProblemType,
        detail: str,
        errors: list[FieldError] | None = None,
        retry_after: int | None = None,
    ) -> None:
        super().__init__(detail)
        self.type = type_
        self.detail = detail
        self.errors = errors or []
        self.retry_after = retry_after

    @property
    def sentence(self) -> str:
        """The detail for people, without the name of the field that it blames."""
        return self.errors[0].detail if self.errors else self.detail

    def as_dict(self) -> dict[str, Any]:
        """The RFC 9457 document."""
        document = {
            "type": reverse("problem", args=[self.type.code]),
            "title": str(self.type.title),
            "status": self.type.status,
            "code": self.type.code,
            "detail": self.detail,
        }
        return document | ({"errors": [vars(e) for e in self.errors]} if self.errors else {})


INVALID = ProblemType("invalid", 400, _("The request is not valid."))
NOT_AUTHENTICATED = ProblemType(
    "not_authenticated", 401, _("Sign in, and send the header Authorization: Bearer TOKEN.")
)
FORBIDDEN = ProblemType("forbidden", 403, _("You may not do that."))
NOT_FOUND = ProblemType("not_found", 404, _("There is nothing here."))
METHOD_NOT_ALLOWED = ProblemType("method_not_allowed", 405, _("This route has no such method."))
BODY_TOO_LARGE = ProblemType("body_too_large", 413, _("The request body is too large."))
RATE_LIMITED = ProblemType("rate_limited", 429, _("Too many attempts. Try again later."))
SERVER_ERROR = ProblemType("server_error", 500, _("Something went wrong on our side."))
UNAVAILABLE = ProblemType("unavailable", 503, _("The service is down for a moment. Try again."))
