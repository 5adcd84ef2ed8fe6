"""The two links that lead to a seat: an invitation mail's, and the one that players pass around."""

from django.contrib.auth.views import redirect_to_login
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.actions.locks import locked
from accounts.actions.sign_up import account_for_address
from accounts.actions.verification import claim_address
from accounts.fields import Username
from accounts.models import User
from accounts.web.pages import account_of
from accounts.web.sessions import start_session
from accounts.zones import zone_names
from core.api.inputs import Input
from core.problems import NOT_FOUND, Problem
from core.web.pages import Refusal, act_or_show, filled, page
from games.actions import invitations, lobby
from games.links import tokens
from games.links.tokens import InvitationPass, Purpose
from games.models import Invitation
from games.presentation import views
from games.tables import listings, store
from games.tables.table import Table
from games.web import guide
from games.web.showing import show, speaking, to_game


class Newcomer(Input):
    name = Username(required=False)


@page
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    """The token shows who reads the invited address, so this needs no sign-in."""
    found = tokens.read(token, Purpose.LINK)
    if not isinstance(found, InvitationPass):
        raise NOT_FOUND(_("This link no longer works. Ask for a new invitation."))
    invitee = found.user or found.invitation

    def answer() -> HttpResponse:
        if request.POST.get("do") == "decline":
            invitations.decline_for_recipient(found.invitation)
        else:
            _join(request, found)
        return HttpResponseRedirect(request.path)

    with speaking(invitee.language, invitee.time_zone):
        return act_or_show(request, answer, lambda refusal: _show(request, found, refusal))


def _join(request: HttpRequest, found: InvitationPass) -> None:
    """A refusal leaves no account behind. Only one that this link has just made is signed in."""
    with transaction.atomic():
        user, is_new = (found.user, False) if found.user else _account(request, found)
        invitations.accept(user, found.invitation.pk)
    if is_new and not request.user.is_authenticated:
        start_session(request, user)


def _account(request: HttpRequest, found: InvitationPass) -> tuple[User, bool]:
    if claimant := _claimant(request, found):
        with locked(claimant):
            claim_address(claimant, found.address)
        return claimant, False
    invitation = found.invitation
    name = Newcomer.read(filled(request, "name")).get("name", invitation.name)
    zone = zone_names().get(request.POST.get("time_zone", "").lower(), invitation.time_zone)
    return account_for_address(found.address, name, invitation.language, zone)


def _claimant(request: HttpRequest, found: InvitationPass) -> User | None:
    """Whoever signed up with this address and has yet to verify it needs no second account."""
    if request.user.is_authenticated and account_of(request).email == found.address:
        return account_of(request)
    return None


def _show(request: HttpRequest, found: InvitationPass, refusal: Refusal | None) -> HttpResponse:
    invitation, player = found.invitation, found.user or _claimant(request, found)
    is_signed_in = player is not None and player == request.user
    if invitation.status == Invitation.Status.ACCEPTED and is_signed_in:
        return to_game(invitation.game_id)
    table = store.read_table(invitation.game_id)
    is_open = table is not None and invitation in table.invitations
    context = {
        "refusal": refusal,
        "view": table and is_open and views.seat_view(table, None),
        "status": invitation.status,
        "game_id": invitation.game_id,
        "inviter": invitation.inviter and invitation.inviter.username,
        "player": player and player.username,
        "has_password": player and player.has_usable_password(),
        "address": found.address,
        "name": invitation.name,
        "fan": guide.ONE_OF_EACH_WEIGHT,
        "offers_languages": False,
    }
    return show(request, "invitation", context)


@page
def invite_page(request: HttpRequest, code: str) -> HttpResponse:
    """Anyone may look, and joining takes an account."""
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
        "next": reverse("invite", args=[code]),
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
