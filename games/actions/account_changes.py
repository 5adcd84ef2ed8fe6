"""Bringing an account's games in line with its name, vacation and mail, a ban, merge or deletion.

The account's change commits first, with a mark. Games then follow in transactions of their own,
because locking a user and then a game would deadlock with a step that is being resolved.
"""

from datetime import timedelta
from typing import Any

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from accounts.models import UnsettledChange, User
from core.queue import enqueue
from games.actions import clock, held_seats, lobby, renewing, seating
from games.actions.changing import changing
from games.actions.inheriting import hand_over
from games.actions.resignation import resign_seat
from games.models import Game, Invitation, Seat, Status
from games.tables.table import LockedTable

FORMER_PLAYER = "Former player"

SETTLE = "take6.settle_account"
# Up to this many games follow before the request is answered, so that a client reads its write.
GAMES_AT_ONCE = 25
LEASE = timedelta(minutes=1)
ACCOUNTS_PER_SWEEP = 50


def follow_account(user_id: str, renews_mail: bool = False) -> None:
    """Bring an account's games in line with it, one transaction each. Safe to repeat."""
    user = User.objects.filter(pk=user_id).first()
    if user is None:
        return
    seats = user.seats.all()
    if user.deleted_at is None:
        seats = seats.filter(
            Q(game__ended_at=None) | ~Q(name=user.username, account_kind=user.kind)
        )
    own = Invitation.addressed_to(user)
    if not user.is_active:
        own |= Q(inviter=user)
    invited = Invitation.objects.filter(own, status=Invitation.Status.PENDING)
    errors = []
    for game_id in {*seats.values_list("game", flat=True), *invited.values_list("game", flat=True)}:
        try:
            _follow_in_game(game_id, user_id, renews_mail)
        except Exception as error:  # one broken game must not keep the others waiting
            errors.append(error)
    if renews_mail:
        renewing.digest(user.merged_into or user)
    if errors:
        raise errors[0]


@transaction.atomic
def _follow_in_game(game_id: str, user_id: str, renews_mail: bool) -> None:
    with changing(game_id) as table:
        game = table.game
        changed_at, progress = game.changed_at, (game.last_seq, game.deadline)
        # Read under the game's lock, or an older change to the account could overwrite a newer one.
        user = User.objects.select_related("merged_into").filter(pk=user_id).first()
        if user and user.merged_into:
            hand_over(table, user, user.merged_into)
            _follow(table, user)
            user, renews_mail = user.merged_into, True
        if user:
            _follow(table, user)
        if user and renews_mail:
            renewing.in_game(table, user)
    # Lists are sorted by this time, and a new name is no news of the game.
    if game.changed_at != changed_at and progress == (game.last_seq, game.deadline):
        Game.objects.filter(pk=game_id).update(changed_at=changed_at)


def _follow(table: LockedTable, user: User) -> None:
    seat = table.seat_of(user.pk)
    if user.deleted_at or not user.is_active:
        _withdraw_from(table, user)
    held_seats.free_spare_invitations(table, user)
    if seat is None or seat not in table.seats:
        return
    if user.deleted_at:
        seat.user, seat.name = None, FORMER_PLAYER
        return
    seat.name = user.username
    seat.account_kind = user.kind
    away_before = seat.away_until
    seating.copy_vacation(table, seat, user)
    if seat.away_until != away_before:
        clock.follow_vacation(table, seat)


def _withdraw_from(table: LockedTable, user: User) -> None:
    for invitation in table.invitations_for(user):
        seating.close_invitation(table, invitation, Invitation.Status.DECLINED)
        held_seats.tell_of_a_free_seat(table, user.pk, has_left=False)
    if user.deleted_at is None:  # banned, perhaps for these very invitations
        for invitation in [each for each in table.invitations if each.inviter_id == user.pk]:
            seating.close_invitation(table, invitation, Invitation.Status.REVOKED)
    seat = table.seat_of(user.pk)
    if seat and table.game.status == Status.OPEN:
        lobby.vacate(table, seat, "left")
    elif seat and table.game.is_running and not seat.resigned:
        resign_seat(table, seat)


def settle_soon(user_id: str, **signal: Any) -> None:
    if Seat.objects.filter(user_id=user_id).count() <= GAMES_AT_ONCE:
        settle(user_id)
    else:
        enqueue(SETTLE, user_id)


def settle(user_id: str) -> None:
    """Safe to repeat, and to run twice at once. If it fails, the mark stays for the sweep."""
    marks = dict(UnsettledChange.objects.filter(user_id=user_id).values_list("pk", "renews_mail"))
    if not marks:
        return
    follow_account(user_id, renews_mail=any(marks.values()))
    if User.objects.filter(pk=user_id, deleted_at=None).exists():
        UnsettledChange.objects.filter(pk__in=marks).delete()
    else:
        _remove_row(user_id)


def queue_unsettled() -> None:
    """For the sweep."""
    now = timezone.now()
    due = UnsettledChange.objects.filter(due_at__lte=now)
    for user_id in set(due.order_by("due_at").values_list("user", flat=True)[:ACCOUNTS_PER_SWEEP]):
        if due.filter(user_id=user_id).update(due_at=now + LEASE):
            enqueue(SETTLE, user_id)


@transaction.atomic
def _remove_row(user_id: str) -> None:
    # A join may have been under way as the account was deleted. This lock waits for its commit,
    # and a seat found then is left to the next sweep.
    user = User.objects.select_for_update().filter(pk=user_id).first()
    invited = Invitation.objects.filter(user_id=user_id, status=Invitation.Status.PENDING)
    if user is None or invited.exists() or Seat.objects.filter(user=user).exists():
        return
    if LogEntry.objects.filter(user=user).exists():
        # The blank row stays, or staff could wipe the log of what they did by leaving.
        user.username = f"@{user.pk}"  # a merged account still has its name
        user.save(update_fields=["username"])
        UnsettledChange.objects.filter(user=user).delete()
    else:
        user.delete()
