"""Who did what, and who looked at what. Nothing in the admin changes or removes an entry."""

import logging

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db.models import Model, QuerySet
from django.utils.html import format_html

from core.staff.display import badge

logger = logging.getLogger(__name__)

# Follows Django's own flags for an addition, a change and a deletion.
LOOK = 4


def write(staff_id: str, about: Model, flag: int, message: str) -> None:
    LogEntry.objects.create(
        user_id=staff_id,
        content_type=ContentType.objects.get_for_model(about),
        object_id=str(about.pk),
        object_repr=str(about)[:200],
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


def deed(entry: LogEntry) -> str:
    text = entry.get_change_message() or "Deleted."
    return format_html("{} {}", badge("look"), text) if entry.action_flag == LOOK else text
