"""After the clock is set back, whatever it stamped lies in the future and would wait for it."""

from datetime import datetime, timedelta
from itertools import islice
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.models import UnsettledChange, User
from core.models import RateCount, SentForm
from games.actions import clock
from games.models import Game, Gap, Heartbeat, MailboxPoll
from outbox import senders
from outbox.models import Notice, Outage, Preference, SenderSlot

BATCH = 500
# Two machines' clocks may differ by this much.
SKEW = timedelta(minutes=5)


def turn_back(games: QuerySet[Game], was: datetime, now: datetime) -> None:
    """Each game keeps the time that it had left when the clock said `was`."""
    locked = list(games.select_for_update(no_key=True))
    for game in locked:
        if game.deadline and game.step_opened_at:
            game.deadline = _deadline(game, game.deadline, game.step_opened_at, was, now)
            game.step_opened_at = min(game.step_opened_at, timezone.now())
    Game.objects.bulk_update(locked, ["deadline", "step_opened_at"])
    # Being tended sets `due_at` right.
    games.update(version=F("version") + 1, changed_at=timezone.now(), due_at=now)


def _deadline(
    game: Game, old: datetime, opened: datetime, was: datetime, now: datetime
) -> datetime:
    full, starts = clock.full_time(game), max(now, game.held_until or now)
    if opened > timezone.now():
        # It opened by the wrong clock, which may have said more than the sweep ever saw.
        left = min(old - max(was, opened, game.held_until or was), full)
        return starts + max(left, full / 4)
    left = old - max(was, game.held_until or was)
    # The game may have moved on by the right clock already, and that must not cost it time.
    return min(old, max(starts + max(left, full / 4), opened + full))


def mend_stamps() -> None:
    """Make due whatever waits for longer than it ever would. Safe to repeat."""
    now, pending = timezone.now(), Notice.objects.filter(status=Notice.Status.PENDING)
    untimed = Game.objects.filter(due_at__isnull=False, deadline=None)
    _update(untimed.filter(changed_at__gt=now + SKEW), changed_at=now, due_at=now)
    # Its sender may be alive, and waiting for a server that has the mail already.
    lease_ends = now + senders.LEASE
    _update(pending.exclude(holder="").filter(due_at__gt=lease_ends), due_at=lease_ends)
    # A notice that waits on purpose, as in quiet hours, is put off again by its sender.
    waits: list[tuple[QuerySet[Any], str, timedelta]] = [
        # A sweep's lease leaves no other mark on a game. Being tended sets `due_at` right.
        (untimed, "due_at", timedelta(0)),
        (pending.filter(holder=""), "due_at", senders.LEASE),
        (pending, "created_at", SKEW),
        (SenderSlot.objects.all(), "held_until", senders.LEASE),
        (Outage.objects.all(), "retry_at", timedelta(0)),
        (Preference.objects.all(), "digest_due_at", timedelta(hours=25)),
        (MailboxPoll.objects.all(), "due_at", SKEW),
        (UnsettledChange.objects.all(), "due_at", timedelta(0)),
        (RateCount.objects.all(), "resets_at", timedelta(hours=1)),
        (SentForm.objects.all(), "expires_at", SKEW),
        (Game.objects.all(), "step_closed_at", SKEW),
    ]
    for rows, field, longest in waits:
        _update(rows.filter(**{f"{field}__gt": timezone.now() + longest}), **{field: now})
    # The wrong clock may have ended vacations in games. The accounts still know them.
    away = User.objects.filter(away_until__gt=now).values_list("pk", flat=True)
    UnsettledChange.objects.bulk_create([UnsettledChange(user_id=pk) for pk in away], BATCH)


def _update(rows: QuerySet[Any], **values: datetime) -> None:
    ids = iter(list(rows.values_list("pk", flat=True)))
    while batch := list(islice(ids, BATCH)):
        rows.filter(pk__in=batch).update(**values)


def look_for_stamps() -> None:
    """The clock may have been wrong only between two sweeps, or only on a web server."""
    now = timezone.now()
    # Asking for a `due_at` lets the database use its index, which holds no ended game.
    games = Game.objects.filter(due_at__isnull=False, changed_at__gt=now + SKEW)
    notices = Notice.objects.filter(status=Notice.Status.PENDING, created_at__gt=now + SKEW)
    # The sweep knows by how much the clock was set back, so what it can see is left to it.
    left_to_sweep = (
        Heartbeat.objects.filter(at__gt=now + SKEW),
        Gap.objects.filter(is_made_up=False),
    )
    if any(rows.exists() for rows in left_to_sweep) or not (games.exists() or notices.exists()):
        return
    for game_id in games.exclude(deadline=None).values_list("pk", flat=True):
        with transaction.atomic():
            turn_back(Game.objects.filter(pk=game_id), now, now)
    mend_stamps()
