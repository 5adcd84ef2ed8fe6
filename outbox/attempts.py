"""One attempt at one notice: whether to send it, sending it, and what becomes of it."""

import logging
from datetime import datetime, timedelta
from typing import Any, Protocol

from django.utils import timezone, translation

from outbox import outages, preferences
from outbox.failures import ChannelDown, Failure, Rejected, TryLater
from outbox.kinds import KINDS, Kind, Message
from outbox.models import Notice
from outbox.recipients import Recipient, recipient_of

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=10)
LONGEST_WAIT = timedelta(minutes=30)
GIVE_UP_AFTER = timedelta(days=14)
BLANK = "[hidden]"
OBSOLETE = "It had become obsolete."
OUTCOME = (
    *("status", "due_at", "finished_at", "attempts", "counted", "reached"),
    *("last_error", "sent_to", "subject", "text"),
)


class Carrier(Protocol):
    """A channel's part in an attempt."""

    def objection(self, kind: Kind, to: Recipient) -> str:
        """Why this recipient does not get this kind, or nothing."""

    def compose(self, kind: Kind, notice: Notice, to: Recipient) -> Message | None: ...

    def over_cap(self, kind: Kind, notice: Notice, to: Recipient) -> bool: ...

    def send(self, notice: Notice, to: Recipient, message: Any) -> None:
        """Raises a Failure, unless the message was taken."""

    def close(self) -> None: ...


def attempt(notice: Notice, carrier: Carrier) -> None:
    """The caller holds the notice's lease, and no transaction."""
    leased = Notice.objects.filter(pk=notice.pk, due_at=notice.due_at)
    try:
        _try(notice, carrier)
    except Failure as failure:
        logger.warning("Could not send %s: %s", notice, failure, extra={"notice_id": notice.pk})
        _failed(notice, failure)
    except Exception as error:
        logger.exception("Sending %s raised", notice, extra={"notice_id": notice.pk})
        # Only its type: the text of an error can quote a hand.
        _failed(notice, TryLater(f"It raised {type(error).__name__}; the log has the place."))
    # Not save(): the notice may have been erased meanwhile, and must stay so.
    leased.update(**{name: getattr(notice, name) for name in OUTCOME})


def _try(notice: Notice, carrier: Carrier) -> None:
    kind, to = KINDS.get(notice.kind), recipient_of(notice)
    if kind is None:
        # During an upgrade, a newer process may know it.
        raise TryLater(f"No kind of notice is named {notice.kind}.")
    closed = "The account is closed." if to.user and not to.user.is_active else ""
    if objection := closed or carrier.objection(kind, to):
        return _finish(notice, Notice.Status.DROPPED, objection)
    with translation.override(to.language), timezone.override(to.time_zone):
        message = carrier.compose(kind, notice, to)
    if message is None or _expired(notice, message):
        return _finish(notice, Notice.Status.DROPPED, OBSOLETE)
    if until := _quiet_until(kind, to, message.answer_by or notice.useful_until):
        notice.due_at, notice.last_error = until, preferences.HELD
        return None
    if carrier.over_cap(kind, notice, to):
        return _finish(notice, Notice.Status.DROPPED, "The address has had enough mail today.")
    notice.subject = _blanked(message.subject, message)
    notice.text = _blanked(message.text, message)
    carrier.send(notice, to, message)
    notice.attempts += 1
    outages.end(notice.channel)
    return _finish(notice, Notice.Status.SENT)


def _expired(notice: Notice, message: Message) -> bool:
    # A deadline can move, so a composer that names one has judged this for itself.
    if message.answer_by or notice.useful_until is None:
        return False
    return notice.useful_until <= timezone.now()


def _quiet_until(kind: Kind, to: Recipient, useful_until: datetime | None) -> datetime | None:
    hours = preferences.of(to.user.id).quiet_hours if to.user and kind.label else None
    return hours.hold_until(timezone.now(), to.time_zone, useful_until) if hours else None


def _blanked(text: str, message: Message) -> str:
    for secret in filter(None, message.secrets):
        text = text.replace(secret, BLANK)
    return text


def _failed(notice: Notice, failure: Failure) -> None:
    now = timezone.now()
    notice.attempts += 1
    notice.last_error = str(failure)
    if isinstance(failure, ChannelDown):
        notice.due_at = outages.note(notice.channel, failure)
    elif isinstance(failure, Rejected) or now - notice.created_at > GIVE_UP_AFTER:
        _finish(notice, Notice.Status.FAILED, str(failure))
    else:
        wait = outages.back_off(notice.attempts, FIRST_WAIT, LONGEST_WAIT)
        notice.due_at = now + max(wait, failure.wait)


def _finish(notice: Notice, status: Notice.Status, reason: str = "") -> None:
    notice.status, notice.last_error, notice.finished_at = status, reason, timezone.now()
