"""What a reply came to, and posting its answer within a cap that ends any loop with a program."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _

from games.actions import changing
from games.mail.incoming.correspondents import Correspondent
from games.models import InboundMail
from games.models.game import last_own_step
from games.tables import store
from games.tables.table import Table
from outbox.notices import post

Outcome = InboundMail.Outcome

CAP_PERIOD = timedelta(days=1)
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
    move: dict[str, Any] | None = None


def answer(record: InboundMail, who: Correspondent) -> None:
    """The caller holds the game's lock, and saves the record."""
    table = store.read_table(who.table.game.pk)
    assert table
    allowance, most = _allowance(record, who, table)
    left = most - _used(allowance)
    if left <= 0:
        return
    record.allowance = allowance
    if left == 1 and record.outcome not in WARNINGS:
        last = _("We will now answer less, in case a program is writing. Your moves still count.")
        record.reason = "\n".join(filter(None, [record.reason, last]))
    params = {"mail": record.pk, "invitation": who.invitation and who.invitation.pk}
    post(
        "answer",
        user_id=record.user_id,
        address="" if record.user else who.address,
        topic=table.game.pk,
        params=params | {"language": who.language, "time_zone": who.time_zone},
        delay=_delay(record, table),
    )


def _allowance(record: InboundMail, who: Correspondent, table: Table) -> tuple[str, int]:
    """Each step in which the player moves renews it, so that quick play is never capped."""
    seat = table.seat_of(record.user_id)
    holder = f"seat:{seat.pk}" if seat else f"invitation:{who.invitation}:{record.user_id}"
    if record.outcome in WARNINGS:
        return f"{holder}:warnings", MOST_WARNINGS
    return f"{holder}:{last_own_step(seat) if seat else 0}", MOST_ANSWERS


def _used(allowance: str) -> int:
    if not settings.TAKE6_RATE_LIMITS:
        return 0
    since = timezone.now() - CAP_PERIOD
    return InboundMail.objects.filter(allowance=allowance, received_at__gt=since).count()


def _delay(record: InboundMail, table: Table) -> timedelta:
    if table.game.is_resolving or (record.outcome == Outcome.PLAYED and changing.work(table)):
        return SETTLING
    # Dated back to the reply's arrival, so that it is sent before any mail that the reply caused.
    return record.received_at - timezone.now()
