"""Proving that an account's owner reads an address's mail, and moving to another address."""

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import letters, limits
from accounts.actions.locks import locked
from accounts.actions.sign_in import confirming_password
from accounts.keys import Key
from accounts.models import User
from accounts.problems import EMAIL_TAKEN, INVALID_KEY, WRONG_ACCOUNT
from outbox.mail.addresses import lift_suspension


def address_to_verify(user: User, key: str) -> str:
    """The address that this key would verify. Changes nothing, so a page may show it."""
    parsed = Key.parse(key)
    if parsed.user_id != user.pk:
        raise WRONG_ACCOUNT()
    for address in (user.email, user.pending_email):
        if address and parsed.verifies(user, address):
            return address
    raise INVALID_KEY.at("/key", INVALID_KEY.title)


def verify(user: User, key: str) -> None:
    """Repeating it succeeds."""
    with locked(user):
        claim_address(user, address_to_verify(user, key))


def claim_address(user: User, address: str) -> None:
    """Make this the account's verified address. The caller holds the account's lock."""
    # The key came by mail, so whatever made this address bounce is over.
    lift_suspension(address)
    if user.is_verified and address == user.email:
        return
    if address == user.pending_email:
        user.pending_email = ""
    user.email, user.email_verified_at = address, timezone.now()
    try:
        with transaction.atomic():
            user.save(update_fields=["email", "email_verified_at", "pending_email"])
    except IntegrityError:
        user.refresh_from_db()
        raise EMAIL_TAKEN() from None


def resend_verification(user: User) -> None:
    """To the address that waits for it, if one does."""
    limits.VERIFICATIONS_PER_ACCOUNT.spend(user.pk)
    with locked(user):
        if user.pending_email or not user.is_verified:
            letters.ask_to_verify(user, user.pending_email or user.email)


def change_address(user: User, email: str, password: str) -> None:
    """Takes effect once it is verified. Naming the present address calls a change off."""
    with confirming_password(user, password):
        is_news = email != user.pending_email
        user.pending_email = "" if email == user.email else email
        user.save(update_fields=["pending_email"])
        if user.pending_email:
            limits.VERIFICATIONS_PER_ACCOUNT.spend(user.pk)
            letters.ask_to_verify(user, email)
            if is_news:
                letters.warn_of_new_address(user)
