"""Who did what, and who looked at what. Nothing in the admin changes or removes an entry."""

import logging
import re
from collections.abc import Iterable

from django.contrib.admin.models import LogEntry
from django.contrib.auth import get_user_model
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe

from core.staff.display import badge, link

logger = logging.getLogger(__name__)

# Follows Django's own flags for an addition, a change and a deletion.
LOOK = 4

ACCOUNT = re.compile(r"\baccount ([0-9a-z]{12})\b")


def account(user_id: str) -> str:
    """An entry stores the id, and is shown with the name. So a deleted account leaves no name."""
    return f"account {user_id}"


def write(staff_id: str, about: Model, flag: int, message: str, name: str = "") -> LogEntry:
    return LogEntry.objects.create(
        user_id=staff_id,
        content_type=ContentType.objects.get_for_model(about),
        object_id=str(about.pk),
        object_repr=(name or str(about))[:200],
        action_flag=flag,
        change_message=message,
    )


def mention(staff_id: str, about: Model, action: str) -> None:
    """In the server's log, which gets no text that anyone has typed."""
    kind = about._meta.model_name
    extra = {"user_id": staff_id, "game_id": about.pk if kind == "game" else None}
    logger.info("Staff action %s on %s %s", action, kind, about.pk, extra=extra)


def entries() -> QuerySet[LogEntry]:
    return LogEntry.objects.select_related("user", "content_type").order_by("-pk")


def entries_about(about: Model) -> QuerySet[LogEntry]:
    content_type = ContentType.objects.get_for_model(about)
    return entries().filter(content_type=content_type, object_id=str(about.pk))


def subject(entry: LogEntry) -> str:
    url = entry.get_admin_url() if not entry.is_deletion() else None
    return format_html('<a href="{}">{}</a>', url, entry.object_repr) if url else entry.object_repr


def with_accounts(found: Iterable[LogEntry]) -> list[LogEntry]:
    """Makes entries ready for `deed`, with one query for all of them."""
    listed = list(found)
    accounts = _accounts_in(" ".join(entry.change_message for entry in listed))
    for entry in listed:
        vars(entry)["accounts"] = accounts
    return listed


def deed(entry: LogEntry) -> str:
    accounts = vars(entry)["accounts"]

    def linked(found: re.Match[str]) -> str:
        return link(accounts[found[1]]) if found[1] in accounts else found[0]

    text = mark_safe(ACCOUNT.sub(linked, escape(entry.get_change_message() or "Deleted.")))
    return format_html("{} {}", badge("look"), text) if entry.action_flag == LOOK else text


def with_names(message: str) -> str:
    accounts = _accounts_in(message)
    return ACCOUNT.sub(lambda found: str(accounts.get(found[1], found[0])), message)


def _accounts_in(text: str) -> dict[str, Model]:
    existing = get_user_model().objects.filter(deleted_at=None)
    return dict(existing.in_bulk(set(ACCOUNT.findall(text))))
