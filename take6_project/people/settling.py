"""Bringing an account's games in line with it.

The account's change commits first, with its mark. Games then follow in transactions of their own,
because locking a user and then a game would deadlock with a step that is being resolved.
"""

from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.utils import timezone

from accounts.models import UnsettledChange, User
from core.queue import enqueue
from games.actions.absence import follow_account
from games.models import Invitation, Seat
from outbox import notices

SETTLE = "take6.settle_account"
# Up to this many games follow before the request is answered, so that a client reads its write.
GAMES_AT_ONCE = 25
LEASE = timedelta(minutes=1)
ACCOUNTS_PER_SWEEP = 50


def settle_soon(user_id: str) -> None:
    if Seat.objects.filter(user_id=user_id).count() <= GAMES_AT_ONCE:
        settle(user_id)
    else:
        enqueue(SETTLE, user_id)


def settle(user_id: str) -> None:
    """Safe to repeat, and to run twice at once. If it fails, the mark stays for the sweep."""
    marks = list(UnsettledChange.objects.filter(user_id=user_id).values_list("pk", flat=True))
    if not marks:
        return
    follow_account(user_id)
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


def forget_invited_address(user: User) -> None:
    """Invitations to the address become the account's own, to be declined and deleted with it."""
    invitations = Invitation.objects.filter(Invitation.addressed_to(user))
    invitations.update(user=user, email="", name="", language="", time_zone="")


def forget_name_in_mail(user: User) -> None:
    """The copies of other players' mail name everyone at the table."""
    invited_to = Invitation.objects.filter(inviter=user).values_list("game", flat=True)
    notices.forget_words({*user.seats.values_list("game", flat=True), *invited_to})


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
        UnsettledChange.objects.filter(user=user).delete()
    else:
        user.delete()
