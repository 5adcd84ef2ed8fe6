"""The front page and the lobby."""

from functools import partial
from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from accounts.models import User
from accounts.web.guests import account_or_new_guest
from accounts.web.pages import account_of
from core.api.paging import PAGE_SIZE, newest_first
from core.web.pages import Refusal, act_or_show, page
from games.actions import creation
from games.models import Game, Status
from games.personal_data import record
from games.presentation import views
from games.seams import HOME_NOTES, HOME_SECTIONS, HOME_TAGS, WAYS_TO_PLAY
from games.tables import listings
from games.web import guide
from games.web.showing import show, to_game
from outbox.mail.addresses import why_stopped

UNDER_WAY = (Status.OPEN, Status.ACTIVE, Status.PAUSED)
ENDED = (Status.FINISHED, Status.CANCELLED)
GAMES_PER_PAGE = 20
ENDED_PER_PAGE = 6
FIRST_GAME = creation.Setup(seats=4, bots=["normal"] * 3)


@page
def front_page(request: HttpRequest) -> HttpResponse:
    def play_against_bots() -> HttpResponse:
        with account_or_new_guest(request) as host:
            table = creation.create_game(host, FIRST_GAME)
        return to_game(table.game.id)

    return act_or_show(request, play_against_bots, partial(_show_front, request))


def _show_front(request: HttpRequest, refusal: Refusal | None) -> HttpResponse:
    if not request.user.is_authenticated:
        return show(request, "welcome", {"fan": guide.ONE_OF_EACH_WEIGHT, "refusal": refusal})
    user = account_of(request)
    on_autopilot = user.seats.filter(autopilot=True).values("game")
    awaiting = listings.games_of(user, awaiting=True).exclude(pk__in=on_autopilot)
    urgent = list(awaiting.order_by("deadline", "pk")[:PAGE_SIZE])
    paused_for_me = listings.games_of(user, (Status.PAUSED,)).filter(
        pause_reason="absent", pk__in=on_autopilot
    )
    urgent += paused_for_me.order_by("paused_at")
    others = listings.games_of(user, UNDER_WAY).exclude(pk__in=[game.pk for game in urgent])
    context: dict[str, Any] = {
        "refusal": refusal,
        # No mail can bring this news, and the player may be waiting for one.
        "mail_trouble": why_stopped(user),
        "invitations": _invitations(user),
        "urgent": views.views_of(urgent, user),
        "others": _page(request, others, "changed_at", "more", GAMES_PER_PAGE),
        "ended": _page(
            request, listings.games_of(user, ENDED), "changed_at", "ended", ENDED_PER_PAGE
        ),
        "fan": guide.ONE_OF_EACH_WEIGHT,
        "ways_to_play": WAYS_TO_PLAY,
    }
    listed = [*context["urgent"], *context["others"]["results"], *context["ended"]["results"]]
    game_ids = [view["id"] for view in listed]
    context["tags"] = [tag for tags_of in HOME_TAGS for tag in tags_of(user, game_ids).items()]
    context["notes"] = [note for notes_of in HOME_NOTES for note in notes_of(user)]
    context["sections"] = [section for of in HOME_SECTIONS if (section := of(user))]
    return show(request, "home", context)


def _invitations(user: User) -> list[dict[str, Any]]:
    invited = newest_first(listings.invitations_for(user), "created_at").items
    return [
        {**shown, "inviter_label": each.inviter and each.inviter.label}
        for each, shown in zip(invited, views.invitations_received(invited, user), strict=True)
    ]


@require_safe
@login_required
def lobby_page(request: HttpRequest) -> HttpResponse:
    games = _page(
        request, listings.lobby(account_of(request)), "created_at", "more", GAMES_PER_PAGE
    )
    return show(request, "lobby", {"games": games, "ways_to_play": WAYS_TO_PLAY})


def _page(
    request: HttpRequest, games: QuerySet[Game], time_field: str, parameter: str, limit: int
) -> dict[str, Any]:
    found = newest_first(games, time_field, request.GET.get(parameter), limit)
    return found.of(views.views_of(found.items, account_of(request)))


def record_section(user: User) -> str:
    """For the settings page."""
    return render_to_string("games/web/parts/record.html", {"record": record(user)})
