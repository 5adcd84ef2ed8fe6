"""Signing up, in and out."""

from collections.abc import Callable

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import get_language

from accounts import inputs
from accounts.actions import tokens
from accounts.actions.sign_in import sign_in
from accounts.actions.sign_up import sign_up
from accounts.models import User
from accounts.web.languages import remember_language
from accounts.web.pages import form_page, next_path, onward
from accounts.zones import zone_names
from core.middleware import client_of
from core.web.pages import page, posted


@page
def sign_up_page(request: HttpRequest) -> HttpResponse:
    return _way_in(request, "sign_up", _new_account)


@page
def sign_in_page(request: HttpRequest) -> HttpResponse:
    return _way_in(request, "sign_in", _known_account)


@page
def sign_out_page(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        auth.logout(request)
        return remember_language(onward(request), get_language())

    if not request.user.is_authenticated:
        return onward(request)
    return form_page(request, "sign_out", submit)


def start_session(request: HttpRequest, user: User) -> None:
    """It lasts as long as a token: Django's two weeks would often end in the middle of a game."""
    auth.login(request, user)
    request.session.set_expiry(int(tokens.LIFETIME.total_seconds()))


def _way_in(
    request: HttpRequest, template: str, account: Callable[[HttpRequest], User]
) -> HttpResponse:
    def submit() -> HttpResponse:
        start_session(request, account(request))
        return onward(request)

    if request.user.is_authenticated and request.method != "POST":
        return onward(request)
    # Signing in by address fails until that address is verified, so the page says so.
    is_verifying = next_path(request).startswith(reverse("verify_email", args=["-"])[:-1])
    return form_page(request, template, submit, lambda: {"is_verifying": is_verifying})


def _new_account(request: HttpRequest) -> User:
    typed = inputs.SignUp.read(posted(request, "username", "email", "password"))
    # The browser fills this in unseen, so a zone that we do not know must not be in the way.
    zone = zone_names().get(request.POST.get("time_zone", "").lower(), "UTC")
    return sign_up(**typed, language=get_language(), time_zone=zone, client=client_of(request))


def _known_account(request: HttpRequest) -> User:
    credentials = inputs.SignIn.read(posted(request, "login", "password"))
    return sign_in(**credentials, client=client_of(request))
