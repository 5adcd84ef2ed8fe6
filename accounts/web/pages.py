"""What the account pages share: showing a form, and knowing where to go afterwards."""

from collections.abc import Callable
from typing import Any, cast

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.http import MAX_URL_LENGTH, url_has_allowed_host_and_scheme

from accounts.models import User
from accounts.zones import zone_names
from core.web.pages import Refusal, act_or_show


def form_page(
    request: HttpRequest,
    template: str,
    submit: Callable[[], HttpResponse],
    context: Callable[[], dict[str, Any]] = dict,
) -> HttpResponse:
    def show(refusal: Refusal | None) -> HttpResponse:
        shared = {"refusal": refusal, "next": next_path(request), "offers_languages": True}
        return render(request, f"accounts/{template}.html", shared | context())

    return act_or_show(request, submit, show)


def account_of(request: HttpRequest) -> User:
    """Who is behind a request to a page that needs a sign-in."""
    return cast(User, request.user)


def guest_of(request: HttpRequest) -> User | None:
    return request.user if request.user.is_authenticated and request.user.is_guest else None


def has_full_account(request: HttpRequest) -> bool:
    return request.user.is_authenticated and not request.user.is_guest


def has_lost_its_account(request: HttpRequest, invited: User | None) -> bool:
    """Whether an invitation's form names an account that has signed out since it was shown.

    It must then neither make a new account nor seat another. The invited one needs no sign-in.
    """
    named = request.POST.get("signed_in")
    return bool(named and not request.user.is_authenticated and named != (invited and invited.pk))


def browser_zone(request: HttpRequest) -> str:
    """The browser fills this in unseen, so a zone that we do not know must not be in the way."""
    return zone_names().get(request.POST.get("time_zone", "").lower(), "UTC")


def next_path(request: HttpRequest) -> str:
    """Where the visitor was heading, if that is a page of this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours and len(iri_to_uri(path)) <= MAX_URL_LENGTH else ""


def onward(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(next_path(request) or reverse("home"))


def redirect_with_next(request: HttpRequest, route: str) -> HttpResponse:
    """To another step on the way to where the visitor was heading."""
    path = next_path(request)
    return HttpResponseRedirect(reverse(route, query={"next": path} if path else None))
