"""Proving that an account's owner reads an address's mail, and moving to another address."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import letters, limits
from accounts.actions import merging
from accounts.actions.locks import locked
from accounts.actions.sign_in import confirming, confirming_password
from accounts.keys import Key
from accounts.models import User
from accounts.problems import EMAIL_TAKEN, INVALID_KEY, NO_PASSWORD, WRONG_ACCOUNT, WRONG_PASSWORD
from core.problems import Problem
from outbox.mail.addresses import lift_suspension


def address_to_verify(user: User, key: str) -> str:
    """The address that this key would verify. Changes nothing, so a page may show it."""
    parsed = Key.parse(key)
    if _was_of_an_absorbed_guest(parsed, user):
        return user.email
    if parsed.user_id != user.pk:
        raise WRONG_ACCOUNT()
    for address in (user.email, user.pending_email):
        if address and parsed.verifies(user, address):
            return address
    raise INVALID_KEY.at("/key")


def _was_of_an_absorbed_guest(key: Key, user: User) -> bool:
    """Its device is signed in to the address's account by now, and may use the key again."""
    is_gone = not User.objects.filter(pk=key.user_id, deleted_at=None).exists()
    return is_gone and user.is_verified and key.verifies(User(pk=key.user_id), user.email)


def verify(user: User, key: str, other_password: str = "") -> User:
    """The account that has the address afterwards: for a guest, any that had it before.

    Repeating it succeeds. `other_password` is that of an account which has the address now.
    """
    proven = proof_of_other(user, address_to_verify(user, key), other_password)
    if user.is_guest and (holder := other_holder(user, address_to_verify(user, key))):
        _join_holder(user, key, holder, proven)
        return holder
    with locked(user):
        claim_address(user, address_to_verify(user, key), proven)
    return user


def _join_holder(guest: User, key: str, holder: User, proven_hash: str) -> None:
    """The merge the other way round, or the holder would lose its name and password to a guest."""
    with locked(holder), locked(guest):
        address = address_to_verify(guest, key)
        if not (guest.is_guest and holder.is_verified and holder.email == address):
            raise INVALID_KEY.at("/key")
        _require_mergeable(holder, proven_hash)
        guest.tokens.update(user=holder)
        merging.absorb(holder, guest)
        lift_suspension(address)


def proof_of_other(user: User, address: str, password: str) -> str:
    """The hash of the password of the address's other account, if it is this one. Hold no lock."""
    other = other_holder(user, address) if password else None
    return other.password if other and _is_password_of(other, password) else ""


def claim_address(user: User, address: str, proven_hash: str = "") -> None:
    """Make this the account's verified address, absorbing an account that played by it alone.

    The caller holds the account's lock, and has proof that one person owns the account and reads
    the address's mail. It commits before it locks a game.
    """
    # The key came by mail, so whatever made this address bounce is over.
    lift_suspension(address)
    if user.is_verified and address == user.email:
        return
    try:
        with transaction.atomic():
            other = User.objects.verified(address).select_for_update(no_key=True).first()
            if other:
                _require_mergeable(other, proven_hash)
                merging.absorb(user, other)
            if address == user.pending_email:
                user.pending_email = ""
            user.email, user.email_verified_at = address, timezone.now()
            user.save(update_fields=["email", "email_verified_at", "pending_email"])
            if other:
                letters.tell_of_merge(user)
    except IntegrityError:
        user.refresh_from_db()
        raise EMAIL_TAKEN() from None


def other_holder(user: User, address: str) -> User | None:
    """The other account that has verified this address. Only the address's reader may be told."""
    return User.objects.verified(address).exclude(pk=user.pk).first()


def _is_password_of(other: User, password: str) -> bool:
    """A wrong one is refused. False means that no password would help."""
    if not (merging.may_be_absorbed(other) and other.has_usable_password()):
        return False
    try:
        confirming_password(other, password, "/other_password")
    except Problem as problem:
        if problem.type is not WRONG_PASSWORD:
            raise
        detail = _("This is not the other account’s password.")
        raise WRONG_PASSWORD.at("/other_password", detail) from None
    return True


def _require_mergeable(other: User, proven_hash: str) -> None:
    if not merging.may_be_absorbed(other):
        raise EMAIL_TAKEN(
            _(
                "Another account has verified this address. It cannot be merged with yours: "
                "use another address, or ask whoever runs this server."
            )
        )
    # Two people may share a mailbox, so an account with a password is not given up without it.
    if other.has_usable_password() and other.password != proven_hash:
        raise EMAIL_TAKEN(
            _(
                "Another account has verified this address. If it is yours too, open your "
                "link and give that account’s password to merge the two."
            )
        )


def resend_verification(user: User) -> None:
    """To the address that waits for it, if one does."""
    limits.VERIFICATIONS_PER_ACCOUNT.spend(user.pk)
    with locked(user):
        if user.pending_email or (user.email and not user.is_verified):
            letters.ask_to_verify(user, user.pending_email or user.email)


def change_address(user: User, email: str, password: str, code: str = "") -> None:
    """Takes effect once it is verified. Naming the present address calls a change off."""
    with _locked_as_guest(user) if user.is_guest else confirming(user, password, code):
        is_news = user.email and email != user.pending_email
        user.pending_email = "" if email == user.email else email
        user.save(update_fields=["pending_email"])
        if user.pending_email:
            limits.VERIFICATIONS_PER_ACCOUNT.spend(user.pk)
            letters.ask_to_verify(user, email)
            if is_news:
                letters.warn_of_new_address(user)


@contextmanager
def _locked_as_guest(guest: User) -> Iterator[None]:
    """A guest has nothing to confirm a step with, unless it has stopped being one meanwhile."""
    with locked(guest):
        if not guest.is_guest:
            raise NO_PASSWORD(_("The account has changed meanwhile. Try again."))
        yield
