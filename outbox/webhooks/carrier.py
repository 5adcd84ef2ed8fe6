"""Sending a notice to its hook, and when to try again."""

from dataclasses import replace
from datetime import timedelta
from functools import partial

from django.utils import translation

from core import outbound
from core.destinations import Unreachable
from core.retry_after import asked_wait
from outbox.channels import Carrier, Channel, Errand, Rejected, TryLater
from outbox.kinds import Kind, Message, Push, Recipient
from outbox.models import Notice
from outbox.senders import insist
from outbox.webhooks import actions, formats
from outbox.webhooks.models import Delivery, Format, Webhook

# After each failed attempt. Together they span a little over three days.
WAITS = [
    timedelta(seconds=10),
    *(timedelta(minutes=minutes) for minutes in (1, 5, 30)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
]


class WebhookChannel(Channel):
    def compose(self, kind: Kind, notice: Notice, to: Recipient) -> Message | None:
        hook = Webhook.objects.filter(pk=notice.endpoint).first()
        if hook is None or (hook.off_reason and kind.name != actions.TEST):
            return None
        message = super().compose(kind, notice, to)
        # A turn is held back for a person who has just moved. A program is waiting for it.
        is_for_a_program = hook.format == Format.STANDARD or (to.user and to.user.kind == "program")
        return replace(message, not_before=None) if message and is_for_a_program else message


class WebhookCarrier(Carrier):
    def send(self, notice: Notice, to: Recipient, message: Push) -> Errand:
        hook = Webhook.objects.filter(pk=notice.endpoint).first()
        if hook is None:
            raise Rejected("The webhook has been removed.")
        body, headers = formats.request_for(hook, notice, message)
        return Errand(partial(outbound.try_post, hook.url, body, headers), partial(_settle, notice))


def _settle(notice: Notice, result: outbound.Answer | Unreachable) -> None:
    delivery = Delivery(webhook_id=notice.endpoint, kind=notice.kind, uid=notice.uid)
    wait = timedelta(0)
    if isinstance(result, Unreachable):
        delivery.error = result.code
    else:
        delivery.status = result.status
        wait = asked_wait(result.headers.get("retry-after", ""))
    is_on = insist(partial(actions.note, delivery))
    if delivery.succeeded:
        return
    with translation.override("en"):
        reason = delivery.outcome
    if not is_on or notice.kind == actions.TEST or notice.attempts >= len(WAITS):
        raise Rejected(reason)
    raise TryLater(reason, max(WAITS[notice.attempts], wait))
