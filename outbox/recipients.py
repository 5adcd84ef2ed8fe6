"""Who a notice is for, as things stand when it is sent."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from django.conf import settings

from outbox.models import Notice


class Person(Protocol):
    """What the outbox needs to know of an account."""

    @property
    def id(self) -> str: ...
    @property
    def username(self) -> str: ...
    @property
    def email(self) -> str: ...
    @property
    def email_verified_at(self) -> datetime | None: ...
    @property
    def language(self) -> str: ...
    @property
    def time_zone(self) -> str: ...
    @property
    def is_active(self) -> bool: ...


@dataclass(frozen=True)
class Recipient:
    user: Person | None
    address: str
    language: str
    time_zone: str

    @property
    def verified(self) -> bool:
        """Whether the account has shown that it reads this address."""
        if self.user is None or self.user.email_verified_at is None:
            return False
        return folded(self.user.email) == folded(self.address)


def recipient_of(notice: Notice) -> Recipient:
    """Without an account, the params `language` and `time_zone` stand in for its settings."""
    user: Person | None = notice.user
    if user:
        return Recipient(user, notice.address or user.email, user.language, user.time_zone)
    language = notice.params.get("language") or settings.LANGUAGE_CODE
    return Recipient(None, notice.address, language, notice.params.get("time_zone") or "UTC")


def folded(address: str) -> str:
    return address.strip().lower()
