"""Making an account: with a password, or for someone who has shown that they read an address."""

from collections.abc import Iterator

from django.db import IntegrityError, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone, translation
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import letters, limits
from accounts.actions import codes, guests, terms
from accounts.actions.locks import locked_with_same_password
from accounts.actions.passwords import require_strong
from accounts.actions.verification import claim_address
from accounts.models import AccountKind, User
from accounts.names import MAX_NAME_LENGTH, nearest_name
from accounts.problems import (
    ACCOUNT_DEACTIVATED,
    ADDRESS_CLAIMED,
    INVALID_KEY,
    USERNAME_TAKEN,
    WRONG_PASSWORD,
)
from core.addresses import clean_address
from core.ids import random_id
from core.screening import screen, unwelcome_word
from outbox.mail.addresses import lift_suspension

NUMBERED_NAMES = 9
RANDOM_NAMES = 5
# Each costs a password hash. An older one still signs in by its name.
CLAIMANTS_TRIED = 3
# The other account is not named, since a stranger may have chosen its name.
HOW_TO_MERGE = gettext_lazy(
    "Another account has given this address, and has not verified it. If it is yours, sign in "
    "to it and verify the address: the two become one."
)


def sign_up(
    username: str,
    email: str,
    password: str,
    language: str = "en",
    time_zone: str = "UTC",
    *,
    client: str,
    guest: User | None = None,
    accept_terms: bool = False,
) -> User:
    """An account that can play at once. Whether the address is known makes no difference.

    A `guest` becomes that account, and may keep its name.
    """
    user = User(username=username, email=email, language=language, time_zone=time_zone)
    require_strong(password, user)
    if not (guest and guest.username == username):
        screen(username, "/username")
    if User.objects.named(username).exclude(pk=guest.pk if guest else "").exists():
        raise USERNAME_TAKEN.at("/username")
    limits.SIGN_UPS_PER_CLIENT.spend(client)
    user.set_password(password)
    try:
        with transaction.atomic():
            if former := guests.take_over(guest):
                former.username, former.email, former.password = username, email, user.password
                former.language, former.pending_email = language, ""
                if time_zone != User().time_zone:
                    former.time_zone = time_zone
                user = former
            user.save(force_insert=former is None)
            if accept_terms:
                terms.accept(user)
            letters.ask_to_verify(user, email)
    except IntegrityError:
        raise USERNAME_TAKEN.at("/username") from None
    return user


def sign_in_by_code(
    email: str,
    code: str,
    username: str = "",
    language: str = "en",
    time_zone: str = "UTC",
    *,
    client: str,
    guest: User | None = None,
    accept_terms: bool = False,
    password: str = "",
    new_account: bool = False,
) -> User:
    """The account that has verified this address. If there is none, the `guest` or a new one.

    If one merely claims the address, its `password` opens it, or `new_account` passes it over.
    The caller brings the guest along to an account that was there. A refusal keeps the code good.
    """
    using_up = codes.redeeming(email, code, client=client)
    claimant = None if new_account else _claimant_with(password, email)
    with using_up:
        if claimant:
            with locked_with_same_password(claimant, WRONG_PASSWORD()):
                claim_address(claimant, email)
        user = User.objects.verified(email).first()
        if user is None and username:
            _refuse_name_of_claimant(email, username)
        if user is None and (user := guests.take_over(guest)):
            _give_address(user, email, username or user.username)
        elif user is None:
            screen(username, "/username")
            user, is_new = account_for_address(email, username, language, time_zone)
            if is_new and name_was_taken(user, username):
                raise USERNAME_TAKEN.at("/username")
        if not user.is_active:
            raise INVALID_KEY.at("/code", ACCOUNT_DEACTIVATED.title)
        if accept_terms:
            terms.accept(user)
        # The code came by mail, so whatever made this address bounce is over.
        lift_suspension(email)
    return user


def claimants_of(email: str) -> QuerySet[User]:
    """The accounts that signed up with this address, or are moving to it, and have not proved it.

    They may be a stranger's, so reading the address's mail is not enough to open one.
    """
    claims = Q(email=email, email_verified_at=None) | Q(pending_email=email)
    return User.objects.filter(claims, kind=AccountKind.PERSON, is_active=True)


def _claimant_with(password: str, email: str) -> User | None:
    """None if there is nobody to ask about. The caller has checked a code, and holds no lock."""
    claimants = list(claimants_of(email).order_by("-joined_at")[:CLAIMANTS_TRIED])
    if not claimants or User.objects.verified(email).exists():
        return None
    if not password:
        raise ADDRESS_CLAIMED()
    limits.FAILURES_PER_ACCOUNT.spend(f"claimant of {email}")
    for claimant in claimants:
        if claimant.check_password(password):
            return claimant
    raise WRONG_PASSWORD.at("/password", _("This is not the other account’s password."))


def _refuse_name_of_claimant(email: str, username: str) -> None:
    """Told only that the name is taken, its owner would pick another and lose their games."""
    if (claimants_of(email) & User.objects.named(username)).exists():
        detail = _(
            "An account of this name signed up with this address, and has not verified it. "
            "If it is yours, sign in with its name and password, or reset its password."
        )
        raise USERNAME_TAKEN.at("/username", detail)


def _give_address(guest: User, email: str, username: str) -> None:
    if username != guest.username:
        screen(username, "/username")
    guest.username, guest.pending_email = username, ""
    guest.email, guest.email_verified_at = email, timezone.now()
    try:
        with transaction.atomic():
            guest.save(update_fields=["username", "email", "email_verified_at", "pending_email"])
    except IntegrityError:
        if User.objects.verified(email).exists():
            raise INVALID_KEY.at(
                "/code", _("The account has changed meanwhile. Try again.")
            ) from None
        raise USERNAME_TAKEN.at("/username") from None


def account_for_address(
    email: str, name: str = "", language: str = "en", time_zone: str = "UTC"
) -> tuple[User, bool]:
    """The account that has verified this address, made if there is none, and whether it is new.

    The caller has proof that this person reads the address's mail. An account that merely claims
    the address may be a squatter's, and is left alone. One that is returned may be deactivated.
    A new one gets a number after its name if that is taken, which `name_was_taken` tells.
    """
    email = clean_address(email)
    with translation.override(language):
        wish = _wished(name) or _("Player")
    for username in _names_like(wish):
        if known := User.objects.verified(email).first():
            return known, False
        user = User(username=username, email=email, language=language, time_zone=time_zone)
        user.email_verified_at = timezone.now()
        user.set_unusable_password()
        try:
            with transaction.atomic():
                user.save(force_insert=True)
        except IntegrityError:
            continue
        return user, True
    raise RuntimeError("Even the names with a random suffix are taken.")


def name_was_taken(user: User, name: str) -> bool:
    """Whether `account_for_address` had to give this new account another name than `name`."""
    return _wished(name) not in ("", user.username)


def _wished(name: str) -> str:
    # Other players see the name, so it never gives the address away.
    wish = "" if "@" in name else nearest_name(name)
    return "" if unwelcome_word(wish) else wish


def _names_like(wish: str) -> Iterator[str]:
    yield wish
    numbers = map(str, range(2, NUMBERED_NAMES + 1))
    for suffix in (*numbers, *(random_id(4) for _try in range(RANDOM_NAMES))):
        yield f"{wish[: MAX_NAME_LENGTH - len(suffix) - 1].strip()} {suffix}"
