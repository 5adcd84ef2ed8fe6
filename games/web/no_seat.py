"""The page for a link that leads to no seat: what happened, and where to go from here."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.web.pages import account_of
from core.problems import NOT_FOUND, Problem
from games.models import Game, Status, Visibility
from games.seams import PAGES_INSTEAD
from games.tables import absences, store
from games.tables.absences import Absence
from games.web.showing import show

GameRoute = Callable[[HttpRequest, str], HttpResponse]

_ASK = gettext_lazy("To join after all, ask a player for the invite link or a new invitation.")
WAYS_BACK = {
    Absence.LEFT: _ASK,
    Absence.DECLINED: _ASK,
    Absence.REVOKED: _ASK,
    Absence.INVITED_AGAIN: absences.USE_THE_OTHER,
    Absence.REMOVED: gettext_lazy("You can come back only if you are invited again."),
}


def explain(request: HttpRequest, game: Game, why: Absence, headline: str = "") -> HttpResponse:
    way_back = WAYS_BACK.get(why) if game.status == Status.OPEN else None
    context = {
        "headline": headline or why.text,
        "advice": way_back or _("You can start a game of your own, or join an open one."),
        "public_game": game.pk if game.visibility == Visibility.PUBLIC else None,
    }
    return show(request, "no_seat", context)


def dead_link(request: HttpRequest, headline: str, advice: str) -> HttpResponse:
    """For a link that no account can use, so signing in must not lead back to it."""
    return _not_found(request, headline, advice, is_dead=True)


def _not_found(request: HttpRequest, headline: str, advice: str, **context: bool) -> HttpResponse:
    response = show(request, "no_seat", {"headline": headline, "advice": advice, **context})
    response.status_code = 404
    return response


def explaining_absence(route: GameRoute) -> GameRoute:
    """For the pages of a game, which is not found by those who have no seat in it."""

    @wraps(route)
    def explaining(request: HttpRequest, game_id: str) -> HttpResponse:
        try:
            return route(request, game_id)
        except Problem as problem:
            user, table = account_of(request), store.read_table(game_id)
            if problem.type is not NOT_FOUND or (table and table.is_visible_to(user)):
                raise
            if table and (why := absences.absence(table.game, user)):
                return explain(request, table.game, why)
            for path in filter(None, (find(user, game_id) for find in PAGES_INSTEAD)):
                return HttpResponseRedirect(path)
            advice = _("To join a private game, ask one of its players for the invite link.")
            return _not_found(request, problem.detail, advice, is_lost=True)

    return explaining
