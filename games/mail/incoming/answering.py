"""What a reply came to, and posting its answer within a cap that ends any loop with a program."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import changing
from games.mail.incoming.correspondents import Correspondent
from games.models import InboundMail
from games.models.record import last_own_step
from games.rules.moves import Move
from games.tables import store
from games.tables.table import Table
from outbox import digests
from outbox.notices import post

Outcome = InboundMail.Outcome

CAP_PERIOD = timedelta(days=1)
MOST_TEXT_KEPT = 500
MOST_ANSWERS = 10
# Counted apart, so that a stranger cannot use up the answers to the player's own replies.
MOST_WARNINGS = 3
WARNINGS = (Outcome.WRONG_SENDER, Outcome.UNKNOWN_ADDRESS)
# Time for a step to be resolved and for bots to move, which decides what is left to say.
SETTLING = timedelta(seconds=3)


@dataclass(frozen=True)
class Verdict:
    """`reason` is what the player is told, in their language, with a paragraph on each line."""

    outcome: InboundMail.Outcome
    reason: str = ""
    move: Move | None = None
    plan: tuple[int, ...] = ()

    def write_on(self, record: InboundMail) -> None:
        record.outcome = self.outcome
        record.reason = self.reason
        record.move = self.move.as_dict() if self.move else None
        record.plan = list(self.plan)


def together(verdicts: Sequence[Verdict]) -> Verdict:
    """For a reply that asks for several things. It comes to its last, unless that did nothing."""
    reason = "\n".join(dict.fromkeys(filter(None, (each.reason for each in verdicts))))
    last = verdicts[-1]
    has_changed = any(each.outcome in (Outcome.CHANGED, Outcome.RESUMED) for each in verdicts)
    if has_changed and last.outcome in (Outcome.UNCLEAR, Outcome.REFUSED):
        return Verdict(Outcome.INFORMED, reason)
    return replace(last, reason=reason)


def answer(
    record: InboundMail, who: Correspondent, game_ids: Sequence[str], sheet_id: str | None
) -> None:
    """The caller holds the games' locks, and saves the record."""
    tables = store.read_tables(game_ids)
    last = _("We will now answer less, in case a program is writing. Your moves still count.")
    if not _spend(record, _allowance(record, who, tables), last):
        return
    params = {
        "mail": record.pk,
        "invitation": who.invitation and who.invitation.pk,
        "sheet": sheet_id,
        "language": who.language,
        "time_zone": who.time_zone,
    }
    post(
        "answer",
        user_id=record.user_id,
        address="" if record.user else who.address,
        topic=record.game_id or digests.topic_of(str(record.user_id)),
        params=params,
        delay=_delay(record, tables),
    )


def may_answer(record: InboundMail, holder: str) -> bool:
    """The same cap for a reply that is about no game. The caller saves the record."""
    last = _("We will now answer less, in case a program is writing. Your replies still count.")
    return _spend(record, f"{holder}:warnings" if record.outcome in WARNINGS else holder, last)


def _spend(record: InboundMail, allowance: str, last_words: str) -> bool:
    """Count the record's answer against the allowance, unless that is used up."""
    is_warning = record.outcome in WARNINGS
    left = (MOST_WARNINGS if is_warning else MOST_ANSWERS) - _used(allowance)
    if left <= 0:
        return False
    record.allowance = allowance
    if left == 1 and not is_warning:
        record.reason = "\n".join(filter(None, [record.reason, last_words]))
    return True


def _allowance(record: InboundMail, who: Correspondent, tables: list[Table]) -> str:
    """Each step in which the player moves renews it, so that quick play is never capped."""
    seats = list(filter(None, (table.seat_of(record.user_id) for table in tables)))
    if record.game_id is None:
        holder = f"digest:{record.user_id}"
    elif seats:
        holder = f"seat:{seats[0].pk}"
    else:
        holder = f"invitation:{who.invitation or record.game_id}:{record.user_id}"
    if record.outcome in WARNINGS:
        return f"{holder}:warnings"
    return f"{holder}:{sum(map(last_own_step, seats))}"


def _used(allowance: str) -> int:
    if not settings.TAKE6_RATE_LIMITS:
        return 0
    since = timezone.now() - CAP_PERIOD
    return InboundMail.objects.filter(allowance=allowance, received_at__gt=since).count()


def _delay(record: InboundMail, tables: list[Table]) -> timedelta:
    has_moved = record.outcome in (Outcome.PLAYED, Outcome.PLANNED, Outcome.SEVERAL)
    if any(table.game.is_resolving or (has_moved and changing.work(table)) for table in tables):
        return SETTLING
    # Dated back to the reply's arrival, so that it is sent before any mail that the reply caused.
    return record.received_at - timezone.now()
