"""A retry with the same Idempotency-Key gets what the first request made, as it is by now."""

from collections.abc import Callable
from typing import Any

from django.shortcuts import get_object_or_404
from rest_framework.request import Request

from accounts.authentication import signed_in
from core.api.idempotency import once
from games.models import Invitation
from games.table import Table
from games.views import visible_table


def table_once(request: Request, body: dict[str, Any], create: Callable[[], Table]) -> Table:
    user = signed_in(request)
    return once(
        request, body, create, lambda made: made.game.id, lambda pk: visible_table(pk, user)
    )


def invitation_once(
    request: Request, body: dict[str, Any], create: Callable[[], Invitation]
) -> Invitation:
    return once(
        request, body, create, lambda made: made.pk, lambda pk: get_object_or_404(Invitation, pk=pk)
    )
