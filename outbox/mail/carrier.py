"""Putting a letter's headers on it, and handing it to the mail server."""

import re
from contextlib import suppress
from email.header import Header
from email.utils import parseaddr
from typing import Any

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.db.models import Q
from django.utils.translation import gettext_lazy as _

from outbox.channels import Carrier, Channel, ChannelDown, Failure, Rejected, TryLater
from outbox.kinds import KINDS, Kind, Letter, Recipient
from outbox.mail import addresses, bounces, errors, providers, unsubscribe
from outbox.models import MAIL, Notice

UNVERIFIED = "The address is not verified."

MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")

LONGEST_LINE = 998
# In a notice's `reached`, for a server that may or may not have the mail.
PERHAPS = "unconfirmed"


class MailCarrier(Carrier):
    """Keeps one connection open for as long as it sends without an error."""

    def __init__(self) -> None:
        self._connection: Any = None

    def hopeless(self) -> dict[str, Q]:
        kinds = [kind.name for kind in KINDS.values() if not kind.to_unverified]
        return {UNVERIFIED: Q(kind__in=kinds, user__email_verified_at=None)}

    def objection(self, kind: Kind, to: Recipient) -> str:
        if not to.address:
            return "The account has no address."
        if not (to.verified or kind.to_unverified):
            return UNVERIFIED
        if not (to.verified or kind.on_request) and addresses.refuses(to.address):
            return "The address has refused all mail."
        suspension = addresses.suspension_of(to.address)
        if suspension and not (kind.despite_bounces and suspension.reason == "bounced"):
            return "Mail to the address is suspended."
        return ""

    def over_cap(self, kind: Kind, notice: Notice, to: Recipient, message: Letter) -> bool:
        """Counts the notice, once however many attempts it takes."""
        suspended = kind.despite_bounces and addresses.suspension_of(to.address)
        if notice.counted or (to.verified and not suspended):
            return False
        cap = addresses.cap_on(kind, to, message)
        notice.counted = cap.allows(addresses.mailbox(to.address))
        return not notice.counted

    def send(self, notice: Notice, to: Recipient, message: Letter) -> None:
        notice.sent_to = to.address
        mail = address_letter(notice, to, message)
        self._connect()
        try:
            if providers.name_of(self._connection):
                providers.send(self._connection, mail)
            else:
                self._connection.send_messages([mail])
        except Exception as error:
            self.close()
            raise _acted_on(errors.classify(error), notice) from None

    def close(self) -> None:
        if self._connection is not None:
            # What was accepted has been sent, however the goodbye goes.
            with suppress(Exception):
                self._connection.close()
            self._connection = None

    def _connect(self) -> None:
        if self._connection is not None:
            return
        try:
            self._connection = get_connection()
            self._connection.open()
        except Exception as error:
            self.close()
            raise ChannelDown(errors.describe(error)) from error


def _acted_on(failure: Failure, notice: Notice) -> Failure:
    if isinstance(failure, errors.Bounced):
        is_believed = bounces.suspend_if_plausible(notice.sent_to, str(failure))
        return failure if is_believed else TryLater(str(failure))
    if isinstance(failure, errors.Unconfirmed):
        # A second copy is better than none, but a server that never confirms would get hundreds.
        if PERHAPS in notice.reached:
            return Rejected(str(failure))
        notice.reached.append(PERHAPS)
    return failure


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
        "Message-ID": _message_id(notice.uid + letter.reply_token),
        # A bounce quotes it, also after a provider has replaced the Message-ID.
        "X-Take6-Notice": notice.uid,
        "Content-Language": to.language,
        # Both keep out-of-office replies away: RFC 3834, and Exchange's own.
        "Auto-Submitted": "auto-replied" if letter.in_reply_to else "auto-generated",
        "X-Auto-Response-Suppress": "OOF, AutoReply",
        **_thread(notice.topic, letter.in_reply_to),
    }
    if KINDS[notice.kind].switch or not to.verified:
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
    return f"<{name}@{domain}>"


def _thread(topic: str, answered: str) -> dict[str, str]:
    """Every mail of a topic descends from one that was never sent, so none needs to be kept."""
    ancestors = [_message_id(f"topic.{topic}")] if topic else []
    # The answered id is a stranger's text.
    ancestors += MESSAGE_ID.findall(answered)[:1]
    return {"References": " ".join(ancestors), "In-Reply-To": ancestors[-1]} if ancestors else {}


MAIL_CHANNEL = Channel(MAIL, _("By mail"), MailCarrier)
