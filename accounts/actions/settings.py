"""What an account's owner can change without the password."""

from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError
from django.utils.translation import gettext as _

from accounts import limits
from accounts.actions import terms
from accounts.actions.locks import locked
from accounts.actions.vacation import set_away
from accounts.models import User
from accounts.problems import USERNAME_TAKEN
from core.problems import INVALID
from core.screening import screen
from outbox import digests, notices, preferences
from outbox.channels import CHANNELS
from outbox.mail import addresses
from outbox.models import MAIL


def update_profile(user: User, changes: Mapping[str, Any]) -> None:
    """Apply all that `inputs.ProfileChange` has read, or none of it."""
    with locked(user):
        zone_before = user.time_zone
        user.language = changes.get("language", user.language)
        user.time_zone = changes.get("time_zone", user.time_zone)
        user.save(update_fields=["language", "time_zone"])
        if "away_from" in changes or "away_until" in changes:
            _set_vacation(user, changes)
        if changes.get("accept_terms"):
            terms.accept(user)
        if changes.get("resume_mail"):
            _resume_mail(user)
        _set_preferences(user, changes)
        _set_digest(user, changes, zone_before)
        if changes.get("resume_mail") or changes.get(f"{MAIL}_kinds"):
            notices.catch_up(user.pk)
        # Last: a change of name makes PostgreSQL hold up every game that writes to this player.
        if "username" in changes:
            _rename(user, changes["username"])


def _set_vacation(user: User, changes: Mapping[str, Any]) -> None:
    """Of a vacation that is booked or running, the end that is left out stays as it is."""
    start = changes.get("away_from", user.booked_from)
    if "away_until" in changes:
        set_away(user, changes["away_until"], start)
    elif user.booked_from or user.is_away:
        set_away(user, user.away_until, start)
    elif start:
        raise INVALID.at("/away_until", _("Say when the vacation ends, too."), "required")


def _set_digest(user: User, changes: Mapping[str, Any], zone_before: str) -> None:
    before = preferences.of(user.pk).digest_at
    at = changes.get("digest_at", before)
    # Setting the same time again would skip a digest that is due this moment.
    if at != before or (at is not None and user.time_zone != zone_before):
        digests.set_time(user.pk, at, user.time_zone)


def _rename(user: User, username: str) -> None:
    if username == user.username:
        return
    screen(username, "/username")
    limits.RENAMES_PER_ACCOUNT.spend(user.pk)
    save_name(user, username)


def save_name(user: User, username: str) -> None:
    """The caller holds the account's lock."""
    before, user.username = user.username, username
    try:
        user.save(update_fields=["username"])
    except IntegrityError:
        user.username = before
        raise USERNAME_TAKEN.at("/username") from None


def _resume_mail(user: User) -> None:
    # An account that only claims an address has no say over it.
    if user.is_verified:
        addresses.lift_suspension(user.email)
    preferences.resume(user.pk, MAIL)


def _set_preferences(user: User, changes: Mapping[str, Any]) -> None:
    for channel in CHANNELS:
        if switches := changes.get(f"{channel}_kinds"):
            preferences.switch(user.pk, **{channel: switches})
    if "receipts" in changes:
        preferences.set_receipts(user.pk, changes["receipts"])
    if "quiet_hours" in changes:
        hours = changes["quiet_hours"]
        preferences.set_quiet_hours(user.pk, preferences.QuietHours(**hours) if hours else None)
