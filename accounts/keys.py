"""Mailed keys and codes. They are signed, not stored, and die with the state they sign."""

import re
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import base36_to_int, int_to_base36

from accounts.models import SignInCode, User
from accounts.problems import INVALID_KEY
from core.api.inputs import tidy

VERIFICATION_LIFETIME = timedelta(days=7)
RESET_LIFETIME = timedelta(hours=2)
CODE_MINUTES = 10
CODE_LIFETIME = timedelta(minutes=CODE_MINUTES)
CODE_DIGITS = 8

# Ends in a letter or digit, which no mail program leaves out of a link. A whole link will do too.
PATTERN = re.compile(r"(?:.*/)?([0-9a-z]{1,12})-([0-9a-z]{1,8})-([0-9a-f]{32})/?")


@dataclass(frozen=True)
class Key:
    user_id: str
    made_at: int
    signature: str

    @classmethod
    def parse(cls, typed: str) -> "Key":
        match = PATTERN.fullmatch(tidy(typed).lower())
        if match is None:
            raise INVALID_KEY.at("/key")
        return cls(match[1], base36_to_int(match[2]), match[3])

    def __str__(self) -> str:
        return f"{self.user_id}-{int_to_base36(self.made_at)}-{self.signature}"

    def verifies(self, user: User, address: str) -> bool:
        return self._signs(_verification_state(user, address), VERIFICATION_LIFETIME)

    def resets(self, user: User) -> bool:
        states = (_reset_state(user), _reset_state_of_first_release(user))
        return any(self._signs(state, RESET_LIFETIME) for state in states)

    def is_older_than(self, lifetime: timedelta) -> bool:
        return timezone.now().timestamp() - self.made_at > lifetime.total_seconds()

    def _signs(self, state: str, lifetime: timedelta) -> bool:
        fresh = not self.is_older_than(lifetime)
        return fresh and constant_time_compare(self.signature, _signature(state, self.made_at))


def verification_key(user: User, address: str) -> str:
    return _new_key(user, _verification_state(user, address))


def reset_key(user: User) -> str:
    return _new_key(user, _reset_state(user))


def digits_of(code: SignInCode) -> str:
    """The first is never 0, which a program that takes the code for a number would drop."""
    state = f"{code.address_digest} {code.nonce}"
    number = int(salted_hmac("sign-in code", state, algorithm="sha256").hexdigest(), 16)
    lowest = 10 ** (CODE_DIGITS - 1)
    return str(lowest + number % (9 * lowest))


def address_digest(address: str) -> str:
    return salted_hmac("address with a code", address, algorithm="sha256").hexdigest()


def _verification_state(user: User, address: str) -> str:
    return f"verify {user.pk} {address}"


def _reset_state(user: User) -> str:
    # Not the mail key, or an intruder could end the owner's link by signing out everywhere.
    return f"reset {user.pk} {user.email} {user.password}"


def _reset_state_of_first_release(user: User) -> str:
    return f"reset {user.pk} {user.mail_key} {user.password}"


def _new_key(user: User, state: str) -> str:
    now = int(timezone.now().timestamp())
    return str(Key(user.pk, now, _signature(state, now)))


def _signature(state: str, made_at: int) -> str:
    return salted_hmac("mailed key", f"{state} {made_at}", algorithm="sha256").hexdigest()[:32]
