"""The page for a link that leads into no club: what happened, and where to go from here."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts.web.pages import account_of
from community.clubs import absences, reading
from core.problems import NOT_FOUND, Problem

Route = Callable[..., HttpResponse]


def explain(request: HttpRequest, headline: str, status: int = 200) -> HttpResponse:
    context = {"headline": headline, "next": request.path, "offers_languages": True}
    return render(request, "clubs/no_place.html", context, status=status)


def explaining_absence(route: Route) -> Route:
    """For the pages of a club, which is not found by those who are not in it."""

    @wraps(route)
    def explaining(request: HttpRequest, club_id: str, **parts: str) -> HttpResponse:
        try:
            return route(request, club_id, **parts)
        except Problem as problem:
            user = account_of(request)
            if problem.type is not NOT_FOUND or reading.memberships_of(user).filter(club=club_id):
                raise
            if reading.invitations_for(user).filter(club=club_id).exists():
                return redirect("clubs")
            why = absences.of_member(user, club_id)
            return explain(request, why) if why else explain(request, problem.detail, 404)

    return explaining
