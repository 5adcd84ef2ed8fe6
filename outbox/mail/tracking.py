"""Bounces and complaints that a provider reports after it has taken a mail."""

from typing import Any

from anymail.signals import EventType, RejectReason

from outbox.mail import addresses
from outbox.models import Suspension

NOT_THE_ADDRESS = (RejectReason.BLOCKED, RejectReason.SPAM, RejectReason.TIMED_OUT)


def on_tracking_event(event: Any, **_signal: Any) -> None:
    if not event.recipient:
        return
    detail = event.mta_response or event.description or ""
    if event.event_type == EventType.COMPLAINED:
        addresses.suspend(event.recipient, Suspension.Reason.COMPLAINED, detail)
    elif _is_hard_bounce(event):
        addresses.suspend(event.recipient, Suspension.Reason.BOUNCED, detail)


def _is_hard_bounce(event: Any) -> bool:
    if event.event_type == EventType.REJECTED:
        return event.reject_reason in (RejectReason.INVALID, RejectReason.BOUNCED)
    if event.event_type != EventType.BOUNCED or event.reject_reason in NOT_THE_ADDRESS:
        return False
    # Anymail reports soft bounces as bounces too: Postmark's, Brevo's, Mandrill's and Amazon's.
    raw = event.esp_event if isinstance(event.esp_event, dict) else {}
    bounce = raw["bounce"] if isinstance(raw.get("bounce"), dict) else {}
    labels = (raw.get("Type"), raw.get("event"), bounce.get("bounceType"))
    return not any(label in ("SoftBounce", "soft_bounce", "Transient") for label in labels)
