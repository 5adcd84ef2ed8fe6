"""One action on the rows that are ticked in a list."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db.models import Model, QuerySet
from django.http import HttpRequest

from core.staff.actions import Action

MOST = 500
MOST_NAMED = 5


def selected(request: HttpRequest, listed: QuerySet[Any]) -> list[Model]:
    """Nothing if they are too many, since acting on some of them would look like success."""
    if request.POST.get("select_across") != "1":
        ticked = request.POST.getlist(ACTION_CHECKBOX_NAME)
        try:
            listed = listed.filter(pk__in=[pk for pk in ticked if pk.isalnum() and len(pk) <= 12])
        except ValueError:
            return []
    rows = list(listed[: MOST + 1])
    return rows if len(rows) <= MOST else []


def carry_out_for_each(request: HttpRequest, kind: type[Action[Any]], targets: list[Model]) -> None:
    """Each has its own transaction and log entry, and a refusal does not stop the others."""
    refused = defaultdict(list)
    for target in targets:
        action = kind(target, request.user, request.POST)
        if not action.carry_out():
            refused[" ".join(map(str, action.non_field_errors()))].append(str(target))
    if done := len(targets) - sum(map(len, refused.values())):
        messages.success(request, f"{kind.label}: done for {done} of {len(targets)}.")
    for reason, names in refused.items():
        more = f" and {len(names) - MOST_NAMED} more" if len(names) > MOST_NAMED else ""
        messages.warning(request, f"Left out {', '.join(names[:MOST_NAMED])}{more}: {reason}")
