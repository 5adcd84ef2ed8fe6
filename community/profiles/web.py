"""A profile, the leaderboard, recent opponents, and their place on other pages."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from accounts.actions import blocks
from accounts.models import User
from accounts.web.pages import account_of
from community.profiles import actions, reading
from community.ratings import reading as ratings
from community.ratings import skill
from community.ratings.actions import can_be_rated, set_listed
from core.api.paging import newest_first
from core.problems import INVALID
from core.web.charts import Line, line_chart
from core.web.pages import Refusal, act_or_show, chosen_id, page
from games.actions import invitations
from games.models import Status
from games.presentation.invitations import OBSTACLES
from games.presentation.words import title_of
from games.seams import PageSection
from games.tables.table import Table

MOST_GAMES = 10
MOST_IN_THE_CHART = 100
MOST_BESIDE_A_GAME = 6
OPPONENTS_PER_PAGE = 20


def _act(request: HttpRequest) -> HttpResponse:
    """The forms of all three pages."""
    user, form = account_of(request), request.POST.get("do")
    if form in ("challenge", "challenge_rated"):
        game_id = actions.challenge(
            user, chosen_id(request, "player"), rated=form == "challenge_rated"
        )
        return redirect("game", game_id)
    if form == "block":
        blocks.block(user, user_id=chosen_id(request, "player"))
    elif form == "unblock":
        blocks.unblock(user, chosen_id(request, "player"))
    elif form == "stay_off":
        set_listed(user, False)
        messages.success(request, _("You are off the leaderboard. Your games are still rated."))
    elif form == "be_listed":
        set_listed(user, True)
    else:
        raise INVALID(_("This page has no such form. Reload it and try again."))
    return redirect(request.get_full_path())


def _page(request: HttpRequest, name: str, context: Callable[[], dict[str, Any]]) -> HttpResponse:
    def show(refusal: Refusal | None) -> HttpResponse:
        shared = {
            "refusal": refusal,
            "offers_languages": True,
            "needed": skill.PROVISIONAL_GAMES,
            "luck": skill.LUCK,
        }
        return render(request, f"profiles/{name}.html", shared | context())

    return act_or_show(request, lambda: _act(request), show)


@page
@login_required
def profile_page(request: HttpRequest, user_id: str) -> HttpResponse:
    viewer, player = account_of(request), reading.account(user_id)

    def context() -> dict[str, Any]:
        rating = ratings.rating_of(player)
        seats = reading.finished_seats(player, viewer)[:MOST_GAMES]
        return {
            "player": reading.profiles([player], viewer)[0],
            "is_own": player == viewer,
            "rating": rating,
            "position": ratings.position_of(rating),
            "can_be_rated": can_be_rated(player),
            "chart": _chart(player, viewer),
            "games": [(title_of(seat.game_id, seat.game.name), seat) for seat in seats],
            "is_blocked": blocks.blocks(viewer.pk, player.pk),
        }

    return _page(request, "profile", context)


def _chart(player: User, viewer: User) -> dict[str, Any] | None:
    """By the count of games and not by date, which would tell when private games ended."""
    history = ratings.history(player, viewer).values_list("number", "before", "after")
    changes = list(history[:MOST_IN_THE_CHART])[::-1]
    if not changes:
        return None
    first_number, first_value, _after = changes[0]
    values = [first_value, *(after for _number, _before, after in changes)]
    description = _(
        "A chart of the rating after each game: from %(first)s to %(last)s, "
        "at its lowest %(low)s and at its highest %(high)s."
    ) % {"first": values[0], "last": values[-1], "low": min(values), "high": max(values)}
    marks = [(step, str(first_number - 1 + step)) for step in range(len(values))]
    # The scale spans what luck alone would, or noise would look like a trend.
    span = (values[-1] - skill.LUCK, values[-1] + skill.LUCK)
    return line_chart([Line(values)], description, marks=marks, including=span)


@page
@login_required
def leaderboard_page(request: HttpRequest) -> HttpResponse:
    def context() -> dict[str, Any]:
        rating = ratings.rating_of(account_of(request))
        return {
            "board": ratings.leaderboard(request.GET.get("more")),
            "rating": rating,
            "position": ratings.position_of(rating),
        }

    return _page(request, "leaderboard", context)


@page
@login_required
def opponents_page(request: HttpRequest) -> HttpResponse:
    def context() -> dict[str, Any]:
        user, cursor = account_of(request), request.GET.get("more")
        met = newest_first(reading.opponents(user), "last_met", cursor, OPPONENTS_PER_PAGE)
        return {"opponents": met.of(reading.profiles(met.items, user))}

    return _page(request, "opponents", context)


def inviting_section(request: HttpRequest, user: User, table: Table) -> PageSection | None:
    """Recent opponents beside an open game, for a player who can invite them."""
    has_room = table.game.status == Status.OPEN and table.free_seats > 0
    if not (has_room and user.is_verified and table.seat_of(user.pk)):
        return None
    there = [each.user_id for each in table.seats] + [each.user_id for each in table.invitations]
    others = reading.opponents(user).exclude(pk__in=list(filter(None, there)))
    latest = list(
        others.order_by("-last_met", "pk").values_list("pk", "username")[:MOST_BESIDE_A_GAME]
    )
    return PageSection("profiles/inviting.html", {"opponents": latest}, latest) if latest else None


def invite_opponent(request: HttpRequest, user: User, game_id: str) -> None:
    invitation = invitations.invite(
        user, game_id, invitations.Invitee(user_id=chosen_id(request, "player"))
    )
    if invitation.obstacle:
        messages.warning(request, OBSTACLES[invitation.obstacle])
    else:
        messages.success(request, _("The invitation is sent, and holds a seat."))


def settings_section(user: User) -> str:
    return render_to_string("profiles/settings.html", {"user": user})
