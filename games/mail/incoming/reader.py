"""The one reader of replies.

A message's record, its effect and its answer are one transaction. So a door that lets go of a
message only after `receive` has returned never loses it, and may deliver it as often as it likes.
"""

import hashlib
import logging
from dataclasses import dataclass

from django.db import transaction
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from accounts.models import User
from games.links import tokens
from games.mail import reading
from games.mail.incoming import answering, explanations, invited, seated
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.incoming.correspondents import Correspondent, identify
from games.mail.reading import Command, HardBounce, Incoming
from games.models import InboundMail
from games.tables import store
from outbox.mail import addresses
from outbox.mail.errors import NO_SUCH_MAILBOX
from outbox.mail.unsubscribe import Subscriber
from outbox.models import Suspension

logger = logging.getLogger(__name__)

MOST_TEXT_KEPT = 500


@dataclass(frozen=True)
class Delivery:
    outcome: str
    is_repeat: bool
    is_reply: bool  # sent to what looks like a reply address, live or not


def receive(raw: bytes, door: InboundMail.Door) -> Delivery:
    """Takes any bytes. Of an oversized message, one byte past `reading.MAX_BYTES` is enough.

    If it raises, the message has to be delivered again.
    """
    message = reading.parse_within_limit(raw)
    token = next(filter(None, map(tokens.in_address, message.recipients)), "")
    with transaction.atomic():
        # A copy that arrives at the same moment waits here, on the unique digest.
        record, is_new = InboundMail.objects.get_or_create(
            digest=_digest(message, token),
            defaults={
                "door": door,
                "sender": message.sender or "",
                "message_id": message.message_id,
                "written_at": message.written_at,
                "outcome": Outcome.AUTOMATIC if message.automatic else Outcome.UNKNOWN_ADDRESS,
            },
        )
        if is_new and message.bounce:
            _suspend_if_ours(message.bounce)
        if is_new and token:
            _handle(record, message, token)
    about = {"game_id": record.game_id, "user_id": record.user_id}
    logger.info("%s by %s: %s", record, door, record.outcome if is_new else "repeat", extra=about)
    return Delivery(record.outcome, is_repeat=not is_new, is_reply=bool(token))


def _digest(message: Incoming, token: str) -> str:
    """With the sender, or a stranger could reuse a Message-ID to make the real reply a repeat."""
    identity = "\n".join([message.message_id, token, *message.senders])
    return hashlib.sha256(identity.encode(errors="replace")).hexdigest()


def _handle(record: InboundMail, message: Incoming, token: str) -> None:
    # Under the game's lock, the replies to one seat are judged and counted one after the other.
    table = store.lock_table(game_id) if (game_id := tokens.game_of(token)) else None
    who = table and identify(token, message, table)
    if not who:
        return
    record.game_id, record.user, record.step = who.table.game.pk, who.user, who.step
    if not message.automatic:
        with translation.override(who.language), timezone.override(who.time_zone):
            verdict = _objection(who, message) or _obey(who, message, record)
            record.outcome, record.reason = verdict.outcome, verdict.reason
            record.move = verdict.move
            answering.answer(record, who)
    record.save()


def _objection(who: Correspondent, message: Incoming) -> Verdict | None:
    if who.purpose is None:
        return Verdict(Outcome.UNKNOWN_ADDRESS, explanations.dead_address())
    if not who.wrote(message):
        return Verdict(Outcome.WRONG_SENDER, explanations.wrong_sender(message, who))
    return Verdict(Outcome.TOO_LARGE, explanations.too_large()) if message.is_cut else None


def _obey(who: Correspondent, message: Incoming, record: InboundMail) -> Verdict:
    text = tokens.blanked(message.text)
    record.subject, record.text = tokens.blanked(message.subject), text[:MOST_TEXT_KEPT]
    intent = reading.understand(text)
    if intent in (Command.UNSUBSCRIBE, Command.SUBSCRIBE):
        return _subscribe(who, wanted=intent is Command.SUBSCRIBE)
    if who.user and (seat := who.table.seat_of(who.user.pk)):
        return seated.obey(seated.Player(who.user, who.table, seat, who.step), who.purpose, intent)
    assert who.invitation
    verdict, record.user = invited.obey(who, who.invitation, intent)
    return verdict


def _subscribe(who: Correspondent, wanted: bool) -> Verdict:
    Subscriber(who.user.pk if who.user else "", addresses.digest(who.address)).subscribe(wanted)
    if not wanted:
        return Verdict(Outcome.UNSUBSCRIBED)
    addresses.lift_suspension(who.address)
    return Verdict(Outcome.SUBSCRIBED, _("Mail is on again."))


def _suspend_if_ours(bounce: HardBounce) -> None:
    """Our Message-IDs cannot be guessed, so only someone who had the mail can stop further ones."""
    if not NO_SUCH_MAILBOX.fullmatch(bounce.status):
        return
    user = User.objects.verified(bounce.address).first()
    if user and user.notices.filter(uid__in=bounce.quoted_ids, sent_to=user.email).exists():
        detail = f"A delivery report came back with the status {bounce.status}."
        addresses.suspend(user.email, Suspension.Reason.BOUNCED, detail)
