"""Asking for a link that sets a password, and the page behind that link."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils import translation
from django.utils.translation import gettext as _

from accounts import inputs
from accounts.actions import passwords
from accounts.limits import client_of
from accounts.web.pages import form_page
from accounts.web.sessions import start_session
from core.problems import Problem
from core.web.forms import posted
from core.web.pages import page
from outbox.config import FOLDER_BACKEND


@page
def request_page(request: HttpRequest) -> HttpResponse:
    def submit() -> HttpResponse:
        whose = inputs.ResetRequest.read(posted(request, "email", "username"))
        passwords.request_reset(**whose, client=client_of(request))
        return HttpResponseRedirect("/reset-password?sent")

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
        return HttpResponseRedirect("/")

    return form_page(request, "reset", submit, lambda: {"account": account})
