"""The two links that lead into a club: an invitation mail's, and the one that is passed around."""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_language

from accounts import inputs
from accounts.actions.sign_up import claimants_of
from accounts.models import User
from accounts.web.guests import account_or_new_guest
from accounts.web.pages import account_of, has_full_account, has_lost_its_account
from accounts.web.sessions import start_session
from accounts.zones import zone_names
from community.clubs import absences, links, notices, reading, tokens
from community.clubs.actions import invitations, membership
from community.clubs.models import Club, Member
from community.clubs.tokens import InvitationPass
from community.clubs.web.no_place import explain
from core.problems import Problem
from core.web.pages import Refusal, act_or_show, filled, page
from games.web.invitation import has_a_language
from games.web.showing import speaking


def _visitor(request: HttpRequest) -> User | None:
    return account_of(request) if request.user.is_authenticated else None


def _is_in(club: Club, user: User | None) -> bool:
    return bool(user and club.members().filter(user=user).exists())


@page
def invite_page(request: HttpRequest, code: str) -> HttpResponse:
    """Anyone may see the club's name, and join as a guest."""
    try:
        club, visitor = links.club_behind(code), _visitor(request)
    except Problem as problem:
        return explain(request, problem.detail, 404)
    if _is_in(club, visitor):
        return redirect("club", club.pk)
    if visitor and club.memberships.filter(user=visitor, status=Member.Status.REMOVED):
        is_invited = reading.invitations_for(visitor).filter(club=club).exists()
        if not is_invited:
            return explain(request, absences.of_member(visitor, club.pk))

    def join() -> HttpResponse:
        if visitor is None and request.POST.get("do") != "guest":
            return redirect_to_login(request.path)
        with account_or_new_guest(request) as user:
            membership.join(user, club.pk, code)
        return redirect("club", club.pk)

    def show(refusal: Refusal | None) -> HttpResponse:
        context = {"refusal": refusal, "name": club.name, "next": request.path}
        return render(request, "clubs/invite.html", context | {"offers_languages": True})

    return act_or_show(request, join, show)


@page
def invitation_page(request: HttpRequest, token: str) -> HttpResponse:
    """The token shows who reads the invited address, so this needs no sign-in."""
    visitor = _visitor(request)
    try:
        found = links.live_invitation(token)
    except Problem as problem:
        # A link ends when its member sets a password, and they go on using it.
        named = tokens.invitation_named_by(token)
        if named and _is_in(named.club, visitor):
            return redirect("club", named.club_id)
        return explain(request, problem.detail, 404)
    invitation, owner = found.invitation, found.user
    visitor_is_in, owner_is_in = _is_in(invitation.club, visitor), _is_in(invitation.club, owner)
    if not invitation.is_open and visitor_is_in and (visitor == owner or not owner_is_in):
        return redirect("club", invitation.club_id)

    def answer() -> HttpResponse:
        if has_lost_its_account(request, owner):
            return redirect_to_login(request.path)
        form = request.POST.get("do")
        if form == "decline":
            invitations.decline(invitation, visitor)
        elif form == "join_as_invited":
            links.join(found, None)
        else:
            _join(request, found)
        return redirect(request.path)

    def show(refusal: Refusal | None) -> HttpResponse:
        if not (invitation.is_open or owner_is_in):
            return explain(request, absences.of_invitation(invitation, owner or visitor))
        inviter = invitation.inviter.username if invitation.inviter else ""
        would_be_new = not owner and not has_full_account(request)
        context = {
            "refusal": refusal,
            "invitation": invitation,
            "headline": notices.invitation_headline(inviter),
            "player": visitor or owner,
            "is_member": visitor_is_in if visitor else owner_is_in,
            "owner": owner,
            "owner_is_member": owner_is_in,
            "is_claimed": would_be_new and claimants_of(invitation.email),
            "next": request.path,
            "offers_languages": True,
        }
        return render(request, "clubs/invitation.html", context)

    invitee = owner or invitation
    language = get_language() if has_a_language(request) else invitee.language
    with speaking(language, invitee.time_zone):
        return act_or_show(request, answer, show)


def _join(request: HttpRequest, found: InvitationPass) -> None:
    wishes = inputs.NewGuest.read(filled(request, "username")) | {"language": get_language()}
    if links.join(found, _visitor(request), wishes.get("username", "")):
        return
    if zone := zone_names().get(request.POST.get("time_zone", "").lower()):
        wishes["time_zone"] = zone
    if user := links.join_as_newcomer(found, wishes):
        start_session(request, user)
