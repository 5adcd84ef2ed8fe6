"""Changing a password, and resetting one by mail."""

from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import gettext as _

from accounts import letters, limits
from accounts.actions.locks import locked
from accounts.actions.merging import may_be_absorbed
from accounts.actions.sign_in import confirming
from accounts.actions.tokens import sign_out_everywhere
from accounts.actions.verification import claim_address, proof_of_other
from accounts.keys import RESET_LIFETIME, Key
from accounts.models import Token, User, normal_password
from accounts.names import name_key
from accounts.problems import INVALID_KEY, WRONG_PASSWORD
from core.addresses import older_key
from core.problems import INVALID, FieldError, Problem
from outbox.webhooks import actions as hooks


def change_password(
    user: User, current_password: str, new_password: str, keep: Token | None = None, code: str = ""
) -> None:
    """Ends every sign-in but `keep`. A page keeps its own with `update_session_auth_hash`.

    A first password takes a mailed `code`. Repeating it with the same `keep` succeeds.
    """
    require_strong(new_password, user, "/new_password")
    try:
        confirmed = confirming(user, current_password, code, "/current_password")
        hashed = make_password(normal_password(new_password))
        with confirmed:
            _replace_password(user, hashed, keep, set_by=keep.pk if keep else "")
            letters.tell_of_new_password(user)
    except Problem as problem:
        may_be_repeat = problem.type is WRONG_PASSWORD and keep and _was_set_by(keep.pk, user)
        if not (may_be_repeat and user.check_password(new_password)):
            raise
        limits.FAILURES_PER_ACCOUNT.refund(user.pk)


def request_reset(email: str, username: str = "", *, client: str, onward: str = "") -> None:
    """Mail a link if the address has an account. The caller learns nothing either way.

    `onward` is the page of this site that the visitor was heading for.
    """
    limits.RESETS_PER_CLIENT.spend(client)
    if not User.objects.filter(email=email).exists():
        email = older_key(email)
    # Counted per address and name, so that requests with a wrong name cannot block the owner's.
    limits.RESETS_PER_ADDRESS.spend(f"{email} {name_key(username)}")
    holder = User.objects.verified(email).first()
    accounts = User.objects.filter(email=email, is_active=True)
    if username:
        accounts = accounts & User.objects.named(username)
    # An account that only claims the address must be named, and able to absorb its holder.
    if holder and not (username and may_be_absorbed(holder)):
        accounts = accounts.filter(pk=holder.pk)
    if user := accounts.order_by("-joined_at").first():
        if onward:
            accounts.filter(pk=user.pk).update(after_reset=onward)
        letters.offer_reset(user)


def account_to_reset(key: str) -> User:
    """Whose password this key would reset. Changes nothing, so a page may show it."""
    user = User.objects.filter(pk=Key.parse(key).user_id).first()
    if user is None or not _resets(key, user):
        raise INVALID_KEY.at("/key")
    return user


def account_reset_by(key: str) -> User | None:
    """The account whose present password was set with this key."""
    parsed = Key.parse(key)
    user = User.objects.filter(pk=parsed.user_id, is_active=True).first()
    return user if user and _was_set_by(str(parsed), user) else None


def reset_password(key: str, password: str, other_password: str = "") -> User:
    """Hand the account to whoever reads its mail, and leave no way in for anyone else.

    Repeating it with the same password succeeds, and changes nothing.
    """
    try:
        return _reset(key, password, other_password)
    except Problem as problem:
        user = account_reset_by(key) if problem.type is INVALID_KEY else None
        if user is None or Key.parse(key).is_older_than(RESET_LIFETIME):
            raise
        # Counted like any guess, since the used key proves nothing by itself.
        limits.FAILURES_PER_ACCOUNT.spend(f"reset {user.pk}")
        if not user.check_password(password):
            raise
        return user


def _reset(key: str, password: str, other_password: str) -> User:
    user = account_to_reset(key)
    require_strong(password, user)
    proven = proof_of_other(user, user.email, other_password)
    hashed = make_password(normal_password(password))
    with locked(user):
        if not _resets(key, user):
            raise INVALID_KEY.at("/key")
        claim_address(user, user.email, proven)
        hooks.switch_off_after_recovery(user.pk)
        _replace_password(user, hashed, keep=None, set_by=str(Key.parse(key)))
    return user


def _resets(key: str, user: User) -> bool:
    return user.is_active and Key.parse(key).resets(user)


def _replace_password(user: User, hashed: str, keep: Token | None, set_by: str) -> None:
    # Whoever knew the old password may have started a move to an address of their own.
    user.password, user.pending_email = hashed, ""
    user.password_set_by = _mark(set_by, user)
    user.after_reset = ""
    user.save(update_fields=["password", "pending_email", "password_set_by", "after_reset"])
    sign_out_everywhere(user, keep)


def _was_set_by(credential: str, user: User) -> bool:
    return constant_time_compare(user.password_set_by, _mark(credential, user))


def _mark(credential: str, user: User) -> str:
    state = f"{credential} {user.password}"
    return salted_hmac("password set by", state, algorithm="sha256").hexdigest()


def require_strong(password: str, user: User, pointer: str = "/password") -> None:
    try:
        validate_password(normal_password(password), user)
    except ValidationError as refusal:
        errors = [
            FieldError(pointer, error.code or "invalid", _in_words(error))
            for error in refusal.error_list
        ]
        raise INVALID.in_fields(errors) from None


def _in_words(error: ValidationError) -> str:
    # Django's own sentence names the model's field, in English.
    if error.code == "password_too_similar":
        return _("The password is too similar to your name or your address.")
    return error.messages[0]
