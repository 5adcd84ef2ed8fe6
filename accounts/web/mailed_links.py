"""The pages behind the links that verify an address and set a password."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import inputs
from accounts.actions import passwords, verification
from accounts.inputs import Verification
from accounts.web.pages import account_of, form_page
from accounts.web.sessions import start_session
from core.middleware import client_of
from core.problems import Problem
from core.web.pages import page, posted
from outbox.config import FOLDER_BACKEND


@page
def request_page(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        whose = inputs.ResetRequest.read(posted(request, "email", "username"))
        passwords.request_reset(**whose, client=client_of(request))
        return redirect(reverse("request_reset") + "?sent")

    template = "reset_sent" if "sent" in request.GET else "reset_request"
    sends_mail = settings.EMAIL_BACKEND != FOLDER_BACKEND
    return form_page(request, template, submit, lambda: {"sends_mail": sends_mail})


@page
def reset_page(request: HttpRequest, key: str) -> HttpResponse:
    try:
        account = passwords.account_to_reset(inputs.Verification.read({"key": key})["key"])
    except Problem as problem:
        return render(request, "accounts/reset_refused.html", status=problem.type.status)

    def submit() -> HttpResponse:
        reset = inputs.Reset.read({"key": key} | posted(request, "password"))
        user = passwords.reset_password(**reset)
        start_session(request, user)
        with translation.override(user.language):
            messages.success(request, _("Your password is set, and you are signed in."))
        return redirect("home")

    return form_page(request, "reset", submit, lambda: {"account": account})


@page
@login_required
def verify_page(request: HttpRequest, key: str) -> HttpResponse:
    user = account_of(request)
    try:
        key = Verification.read({"key": key})["key"]
        address = verification.address_to_verify(user, key)
    except Problem as problem:
        dead = {"code": problem.type.code}
        return render(request, "accounts/verify_refused.html", dead, status=problem.type.status)

    def submit() -> HttpResponse:
        verification.verify(user, key)
        messages.success(request, _("Your address is verified."))
        return redirect("home")

    def context() -> dict[str, Any]:
        return {"address": address, "is_done": user.is_verified and address == user.email}

    return form_page(request, "verify", submit, context)
