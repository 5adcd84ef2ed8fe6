"""A letter as a mail: its headers, and its bytes."""

import re
from email.header import Header
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives

from outbox import unsubscribe
from outbox.kinds import KINDS, Letter
from outbox.models import Notice
from outbox.recipients import Recipient

MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")

LONGEST_LINE = 998


class Mail(EmailMultiAlternatives):
    def message(self) -> Any:
        message = super().message()
        # Folded at 78 columns, a long List-Unsubscribe or In-Reply-To is lost on some readers.
        message.policy = message.policy.clone(max_line_length=LONGEST_LINE)
        if "=?" in self.subject:
            # A name that looks like an encoded word would be decoded, unless it is encoded.
            message.replace_header("Subject", Header(str(self.subject), "utf-8").encode())
        return message


def address_letter(notice: Notice, to: Recipient, letter: Letter) -> Mail:
    headers = {
        "Message-ID": _message_id(notice.uid),
        "Content-Language": to.language,
        # Both keep out-of-office replies away: RFC 3834, and Exchange's own.
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        **_thread(notice.topic, letter.in_reply_to),
    }
    if KINDS[notice.kind].label or not to.verified:
        headers["List-Unsubscribe"] = f"<{unsubscribe.link(to)}>"
        headers["List-Unsubscribe-Post"] = "List-Unsubscribe=One-Click"
    mail = Mail(
        subject=" ".join(letter.subject.split()),
        body=letter.text,
        to=[to.address],
        reply_to=[letter.reply_to] if letter.reply_to else None,
        headers=headers,
    )
    if letter.html:
        mail.attach_alternative(letter.html, "text/html")
    return mail


def _message_id(name: str) -> str:
    domain = parseaddr(settings.DEFAULT_FROM_EMAIL)[1].rpartition("@")[2]
    return f"<{name}@{domain.encode('idna').decode()}>"


def _thread(topic: str, answered: str) -> dict[str, str]:
    """Every mail of a topic descends from one that was never sent, so none needs to be kept."""
    ancestors = [_message_id(f"topic.{topic}")] if topic else []
    # The answered id is a stranger's text.
    ancestors += MESSAGE_ID.findall(answered)[:1]
    return {"References": " ".join(ancestors), "In-Reply-To": ancestors[-1]} if ancestors else {}
