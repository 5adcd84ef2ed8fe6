"""Sending what is due. Each channel has senders of its own, on threads that hold no worker."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import closing
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from celery import shared_task
from django.conf import settings
from django.contrib.auth import get_user_model
from django.db.models import QuerySet
from django.utils import timezone, translation

from core import prepared, threads
from core.queue import enqueue
from outbox import backlog, digests, preferences, rests, senders
from outbox.backlog import due
from outbox.caps import CAP_RETRY, OVER_CAP
from outbox.channels import (
    CHANNELS,
    Carrier,
    Channel,
    ChannelDown,
    Errand,
    Failure,
    Rejected,
    TryLater,
)
from outbox.errands import Errands
from outbox.kinds import KINDS, Kind, Message, Recipient, recipient_of
from outbox.models import Notice, Outage
from outbox.notices import DELIVER
from outbox.preferences import Preferences
from outbox.senders import Sender

# Servers limit what one connection may carry, so a sender takes a new carrier this often.
CARRIER_SECONDS = 5
# Writing letters takes CPU, so further senders are left to a task that another process may get.
SENDERS_PER_TASK = 3
# A sender that only waits for its errands looks for new notices this often.
LOOK_SECONDS = 0.25

logger = logging.getLogger(__name__)

FIRST_WAIT = timedelta(seconds=10)
LONGEST_WAIT = timedelta(minutes=30)
GIVE_UP_AFTER = timedelta(days=14)
BLANK = "[hidden]"
HELD_BRIEFLY = "Held back a moment, since its player has just been there."
OBSOLETE = "It had become obsolete."
OUTCOME = (
    *("status", "due_at", "finished_at", "attempts", "counted", "reached"),
    *("last_error", "sent_to", "subject", "text"),
)

# Senders that compose together are no quicker, and leave a step a smaller share of the interpreter.
_composing = threading.RLock()
# Senders that look together would all find the same notice.
_leasing = threading.RLock()


def queue_due() -> None:
    if due().exists():
        enqueue(DELIVER)


@shared_task(name=DELIVER)
def deliver() -> None:
    if threads.stopping.is_set():
        return
    # Without threads one channel follows the other, and people expect a push at once.
    for channel in sorted(CHANNELS.values(), key=lambda channel: not channel.is_short):
        _start_senders(channel)


def _start_senders(channel: Channel) -> None:
    ready = backlog.count_ready(channel.name, settings.TAKE6_SENDERS)
    free = senders.free_slots(channel.name, settings.TAKE6_SENDERS) if ready else []
    wanted = min(ready, len(free))
    if wanted and Outage.objects.filter(channel=channel.name).exists():
        # After a rest, one sender tries for all.
        wanted = 0 if senders.any_at_work(channel.name) else 1
    most = SENDERS_PER_TASK if threads.are_allowed() else 1
    for number in free[: min(wanted, most)]:
        sender = Sender(channel.name, number)
        if sender.take_slot():
            threads.start(partial(_send_all, channel, sender), f"{channel.name}-{number}")
    if threads.are_allowed() and wanted > most:
        enqueue(DELIVER)


def _send_all(channel: Channel, sender: Sender) -> None:
    with sender.at_work(), closing(Errands()) as errands:
        while _send_for_a_while(channel, sender, errands):
            pass
        while errands:
            errands.wait()
            _settle(sender, errands)
    # A task that found every slot taken has given up, so its notice would wait for the sweep.
    if backlog.count_ready(channel.name, 1):
        enqueue(DELIVER)


def _send_for_a_while(channel: Channel, sender: Sender, errands: Errands) -> bool:
    """Whether to go on."""
    with closing(channel.carrier()) as carrier:
        # These read the whole backlog, which one sender can do for all.
        if sender.number == 0:
            for reason, hopeless in carrier.hopeless().items():
                _drop(due().filter(hopeless, channel=channel.name), reason)
            _drop(backlog.superseded(channel.name), OBSOLETE)
        ends = time.monotonic() + CARRIER_SECONDS
        while sender.has_slot and not threads.stopping.is_set():
            if time.monotonic() >= ends:
                return True
            _settle(sender, errands)
            retries = errands.has_room_for_retries
            if errands.has_room and (notice := _lease_next(channel, sender, retries)):
                if errand := _attempt(notice, partial(_try, notice, carrier), sender):
                    errands.start(notice, errand)
            elif errands:
                errands.wait(LOOK_SECONDS)
            else:
                break
    return False


def _settle(sender: Sender, errands: Errands) -> None:
    for notice, settle in errands.collect():
        _attempt(notice, settle, sender)


def _drop(hopeless: QuerySet[Notice], reason: str) -> None:
    """In one go: a quick game leaves a notice per move, and they should cost next to nothing."""
    if hopeless.exists():
        hopeless.update(status=Notice.Status.DROPPED, last_error=reason, finished_at=timezone.now())


def _lease_next(channel: Channel, sender: Sender, retries: bool = True) -> Notice | None:
    while True:
        with _leasing:
            notice = backlog.next_ready(channel.name, retries)
            if notice is None:
                return None
            if not sender.lease(notice):
                continue
        if notice.user_id is None:
            return notice
        # An account that has been deleted meanwhile has taken its notice with it.
        if found := _account(notice.user_id):
            notice.user = found[0]
            return notice


@prepared.rows
def _account(user_id: str) -> QuerySet[Any]:
    return get_user_model().objects.filter(pk=user_id)


def _attempt(notice: Notice, work: Callable[[], Errand | None], sender: Sender) -> Errand | None:
    """The sender holds no transaction. It keeps the notice's lease only if an errand is left."""
    try:
        if errand := work():
            return errand
    except Failure as failure:
        logger.warning("Could not send %s: %s", notice, failure, extra={"notice_id": notice.pk})
        _failed(notice, failure, sender)
    except Exception as error:
        logger.exception("Sending %s raised", notice, extra={"notice_id": notice.pk})
        # Only its type: the text of an error can quote a hand.
        reason = f"It raised {type(error).__name__}; the log has the place."
        _failed(notice, TryLater(reason), sender)
    sender.release(notice, OUTCOME)
    return None


