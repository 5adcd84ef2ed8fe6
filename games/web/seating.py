"""The forms that decide who plays: before the start, and for a rematch."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import INVALID, Problem
from core.web.pages import posted
from games import inputs
from games.actions import invitations, lobby, rematch
from games.presentation import views
from games.web.playing import Form
from games.web.showing import to_game


def join(request: HttpRequest, user: User, game_id: str) -> None:
    lobby.join(user, game_id)


def decline(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    for invitation in views.visible_table(game_id, user).invitations_for(user):
        invitations.decline(user, invitation.pk)
    messages.success(request, _("You have declined the invitation."))
    return redirect("home")


def leave(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    lobby.leave(user, game_id)
    messages.success(request, _("You have left the game."))
    return redirect("home")


def invite(request: HttpRequest, user: User, game_id: str) -> None:
    """One field takes both, since no name has an @."""
    who = request.POST.get("who", "")
    try:
        invitee = inputs.NewInvitation.read({"email" if "@" in who else "username": who})
        invitations.invite(user, game_id, invitations.Invitee(**invitee))
    except Problem as problem:
        if problem.errors:
            raise problem.type.at("/who", problem.errors[0].detail) from None
        raise
    messages.success(request, _("The invitation is sent, and holds a seat."))


def revoke(request: HttpRequest, user: User, game_id: str) -> None:
    invitations.revoke(user, game_id, request.POST.get("invitation", ""))


def add_bot(request: HttpRequest, user: User, game_id: str) -> None:
    lobby.add_bot(user, game_id, **inputs.NewBot.read(posted(request, "level")))


def remove(request: HttpRequest, user: User, game_id: str) -> None:
    """Seats move up, so a number from an old page could be somebody else's by now."""
    who = request.POST.get("player", "")
    for player in views.view_for(views.visible_table(game_id, user), user.pk)["players"]:
        if who == (player["user_id"] or player["name"]):
            return lobby.remove(user, game_id, player["user_id"] or player["seat"])
    raise INVALID(_("That player is no longer at this table."))


def start(request: HttpRequest, user: User, game_id: str) -> None:
    lobby.start(user, game_id)


def play_again(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    table, _is_new = rematch.rematch(user, game_id)
    return to_game(table.game.id)


FORMS: dict[str, Form] = {
    "join": join,
    "decline": decline,
    "leave": leave,
    "invite": invite,
    "revoke": revoke,
    "add_bot": add_bot,
    "remove": remove,
    "start": start,
    "rematch": play_again,
}
