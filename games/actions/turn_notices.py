"""Telling players that it is their turn.

The mail waits a moment, since whoever is at the table moves before it would leave. While steps
follow each other faster than that, it is not even stored: the game notes that it is owed, and is
due when the moment is over.
"""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import IntegerField, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast

from core import prepared
from games.models import Game, Seat
from games.tables.table import LockedTable
from outbox import notices
from outbox.models import MAIL, Notice
from outbox.notices import Post

KIND = "your_turn"


def mail_delay(game: Game) -> timedelta:
    return timedelta(seconds=min(settings.TAKE6_MAIL_DELAY_SECONDS, game.step_seconds / 10))


def announce_turn(table: LockedTable, seat: Seat, with_mail: bool = True) -> None:
    game = table.game
    if seat.has_to_move:
        params, delay = {"step": game.step}, mail_delay(game)
        table.notices.append(
            Post(KIND, seat.user_id, topic=game.id, params=params, delay=delay, with_mail=with_mail)
        )


def owed_mail_due_at(game: Game) -> datetime | None:
    opened = game.step_opened_at
    return opened + mail_delay(game) if opened and game.owes_turn_mail else None


def store_owed_mail(table: LockedTable) -> None:
    """Dated to the step's opening, so that a mail that comes late still holds the deadline."""
    game, due_at = table.game, owed_mail_due_at(table.game)
    if due_at is None or due_at > table.now:
        return
    game.owes_turn_mail = False
    earlier = about_the_step(game.id, game.step)
    have_one = {each.user_id for each in earlier if (each.kind, each.channel) == (KIND, MAIL)}
    about = {"kind": KIND, "channel": MAIL, "topic": game.id}
    stored = about | {"params": {"step": game.step}, "created_at": game.step_opened_at}
    notices.store(
        [
            Notice(**stored, user_id=seat.user_id, due_at=due_at)
            for seat in table.seats
            if seat.has_to_move and seat.user_id not in have_one
        ]
    )


@prepared.rows
def about_the_step(game_id: str, step: int) -> QuerySet[Notice]:
    notices = Notice.objects.filter(topic=game_id, kind__in=(KIND, "reminder"))
    return notices.alias(step=Cast(KT("params__step"), IntegerField())).filter(step=step)
