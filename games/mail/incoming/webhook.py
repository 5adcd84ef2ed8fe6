"""The door for a provider's inbound webhook. Anymail has checked its secret by now."""

import logging
from typing import Any

from core.problems import UNAVAILABLE
from games.mail.incoming.reader import receive
from games.models import InboundMail

logger = logging.getLogger(__name__)

RETRY_AFTER_SECONDS = 60


def on_inbound_event(event: Any, **_signal: Any) -> None:
    if event.message is None:  # a provider's notice that carries no mail
        return
    try:
        receive(_as_delivered(event.message), InboundMail.Door.WEBHOOK)
    except Exception:
        logger.exception("Could not handle a mail from the webhook, so its provider must retry")
        raise UNAVAILABLE(retry_after=RETRY_AFTER_SECONDS) from None


def _as_delivered(message: Any) -> bytes:
    """The message under the headers in which a mail server would have noted its envelope."""
    envelope = {"Return-Path": message.envelope_sender, "Delivered-To": message.envelope_recipient}
    noted = "".join(
        f"{name}: <{''.join(address.split()).strip('<>')}>\n"
        for name, address in envelope.items()
        if address is not None
    )
    # Refolding would parse each header, and raise for a broken one.
    policy = message.policy.clone(refold_source="none", utf8=True)
    written: bytes = message.as_bytes(policy=policy)
    return noted.encode(errors="replace") + written
