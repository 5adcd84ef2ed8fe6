"""Changing a password, and resetting one by mail."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError

from accounts import letters, limits
from accounts.actions.locks import locked
from accounts.actions.sign_in import confirming_password
from accounts.actions.tokens import sign_out_everywhere
from accounts.actions.verification import claim_address
from accounts.keys import Key
from accounts.models import Token, User, new_key, normal_password
from accounts.names import name_key
from accounts.problems import INVALID_KEY
from core.problems import INVALID, FieldError


def change_password(
    user: User, current_password: str, new_password: str, keep: Token | None = None
) -> None:
    """Ends every sign-in but `keep`. A page keeps its own with `update_session_auth_hash`."""
    require_strong(new_password, user, "/new_password")
    confirmed = confirming_password(user, current_password, "/current_password")
    hashed = make_password(normal_password(new_password))
    with confirmed:
        _replace_password(user, hashed, keep)
        letters.tell_of_new_password(user)


def request_reset(email: str, username: str = "", *, client: str) -> None:
    """Mail a link if the address has an account. The caller learns nothing either way."""
    limits.RESETS_PER_CLIENT.spend(client)
    # Counted per address and name, so that requests with a wrong name cannot block the owner's.
    limits.RESETS_PER_ADDRESS.spend(f"{email} {name_key(username)}")
    accounts = User.objects.verified(email)
    if not accounts.exists():
        accounts = User.objects.filter(email=email)
    if username:
        accounts = accounts & User.objects.named(username)
    if user := accounts.filter(is_active=True).order_by("-joined_at").first():
        letters.offer_reset(user)


def account_to_reset(key: str) -> User:
    """Whose password this key would reset. Changes nothing, so a page may show it."""
    user = User.objects.filter(pk=Key.parse(key).user_id).first()
    if user is None or not _resets(key, user):
        raise INVALID_KEY.at("/key", INVALID_KEY.title)
    return user


def reset_password(key: str, password: str) -> User:
    """Hand the account to whoever reads its mail, and leave no way in for anyone else."""
    user = account_to_reset(key)
    require_strong(password, user)
    hashed = make_password(normal_password(password))
    with locked(user):
        if not _resets(key, user):
            raise INVALID_KEY.at("/key", INVALID_KEY.title)
        claim_address(user, user.email)
        user.mail_key = new_key()
        user.save(update_fields=["mail_key"])
        _replace_password(user, hashed, keep=None)
    return user


def _resets(key: str, user: User) -> bool:
    return user.is_active and Key.parse(key).resets(user)


def _replace_password(user: User, hashed: str, keep: Token | None) -> None:
    # Whoever knew the old password may have started a move to an address of their own.
    user.password, user.pending_email = hashed, ""
    user.save(update_fields=["password", "pending_email"])
    sign_out_everywhere(user, keep)


def require_strong(password: str, user: User, pointer: str = "/password") -> None:
    try:
        validate_password(normal_password(password), user)
    except ValidationError as refusal:
        errors = [
            FieldError(pointer, error.code or "invalid", error.messages[0])
            for error in refusal.error_list
        ]
        raise INVALID.in_fields(errors) from None
