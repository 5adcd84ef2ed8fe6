"""The page behind the link that verifies an address."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import render
from django.utils.translation import gettext as _

from accounts.actions import verification
from accounts.inputs import Verification
from accounts.web.pages import account_of, form_page
from core.problems import Problem
from core.web.pages import page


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
        return HttpResponseRedirect("/")

    def context() -> dict[str, Any]:
        return {"address": address, "is_done": user.is_verified and address == user.email}

    return form_page(request, "verify", submit, context)
