"""For those who have no seat in a game any more, or will get none: what happened, and what next."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Status
from games.tables import absences, store
from games.tables.table import Table
from outbox.models import Notice


@dataclass(frozen=True)
class Farewell:
    table: Table
    headline: str
    reason: str


def of(table: Table, user_id: str | None) -> Farewell | None:
    """None for someone who has a seat, or never had one."""
    if not user_id or table.seat_of(user_id):
        return None
    gone = absences.departure(table.game, user_id)
    headline = _("You no longer have a seat in this game")
    return Farewell(table, headline, gone.why.text) if gone else None


def farewell_for(notice: Notice) -> Farewell | None:
    table = store.read_table(notice.topic)
    if table is None or table.seat_of(notice.user_id):
        return None
    if notice.kind == "seat_lost":
        return of(table, notice.user_id)
    if notice.params.get("is_revoked"):
        if notice.user and table.invitations_for(notice.user):
            return None  # they have been invited again
        reason = _("No seat is held for you in this game any more.")
        return Farewell(table, _("Your invitation was withdrawn"), reason)
    if table.game.status == Status.CANCELLED:
        reason = _("The game that you were invited to was cancelled.")
    else:
        reason = _("The game that you were invited to has started without you.")
    return Farewell(table, _("Your invitation has lapsed"), reason)
