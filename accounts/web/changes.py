"""The forms of the settings page. Each makes one change, and says what it did."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth import update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from accounts import inputs
from accounts.actions import blocks, codes, passwords, programs, tokens, verification
from accounts.actions.settings import update_profile
from accounts.models import User
from core.middleware import client_of
from core.problems import INVALID
from core.web.pages import chosen_id, filled, posted, ticked
from outbox import kinds
from outbox.channels import CHANNELS


def _update(user: User, **changes: Any) -> None:
    update_profile(user, inputs.ProfileChange.read(changes))


def _profile(request: HttpRequest, user: User) -> str:
    _update(user, **posted(request, "username", "language", "time_zone"))
    translation.activate(user.language)
    return _("Your profile is saved.")


def _address(request: HttpRequest, user: User) -> str:
    change = inputs.AddressChange.read(posted(request, "email", "password", "code"))
    verification.change_address(user, **{"password": ""} | change)
    return _ask_to_open_link(user) if user.pending_email else _("Your address stays as it is.")


def _send_code(request: HttpRequest, user: User) -> str:
    email = inputs.CodeRequest.read({"email": user.email})["email"]
    codes.request_code(email, user.language, client=client_of(request))
    return _("A code is on its way to %(address)s. Enter it under “Mail address” below.") % {
        "address": email
    }


def _resend(request: HttpRequest, user: User) -> str:
    verification.resend_verification(user)
    waits = user.pending_email or not user.is_verified
    return _ask_to_open_link(user) if waits else _("Your address is verified.")


def _ask_to_open_link(user: User) -> str:
    address = user.pending_email or user.email
    return _(
        "We will send a link to %(address)s, unless that address has refused our mail or has had "
        "ten links today. Open it to verify the address. If none comes, “Why has no mail come?” "
        "below says what to do."
    ) % {"address": address}


def _resume_mail(request: HttpRequest, user: User) -> str:
    _update(user, resume_mail=True)
    return _("Mail is on again.")


def _notices(request: HttpRequest, user: User) -> str:
    # A browser leaves unticked boxes out, so the form says which channels it showed.
    shown = request.POST.getlist("channel")
    if not CHANNELS.keys() >= set(shown):
        raise INVALID(_("This page has no such form. Reload it and try again."))
    switches = {
        f"{channel}_kinds": {kind: f"{channel}_{kind}" in request.POST for kind in kinds.optional()}
        for channel in shown
    }
    update_profile(user, switches)
    return _("Your notices are saved.")


def _quiet_hours(request: HttpRequest, user: User) -> str:
    hours = None if "off" in request.POST else filled(request, "start", "end") or None
    _update(user, quiet_hours=hours)
    return _("Your quiet hours are saved.") if hours else _("Quiet hours are off.")


def _digest(request: HttpRequest, user: User) -> str:
    at = "" if "off" in request.POST else request.POST.get("digest_at", "").strip()
    _update(user, digest_at=at)
    return _("You get one mail a day from now on.") if at else _("You get a mail for each turn.")


def _receipts(request: HttpRequest, user: User) -> str:
    _update(user, **ticked(request, "receipts"))
    return _("Your notices are saved.")


def _vacation(request: HttpRequest, user: User) -> str:
    was_booked = user.booked_from
    until = request.POST.get("away_until", "")
    _update(user, away_until=until, **posted(request, "away_from"))
    if user.booked_from:
        return _("Your vacation is booked.")
    if user.away_until:
        return _("Enjoy your vacation.")
    return _("Your vacation is cancelled.") if was_booked else _("Welcome back.")


def _password(request: HttpRequest, user: User) -> str:
    change = inputs.PasswordChange.read(posted(request, "current_password", "new_password"))
    passwords.change_password(user, **{"current_password": ""} | change)
    update_session_auth_hash(request, user)
    return _("Your password was changed, and your other devices were signed out.")


def _revoke(request: HttpRequest, user: User) -> str:
    tokens.revoke(user, chosen_id(request))
    return _("That device is signed out.")


def _revoke_others(request: HttpRequest, user: User) -> str:
    tokens.sign_out_everywhere(user)
    update_session_auth_hash(request, user)
    return _("Every other device and browser is signed out. Links in earlier game mail have ended.")


def _block(request: HttpRequest, user: User) -> str:
    block, _is_new = blocks.block(user, **inputs.NewBlock.read(posted(request, "username")))
    return _("You have blocked %(name)s.") % {"name": block.blocked.username}


def _unblock(request: HttpRequest, user: User) -> str:
    blocks.unblock(user, chosen_id(request))
    return _("The block is lifted.")


def _add_program(request: HttpRequest, user: User) -> HttpResponse:
    program = programs.create(user, **inputs.NewProgram.read(posted(request, "username")))
    return _token_page(request, program, tokens.issue(program))


def _replace_program_token(request: HttpRequest, user: User) -> HttpResponse:
    return _token_page(request, *programs.replace_token(user, chosen_id(request)))


def _token_page(request: HttpRequest, program: User, token: str) -> HttpResponse:
    """Not a message after a redirect, which would leave the token in a cookie or a session."""
    response = render(request, "accounts/program_token.html", {"program": program, "token": token})
    add_never_cache_headers(response)
    return response


def _delete_program(request: HttpRequest, user: User) -> str:
    if "understood" not in request.POST:
        raise INVALID(_("Tick the box to delete the program."))
    programs.delete(user, chosen_id(request))
    return _("The program is deleted.")


# By the field `do` of the form. Each gives a sentence, or a page of its own.
CHANGES: dict[str, Callable[[HttpRequest, User], str | HttpResponse]] = {
    "profile": _profile,
    "address": _address,
    "send_code": _send_code,
    "resend": _resend,
    "resume_mail": _resume_mail,
    "notices": _notices,
    "quiet_hours": _quiet_hours,
    "digest": _digest,
    "receipts": _receipts,
    "vacation": _vacation,
    "password": _password,
    "revoke": _revoke,
    "revoke_others": _revoke_others,
    "block": _block,
    "unblock": _unblock,
    "add_program": _add_program,
    "replace_program_token": _replace_program_token,
    "delete_program": _delete_program,
}
