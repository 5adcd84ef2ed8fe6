"""The kinds of notice. Apps register theirs in a module named `letters`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from typing import TYPE_CHECKING

from outbox.models import Notice
from outbox.recipients import Recipient

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True, kw_only=True)
class Message:
    subject: str
    text: str
    # The deadline as it stands now. It replaces the notice's `useful_until`.
    answer_by: datetime | None = None
    # Whatever acts for the recipient. It is blanked in the copy that operators can read.
    secrets: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Letter(Message):
    html: str = ""
    reply_to: str = ""
    # The Message-ID of the mail that this answers, if it answers one.
    in_reply_to: str = ""


@dataclass(frozen=True, kw_only=True)
class Push(Message):
    data: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Kind:
    """Composers run when a notice is sent, in the recipient's language and time zone.

    They may run more than once, and return None for a notice that has become obsolete.
    """

    name: str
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


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    if KINDS.setdefault(kind.name, kind) is not kind:
        raise ValueError(f"The kind of notice {kind.name} is registered twice.")


def optional() -> "dict[str, StrOrPromise]":
    """The kinds that people can switch off, with their labels."""
    return {kind.name: kind.label for kind in KINDS.values() if kind.label}
