from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from accounts.models import User
from core.problems import NOT_AUTHENTICATED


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
