"""The pages behind the links that verify an address and set a password."""

from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import inputs
from accounts.actions import merging, passwords, verification
from accounts.keys import RESET_LIFETIME, VERIFICATION_LIFETIME, Key
from accounts.models import User
from accounts.problems import INVALID_KEY
from accounts.web.pages import account_of, form_page, next_path
from accounts.web.sessions import start_session
from core.middleware import client_of
from core.problems import Problem, ProblemType
from core.web.pages import page, posted
from outbox.config import FOLDER_BACKEND


@page
def request_page(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        whose = inputs.ResetRequest.read(posted(request, "email", "username"))
        onward = next_path(request)
        passwords.request_reset(**whose, client=client_of(request), onward=onward)
        query = f"?sent&{urlencode({'next': onward})}" if onward else "?sent"
        return redirect(reverse("request_reset") + query)

    template = "reset_sent" if "sent" in request.GET else "reset_request"
    sends_mail = settings.EMAIL_BACKEND != FOLDER_BACKEND
    return form_page(request, template, submit, lambda: {"sends_mail": sends_mail})


@page
def reset_page(request: HttpRequest, key: str) -> HttpResponse:
    parsed = _parsed(key)
    named = User.objects.filter(pk=parsed.user_id).first() if parsed else None
    with translation.override(named.language if named else translation.get_language()):
        if parsed is None:
            return _dead_reset(request, "cut")
        return _reset_page(request, parsed)


def _reset_page(request: HttpRequest, key: Key) -> HttpResponse:
    try:
        account = passwords.account_to_reset(str(key))
    except Problem:
        if passwords.account_reset_by(str(key)):
            return _used_reset(request, key)
        return _dead_reset(request, "old" if key.is_older_than(RESET_LIFETIME) else "replaced")
    other = verification.other_holder(account, account.email)

    def submit() -> HttpResponse:
        _set_password(request, key)
        return HttpResponseRedirect(account.after_reset or reverse("home"))

    merges = other and merging.may_be_absorbed(other)
    context = {"account": account, "other": merges and other, "offers_languages": False}
    return form_page(request, "reset", submit, lambda: context)


def _set_password(request: HttpRequest, key: Key) -> None:
    typed = posted(request, "password", "other_password")
    reset = inputs.Reset.read({"key": str(key)} | typed)
    start_session(request, passwords.reset_password(**reset), with_password=True)
    messages.success(request, _("Your password is set, and you are signed in."))


def _used_reset(request: HttpRequest, key: Key) -> HttpResponse:
    """The same password again signs in. Whoever sends another must not believe that it is set."""
    if request.method != "POST":
        return _dead_reset(request, "used")
    try:
        _set_password(request, key)
    except Problem:
        return _dead_reset(request, "overtaken")
    return redirect("home")


def _dead_reset(request: HttpRequest, cause: str) -> HttpResponse:
    context = {"cause": cause}
    return render(request, "accounts/reset_refused.html", context, status=INVALID_KEY.status)


@page
@login_required
def verify_page(request: HttpRequest, key: str) -> HttpResponse:
    user, parsed = account_of(request), _parsed(key)
    if parsed is None:
        return _dead_verification(request, "cut", INVALID_KEY)
    try:
        address = verification.address_to_verify(user, str(parsed))
    except Problem as problem:
        cause = "old" if parsed.is_older_than(VERIFICATION_LIFETIME) else "replaced"
        return _dead_verification(request, cause, problem.type)
    other = verification.other_holder(user, address)

    def submit() -> HttpResponse:
        proof = inputs.Verification.read({"key": key} | posted(request, "other_password"))
        owner = verification.verify(user, **proof)
        if owner.pk != user.pk:
            start_session(request, owner)
        merged = _("Your address is verified, and your two accounts are now one.")
        messages.success(request, merged if other else _("Your address is verified."))
        return redirect("home")

    context = {
        "address": address,
        "is_done": user.is_verified and address == user.email,
        "other": other if other and merging.may_be_absorbed(other) else None,
    }
    return form_page(request, "verify", submit, lambda: context)


def _dead_verification(request: HttpRequest, cause: str, problem: ProblemType) -> HttpResponse:
    context = {"cause": cause, "code": problem.code}
    return render(request, "accounts/verify_refused.html", context, status=problem.status)


def _parsed(key: str) -> Key | None:
    try:
        return Key.parse(inputs.Verification.read({"key": key})["key"])
    except Problem:
        return None
