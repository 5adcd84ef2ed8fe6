"""The one address of a game, before, during and after play."""

import hashlib
import json
from typing import Any

from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.web.pages import account_of
from core.links import absolute
from core.problems import INVALID
from core.web import live
from core.web.pages import Refusal, act_or_show, page
from games.actions import held_seats, lobby, rematch
from games.models import Invitation
from games.presentation import shapes, views, words
from games.presentation.invitations import warning_for
from games.seams import PAGE_FORMS, PAGE_SECTIONS, PageSection
from games.tables import absences
from games.tables.table import Table
from games.web import playing, results, running, seating, visits
from games.web.journal import journal
from games.web.no_seat import explaining_absence
from games.web.showing import show, to_game

FORMS = playing.FORMS | seating.FORMS
# Enough for a whole draft of ten players, or for several turns.
RECENT_EVENTS = {"draft": 320, "play": 120}


@page
@login_required
@explaining_absence
def game_page(request: HttpRequest, game_id: str) -> HttpResponse:
    def act() -> HttpResponse:
        form = (FORMS | PAGE_FORMS).get(request.POST.get("do", ""))
        if form is None:
            raise INVALID(_("This page has no such form. Reload it and try again."))
        return form(request, account_of(request), game_id) or to_game(game_id)

    return act_or_show(request, act, lambda refusal: _show(request, game_id, refusal))


def _show(request: HttpRequest, game_id: str, refusal: Refusal | None) -> HttpResponse:
    user = account_of(request)
    table = views.visible_table(game_id, user)
    view = views.view_for(table, user.pk)
    has_a_place = view["you"] or table.invitations_for(user)
    gone = None if has_a_place else absences.departure(table.game, user.pk)
    sections = [section for make in PAGE_SECTIONS if (section := make(request, user, table))]
    version = _version(view, sections)
    if live.is_up_to_date(request, version):
        return HttpResponse(status=204)
    context: dict[str, Any] = {
        "view": view,
        "you": view["you"],
        "version": version,
        "sections": sections,
        "refusal": refusal,
        "departure": gone and gone.why.text,
    }
    if view["status"] == "open":
        return show(request, "open", context | _before_the_start(table, view, user))
    seat = table.seat_of(user.pk)
    events = views.events_seen_by(table, seat, after=_last_left_out(table))
    missed_after = visits.note(request, seat, view["last_seq"]) if seat else None
    context["journal"] = journal(events[-RECENT_EVENTS["play"] :], view, missed_after)
    if table.game.has_ended:
        context["has_rematch"] = rematch.on_offer(table.game) is not None
        return show(request, "ended", context | results.context(view, events))
    return show(request, "table", context | running.context(view, events))


def _version(view: shapes.View, sections: list[PageSection]) -> str:
    """Made only from what this viewer sees. It changes whenever the page would."""
    added = [section.version for section in sections]
    shown = json.dumps([view, added, words.time_left(view), get_language()])
    return hashlib.sha256(shown.encode()).hexdigest()[:16]


def _last_left_out(table: Table) -> int:
    game = table.game
    recent = RECENT_EVENTS["draft" if game.draft_pool else "play"]
    return 0 if game.has_ended else max(game.last_seq - recent, 0)


def _held_seat(invitation: Invitation, viewer: User) -> dict[str, Any]:
    return {
        **views.invitation_sent(invitation, viewer),
        "name": invitation.label,
        "warning": warning_for(invitation, viewer),
    }


def _before_the_start(table: Table, view: shapes.View, user: User) -> dict[str, Any]:
    held = [_held_seat(each, user) for each in table.invitations] if view["you"] else []
    own = table.invitations_for(user)
    return {
        "is_host": table.is_hosted_by(user),
        "is_invited": bool(own),
        "is_kept_out": not view["you"] and lobby.is_kept_out(table, user, own),
        "has_room": not view["you"] and (own or held_seats.has_room(table)),
        "is_last_person": lobby.is_last_person(table, user),
        "languages": settings.LANGUAGES,
        "held_seats": held or [{}] * view["held_seats"],
        "free_seats": range(table.free_seats),
        "invite_link": view["invite_code"] and absolute("invite", view["invite_code"]),
        "levels": words.BOT_LEVELS.items(),
    }
