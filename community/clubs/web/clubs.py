"""The list of an account's clubs, and a club's own page."""

from functools import partial
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from accounts.names import nearest_name
from accounts.web.pages import account_of
from community.clubs import inputs, notices, reading, seams, shapes
from community.clubs.actions import invitations, membership
from community.clubs.models import MAX_MEMBERS, Club
from community.clubs.web.no_place import explaining_absence
from core.problems import INVALID, Problem
from core.web.pages import Refusal, act_or_show, filled, page, posted, ticked
from games.actions import invitees
from games.actions.invitations import Invitee
from games.inputs import NewInvitation
from games.presentation.invitations import OBSTACLES
from games.seams import PageSection

MOST_CAUSES_SHOWN = 5
MOST_ON_HOME = 5
LONGEST_LIST = 100 * MAX_MEMBERS


@page
@login_required
def clubs_page(request: HttpRequest) -> HttpResponse:
    user = account_of(request)

    def act() -> HttpResponse:
        if request.POST.get("do") != "answer":
            fields = inputs.NewClub.read(posted(request, "name") | ticked(request, "playing"))
            return redirect("club", membership.found_club(user, **fields).club_id)
        invitation = invitations.own(user, _chosen(request, "invitation"))
        if "decline" in request.POST:
            invitations.decline(invitation)
            return redirect("clubs")
        return redirect("club", invitations.accept(user, invitation).club_id)

    def show(refusal: Refusal | None) -> HttpResponse:
        own = list(reading.memberships_of(user).order_by("-joined_at"))
        sizes = reading.sizes([you.club_id for you in own])
        context = {
            "refusal": refusal,
            "clubs": [(you, sizes.get(you.club_id, 0)) for you in own],
            "invitations": reading.invitations_for(user).order_by("-created_at")[:50],
        }
        return render(request, "clubs/list.html", context)

    return act_or_show(request, act, show)


def home_section(user: User) -> PageSection | None:
    waiting = list(reading.invitations_for(user).order_by("-created_at")[:MOST_ON_HOME])
    # Whoever gets no mail would otherwise wait for a matchday that never comes.
    sat_out = [] if user.is_verified else reading.memberships_of(user).filter(was_absent=True)
    context = {"invitations": waiting, "sat_out": sat_out}
    return PageSection("clubs/home_section.html", context) if waiting or sat_out else None


@page
@login_required
@explaining_absence
def club_page(request: HttpRequest, club_id: str) -> HttpResponse:
    user = account_of(request)

    def act() -> HttpResponse:
        form = (FORMS | seams.PAGE_FORMS).get(request.POST.get("do", ""))
        if form is None:
            raise INVALID()
        return form(request, user, club_id) or redirect("club", club_id)

    return act_or_show(request, act, partial(_show, request, club_id))


def _show(request: HttpRequest, club_id: str, refusal: Refusal | None) -> HttpResponse:
    you = reading.membership(account_of(request), club_id)
    club = shapes.club_dict(you)
    sent = _sent(you.club) if you.organiser else {}
    # Those who were invited have their mail, so only the others stay in the field.
    typed = getattr(refusal and refusal.problem, "left_over", "") or request.POST.get("who", "")
    context = {
        "refusal": refusal,
        "club": club,
        "you": you,
        "prospect": notices.prospect(you),
        "is_new": len(club["members"]) == 1 and not sent.get("invited"),
        "has_organiser": any(member["organiser"] for member in club["members"]),
        "who": typed,
        "languages": settings.LANGUAGES,
        "sections": [section(you) for section in seams.PAGE_SECTIONS],
    }
    return render(request, "clubs/club.html", context | sent)


def _sent(club: Club) -> dict[str, Any]:
    """What became of the invitations. Those that no mail reaches come first."""
    unanswered = list(club.open_invitations().select_related("user"))
    stuck = invitees.obstacles(unanswered)
    unanswered.sort(key=lambda each: each.pk not in stuck)
    return {
        "invited": [(each, OBSTACLES.get(stuck.get(each.pk, ""))) for each in unanswered],
        "has_stuck": bool(stuck),
        "declined": reading.refusals(club),
    }


def _chosen(request: HttpRequest, name: str) -> str:
    return "".join(filter(str.isalnum, request.POST.get(name, "")))


class NotAllInvited(Problem):
    def __init__(self, refused: dict[str, Problem]) -> None:
        causes = [
            f"{entry[:80]}: {problem.sentence}"
            for entry, problem in list(refused.items())[:MOST_CAUSES_SHOWN]
        ]
        said = _("Those who are still in the field were not invited.")
        super().__init__(next(iter(refused.values())).type, " ".join([said, *causes]))
        self.left_over = "\n".join(refused)


def _invite(request: HttpRequest, user: User, club_id: str) -> None:
    reading.as_organiser(user, club_id)
    typed = request.POST.get("who", "")
    entries = inputs.invitees_in(typed) if len(typed) <= LONGEST_LIST else {}
    if not 0 < len(entries) <= MAX_MEMBERS:
        detail = _("Write from 1 to %(most)s names or addresses.") % {"most": MAX_MEMBERS}
        raise INVALID.at("/who", detail)
    refused: dict[str, Problem] = {}
    for entry, fields in entries.items():
        if "email" in fields:
            # The organiser's "ana.ruiz@…" gives members a better name than "Player 7" would.
            name = nearest_name(fields.pop("name") or _first_word(fields["email"]))
            fields |= filled(request, "language") | ({"name": name} if name else {})
        try:
            invitations.invite(user, club_id, Invitee(**NewInvitation.read(fields)))
        except Problem as problem:
            refused[entry] = problem
    if count := len(entries) - len(refused):
        said = ngettext("%(count)s person is invited.", "%(count)s people are invited.", count)
        messages.success(request, said % {"count": count})
    if refused:
        raise NotAllInvited(refused)


def _first_word(address: str) -> str:
    word = address.partition("@")[0].replace("_", ".").replace("+", ".").partition(".")[0]
    return word.capitalize()


def _revoke(request: HttpRequest, user: User, club_id: str) -> None:
    invitations.revoke(user, club_id, _chosen(request, "invitation"))


def _set_playing(request: HttpRequest, user: User, club_id: str) -> None:
    fields = inputs.MemberChange.read(posted(request, "playing"))
    member = membership.change_member(user, club_id, user.pk, **fields)
    messages.success(request, notices.prospect(member))


def _change_member(request: HttpRequest, user: User, club_id: str) -> None:
    user_id = _chosen(request, "member")
    if "remove" in request.POST:
        membership.remove(user, club_id, user_id)
    else:
        fields = inputs.MemberChange.read(posted(request, "playing", "organiser"))
        membership.change_member(user, club_id, user_id, **fields)
    messages.success(request, _("Saved."))


def _rename(request: HttpRequest, user: User, club_id: str) -> None:
    membership.change_club(user, club_id, **inputs.ClubChange.read(posted(request, "name")))


def _renew_link(request: HttpRequest, user: User, club_id: str) -> None:
    membership.change_club(user, club_id, renew_link=True)
    messages.success(request, _("The club has a new link, and the old one leads nowhere."))


def _leave(request: HttpRequest, user: User, club_id: str) -> HttpResponse:
    membership.remove(user, club_id, user.pk)
    messages.success(request, _("You have left the club. A game that you are in goes on."))
    return redirect("clubs")


FORMS = {
    "invite": _invite,
    "revoke": _revoke,
    "playing": _set_playing,
    "member": _change_member,
    "rename": _rename,
    "renew_link": _renew_link,
    "leave": _leave,
}
