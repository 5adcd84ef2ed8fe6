"""The forms that decide who plays: before the start, and for a rematch."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User
from core.problems import INVALID, Problem
from core.web.pages import filled, posted
from games import inputs
from games.actions import invitations, lobby, rematch
from games.models import Game
from games.presentation import views
from games.presentation.invitations import OBSTACLES
from games.presentation.names import name_of
from games.problems import CANNOT_JOIN, GAME_FULL
from games.tables import absences
from games.tables.absences import Absence
from games.web import no_seat
from games.web.playing import Form
from games.web.showing import to_game
from outbox.config import FOLDER_BACKEND


def join(request: HttpRequest, user: User, game_id: str) -> None:
    lobby.join(user, game_id)


def decline(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    table = views.visible_table(game_id, user)
    if not table.invitations_for(user):
        if table.seat_of(user.pk):
            messages.warning(request, _("You have joined this game already."))
        return to_game(game_id)
    for invitation in table.invitations_for(user):
        invitations.decline(user, invitation.pk)
    messages.success(request, _("You have declined the invitation."))
    return redirect("home")


def leave(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    lobby.leave(user, game_id, may_cancel="may_cancel" in request.POST)
    messages.success(request, _("You have left the game."))
    return redirect("home")


def invite(request: HttpRequest, user: User, game_id: str) -> None:
    """One field takes both, since no name has an @."""
    who = request.POST.get("who", "")
    typed = {"email": who, **filled(request, "language")} if "@" in who else {"username": who}
    began_at = timezone.now()
    try:
        invitee = invitations.Invitee(**inputs.NewInvitation.read(typed))
        invitation = invitations.invite(user, game_id, invitee)
    except Problem as problem:
        if problem.errors:
            raise problem.type.at("/who", problem.errors[0].detail) from None
        raise
    if invitation.obstacle:
        messages.warning(request, OBSTACLES[invitation.obstacle])
    elif invitation.created_at < began_at:
        said = _("A seat is held for them already. To send another mail, revoke and invite again.")
        messages.warning(request, said)
    elif settings.EMAIL_BACKEND == FOLDER_BACKEND:
        said = _("A seat is held, but this server writes its mail to files instead of sending it.")
        messages.warning(request, said)
    else:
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
            lobby.remove(user, game_id, player["user_id"] or player["seat"])
            if player["user_id"]:
                said = _("%(name)s is removed. Replace the link, or they could return as a guest.")
                messages.success(request, said % {"name": name_of(player)})
            return
    raise INVALID(_("That player is no longer at this table."))


def replace_link(request: HttpRequest, user: User, game_id: str) -> None:
    lobby.replace_invite_link(user, game_id)
    messages.success(request, _("The old link has ended. Send the new one to whoever is to come."))


def start(request: HttpRequest, user: User, game_id: str) -> None:
    lobby.start(user, game_id)


def play_again(request: HttpRequest, user: User, game_id: str) -> HttpResponse:
    try:
        table, _is_new = rematch.rematch(user, game_id, may_offer="joining" not in request.POST)
    except Problem as problem:
        if problem.type not in (GAME_FULL, CANNOT_JOIN):
            raise
        offered = Game.objects.get(pk=game_id).rematch
        if offered and offered.started_at:
            headline = _("The rematch began without you.")
            return no_seat.explain(request, offered, Absence.STARTED, headline)
        if offered and absences.absence(offered, user) is Absence.REMOVED:
            return no_seat.explain(request, offered, Absence.REMOVED)
        raise
    return to_game(table.game.id)


FORMS: dict[str, Form] = {
    "join": join,
    "decline": decline,
    "leave": leave,
    "invite": invite,
    "revoke": revoke,
    "add_bot": add_bot,
    "remove": remove,
    "replace_link": replace_link,
    "start": start,
    "rematch": play_again,
}
