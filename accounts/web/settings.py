"""The settings page."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions import tokens, vacation
from accounts.models import User
from accounts.profile import profile
from accounts.web.changes import CHANGES
from accounts.web.pages import account_of, form_page
from accounts.zones import zone_names
from core.problems import INVALID
from core.web.pages import page
from outbox import kinds


@page
@login_required
def settings_page(request: HttpRequest, record: Callable[[User], dict[str, int]]) -> HttpResponse:
    """`record` counts an account's games, of which this app knows nothing."""
    user = account_of(request)

    def submit() -> HttpResponse:
        change = CHANGES.get(request.POST.get("do", ""))
        if change is None:
            raise INVALID(_("This page has no such form. Reload it and try again."))
        messages.success(request, change(request, user))
        # Without a fragment of its own, the browser would keep the old one and hide the message.
        return HttpResponseRedirect(f"{request.path}#")

    def context() -> dict[str, Any]:
        if request.method == "POST":
            user.refresh_from_db()  # a refused change may have been made on the instance
        return _shown(user) | {"record": record(user)}

    return form_page(request, "settings", submit, context)


def _shown(user: User) -> dict[str, Any]:
    me = profile(user)
    return {
        "me": me,
        "offers_languages": False,
        "languages": settings.LANGUAGES,
        "zones": [(name, name.replace("_", " ")) for name in zone_names().values()],
        "channels": _channels(me),
        "vacation": _vacation(user),
        "devices": tokens.live().filter(user=user).order_by("-last_used_at"),
        "blocks": user.blocks.select_related("blocked").order_by("blocked__username_key"),
    }


def _channels(me: dict[str, Any]) -> list[tuple[str, str, list[tuple[str, Any, bool]]]]:
    """Each with its name, its heading and its switches."""
    headings = {"mail": _("By mail")}
    if settings.TAKE6_FCM_CREDENTIALS:
        headings["push"] = _("By push, in an app")

    def switches(channel: str) -> list[tuple[str, Any, bool]]:
        wanted = me[f"{channel}_kinds"]
        return [(f"{channel}_{k}", label, wanted[k]) for k, label in kinds.optional().items()]

    return [(channel, heading, switches(channel)) for channel, heading in headings.items()]


def _vacation(user: User) -> dict[str, Any]:
    now, left = timezone.now(), vacation.time_left(user)
    booked_until = max(user.away_until or now, now)
    return {
        "until": booked_until if booked_until > now else None,
        "days_left": left.days,
        "earliest": (timezone.localdate(now) + timedelta(days=1)).isoformat(),
        "latest": timezone.localdate(booked_until + left).isoformat(),
    }
