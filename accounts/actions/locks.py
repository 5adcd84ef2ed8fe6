from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from core.problems import NOT_AUTHENTICATED, Problem


@contextmanager
def locked(user: User) -> Iterator[None]:
    """A transaction that holds the account's row, with `user` brought up to date.

    Never lock a game inside it: resolving a step takes the two in the other order.
    """
    with transaction.atomic():
        rows = User.objects.select_for_update(no_key=True).filter(deleted_at=None)
        try:
            user.refresh_from_db(from_queryset=rows)
        except User.DoesNotExist:
            raise NOT_AUTHENTICATED() from None
        yield


@contextmanager
def locked_with_same_password(user: User, refusal: Problem) -> Iterator[None]:
    """Passwords are checked outside the lock, so a reset may have come in between."""
    checked = user.password
    with locked(user):
        if user.password != checked:
            raise refusal
        yield
