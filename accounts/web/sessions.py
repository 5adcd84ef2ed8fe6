"""Signing up, in and out."""

from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, urlsplit

from django.contrib import auth
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.translation import get_language

from accounts import inputs
from accounts.actions import guests, tokens
from accounts.actions.sign_in import sign_in
from accounts.actions.sign_up import sign_up
from accounts.models import User
from accounts.web.languages import remember_language
from accounts.web.pages import (
    browser_zone,
    form_page,
    guest_of,
    has_full_account,
    next_path,
    onward,
    redirect_with_next,
)
from core.middleware import Handler, client_of
from core.web.pages import page, posted

WITHOUT_PASSWORD = "signed_in_without_password"


@page
def sign_up_page(request: HttpRequest) -> HttpResponse:
    return _way_in(request, "sign_up", _new_account)


@page
def sign_in_page(request: HttpRequest) -> HttpResponse:
    return _way_in(request, "sign_in", _known_account)


@page
def sign_out_page(request: HttpRequest) -> HttpResponse:
    guest = guest_of(request)

    def submit() -> HttpResponse:
        if guest and "understood" not in request.POST:
            return redirect_with_next(request, "sign_out")
        if guest:
            # Nobody can come back to it, so its games need not wait for it.
            guests.erase_guest(guest)
        auth.logout(request)
        return remember_language(onward(request), get_language())

    if not request.user.is_authenticated:
        return onward(request)
    return form_page(request, "sign_out_guest" if guest else "sign_out", submit)


def note_undone_forms(get_response: Handler) -> Handler:
    """A form of a page that needs a sign-in may come after a sign-out, and then does nothing."""

    def middleware(request: HttpRequest) -> HttpResponse:
        is_unsigned = request.method == "POST" and not request.user.is_authenticated
        response = get_response(request)
        if is_unsigned and _leads_back_by_sign_in(request, response.get("Location", "")):
            # Not as a message, which the page's script would use up by following the redirect.
            response["Location"] += "&undone=true"
        return response

    return middleware


def _leads_back_by_sign_in(request: HttpRequest, location: str) -> bool:
    target = urlsplit(location)
    back = unquote(urlsplit(QueryDict(target.query).get("next", "")).path)
    return back == request.path and target.path in map(reverse, ["sign_in", "admin:login"])


def start_session(request: HttpRequest, user: User, with_password: bool = False) -> None:
    """The games of a guest that this browser has played as come along."""
    guest = guest_of(request)
    auth.login(request, user)
    if not with_password:
        request.session[WITHOUT_PASSWORD] = True
    # As long as a token: Django's two weeks would often end in the middle of a game.
    request.session.set_expiry(int(tokens.LIFETIME.total_seconds()))
    guests.bring_along(guest, user)


def was_won_by_password(request: HttpRequest) -> bool:
    """The admin opens to no other session."""
    return WITHOUT_PASSWORD not in request.session


def forget_how_it_was_won(request: HttpRequest, **signal: Any) -> None:
    """Django keeps a session's data when its account signs in again, as at the admin's form."""
    request.session.pop(WITHOUT_PASSWORD, None)


def _way_in(
    request: HttpRequest, template: str, account: Callable[[HttpRequest], User]
) -> HttpResponse:
    def submit() -> HttpResponse:
        start_session(request, account(request), with_password=True)
        return onward(request)

    if has_full_account(request) and request.method != "POST":
        return onward(request)
    # Signing in by address fails until that address is verified, so the page says so.
    is_verifying = next_path(request).startswith(reverse("verify_email", args=["-"])[:-1])
    return form_page(request, template, submit, lambda: {"is_verifying": is_verifying})


def _new_account(request: HttpRequest) -> User:
    typed = inputs.SignUp.read(posted(request, "username", "email", "password"))
    return sign_up(
        **typed,
        language=get_language(),
        time_zone=browser_zone(request),
        client=client_of(request),
        guest=guest_of(request),
        accept_terms=True,
    )


def _known_account(request: HttpRequest) -> User:
    credentials = inputs.SignIn.read(posted(request, "login", "password"))
    return sign_in(**credentials, client=client_of(request))
