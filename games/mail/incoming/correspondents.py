"""Whose reply a message claims to be, and whether they wrote it."""

from collections.abc import Mapping
from dataclasses import dataclass

from accounts.models import User
from core.addresses import address_key
from games.links import tokens
from games.links.tokens import InvitationPass, Purpose
from games.mail.reading import Incoming
from games.models import AnswerSheet, Invitation
from games.tables import holders
from games.tables.table import Table
from outbox.mail.addresses import writes_for


@dataclass(frozen=True)
class Correspondent:
    """Whom we wrote to. Every answer goes to them, and none to whoever sent the message."""

    address: str
    user: User | None
    purpose: Purpose | None  # None if the reply address has died
    step: int = 0  # that the mail replied to was about; an invitation or a digest is about none
    invitation: Invitation | None = None
    question: int | None = None  # the earlier reply that the mail asked about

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
        return writes_for(address_key(message.sender), self.address)


def token_in(message: Incoming) -> str:
    """From its recipients, or else from the mail that it answers: some programs ignore Reply-To."""
    found = list(map(tokens.in_address, message.recipients))
    if not message.automatic:
        found += map(tokens.in_message_id, message.references)
    return next(filter(None, found), "")


def identify(
    token: str, sheet: AnswerSheet | None, message: Incoming, tables: Mapping[str, Table]
) -> Correspondent | None:
    if sheet and tokens.opens_sheet(token, sheet):
        user = sheet.user
        if sheet.is_lettered:
            return Correspondent(user.email, user, Purpose.SHEET)
        (entry,) = sheet.entries
        if any(table.seat_of(user.pk) for table in tables.values()):
            return Correspondent(
                user.email, user, Purpose.SHEET, entry["step"], None, entry["question"]
            )
    found = tokens.read(token, Purpose.REPLY, Purpose.CONFIRM_RESIGNATION)
    if found is None:
        return _behind_a_dead_address(message, tables)
    if isinstance(found, InvitationPass):
        return Correspondent(found.address, found.user, found.purpose, 0, found.invitation)
    return Correspondent(found.user.email, found.user, found.purpose, found.step)


def _behind_a_dead_address(message: Incoming, tables: Mapping[str, Table]) -> Correspondent | None:
    """Whoever has new keys, or has lost their seat, would otherwise believe that they had moved."""
    users = [user for game_id in tables for user in holders.past_and_present(game_id)]
    # The very address comes before another spelling of it.
    users.sort(key=lambda user: user.email != address_key(message.sender or ""))
    candidates = (Correspondent(user.email, user, purpose=None) for user in users)
    return next((each for each in candidates if each.wrote(message)), None)
