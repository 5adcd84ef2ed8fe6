"""The link that a player passes around. Anyone may look; joining takes an account."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from accounts.web.pages import account_of
from core.problems import NOT_FOUND, Problem
from core.web.pages import act_or_show, page
from games import listings, views
from games.actions import lobby
from games.table import Table
from games.web import guide
from games.web.showing import show, to_game


@page
def invite_page(request: HttpRequest, code: str) -> HttpResponse:
    user = account_of(request) if request.user.is_authenticated else None
    # People keep using the link that they were sent, long after the start.
    if user and (joined := listings.games_of(user).filter(invite_code=code).first()):
        return to_game(joined.pk)
    table = _open_table(code)
    view = views.seat_view(table, None)

    def join() -> HttpResponse:
        if user is None:
            return redirect_to_login(request.path)
        lobby.join(user, view["id"], code)
        return to_game(view["id"])

    context = {
        "view": view,
        "next": f"/invites/{code}",
        "has_room": table.free_seats > 0 or (user and table.invitations_for(user)),
        "fan": guide.ONE_OF_EACH_WEIGHT,
    }
    return act_or_show(
        request, join, lambda refusal: show(request, "invite", context | {"refusal": refusal})
    )


def _open_table(code: str) -> Table:
    try:
        return listings.table_behind_invite(code)
    except Problem:
        detail = _("This link leads to no open game. It may have started without you.")
        raise NOT_FOUND(detail) from None
