"""Whether a notice still has something to say when it is about to be sent."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.actions.blocks import kept_apart
from accounts.models import User
from games.actions.clock import full_time
from games.models import Invitation, Seat, Source
from games.models.record import has_timed_out, last_own_step
from games.notices import news, prospects
from games.presentation import shapes, views
from games.tables import store
from games.tables.table import Table
from outbox.models import Notice
from outbox.notices import Post, post_many

# Whoever has moved this lately is probably still at the table, and about to move again.
AT_THE_TABLE_FOR = timedelta(minutes=5)
LONGEST_HOLD = timedelta(minutes=1)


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


def held_until(notice: Notice, occasion: Occasion) -> datetime | None:
    """When to push a turn to a player who has just moved. By then they have mostly moved again."""
    lately = occasion.seat.plays.filter(
        source=Source.PLAYER, at__gt=notice.created_at - AT_THE_TABLE_FOR
    )
    if notice.kind != "your_turn" or not lately.exists():
        return None
    return notice.created_at + min(LONGEST_HOLD, full_time(occasion.table.game) / 4)


def _your_turn(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    is_open = table.game.step_is_open and table.game.step == notice.params["step"]
    if not (is_open and seat.has_to_move):
        return None
    return Occasion(table, seat, reason=news.of(notice, table, seat))


def _reminder(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    if not table.game.reminded:  # it has been extended since, and another reminder will come
        return None
    reason = _("Time is running out. If you do not move by the deadline, we will move for you.")
    return Occasion(table, seat, reason=reason) if _your_turn(notice, table, seat) else None


def _moved_for_you(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    step = notice.params["step"]
    if table.game.has_ended:
        return None
    if notice.params.get("by_staff"):
        headline = _("An administrator put you on autopilot")
        reason = news.of_autopilot(table, seat)
        return Occasion(table, seat, headline, reason) if seat.autopilot else None
    if last_own_step(seat) >= step:
        return None
    if seat.autopilot:
        reason = news.of_autopilot(table, seat)
    elif not has_timed_out(seat, step):
        reason = _("An administrator moved the game on.")
    elif prospects.others_are_playing(table, seat):
        reason = _("The deadline passed. If you keep missing it, autopilot will take over.")
    else:
        reason = _("The deadline passed. If you keep missing it, the game will pause.")
    return Occasion(table, seat, _("We moved for you"), reason)


def _game_over(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    return Occasion(table, seat)


def _news(notice: Notice, table: Table, seat: Seat) -> Occasion | None:
    if notice.params["news"] in ("resumed", "returned") and seat.has_to_move:
        return None  # the notice of their turn has come meanwhile
    reason = news.of(notice, table, seat)
    return Occasion(table, seat, reason=reason) if reason else None


OCCASIONS: dict[str, Callable[[Notice, Table, Seat], Occasion | None]] = {
    "your_turn": _your_turn,
    "reminder": _reminder,
    "moved_for_you": _moved_for_you,
    "game_over": _game_over,
    "clock_changed": _news,
    "seat_changed": _news,
}


def open_invitation(notice: Notice) -> tuple[Invitation, shapes.View] | None:
    table = store.read_table(notice.topic)
    if table is None:
        return None
    for invitation in table.invitations:
        if invitation.pk == notice.params["invitation"] and _is_welcome(invitation, notice.user):
            return invitation, views.seat_view(table, None)
    return None


def _is_welcome(invitation: Invitation, user: User | None) -> bool:
    if user is None:
        return True
    return invitation.is_for(user) and not kept_apart(user.pk, invitation.inviter_id or "")


def tell_of_the_end(table: Table, **signal: Any) -> None:
    people = [seat.user_id for seat in table.seats if seat.is_person]
    post_many(Post("game_over", user_id, topic=table.game.id) for user_id in people)


def waiting_for(user: User, limit: int) -> tuple[list[str], int]:
    """For a digest: the most urgent games that wait for this player, and the count of all."""
    # A game that is held for a vacation comes back in the last digest before that ends.
    is_held = Q(away_until__gt=timezone.now() + timedelta(days=1))
    seats = user.seats.filter(~is_held, awaited=True, resigned=False, autopilot=False, muted=False)
    urgent = seats.order_by("game__deadline", "game").values_list("game", flat=True)
    return list(urgent[:limit]), seats.count()
