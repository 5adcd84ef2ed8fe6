"""Lists in pages. A cursor names a place in the order, so new entries never shift a page."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import F, Model, Q, QuerySet
from django.utils.translation import gettext as _

from core.api.inputs import Input, Text, WholeNumber
from core.problems import INVALID

PAGE_SIZE = 50
MAX_PAGE_SIZE = 200

M = TypeVar("M", bound=Model)


class PageQuery(Input):
    cursor = Text(required=False, max_length=400, help_text="The last page's `next_cursor`.")
    limit = WholeNumber(1, MAX_PAGE_SIZE, default=PAGE_SIZE, help_text="Entries per page.")


@dataclass(frozen=True)
class Page(Generic[M]):
    items: list[M]
    next_cursor: str | None

    def of(self, results: list[Any]) -> dict[str, Any]:
        return {"results": results, "next_cursor": self.next_cursor}


def newest_first(
    entries: QuerySet[M], time_field: str, cursor: str | None = None, limit: int = PAGE_SIZE
) -> Page[M]:
    salt = f"cursor:{entries.model._meta.label}:{time_field}"
    if cursor:
        entries = entries.filter(_older(time_field, *place_of(cursor, salt)))
    return _page(entries.order_by(f"-{time_field}", "-pk"), [time_field], limit, salt)


def soonest_first(
    entries: QuerySet[M], due_field: str, cursor: str | None = None, limit: int = PAGE_SIZE
) -> Page[M]:
    """Those with no such time come last. Among equals, the newest by `created_at` is first."""
    salt = f"cursor:{entries.model._meta.label}:soonest:{due_field}"
    if cursor:
        due, *place = place_of(cursor, salt)
        never, older = Q(**{f"{due_field}__isnull": True}), _older("created_at", *place)
        if due is None:
            entries = entries.filter(never & older)
        else:
            later = Q(**{f"{due_field}__gt": due})
            entries = entries.filter(Q(**{due_field: due}) & older | later | never)
    ordered = entries.order_by(F(due_field).asc(nulls_last=True), "-created_at", "-pk")
    return _page(ordered, [due_field, "created_at"], limit, salt)


def _older(time_field: str, time: str, pk: Any) -> Q:
    return Q(**{f"{time_field}__lt": time}) | Q(**{time_field: time, "pk__lt": pk})


def _page(ordered: QuerySet[M], time_fields: list[str], limit: int, salt: str) -> Page[M]:
    items = list(ordered[: limit + 1])
    if len(items) <= limit:
        return Page(items, None)
    last = items[limit - 1]
    times = [getattr(last, name) for name in time_fields]
    place = [*(time and time.isoformat() for time in times), last.pk]
    return Page(items[:limit], cursor_at(place, salt))


def cursor_at(place: list[Any], salt: str) -> str:
    return signing.Signer(salt=salt, sep=".").sign_object(place)


def place_of(cursor: str, salt: str) -> Any:
    try:
        return signing.Signer(salt=salt, sep=".").unsign_object(cursor)
    except signing.BadSignature:
        raise INVALID.at("/cursor", _("This cursor is not from this list.")) from None
