"""Times, states and links, the same in every list and on every page."""

import re
from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Model
from django.urls import reverse
from django.utils import dateformat, timezone
from django.utils.html import format_html, format_html_join
from django.utils.timesince import timeuntil

NOTHING = "–"
HIDDEN = "[hidden]"
# Every token and every signature in a link is at least this long.
LONG_KEY = r"[A-Za-z0-9][A-Za-z0-9_-]{31,}"

TONES = {
    "good": (
        *("active", "sent", "played", "joined", "verified", "moved", "ok", "won"),
        *("planned", "changed", "rematch", "sealed"),
    ),
    "wait": (
        *("paused", "pending", "awaited", "unverified", "late", "unclear", "look", "delayed"),
        *("proposed", "several"),
    ),
    "bad": (
        *("overdue", "failing", "failed", "banned", "refused", "bounced", "complained"),
        "silenced",
    ),
}


def page_url(target: Model) -> str:
    return reverse(
        f"admin:{target._meta.app_label}_{target._meta.model_name}_change", args=[target.pk]
    )


def link(target: Model | None) -> str:
    return format_html('<a href="{}">{}</a>', page_url(target), target) if target else NOTHING


def badge(state: str) -> str:
    tone = next((tone for tone, states in TONES.items() if state in states), "plain")
    return format_html('<span class="badge {}">{}</span>', tone, state.replace("_", " "))


def span(length: timedelta) -> str:
    seconds, now = round(length.total_seconds()), timezone.now()
    if seconds < 60:
        return f"{seconds}\xa0second{'' if seconds == 1 else 's'}"
    return timeuntil(now + timedelta(seconds=seconds), now)


def relative(time: datetime) -> str:
    ahead = time - timezone.now()
    return f"in {span(ahead)}" if ahead > timedelta(0) else f"{span(-ahead)} ago"


def written(time: datetime) -> str:
    """In the reader's zone."""
    return dateformat.format(timezone.localtime(time), "j M Y, H:i T")


def moment(time: datetime | None) -> str:
    """How long ago or ahead, above the time itself."""
    if time is None:
        return NOTHING
    html = '<time datetime="{}">{} <small>{}</small></time>'
    return format_html(html, time.isoformat(), relative(time), written(time))


def badges(states: Iterable[str]) -> str:
    return format_html_join(" ", "{}", ([badge(state)] for state in states))


def once_each(messages: Iterable[object]) -> list[object]:
    """A second tap adds its messages to those of the first, if no page has shown them yet."""
    return list({str(message): message for message in messages}.values())


def redacted(text: str) -> str:
    """Without what would act for a player. Mail servers and players both quote our mail."""
    patterns = [LONG_KEY, rf"(?<={re.escape(settings.TAKE6_SITE_URL)}/)(?!games/|settings\b)\S+"]
    if local := settings.TAKE6_REPLY_ADDRESS.strip().partition("@")[0]:
        patterns.append(rf"(?<={re.escape(local)}\+)\w+")
    return re.sub("|".join(patterns), HIDDEN, text, flags=re.IGNORECASE)


def words(name: object) -> str:
    """A code such as your_turn, to be read."""
    return str(name).replace("_", " ").capitalize()


def action_route(target: Model) -> str:
    return f"admin:{target._meta.app_label}_{target._meta.model_name}_action"
