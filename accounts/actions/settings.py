"""What an account's owner can change without the password."""

from collections.abc import Mapping
from typing import Any

from django.db import IntegrityError

from accounts import limits
from accounts.actions.locks import locked
from accounts.actions.vacation import set_away
from accounts.models import User
from accounts.problems import USERNAME_TAKEN
from outbox import preferences
from outbox.channels import CHANNELS
from outbox.mail import addresses


def update_profile(user: User, changes: Mapping[str, Any]) -> None:
    """Apply all that `inputs.ProfileChange` has read, or none of it."""
    with locked(user):
        user.language = changes.get("language", user.language)
        user.time_zone = changes.get("time_zone", user.time_zone)
        user.save(update_fields=["language", "time_zone"])
        if "away_until" in changes:
            set_away(user, changes["away_until"])
        if changes.get("resume_mail"):
            _resume_mail(user)
        _set_preferences(user, changes)
        # Last: a change of name makes PostgreSQL hold up every game that writes to this player.
        if "username" in changes:
            _rename(user, changes["username"])


def _rename(user: User, username: str) -> None:
    if username == user.username:
        return
    limits.RENAMES_PER_ACCOUNT.spend(user.pk)
    before, user.username = user.username, username
    try:
        user.save(update_fields=["username"])
    except IntegrityError:
        user.username = before
        raise USERNAME_TAKEN.at("/username", USERNAME_TAKEN.title) from None


def _resume_mail(user: User) -> None:
    # An account that only claims an address has no say over it.
    if user.is_verified:
        addresses.lift_suspension(user.email)
    kinds = preferences.of(user.pk).kinds["mail"]
    if not any(kinds.values()):
        preferences.switch(user.pk, mail=dict.fromkeys(kinds, True))


def _set_preferences(user: User, changes: Mapping[str, Any]) -> None:
    for channel in CHANNELS:
        if switches := changes.get(f"{channel}_kinds"):
            preferences.switch(user.pk, **{channel: switches})
    if "quiet_hours" in changes:
        hours = changes["quiet_hours"]
        preferences.set_quiet_hours(user.pk, preferences.QuietHours(**hours) if hours else None)
