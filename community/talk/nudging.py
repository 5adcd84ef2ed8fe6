"""Asking whoever is awaited to move."""

import math
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.actions.blocks import blocked_either_way
from accounts.models import User
from accounts.problems import GUEST_NOT_ALLOWED
from community.talk import silencing
from community.talk.actions import lock_own_table
from community.talk.models import Nudge
from core.problems import FORBIDDEN, RATE_LIMITED
from core.ratelimits import HOUR
from games.models import Seat
from games.problems import GAME_ENDED, GAME_NOT_STARTED, NOT_APPLICABLE, RESIGNED
from games.tables.table import LockedTable, Table
from outbox.models import Notice
from outbox.notices import post

KIND = "nudge"
# Between one player's nudges in a game, and between the notices of one step to one player.
LEAST_GAP = timedelta(hours=12)


@transaction.atomic
def nudge(user: User, game_id: str) -> None:
    """It succeeds also if nobody is told, so that it betrays no block and no muting."""
    table = lock_own_table(user, game_id)
    game = table.game
    if user.is_guest:
        raise GUEST_NOT_ALLOWED()
    if user.is_program:
        raise FORBIDDEN(_("A program cannot nudge."))
    silencing.check_may_speak(user)
    if game.has_ended:
        raise GAME_ENDED()
    if not game.is_running:
        raise GAME_NOT_STARTED()
    if table.seat_for(user).resigned:
        raise RESIGNED()
    if again_at := next_nudge_at(user, game_id):
        seconds = math.ceil((again_at - table.now).total_seconds())
        hours = math.ceil(seconds / HOUR)
        wait = ngettext("Try again in %(count)s hour.", "Try again in %(count)s hours.", hours)
        said = _("You have nudged in this game lately.")
        raise RATE_LIMITED(f"{said} {wait % {'count': hours}}", retry_after=seconds)
    seats = awaited_besides(user, table)
    if not seats:
        raise NOT_APPLICABLE(_("This game is not waiting for another player."))
    Nudge.objects.update_or_create(
        sender=user, game=game, defaults={"step": game.step, "at": table.now}
    )
    for seat in seats:
        _tell(table, user, seat)


def _tell(table: LockedTable, sender: User, seat: Seat) -> None:
    """The one place where a nudge becomes a notice."""
    game = table.game
    if not hears_nudges(seat) or sender not in nudgers_of(table, seat):
        return
    told = Notice.objects.filter(topic=game.pk, kind=KIND, user=seat.user_id)
    if told.filter(params__step=game.step, created_at__gt=table.now - LEAST_GAP).exists():
        return
    delay = timedelta(seconds=settings.TAKE6_MAIL_DELAY_SECONDS)
    post(KIND, user_id=seat.user_id, topic=game.pk, params={"step": game.step}, delay=delay)


def next_nudge_at(user: User, game_id: str) -> datetime | None:
    """None if this player may nudge now."""
    lately = Nudge.objects.filter(sender=user, game=game_id, at__gt=timezone.now() - LEAST_GAP)
    last = lately.first()
    return last.at + LEAST_GAP if last else None


def awaited_besides(user: User, table: Table) -> list[Seat]:
    seats = table.seats if table.game.step_is_open else []
    return [seat for seat in seats if seat.has_to_move and seat.user_id != user.pk]


def hears_nudges(seat: Seat) -> bool:
    """A vacation counts even in a game whose clock does not wait for one."""
    if seat.muted or not seat.has_to_move:
        return False
    return not User.objects.get(pk=str(seat.user_id)).is_away


def nudgers_of(table: Table, seat: Seat) -> list[User]:
    """Those whose nudge in the present step is for this seat."""
    nudges = Nudge.objects.filter(game=table.game, step=table.game.step)
    others = nudges.exclude(sender=str(seat.user_id))
    welcome = others.exclude(blocked_either_way(str(seat.user_id), "sender"))
    return [each.sender for each in welcome.select_related("sender").order_by("at")]
