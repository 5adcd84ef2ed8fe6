"""Whose reply a message claims to be, and whether they wrote it."""

from dataclasses import dataclass

from accounts.models import User
from core.addresses import address_key
from games.links import tokens
from games.links.tokens import InvitationPass, Purpose
from games.mail.reading import Incoming
from games.models import Invitation
from games.tables.table import Table
from outbox.mail.addresses import mailbox


@dataclass(frozen=True)
class Correspondent:
    """Whom we wrote to. Every answer goes to them, and none to whoever sent the message."""

    table: Table
    address: str
    user: User | None
    purpose: Purpose | None  # None if the reply address has died
    step: int = 0  # that the mail replied to was about; an invitation is about none
    invitation: Invitation | None = None

    @property
    def language(self) -> str:
        return self._settings.language

    @property
    def time_zone(self) -> str:
        return self._settings.time_zone

    @property
    def _settings(self) -> User | Invitation:
        found = self.user or self.invitation
        assert found
        return found

    def wrote(self, message: Incoming) -> bool:
        if message.sender is None or message.dmarc_failed:
            return False
        sender = address_key(message.sender)
        # Whoever gave us ana+games@ replies as ana@.
        is_plain = "+" not in sender and mailbox(sender) == mailbox(self.address)
        return sender == self.address or is_plain


def identify(token: str, message: Incoming, table: Table) -> Correspondent | None:
    found = tokens.read(token, Purpose.REPLY, Purpose.CONFIRM_RESIGNATION)
    if found is None:
        return _behind_a_dead_address(message, table)
    if isinstance(found, InvitationPass):
        return Correspondent(table, found.address, found.user, found.purpose, 0, found.invitation)
    return Correspondent(table, found.user.email, found.user, found.purpose, found.step)


def _behind_a_dead_address(message: Incoming, table: Table) -> Correspondent | None:
    """A player who has just reset their password would otherwise believe that they had moved."""
    user = User.objects.verified(message.sender).first() if message.sender else None
    if user and user.is_active and table.seat_of(user.pk) and not message.dmarc_failed:
        return Correspondent(table, user.email, user, purpose=None)
    return None
