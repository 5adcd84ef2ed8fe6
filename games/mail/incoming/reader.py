"""The one reader of replies.

A message's record, its effect and its answer are one transaction. So a door that lets go of a
message only after `receive` has returned never loses it, and may deliver it as often as it likes.
"""

import hashlib
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace

from django.db import transaction
from django.utils import timezone, translation

from accounts.models import User
from games.links import tokens
from games.links.tokens import Purpose
from games.mail import reading
from games.mail.incoming import account, answering, explanations, invited, lettered, playing, seated
from games.mail.incoming.answering import Outcome, Verdict
from games.mail.incoming.correspondents import Correspondent, identify, token_in
from games.mail.incoming.written import written_in
from games.mail.outgoing.digest import digest_subject
from games.mail.reading import Command, Context, HardBounce, Incoming
from games.mail.reading.mime import Excess
from games.models import AnswerSheet, InboundMail
from games.presentation import views, words
from games.tables import store
from games.tables.table import Table
from outbox.mail import bounces
from outbox.models import UID_LENGTH, Notice

logger = logging.getLogger(__name__)

# For the replies to an app's own mail, by the first letter of their token. Each judges the reply,
# posts its answer and saves its record.
HANDLERS: dict[str, Callable[[InboundMail, Incoming, str], None]] = {}


@dataclass(frozen=True)
class Delivery:
    outcome: str
    is_repeat: bool
    is_reply: bool  # it has what looks like a token of ours, live or not


def receive(raw: bytes, door: InboundMail.Door) -> Delivery:
    """Takes any bytes. Of an oversized message, one byte past `reading.MAX_BYTES` is enough.

    If it raises, the message has to be delivered again.
    """
    message = reading.parse_within_limit(raw)
    token = token_in(message)
    with transaction.atomic():
        # A copy that arrives at the same moment waits here, on the unique digest.
        record, is_new = InboundMail.objects.get_or_create(
            digest=_fingerprint(message, token),
            defaults={
                "door": door,
                "sender": message.sender or "",
                "message_id": message.message_id,
                "written_at": message.written_at,
                "outcome": _outcome_unless_handled(message),
                "reason": _for_staff(message.excess) if message.excess else "",
            },
        )
        if is_new and message.bounce:
            _suspend_if_ours(message.bounce)
        if is_new and token:
            HANDLERS.get(token[0], _handle)(record, message, token)
    about = {"game_id": record.game_id, "user_id": record.user_id}
    logger.info("%s by %s: %s", record, door, record.outcome if is_new else "repeat", extra=about)
    return Delivery(record.outcome, is_repeat=not is_new, is_reply=bool(token))


def refuse_unopened(call: bytes, door: InboundMail.Door, excess: Excess) -> None:
    """For a mail so far past a limit that its door cannot even find its sender."""
    record, _is_new = InboundMail.objects.get_or_create(
        digest=hashlib.sha256(call).hexdigest(),
        defaults={"door": door, "outcome": Outcome.TOO_LARGE, "reason": _for_staff(excess)},
    )
    logger.info("%s by %s: %s", record, door, record.outcome)


def _outcome_unless_handled(message: Incoming) -> InboundMail.Outcome:
    if message.automatic:
        return Outcome.AUTOMATIC
    return Outcome.TOO_LARGE if message.excess else Outcome.UNKNOWN_ADDRESS


def _for_staff(excess: Excess) -> str:
    with translation.override("en"):
        return explanations.past_a_limit(excess)


def _fingerprint(message: Incoming, token: str) -> str:
    """With the sender, or a stranger could reuse a Message-ID to make the real reply a repeat."""
    identity = "\n".join([message.message_id, token, *message.senders])
    return hashlib.sha256(identity.encode(errors="replace")).hexdigest()


