"""The two links that lead to a seat: an invitation mail's, and the one that players pass around."""

import re

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.actions.sign_up import claimants_of
from accounts.fields import Username
from accounts.models import User
from accounts.web.guests import account_or_new_guest
from accounts.web.pages import account_of, has_full_account, has_lost_its_account
from accounts.web.sessions import start_session
from accounts.zones import zone_names
from core.api.inputs import Input
from core.web.pages import Refusal, act_or_show, filled, page
from games.actions import held_seats, invitations, lobby
from games.links import authority
from games.links.tokens import InvitationPass
from games.models import Game, Status
from games.notices import prospects
from games.presentation import views
from games.tables import absences, store
from games.tables.absences import Absence
from games.tables.table import Table
from games.web import guide, no_seat
from games.web.showing import show, speaking, to_game


class Newcomer(Input):
    name = Username(required=False)


@page
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    """The token shows who reads the invited address, so this needs no sign-in."""
    found = authority.invitation_link(token)
    if found is None:
        advice = _(
            "Use the whole link of the newest mail. Your games and open invitations are also on "
            "your start page, once you sign in."
        )
        return no_seat.dead_link(request, _("This link no longer works"), advice)
    invitee = found.user or found.invitation

    def answer() -> HttpResponse:
        if has_lost_its_account(request, found.user):
            return redirect_to_login(request.path)
        if request.POST.get("do") == "decline":
            invitations.decline_for_recipient(found.invitation, _visitor(request))
        else:
            _join(request, found)
        return HttpResponseRedirect(request.path)

    language = get_language() if has_a_language(request) else invitee.language
    with speaking(language, invitee.time_zone):
        return act_or_show(request, answer, lambda refusal: _show(request, found, refusal))


def _visitor(request: HttpRequest) -> User | None:
    return account_of(request) if request.user.is_authenticated else None


def has_a_language(request: HttpRequest) -> bool:
    """Whether the reader has asked for one of ours. If not, the host's choice is the best guess."""
    asked = re.findall(r"(?:^|,)\s*([a-z]+)", request.headers.get("Accept-Language", "").lower())
    asked.append(request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
    return request.user.is_authenticated or any(code in asked for code, _name in settings.LANGUAGES)


def _join(request: HttpRequest, found: InvitationPass) -> None:
    as_invited = request.POST.get("do") == "join_as_invited"
    name = Newcomer.read(filled(request, "name")).get("name", "")
    if not authority.join(found, _visitor(request), as_invited, name, name_field="name"):
        _join_as_newcomer(request, found, name or found.invitation.name)


def _join_as_newcomer(request: HttpRequest, found: InvitationPass, name: str) -> None:
    invitation = found.invitation
    zone = zone_names().get(request.POST.get("time_zone", "").lower(), invitation.time_zone)
    if made := authority.join_as_newcomer(found, name, get_language(), zone, name_field="name"):
        start_session(request, made)


def _show(request: HttpRequest, found: InvitationPass, refusal: Refusal | None) -> HttpResponse:
    invitation, visitor, owner = found.invitation, _visitor(request), found.user
    table = store.read_table(invitation.game_id)
    assert table is not None
    is_open = invitation in table.invitations
    visitor_sits = bool(visitor and table.seat_of(visitor.pk))
    owner_sits = bool(owner and table.seat_of(owner.pk))
    if not is_open and visitor_sits and (visitor == owner or not owner_sits):
        return to_game(invitation.game_id)
    if not is_open and not owner_sits and (why := _absence(table, found, visitor)):
        if why is Absence.INVITED_AGAIN and visitor and visitor == owner:
            return to_game(invitation.game_id)  # which offers the seat
        return no_seat.explain(request, table.game, why)
    player = visitor or owner
    context = {
        "refusal": refusal,
        "view": is_open and views.seat_view(table, None),
        "game_id": invitation.game_id,
        "inviter": invitation.inviter and invitation.inviter.label,
        "player": player and player.username,
        "player_sits": visitor_sits if visitor else owner_sits,
        "owner": owner and owner.username,
        "owner_sits": owner_sits,
        "is_claimed": not owner and not has_full_account(request) and claimants_of(found.address),
        "has_password": owner and owner.has_usable_password(),
        "address": found.address,
        "name": invitation.name,
        "next": request.path,
        "fan": guide.ONE_OF_EACH_WEIGHT,
    }
    return show(request, "invitation", context | _prospects(table, owner))


def _prospects(table: Table, owner: User | None) -> dict[str, str]:
    """For a link that is opened again, perhaps long after it was used."""
    seat = table.seat_of(owner.pk) if owner else None
    if not (owner and seat):
        return {}
    if table.game.has_ended:
        return {"ending": _("This game has ended.")}
    if seat.resigned:
        return {"ending": _("You have resigned from this game.")}
    return {"outlook": prospects.of_the_next_turn(owner, seat)}


def _absence(table: Table, found: InvitationPass, visitor: User | None) -> Absence | None:
    if why := absences.of_invitation(table.game, found.invitation):
        return why
    for user in filter(None, [found.user, visitor]):
        if gone := absences.departure(table.game, user.pk):
            return gone.why
    return None


@page
def invite_page(request: HttpRequest, code: str) -> HttpResponse:
    """Anyone may look, and join as a guest."""
    user = _visitor(request)
    game = Game.objects.filter(invite_code=code).only("pk").first()
    if game is None:
        advice = _(
            "It is incomplete, or the host has replaced it: ask for it again. If you have a seat "
            "already, the game is on your start page."
        )
        return no_seat.dead_link(request, _("This link leads to no game."), advice)

    def join() -> HttpResponse:
        if user is None and request.POST.get("do") != "guest":
            return redirect_to_login(request.path)
        with account_or_new_guest(request) as player:
            lobby.join(player, game.pk, code)
        return to_game(game.pk)

    return act_or_show(request, join, lambda refusal: _show_invite(request, game.pk, refusal))


def _show_invite(request: HttpRequest, game_id: str, refusal: Refusal | None) -> HttpResponse:
    user, table = _visitor(request), store.read_table(game_id)
    assert table is not None
    # People keep using the link that they were sent, long after the start.
    if user and table.seat_of(user.pk):
        return to_game(game_id)
    if table.game.status != Status.OPEN:
        gone = absences.departure(table.game, user.pk) if user else None
        why = gone.why if gone else absences.of_latecomer(table.game)
        return no_seat.explain(request, table.game, why)
    if user and lobby.is_kept_out(table, user, table.invitations_for(user)):
        return no_seat.explain(request, table.game, Absence.REMOVED)
    context = {
        "refusal": refusal,
        "view": views.seat_view(table, None),
        "next": reverse("invite", args=[table.game.invite_code]),
        "has_room": user and (table.invitations_for(user) or held_seats.has_room(table)),
        "is_all_held": table.free_seats < 1,
        "fan": guide.ONE_OF_EACH_WEIGHT,
    }
    return show(request, "invite", context)
