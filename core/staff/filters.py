"""Filters with a fixed set of answers: no query to list them, and no typed value in a query."""

from collections.abc import Callable, Iterable
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from core.staff.display import words


def one_of(name: str, answers: Callable[[], dict[str, Q]]) -> type[SimpleListFilter]:
    """`answers` is called for each request, since a condition may name the present time."""

    class Filter(SimpleListFilter):
        title = parameter_name = name

        def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
            return [(answer, words(answer)) for answer in answers()]

        def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
            chosen = (self.value() or "").strip().lower()
            return queryset.filter(answers().get(chosen, Q(pk__in=[]))) if chosen else queryset

    return Filter


def by_column(name: str, values: Iterable[str]) -> type[SimpleListFilter]:
    return one_of(name, lambda: {value: Q(**{name: value}) for value in values})
