"""Seating a seeker, and filling a table with bots.

Locks go in this order: the turnstile, a game, that game's `QuickTable` and wishes.
"""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import AccountKind, User
from accounts.problems import GUEST_NOT_ALLOWED
from community.quick_match import reading
from community.quick_match.inputs import DEFAULT_SEATS, DEFAULT_WAIT_SECONDS
from community.quick_match.models import QuickTable, Search, Turnstile, Wish
from core.problems import FORBIDDEN, Problem
from core.queue import enqueue
from core.registries import sweep_lease
from games.actions import creation, lobby, seating
from games.actions.changing import changing
from games.models import Status, Visibility
from games.problems import CANNOT_JOIN, GAME_FULL, NOT_APPLICABLE
from games.rules.options import DEFAULT_PRESET
from games.tables.table import LockedTable, Table

FILL = "quick_match.fill"
BOT_LEVEL = "normal"
MOST_GAMES_TRIED = 20
TABLES_PER_SWEEP = 500


def seek(user: User, search: Search, may_be_retry: bool = True) -> Table:
    """The public game in which the user sits afterwards.

    A door that recognises retries itself says that this is none. Even then, whoever is waiting
    in a game that suits gets that one.
    """
    _check_seeker(user)
    with transaction.atomic():
        Turnstile.objects.select_for_update().get_or_create(pk=1)
        table = _waiting_in(user, search)
        if not table and may_be_retry and (game_id := reading.just_started(user, search)):
            return fill_if_due(game_id)
        table = table or _join_one(user, search) or _open_one(user, search)
        _note_wish(table, user, search)
        return fill_if_due(table.game.pk)


def _check_seeker(user: User) -> None:
    if user.is_guest:
        raise GUEST_NOT_ALLOWED(_("A guest cannot enter a quick match. Add a mail address first."))
    if user.kind != AccountKind.PERSON:
        raise FORBIDDEN(_("Quick match is for people, and this account is a program's."))


def _waiting_in(user: User, search: Search) -> Table | None:
    for game_id in reading.waiting_in(user, search).values_list("pk", flat=True):
        with changing(game_id) as table:
            if table.seat_of(user.pk) and not table.game.has_ended:
                return table
    return None


def _join_one(user: User, search: Search) -> Table | None:
    games = reading.open_to(user, search)
    for game_id in games.values_list("pk", flat=True)[:MOST_GAMES_TRIED]:
        try:
            with changing(game_id) as table:
                # Those who join from the lobby pass no turnstile, so the game may have changed.
                if not games.filter(pk=game_id).exists():
                    raise GAME_FULL()
                lobby.admit(table, user, table.invitations_for(user), salt="")
        except Problem as problem:
            # The rollback has let go of this game's lock.
            if problem.type not in (GAME_FULL, CANNOT_JOIN):
                raise
        else:
            return table
    return None


def _open_one(user: User, search: Search) -> Table:
    setup = creation.Setup(
        seats=search.seats or DEFAULT_SEATS,
        visibility=Visibility.PUBLIC,
        rules={"preset": search.preset or DEFAULT_PRESET},
        step_seconds=search.step_seconds or creation.DEFAULT_STEP_SECONDS,
    )
    table = creation.create_game(user, setup)
    bots_at = _wished_time(search)
    QuickTable.objects.create(game=table.game, bots_at=bots_at, due_at=bots_at)
    return table


def _wished_time(search: Search) -> datetime:
    seconds = search.start_within_seconds
    return timezone.now() + timedelta(seconds=DEFAULT_WAIT_SECONDS if seconds is None else seconds)


def _note_wish(table: Table, user: User, search: Search) -> None:
    """Asking again can bring the bots forward. It never puts them off, or a retry would."""
    seat = table.seat_of(user.pk)
    wish = Wish.objects.filter(seat=seat).first() or Wish(seat=seat)
    wish.asked, wish.asked_at = search.given(), timezone.now()
    if QuickTable.objects.filter(pk=table.game.pk).exists():
        wished = _wished_time(search)
        wish.bots_at = min(wished, wish.bots_at or wished)
    wish.save()


def start_now(user: User, game_id: str) -> None:
    """For anyone seated, who could as well ask for a wait of 0. Repeating it succeeds."""
    with changing(game_id) as table:
        table.seat_for(user)
        if not table.game.started_at:
            lobby.check_open(table)
            if not reading.bot_times([game_id]):
                raise NOT_APPLICABLE(_("Only its host can add bots to this game."))
            _seat_bots(table)


def fill_if_due(game_id: str) -> Table:
    """Early, late or twice, it does only what is due."""
    with changing(game_id) as table:
        bots_at = reading.bot_times([game_id]).get(game_id)
        if bots_at and bots_at <= table.now:
            _seat_bots(table)
        own = QuickTable.objects.filter(pk=game_id)
        if table.game.status == Status.OPEN and bots_at:
            own.update(bots_at=bots_at, due_at=bots_at)
        else:
            own.update(due_at=None)
    return table


def _seat_bots(table: LockedTable) -> None:
    """In held seats too, or one unanswered invitation would keep everyone waiting."""
    for _seat in range(table.game.seat_count - len(table.seats)):
        seating.seat_bot(table, BOT_LEVEL)
    seating.deal(table)


def queue_due() -> None:
    """For the sweep. If the task is lost or fails, the table is due again when its lease ends."""
    now = timezone.now()
    due = QuickTable.objects.filter(due_at__lte=now)
    for game_id in due.order_by("due_at").values_list("pk", flat=True)[:TABLES_PER_SWEEP]:
        if due.filter(pk=game_id).update(due_at=now + sweep_lease()):
            enqueue(FILL, game_id)
