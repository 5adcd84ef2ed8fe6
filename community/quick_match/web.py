"""The page that asks for a quick match, and what a waiting game says of its bots."""

import math
from collections.abc import Sequence
from datetime import datetime
from functools import partial

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.web.pages import account_of
from community.quick_match import actions, reading
from community.quick_match.inputs import DEFAULT_WAIT_SECONDS, NewQuickMatch
from community.quick_match.models import Search, Wish
from core.times import rfc3339
from core.web.pages import Refusal, act_or_show, filled, page
from games.actions.creation import DEFAULT_STEP_SECONDS
from games.models import Status, Visibility
from games.presentation import rulebook, words
from games.rules.options import MAX_SEATS, MIN_SEATS
from games.seams import PageSection
from games.tables.table import Table
from games.web.new_game import DAY, HOUR, MINUTE, clock_choices
from games.web.showing import to_game

WAITS = (30, DEFAULT_WAIT_SECONDS, 10 * MINUTE, HOUR, 8 * HOUR, DAY)
# One tap names its clock, so that nobody lands in a one-minute game unawares.
ONE_TAP = {"step_seconds": DEFAULT_STEP_SECONDS, "start_within_seconds": DEFAULT_WAIT_SECONDS}
LEAST_RELOAD_SECONDS = 5


@page
@login_required
def quick_match_page(request: HttpRequest) -> HttpResponse:
    def seek() -> HttpResponse:
        asked = NewQuickMatch.read(filled(request, "seats", "preset", *ONE_TAP))
        search = Search(**(ONE_TAP if "one_tap" in request.POST else asked))
        # `core.web.second_tap` has answered any repeat of this form.
        return to_game(actions.seek(account_of(request), search, may_be_retry=False).game.pk)

    return act_or_show(request, seek, partial(_show, request))


def _show(request: HttpRequest, refusal: Refusal | None) -> HttpResponse:
    anything = ("", _("No preference"))
    context = {
        "refusal": refusal,
        "offers_languages": True,
        "usual": ONE_TAP,
        "seats": [anything, *((count, count) for count in range(MIN_SEATS, MAX_SEATS + 1))],
        "presets": [anything, *((name, texts[0]) for name, texts in rulebook.PRESETS.items())],
        "clocks": [anything, *clock_choices()],
        "waits": [(seconds, words.duration(seconds)) for seconds in WAITS],
    }
    return render(request, "quick_match/page.html", context)


def section(request: HttpRequest, user: User, table: Table) -> PageSection | None:
    game = table.game
    if (game.status, game.visibility) != (Status.OPEN, Visibility.PUBLIC):
        return None
    seat = table.seat_of(user.pk)
    bots_at = reading.bot_times([game.pk]).get(game.pk)
    if bots_at is None:
        has_sought = seat and Wish.objects.filter(seat=seat).exists()
        return PageSection("quick_match/hosted.html", is_lead=True) if has_sought else None
    context = {
        "headline": _countdown(bots_at),
        "time": rfc3339(bots_at),
        "reload_seconds": max(math.ceil(_seconds_until(bots_at)), LEAST_RELOAD_SECONDS),
    }
    version = [context["headline"], context["time"]]
    return PageSection(
        "quick_match/waiting.html", context, version, "quick_match/head.html", is_lead=True
    )


def start_now(request: HttpRequest, user: User, game_id: str) -> None:
    actions.start_now(user, game_id)


def tags(user: User, game_ids: Sequence[str]) -> dict[str, str]:
    return dict.fromkeys(reading.bot_times(game_ids), _("Bots will fill in"))


def _countdown(bots_at: datetime) -> str:
    """Rounded, since the page is drawn again whenever these words change."""
    seconds = _seconds_until(bots_at)
    if seconds < MINUTE:
        return _("Bots fill in within a minute")
    unit = HOUR if seconds > 3 * HOUR else MINUTE
    return _("Bots fill in %(time)s from now") % {
        "time": words.duration(round(seconds / unit) * unit)
    }


def _seconds_until(time: datetime) -> float:
    return (time - timezone.now()).total_seconds()
