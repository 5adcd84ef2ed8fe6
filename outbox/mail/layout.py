"""The frame that all mails share, and a ready-made letter for those that need no more."""

import re
from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string

from core.links import absolute
from outbox.kinds import Letter, Recipient
from outbox.mail import unsubscribe


def render_letter(
    template: str,
    context: dict[str, Any],
    to: Recipient,
    subject: str,
    *,
    optional: bool = False,
    secrets: Sequence[str] = (),
    **fields: Any,
) -> Letter:
    """From `template`.txt and .html, which extend outbox/letter. `fields` are the Letter's.

    An `optional` mail, like any to an unverified address, ends with the link that stops it.
    """
    stop = unsubscribe.link(to) if optional or not to.verified else ""
    frame = {"to": to, "subject": subject, "stop": stop, "settings_url": absolute("settings")}
    text = render_to_string(f"{template}.txt", frame | context)
    html = render_to_string(f"{template}.html", frame | context)
    return Letter(
        subject=subject,
        text=re.sub(r"\n{3,}", "\n\n", text).strip() + "\n",
        html=re.sub(r"\n\s+", "\n", html).strip(),
        secrets=(*secrets, stop),
        **fields,
    )


def simple_letter(
    to: Recipient,
    subject: str,
    paragraphs: Sequence[str],
    *,
    button: tuple[str, str] | None = None,
    closing: Sequence[str] = (),
    **fields: Any,
) -> Letter:
    """Some plain text around a button, given as its label and its link. The link is a secret."""
    label, link = button or ("", "")
    context = {"paragraphs": paragraphs, "label": label, "link": link, "closing": closing}
    return render_letter("outbox/simple", context, to, subject, secrets=[link], **fields)
