"""Telling an account what staff have done about it. The app that keeps measures listens."""

from typing import Any

from django.dispatch import Signal

# With `user`, `kind` and the measure's other fields, inside the action's transaction.
measure_taken = Signal()


def tell(user: Any, kind: str, **fields: Any) -> None:
    """`user` may be None, where nobody answers for what was changed."""
    measure_taken.send(None, user=user, kind=kind, **fields)
