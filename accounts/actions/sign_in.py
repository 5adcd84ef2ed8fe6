"""Checking passwords. Hashing is slow on purpose, so none of this runs in a transaction."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager

from django.utils.translation import gettext as _

from accounts import limits
from accounts.actions import codes
from accounts.actions.locks import locked, locked_with_same_password
from accounts.models import User
from accounts.names import name_key
from accounts.problems import (
    ACCOUNT_DEACTIVATED,
    INVALID_CREDENTIALS,
    INVALID_KEY,
    NO_PASSWORD,
    WRONG_PASSWORD,
)
from core.addresses import older_key
from core.problems import FORBIDDEN, INVALID


def sign_in(login: str, password: str, *, client: str) -> User:
    """The account with this name or verified address, if the password is its own."""
    by_address = "@" in login
    # Counted by what was typed, not by account, or a refusal would tie an address to a name.
    typed = older_key(login) if by_address else name_key(login)
    limits.SIGN_INS_PER_CLIENT.spend(client)
    guesses = [
        (limits.FAILURES_PER_CLIENT_AND_LOGIN, f"{client} {typed}"),
        (limits.FAILURES_PER_CLIENT, client),
        (limits.FAILURES_PER_LOGIN, typed),
    ]
    limits.spend_all(guesses)
    user = (User.objects.verified(login) if by_address else User.objects.named(login)).first()
    if user is None and by_address:
        user = User.objects.verified(typed).first()
    if user is None or not user.has_usable_password():
        User().set_password(password)  # takes as long as a wrong password does
        raise INVALID_CREDENTIALS()
    if not user.check_password(password):
        raise INVALID_CREDENTIALS()
    limits.refund_all(guesses)
    if not user.is_active:
        raise ACCOUNT_DEACTIVATED()
    return user


def confirming_password(
    user: User, password: str, pointer: str = "/password"
) -> AbstractContextManager[None]:
    """Check the password now, for a step that a borrowed phone should not be enough for.

    The result is the account's lock, which refuses if the password has changed meanwhile.
    """
    if not user.has_usable_password():
        raise NO_PASSWORD()
    wrong = WRONG_PASSWORD.at(pointer)
    limits.spend_all(
        [(limits.FAILURES_PER_ACCOUNT, user.pk), (limits.PASSWORD_CHECKS_PER_ACCOUNT, user.pk)]
    )
    if not user.check_password(password):
        raise wrong
    limits.FAILURES_PER_ACCOUNT.refund(user.pk)
    return locked_with_same_password(user, wrong)


def confirming(
    user: User, password: str, code: str, pointer: str = "/password"
) -> AbstractContextManager[None]:
    """The same for any account: one with no password gives a code that was mailed to it."""
    if user.is_program:
        raise FORBIDDEN(_("A program has no address and no password."))
    if user.has_usable_password():
        if not (password or code):
            raise INVALID.at(pointer, _("This field is required."), "required")
        return confirming_password(user, password, pointer)
    if user.is_guest:
        raise NO_PASSWORD(_("A guest has no password. Sign up, or add an address first."))
    if not code:
        raise NO_PASSWORD(_("This account has no password. Confirm with a mailed code instead."))
    return _locked_with_code(user, codes.redeeming(user.email, code, client=f"account {user.pk}"))


@contextmanager
def _locked_with_code(user: User, using_up: AbstractContextManager[None]) -> Iterator[None]:
    checked = user.email, user.password
    with using_up, locked(user):
        if (user.email, user.password) != checked:
            raise INVALID_KEY.at("/code", _("The account has changed meanwhile. Try again."))
        yield
