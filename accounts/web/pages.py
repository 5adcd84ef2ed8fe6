"""What the account pages share: showing a form, and knowing where to go afterwards."""

from collections.abc import Callable
from typing import Any, cast

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse
from django.utils.encoding import iri_to_uri
from django.utils.http import MAX_URL_LENGTH, url_has_allowed_host_and_scheme

from accounts.models import User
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


def next_path(request: HttpRequest) -> str:
    """Where the visitor was heading, if that is a page of this site."""
    path = request.POST.get("next") or request.GET.get("next", "")
    is_ours = path.startswith("/") and url_has_allowed_host_and_scheme(path, allowed_hosts=None)
    return path if is_ours and len(iri_to_uri(path)) <= MAX_URL_LENGTH else ""


def onward(request: HttpRequest) -> HttpResponse:
    return HttpResponseRedirect(next_path(request) or reverse("home"))
