"""What is given for a new hook, and how a hook is shown."""

from typing import Annotated, TypedDict

from core.api.inputs import Choice, Input, Text
from core.destinations import MAX_URL_LENGTH, REASONS
from core.times import Time, rfc3339
from outbox.webhooks.models import Delivery, Format, OffReason, Webhook


class NewWebhook(Input):
    url = Text(max_length=MAX_URL_LENGTH, help_text="A public https address. It is never shown.")
    format = Choice(Format.values, default=Format.STANDARD.value)


class WebhookDeliveryDict(TypedDict):
    id: Annotated[str, "The header `webhook-id`, which is the same for each retry."]
    type: Annotated[str, "The kind of notice."]
    at: Time
    succeeded: bool
    status: Annotated[int | None, "The HTTP status, if an answer came."]
    error: Annotated[str | None, "Why none came.", tuple(REASONS)]
    detail: Annotated[str, "The outcome as a sentence to show."]


class WebhookDict(TypedDict):
    id: str
    host: Annotated[str, "Of its URL, the rest of which is a secret."]
    format: Annotated[str, tuple(Format.values)]
    status: Annotated[str, ("active", "failing", "off")]
    off_reason: Annotated[str | None, tuple(OffReason.values)]
    created_at: Time
    deliveries: Annotated[list[WebhookDeliveryDict], "The last ten attempts, latest first."]


class CreatedWebhookDict(WebhookDict):
    secret: Annotated[str, "Verifies `standard` deliveries. It is shown only here."]


def webhook_dict(hook: Webhook) -> WebhookDict:
    return {
        "id": hook.pk,
        "host": hook.host,
        "format": hook.format,
        "status": hook.status,
        "off_reason": hook.off_reason or None,
        "created_at": rfc3339(hook.created_at),
        "deliveries": [_delivery_dict(delivery) for delivery in hook.deliveries.all()],
    }


def _delivery_dict(delivery: Delivery) -> WebhookDeliveryDict:
    return {
        "id": delivery.uid,
        "type": delivery.kind,
        "at": rfc3339(delivery.at),
        "succeeded": delivery.succeeded,
        "status": delivery.status,
        "error": delivery.error or None,
        "detail": delivery.outcome,
    }