def _try(notice: Notice, carrier: Carrier) -> Errand | None:
    kind, to = KINDS.get(notice.kind), recipient_of(notice)
    if kind is None:
        # During an upgrade, a newer process may know it.
        raise TryLater(f"No kind of notice is named {notice.kind}.")
    channel = CHANNELS[notice.channel]
    wishes = preferences.of(to.user.id) if to.user else None
    if objection := _objection(channel, carrier, kind, to, wishes):
        _finish(notice, Notice.Status.DROPPED, objection)
        return None
    if kind.newest_only and backlog.has_newer(notice):
        _finish(notice, Notice.Status.DROPPED, OBSOLETE)
        return None
    with _composing, translation.override(to.language), timezone.override(to.time_zone):
        threads.give_way()
        message = channel.compose(kind, notice, to)
    if message is None or _expired(notice, message):
        _finish(notice, Notice.Status.DROPPED, OBSOLETE)
        return None
    if not channel.is_short and _waits_for_digest(kind, notice, message, wishes):
        _finish(notice, Notice.Status.DROPPED, digests.LEFT_TO_DIGEST)
        return None
    if message.not_before and message.not_before > timezone.now():
        notice.due_at, notice.last_error = message.not_before, HELD_BRIEFLY
        return None
    if until := _quiet_until(kind, to, wishes, message.answer_by or notice.useful_until):
        notice.due_at, notice.last_error = until, preferences.HELD
        return None
    if carrier.over_cap(kind, notice, to, message):
        if not kind.outlasts_cap:
            _finish(notice, Notice.Status.DROPPED, OVER_CAP)
            return None
        notice.due_at, notice.last_error = timezone.now() + CAP_RETRY, OVER_CAP
        return None
    notice.subject = _blanked(message.subject, message)
    notice.text = _blanked(message.text, message)
    errand = carrier.send(notice, to, message)
    if not isinstance(errand, Errand):
        _sent(notice, message)
        return None

    def settle(result: object) -> None:
        errand.settle(result)
        _sent(notice, message)

    return Errand(errand.wait, settle)


def _sent(notice: Notice, message: Message) -> None:
    for note_it in message.after_sending:
        senders.insist(note_it)
    notice.attempts += 1
    senders.insist(partial(rests.end, notice.channel))
    _finish(notice, Notice.Status.SENT)


def _objection(
    channel: Channel, carrier: Carrier, kind: Kind, to: Recipient, wishes: Preferences | None
) -> str:
    if to.user and not (to.user.is_active or kind.despite_ban):
        return "The account is closed."
    if not channel.is_on():
        return f"{channel.name.capitalize()} has been switched off."
    if objection := carrier.objection(kind, to):
        return objection
    if wishes and kind.switch and not wishes.kinds[channel.name][kind.switch]:
        return "The account has switched this kind off."
    return ""


def _expired(notice: Notice, message: Message) -> bool:
    # `useful_until` was set on posting. A message with a deadline has checked the present one.
    if message.answer_by or notice.useful_until is None:
        return False
    return notice.useful_until <= timezone.now()


def _waits_for_digest(
    kind: Kind, notice: Notice, message: Message, wishes: Preferences | None
) -> bool:
    if not (kind.in_digest and wishes) or notice.params.get("at_once"):
        return False
    return wishes.waits_for_digest(message.answer_by)


def _quiet_until(
    kind: Kind, to: Recipient, wishes: Preferences | None, useful_until: datetime | None
) -> datetime | None:
    # A digest comes at the time that its reader chose.
    can_wait = kind.switch and kind.name != digests.KIND
    hours = wishes.quiet_hours if wishes and can_wait else None
    return hours.hold_until(timezone.now(), to.time_zone, useful_until) if hours else None


def _blanked(text: str, message: Message) -> str:
    for secret in filter(None, message.secrets):
        text = text.replace(secret, BLANK)
    return text


def _failed(notice: Notice, failure: Failure, sender: Sender) -> None:
    now = timezone.now()
    notice.attempts += 1
    notice.last_error = str(failure)
    if isinstance(failure, ChannelDown):
        notice.due_at = rests.begin(sender, failure)
    elif isinstance(failure, Rejected) or now - notice.created_at > GIVE_UP_AFTER:
        _finish(notice, Notice.Status.FAILED, str(failure))
    else:
        wait = rests.back_off(notice.attempts, FIRST_WAIT, LONGEST_WAIT)
        notice.due_at = now + max(wait, failure.wait)


def _finish(notice: Notice, status: Notice.Status, reason: str = "") -> None:
    notice.status, notice.last_error, notice.finished_at = status, reason, timezone.now()
