"""Lists in pages. A cursor names a place in the order, so new entries never shift a page."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core import signing
from django.db.models import Model, Q, QuerySet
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
        time, pk = _open(cursor, salt)
        earlier = Q(**{f"{time_field}__lt": time}) | Q(**{time_field: time, "pk__lt": pk})
        entries = entries.filter(earlier)
    items = list(entries.order_by(f"-{time_field}", "-pk")[: limit + 1])
    if len(items) <= limit:
        return Page(items, None)
    last = items[limit - 1]
    place = [getattr(last, time_field).isoformat(), last.pk]
    return Page(items[:limit], signing.Signer(salt=salt, sep=".").sign_object(place))


def _open(cursor: str, salt: str) -> Any:
    try:
        return signing.Signer(salt=salt, sep=".").unsign_object(cursor)
    except signing.BadSignature:
        raise INVALID.at("/cursor", _("This cursor is not from this list.")) from None
