"""The registry of channels. A channel is a package with a Carrier, and one call of `register`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from typing import TYPE_CHECKING, Any

from django.contrib.auth import get_user_model
from django.db.models import Model, Q

from core import sql
from outbox.kinds import Kind, Message, Recipient
from outbox.models import Notice

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Failure(Exception):
    """Sending fails in three ways. Each channel sorts its own errors into them."""

    def __init__(self, reason: str, wait: timedelta = timedelta(0)) -> None:
        # The other side wrote the reason, and PostgreSQL stores no NUL.
        super().__init__(" ".join(reason.replace("\x00", "").split())[:500])
        self.wait = wait


class ChannelDown(Failure):
    """Nothing can be sent, through the service's fault or ours. The whole channel waits."""


class TryLater(Failure):
    """This notice waits, and the others go on."""


class Rejected(Failure):
    """Trying again would not help."""


@dataclass(frozen=True)
class Errand:
    """A send to a server that a user chose, which may hang. Its sender goes on meanwhile."""

    # Runs on a thread of its own. It limits its time, and uses neither the database nor a carrier.
    wait: Callable[[], Any]
    # The sender calls it with what `wait` returned. Raises a Failure, unless the message was taken.
    settle: Callable[[Any], None]


class Carrier:
    """Sends one channel's notices. It lasts for a few seconds, so it may keep a connection."""

    def hopeless(self) -> dict[str, Q]:
        """By reason, the notices that can be dropped together without a look at each."""
        return {}

    def objection(self, kind: Kind, to: Recipient) -> str:
        """Why this channel cannot bring this kind to this recipient, or nothing."""
        return ""

    def over_cap(self, kind: Kind, notice: Notice, to: Recipient, message: Any) -> bool:
        return False

    def send(self, notice: Notice, to: Recipient, message: Any) -> Errand | None:
        """Raises a Failure, unless the message was taken or an Errand is left to bring it."""
        raise NotImplementedError

    def close(self) -> None:
        """Let go of any connection."""


@dataclass(frozen=True)
class Channel:
    name: str  # at most 8 characters; its switches are NAME_kinds in the API
    heading: "StrOrPromise"  # above its switches in the settings
    carrier: Callable[[], Carrier]
    # A short channel sends a kind's `push` form, at once and to accounts only.
    is_short: bool = False
    is_on: Callable[[], bool] = lambda: True
    # For a short channel, from `endpoints_in`. Every endpoint gets a notice of its own, and an
    # account with none gets no notice and is shown no switches.
    endpoints: sql.Shape | None = None
    # Given an account, its section of the settings page as HTML.
    section: Callable[[Any], str] | None = None

    def is_offered_to(self, user_id: str) -> bool:
        if not (self.is_on() and self.endpoints):
            return self.is_on()
        return user_id in endpoints_of([user_id])[self.name]

    def compose(self, kind: Kind, notice: Notice, to: Recipient) -> Message | None:
        composer = kind.push if self.is_short else kind.compose
        return composer(notice, to) if composer else None


CHANNELS: dict[str, Channel] = {}


def register(channel: Channel) -> None:
    if CHANNELS.setdefault(channel.name, channel) is not channel:
        raise ValueError(f"The channel {channel.name} is registered twice.")


def endpoints_in(model: type[Model], **conditions: str) -> sql.Shape:
    """The rows of this model that have these values are endpoints of their `user`."""
    return sql.Shape(model, {"user": (get_user_model(), "id"), **conditions}, only=("id",))


def endpoints_of(user_ids: Sequence[str]) -> dict[str, dict[str, list[str]]]:
    """Their ids, by channel and account. Every step asks this, so it is one statement for all."""
    shapes = {name: each.endpoints for name, each in CHANNELS.items() if each.endpoints}
    found: dict[str, dict[str, list[str]]] = {name: {} for name in shapes}
    for user, parts in sql.read(_accounts_with(*shapes.values()), "id", user_ids):
        for name, rows in zip(shapes, parts, strict=True):
            if rows:
                found[name][user.pk] = [endpoint.pk for endpoint, _parts in rows]
    return found


@cache
def _accounts_with(*endpoints: sql.Shape) -> sql.Shape:
    return sql.Shape(get_user_model(), parts=endpoints, only=("id",))
