"""Guests: accounts with no address and no password, which only their own device can reach."""

import secrets
from contextlib import suppress
from datetime import datetime, timedelta

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts import limits
from accounts.actions import merging
from accounts.actions.deletion import erase
from accounts.actions.locks import locked
from accounts.actions.tokens import sign_out_everywhere
from accounts.models import AccountKind, User
from accounts.problems import USERNAME_TAKEN
from core.screening import screen
from outbox.mail.addresses import lift_suspension

KEPT_FOR = timedelta(days=User.GUEST_DAYS)
ERASED_AT_ONCE = 100


def create_guest(
    username: str = "",
    language: str = "en",
    time_zone: str = "UTC",
    *,
    client: str,
    accept_terms: bool = False,
) -> User:
    """Without a name, it gets one like "Guest 4821"."""
    screen(username, "/username")
    if username and User.objects.named(username).exists():
        raise USERNAME_TAKEN.at("/username")
    limits.GUESTS_PER_CLIENT.spend(client)
    guest = User(kind=AccountKind.GUEST.value, language=language, time_zone=time_zone)
    guest.last_seen_at = timezone.now()
    guest.terms_accepted_at = guest.last_seen_at if accept_terms else None
    guest.set_unusable_password()
    for name in [username] if username else _numbered_names(language):
        guest.username = name
        try:
            with transaction.atomic():
                guest.save(force_insert=True)
        except IntegrityError:
            continue
        return guest
    raise USERNAME_TAKEN.at("/username")


def _numbered_names(language: str) -> list[str]:
    """Short ones first, and longer ones for a server that is crowded with guests."""
    numbers = [10**zeros + secrets.randbelow(9 * 10**zeros) for zeros in range(3, 12)]
    with translation.override(language):
        return [_("Guest %(number)s") % {"number": number} for number in numbers]


def take_over(guest: User | None) -> User | None:
    """The guest's locked row, signed out, for the caller's transaction to give an address.

    The id stays, so there is no game to move. None if this is not a guest, or not any more.
    """
    if held := _held(guest):
        sign_out_everywhere(held)
    return held


def bring_along(guest: User | None, heir: User) -> None:
    """Merge a guest into the account that its device has signed in to. Others are left alone."""
    if guest and guest.is_guest and guest.pk != heir.pk:
        with locked(heir):
            if held := _held(guest):
                merging.absorb(heir, held)


def adopt_address(guest: User, email: str) -> None:
    """Make a full account of a guest who reads this address's mail. It stays signed in.

    Nothing happens if an account has the address: such proof is no reason to merge with that one.
    """
    with suppress(IntegrityError), transaction.atomic():
        if held := _held(guest):
            held.email, held.email_verified_at = email, timezone.now()
            if held.pending_email == email:
                held.pending_email = ""
            held.save(update_fields=["email", "email_verified_at", "pending_email"])
            lift_suspension(email)


def erase_guest(guest: User) -> None:
    """Does nothing to a guest that has become a full account meanwhile."""
    with transaction.atomic():
        if held := _held(guest):
            erase(held)


def _held(guest: User | None) -> User | None:
    if guest is None:
        return None
    return _guests().select_for_update(no_key=True).filter(pk=guest.pk, is_active=True).first()


def _guests() -> QuerySet[User]:
    return User.objects.filter(kind=AccountKind.GUEST, deleted_at=None)


def kept_until(user: User) -> datetime | None:
    """When a guest is erased, unless it is used before. A vacation counts as use."""
    if not (user.is_guest and user.last_seen_at):
        return None
    return max(user.last_seen_at, user.away_until or user.last_seen_at) + KEPT_FOR


def prune() -> None:
    """As after any deletion, a bot plays their seats on, and the others keep their games."""
    before = timezone.now() - KEPT_FOR
    unused = _guests().filter(last_seen_at__lt=before).exclude(away_until__gte=before)
    for pk in list(unused.order_by("last_seen_at").values_list("pk", flat=True)[:ERASED_AT_ONCE]):
        with transaction.atomic():
            # Asked again under the lock, since the guest may have come back.
            if guest := unused.select_for_update(no_key=True).filter(pk=pk).first():
                erase(guest)
