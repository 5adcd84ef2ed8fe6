from typing import Any

from django.db.models import QuerySet

PRUNED_AT_ONCE = 2000


def delete_some(old: QuerySet[Any]) -> None:
    """A bounded batch, so that no lock is held for long. The next pruning takes the rest."""
    if ids := list(old.values_list("pk", flat=True)[:PRUNED_AT_ONCE]):
        old.model._default_manager.filter(pk__in=ids).delete()
