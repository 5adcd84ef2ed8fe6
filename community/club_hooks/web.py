"""The page of a club's hooks, and the way to it from the club's page."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.web.pages import account_of
from community.club_hooks import actions
from community.clubs.models import Member
from community.clubs.reading import as_organiser
from community.clubs.web.no_place import explaining_absence
from core.web.pages import page
from games.seams import PageSection
from outbox.webhooks.web import hooks_page

ABOUT = _("Announce whose turn it is, results and standings in the club’s Discord or Slack.")


@page
@login_required
@explaining_absence
def webhooks_page(request: HttpRequest, club_id: str) -> HttpResponse:
    club = as_organiser(account_of(request), club_id).club
    frame = {"back": reverse("club", args=[club.pk]), "back_label": club.name, "about": ABOUT}
    return hooks_page(request, actions.owner_of(club), frame, actions.add)


def club_section(you: Member) -> PageSection:
    summary = {
        "hooks": actions.owner_of(you.club).hooks(),
        "about": ABOUT,
        "page": reverse("club_webhooks", args=[you.club_id]),
    }
    return PageSection("club_hooks/section.html", summary)
