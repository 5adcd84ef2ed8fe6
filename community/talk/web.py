"""Talk on a game's page and on Home, and the page with all of a game's talk."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.names import labelled
from accounts.web.pages import account_of
from community.talk import actions, nudging, reading, silencing
from community.talk.models import Message
from community.talk.shapes import message_dict
from core.problems import NOT_FOUND, Problem
from core.web import live
from core.web.pages import page
from games.presentation.words import listed, title_of
from games.seams import PageSection
from games.tables.table import Table

MOST_BESIDE_THE_GAME = 30
MOST_ON_A_PAGE = 200


def section(request: HttpRequest, user: User, table: Table) -> PageSection:
    # Taking a seat does not load the page again, so even a spectator's page has the script.
    empty = PageSection("talk/section.html", head="talk/head.html")
    seat = table.seat_of(user.pk)
    if seat is None:
        return empty
    said = reading.seen_by(user.pk).filter(game=table.game).select_related("author")
    latest = list(said.reverse()[: MOST_BESIDE_THE_GAME + 1])
    is_alone = not any(each.user_id for each in table.seats if each is not seat)
    if is_alone and table.game.started_at and not latest:
        return empty
    lines = _lines(request, user, table, latest[:MOST_BESIDE_THE_GAME][::-1])
    awaited = [] if seat.resigned or user.is_guest else nudging.awaited_besides(user, table)
    names = listed(
        labelled(each.name, each.account_kind) for each in awaited if not each.away_until
    )
    to_nudge = names if names and not nudging.next_nudge_at(user, table.game.pk) else ""
    until = silencing.silenced_until(user)
    context = {
        "is_shown": True,
        "silence": until and silencing.sentence(user, until),
        "lines": lines,
        "has_earlier": len(latest) > len(lines),
        "has_new": any(line["is_new"] for line in lines),
        "to_nudge": to_nudge,
    }
    # What is new is left out, or reading a message would redraw the page and unmark it.
    version = [[(line["id"], line["name"]) for line in lines], to_nudge, context["silence"]]
    return PageSection("talk/section.html", context, version, "talk/head.html", "talk/link.html")


def _lines(
    request: HttpRequest, user: User, table: Table, shown: Sequence[Message]
) -> list[dict[str, Any]]:
    """Showing them to someone who is looking marks them as read."""
    if not shown:
        return []
    read = reading.bookmark_of(user.pk, table.game.pk).read
    if shown[-1].number > read and live.is_watched(request) and request.method != "HEAD":
        actions.advance(user.pk, table.game.pk, "read", shown[-1].number)
    return [
        {
            **message_dict(message, table),
            "name": message.author and message.author.label,
            "time": message.at,
            "is_today": timezone.localdate(message.at) == timezone.localdate(),
            "is_own": message.author_id == user.pk,
            "is_new": message.author_id != user.pk and message.number > read,
        }
        for message in shown
    ]


def say(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    actions.post(user, game_id, request.POST.get("text", ""))
    return _to_the_talk(game_id)


def unsay(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    actions.delete(user, game_id, _chosen_message(request))
    return _to_the_talk(game_id)


def nudge(request: HttpRequest, user: User, game_id: str) -> None:
    nudging.nudge(user, game_id)
    messages.success(request, _("Your nudge goes to those who get reminders by mail or push."))


FORMS = {"say": say, "unsay": unsay, "nudge": nudge}


def _chosen_message(request: HttpRequest) -> str:
    return "".join(filter(str.isalnum, request.POST.get("message", "")))


def _to_the_talk(game_id: str) -> HttpResponse:
    return redirect(f"{reverse('game', args=[game_id])}#talk")


def unread_tags(user: User, game_ids: Sequence[str]) -> dict[str, str]:
    return {
        game_id: ngettext("%(count)s new message", "%(count)s new messages", count)
        % {"count": count}
        for game_id, count in reading.unread_by_game(user, game_ids).items()
    }


@page
@login_required
def talk_page(request: HttpRequest, game_id: str) -> HttpResponse:
    user = account_of(request)
    if request.method == "POST":
        actions.delete(user, game_id, _chosen_message(request))
        return redirect(request.get_full_path())
    try:
        table = reading.own_table(user, game_id)
    except Problem as problem:
        if problem.type is not NOT_FOUND:
            raise
        # Mail links here. The game's page says what became of the seat, and where to go next.
        return redirect("game", game_id)
    said = reading.seen_by(user.pk).filter(game=game_id).select_related("author")
    part = Paginator(said.reverse(), MOST_ON_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "game_id": game_id,
        "title": title_of(game_id, table.game.name),
        "part": part,
        "lines": _lines(request, user, table, list(part)[::-1]),
    }
    return render(request, "talk/page.html", context)
