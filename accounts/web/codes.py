"""Signing in by a mailed code, which is also how a guest keeps their games."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts import inputs
from accounts.actions import codes
from accounts.actions.sign_up import HOW_TO_MERGE, claimants_of, sign_in_by_code
from accounts.keys import CODE_MINUTES
from accounts.models import User
from accounts.problems import ADDRESS_CLAIMED
from accounts.web.pages import (
    browser_zone,
    form_page,
    guest_of,
    has_full_account,
    onward,
    redirect_with_next,
)
from accounts.web.sessions import start_session
from core.middleware import client_of
from core.problems import Problem
from core.web.pages import filled, page, posted
from outbox.config import FOLDER_BACKEND

# In the session, since a phone may load the page again when its owner is back from the mail app.
ADDRESS = "address_awaiting_code"


@page
def request_page(request: HttpRequest) -> HttpResponse:
    if has_full_account(request) and request.method != "POST":
        return onward(request)
    return form_page(
        request,
        "code_request",
        lambda: _send(request),
        lambda: {"address": request.session.get(ADDRESS, "")},
    )


@page
def entry_page(request: HttpRequest) -> HttpResponse:
    address = request.POST.get("email") or request.session.get(ADDRESS)
    if not address or (has_full_account(request) and request.method != "POST"):
        return redirect_with_next(request, "request_code")

    context = {
        "address": address,
        "minutes": CODE_MINUTES,
        "is_claimed": "password" in request.POST,
        "sends_mail": settings.EMAIL_BACKEND != FOLDER_BACKEND,
    }

    def submit() -> HttpResponse:
        if request.POST.get("do") == "again":
            response = _send(request)
            messages.success(request, _("Wait for the new code. The earlier one no longer works."))
            return response
        try:
            return _sign_in(request)
        except Problem as problem:
            if problem.type is ADDRESS_CLAIMED:
                context["is_claimed"] = True
            raise

    return form_page(request, "code_entry", submit, lambda: context)


def _send(request: HttpRequest) -> HttpResponse:
    email = inputs.CodeRequest.read(posted(request, "email"))["email"]
    codes.request_code(email, get_language(), client=client_of(request))
    request.session[ADDRESS] = email
    return redirect_with_next(request, "enter_code")


def _sign_in(request: HttpRequest) -> HttpResponse:
    optional = filled(request, "username", "password", "new_account")
    typed = inputs.CodeSignIn.read(posted(request, "email", "code") | optional)
    began_at = timezone.now()
    user = sign_in_by_code(
        **typed,
        language=get_language(),
        time_zone=browser_zone(request),
        client=client_of(request),
        guest=guest_of(request),
        accept_terms=True,
    )
    start_session(request, user)
    request.session.pop(ADDRESS, None)
    with translation.override(user.language):
        _welcome(request, user, is_new=user.joined_at >= began_at)
    return onward(request)


def _welcome(request: HttpRequest, user: User, is_new: bool) -> None:
    """Whoever expected their games learns why they are not here."""
    if is_new:
        said = _("You are signed in as %(name)s. This is a new account.")
    else:
        said = _("You are signed in as %(name)s.")
    messages.success(request, said % {"name": user.username})
    if claimants_of(user.email).exists():
        messages.warning(request, HOW_TO_MERGE)