def _handle(record: InboundMail, message: Incoming, token: str) -> None:
    sheet = tokens.sheet_named_by(token)
    game_ids = [entry["game"] for entry in sheet.entries] if sheet else [tokens.game_of(token)]
    # Under a game's lock, the replies to one seat are judged and counted one after the other.
    # Everyone locks in the same order, since two replies to digests can be about the same games.
    locked = map(store.lock_table, sorted(filter(None, game_ids)))
    tables = {table.game.pk: table for table in locked if table}
    who = identify(token, sheet, message, tables)
    digest = sheet if sheet and sheet.is_lettered else None
    if who is None or not (tables or digest):
        return
    record.game_id = None if digest else next(iter(tables))
    record.user = who.user
    record.step = who.step
    if not message.automatic:
        with translation.override(who.language), timezone.override(who.time_zone):
            verdict = objection(who, message) or _obey(who, message, record, digest, tables)
            verdict.write_on(record)
            answering.answer(
                record, who, list(tables), digest.pk if digest and who.purpose else None
            )
    record.save()


def objection(who: Correspondent, message: Incoming) -> Verdict | None:
    if who.purpose is None:
        return Verdict(Outcome.UNKNOWN_ADDRESS, explanations.dead_address())
    if not who.wrote(message):
        return Verdict(Outcome.WRONG_SENDER, explanations.wrong_sender(message, who))
    if message.sealed:
        return Verdict(Outcome.SEALED, explanations.sealed(message.sealed))
    if message.excess:
        return Verdict(Outcome.TOO_LARGE, explanations.past_a_limit(message.excess))
    return None


def _obey(
    who: Correspondent,
    message: Incoming,
    record: InboundMail,
    digest: AnswerSheet | None,
    tables: dict[str, Table],
) -> Verdict:
    record.subject = tokens.blanked(message.subject)
    if digest:
        reply = lettered.Reply(record, who, digest, tables)
        games = {letter: player.table for letter, player in reply.players.items()}
        written = written_in(message, record, digest_subject(), games)
        written.obey_taken(reply.user)
        if written.is_all_taken(any(player.is_asked for player in reply.players.values())):
            return written.alone(any(player.seat.has_to_move for player in reply.players.values()))
        return written.before(reply.obey(written.rest))
    (table,) = tables.values()
    written = written_in(
        message, record, words.subject_of(views.seat_view(table, None)), {"": table}
    )
    if who.user and (seat := table.seat_of(who.user.pk)):
        player = seated.player_at(who.user, table, seat, who.step, who.question)
        if who.purpose is Purpose.CONFIRM_RESIGNATION:
            player = replace(player, is_asked_to_resign=True)
        written.obey_taken(who.user)
        if written.is_all_taken(player.is_asked):
            return written.alone(seat.has_to_move)
        intents = reading.understand_all(written.rest, playing.context_for(player))
        if who.invitation and who.invitation in table.invitations and Command.DECLINE in intents:
            # They sit here already, so it is the second seat that they turn down.
            return written.before(invited.free_second_seat(who.invitation))
        return written.before(seated.obey(who, player, intents))
    assert who.invitation
    intent = reading.understand(written.rest, Context(language=who.language))
    if intent in (Command.UNSUBSCRIBE, Command.SUBSCRIBE) and (done := account.obey(who, intent)):
        return done
    verdict, record.user = invited.obey(who, who.invitation, intent)
    if record.user and verdict.outcome == Outcome.JOINED:
        written.obey_taken(record.user)
    return written.before(verdict)


def _suspend_if_ours(bounce: HardBounce) -> None:
    """Our Message-IDs cannot be guessed, so only someone who had the mail can stop further ones."""
    user = User.objects.verified(bounce.address).first()
    uids = [quoted[:UID_LENGTH] for quoted in bounce.quoted_ids]
    ours = user.notices.all() if user else Notice.objects.filter(kind__endswith="invitation")
    if sent := ours.filter(uid__in=uids, sent_to__iexact=bounce.address).first():
        bounces.came_back(sent.sent_to, f"{bounce.status} {bounce.diagnosis}")
