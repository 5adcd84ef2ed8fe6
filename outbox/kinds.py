"""The kinds of notice, what each is composed into, and for whom.

Apps register their kinds in a module named `wiring` or `letters`.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING, Protocol

from django.conf import settings

from outbox.models import Notice

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Person(Protocol):
    """What the outbox needs to know of an account."""

    @property
    def id(self) -> str: ...
    @property
    def username(self) -> str: ...
    @property
    def kind(self) -> str: ...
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


@dataclass(frozen=True, kw_only=True)
class Message:
    subject: str
    text: str
    # The deadline as it stands now. It replaces the notice's `useful_until`.
    answer_by: datetime | None = None
    # Whatever acts for the recipient. It is blanked in the copy that operators can read.
    secrets: tuple[str, ...] = ()
    # Until then the notice is held back, and afterwards it is composed again.
    not_before: datetime | None = None
    # Each is called once the channel has taken the message.
    after_sending: tuple[Callable[[], object], ...] = ()


@dataclass(frozen=True, kw_only=True)
class Letter(Message):
    html: str = ""
    reply_to: str = ""
    # The Message-ID of the mail that this answers, if it answers one.
    in_reply_to: str = ""
    # Follows the notice's uid in the Message-ID, which a reply brings back wherever it is sent.
    reply_token: str = ""


@dataclass(frozen=True, kw_only=True)
class Push(Message):
    data: Mapping[str, str] = field(default_factory=dict)
    # The page that it is about, if not the game in its data. The link must not act for anyone.
    link: str = ""


@dataclass(frozen=True)
class Kind:
    """Composers run when a notice is sent, in the recipient's language and time zone.

    They may run more than once, and return None for a notice that has become obsolete.
    """

    name: str
    # Its two forms, a whole letter and a short line. Each channel sends one of them.
    compose: Callable[[Notice, Recipient], Letter | None]
    push: Callable[[Notice, Recipient], Push | None] | None = None
    # With a label, the kind is one that people can switch off, and it keeps their quiet hours.
    label: "StrOrPromise" = ""
    # It may go to an unverified address, under the cap and the refusal list.
    to_unverified: bool = False
    # It goes even to an address that has bounced, under the cap: for the way back into an account.
    despite_bounces: bool = False
    # It is dropped once its account has a newer one of this kind and topic.
    newest_only: bool = False
    # Its mail is left to the account's daily digest, if that comes before its `answer_by`.
    in_digest: bool = False
    # Without a label of its own, it is switched off along with this kind.
    follows: str = ""
    # Its reader asks for it, so it has a cap of its own, and a small one even after a refusal.
    on_request: bool = False
    # Over its cap it waits for another day, instead of being dropped.
    outlasts_cap: bool = False
    # It goes even to a banned account, to tell it so.
    despite_ban: bool = False
    # Without a label, what a list of deliveries calls it.
    title: "StrOrPromise" = ""
    # If its mail was not sent, it is tried again when the account turns mail back on.
    catches_up: bool = False

    @property
    def switch(self) -> str:
        """The optional kind whose switch it obeys, if any."""
        return self.name if self.label else self.follows

    @property
    def is_urgent(self) -> bool:
        """What cannot be switched off was asked for or guards the account, and is sent first."""
        return not self.switch


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    if KINDS.setdefault(kind.name, kind) is not kind:
        raise ValueError(f"The kind of notice {kind.name} is registered twice.")


def optional() -> "dict[str, StrOrPromise]":
    """The kinds that people can switch off, with their labels."""
    return {kind.name: kind.label for kind in KINDS.values() if kind.label}
