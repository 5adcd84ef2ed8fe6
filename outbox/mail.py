"""The mail channel."""

from contextlib import suppress
from typing import Any

from django.core.mail import get_connection

from outbox import addresses, mail_errors, preferences
from outbox.envelope import address_letter
from outbox.failures import ChannelDown
from outbox.kinds import Kind, Letter
from outbox.models import Notice, Suspension
from outbox.recipients import Recipient

UNVERIFIED = "The address is not verified."


class MailCarrier:
    """Keeps one connection open for as long as it sends without an error."""

    def __init__(self) -> None:
        self._connection: Any = None

    def objection(self, kind: Kind, to: Recipient) -> str:
        if not to.address:
            return "The account has no address."
        if not (to.verified or kind.to_unverified):
            return UNVERIFIED
        if not to.verified and addresses.refuses(to.address):
            return "The address has refused all mail."
        suspension = addresses.suspension_of(to.address)
        if suspension and not (kind.despite_bounces and suspension.reason == "bounced"):
            return "Mail to the address is suspended."
        if to.user and kind.label and not preferences.of(to.user.id).mail[kind.name]:
            return "The account has switched this kind off."
        return ""

    def compose(self, kind: Kind, notice: Notice, to: Recipient) -> Letter | None:
        return kind.compose(notice, to)

    def over_cap(self, kind: Kind, notice: Notice, to: Recipient) -> bool:
        """Counts the notice, once however many attempts it takes."""
        suspended = kind.despite_bounces and addresses.suspension_of(to.address)
        if notice.counted or (to.verified and not suspended):
            return False
        notice.counted = addresses.UNVERIFIED_CAP.allows(addresses.mailbox(to.address))
        return not notice.counted

    def send(self, notice: Notice, to: Recipient, message: Letter) -> None:
        notice.sent_to = to.address
        mail = address_letter(notice, to, message)
        self._connect()
        try:
            self._connection.send_messages([mail])
        except Exception as error:
            self.close()
            failure = mail_errors.classify(error)
            if isinstance(failure, mail_errors.Bounced):
                addresses.suspend(to.address, Suspension.Reason.BOUNCED, str(failure))
            raise failure from error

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
            raise ChannelDown(mail_errors.describe(error)) from error
