"""Whether a notice to a seated player still has something to say, by mail or by push."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games import store
from games.mail.outgoing.table import last_own_step
from games.models import Seat, Source
from games.table import Table
from outbox.models import Notice


@dataclass(frozen=True)
class Occasion:
    table: Table
    seat: Seat
    # Both are empty where the view's own headline says it all. Neither names a card.
    headline: str = ""
    reason: str = ""


def occasion_for(notice: Notice) -> Occasion | None:
    table = store.read_table(notice.topic)
    seat = table and table.seat_of(notice.user_id)
    if not table or not seat or seat.muted or seat.resigned:
        return None
    return OCCASIONS[notice.kind](notice, table, seat)


def _your_turn(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    is_open = table.game.step_is_open and table.game.step == notice.params["step"]
    return Occasion(table, seat) if is_open and seat.awaited and seat.is_present else None


def _reminder(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    reason = _("Time is running out. If you do not move by the deadline, we will move for you.")
    return Occasion(table, seat, reason=reason) if _your_turn(notice, table, seat) else None


def _moved_for_you(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    step = notice.params["step"]
    if table.game.has_ended or last_own_step(seat) >= step:
        return None
    if seat.autopilot:
        reason = _("Autopilot now plays for you, so that the others need not wait.")
    elif seat.plays.filter(step=step, source=Source.TIMEOUT).exists():
        reason = _("The deadline passed. If you keep missing it, autopilot will take over.")
    else:
        reason = _("An administrator moved the game on.")
    return Occasion(table, seat, _("We moved for you"), reason)


def _game_over(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    return Occasion(table, seat)


OCCASIONS: dict[str, Callable[[Notice, Table, Seat], Occasion | None]] = {
    "your_turn": _your_turn,
    "reminder": _reminder,
    "moved_for_you": _moved_for_you,
    "game_over": _game_over,
}
