"""Queries of the ORM that are built once, for paths that a flood of work takes.

Building one costs about ten times what running it does. A function that returns it is called once,
with placeholders for its positional arguments. So it may only pass those to the ORM, and it must
take the time as one of them. Its keyword arguments are constants, with a statement for each value.
PostgreSQL prepares it, as it does those of `core.sql`.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.models import Expression, Field, Model, QuerySet
from django.db.models.query import FlatValuesListIterable, ModelIterable, ValuesListIterable
from django.db.models.sql import UpdateQuery

from core.postgres.base import DatabaseWrapper as Postgres

P = ParamSpec("P")
M = TypeVar("M", bound=Model)
Row = TypeVar("Row")

Change = tuple[QuerySet[Any], Mapping[str, Any]]
# Given the values, the rows that a statement finds, and how many it changes.
Executor = Callable[[Sequence[Any]], tuple[list[Any], int]]


class _Placeholder(Expression):
    def __init__(self, position: int) -> None:
        super().__init__(output_field=Field())
        self.position = position

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        return "%s", [self]


def rows(build: Callable[P, QuerySet[M, Row]]) -> Callable[P, list[Row]]:
    """For whole instances of one model, or a `values_list`. None equals nothing, as in SQL."""

    @lru_cache
    def compiled(vendor: str, count: int, *constants: Any) -> Callable[[Sequence[Any]], list[Any]]:
        queryset = _built(build, count, constants)
        compiler = queryset.query.get_compiler(DEFAULT_DB_ALIAS)
        execute = _executor(*compiler.as_sql())
        columns = [column for column, _sql, _alias in compiler.select]
        converters = compiler.get_converters(columns)
        make = _maker(queryset, len(columns))

        def run(values: Sequence[Any]) -> list[Any]:
            found, _count = execute(values)
            return [make(row) for row in compiler.apply_converters(found, converters)]

        return run

    @wraps(build)
    def read(*values: P.args, **constants: P.kwargs) -> list[Row]:
        return compiled(connection.vendor, len(values), *constants.items())(values)

    return read


def update(build: Callable[P, Change]) -> Callable[P, int]:
    """For rows of one table, with their new values. The result is how many were changed."""

    @lru_cache
    def compiled(vendor: str, count: int, *constants: Any) -> Executor:
        queryset, changes = _built(build, count, constants)
        query = queryset.query.chain(UpdateQuery)
        query.add_update_values(changes)
        return _executor(*query.get_compiler(DEFAULT_DB_ALIAS).as_sql())

    @wraps(build)
    def write(*values: P.args, **constants: P.kwargs) -> int:
        _found, count = compiled(connection.vendor, len(values), *constants.items())(values)
        return count

    return write


def _executor(text: str, params: Sequence[Any]) -> Executor:
    if connection.vendor == "postgresql":
        # A plan that is made once can use a partial index only if it knows the constants.
        text %= tuple("%s" if isinstance(p, _Placeholder) else _literal(p) for p in params)
        params = [p for p in params if isinstance(p, _Placeholder)]

    def execute(values: Sequence[Any]) -> tuple[list[Any], int]:
        db, filled = connections[DEFAULT_DB_ALIAS], _filled(params, values)
        if isinstance(db, Postgres):
            return db.run_prepared((text, filled))
        with db.cursor() as cursor:
            cursor.execute(text, filled)
            return cursor.fetchall(), cursor.rowcount

    return execute


def _literal(value: Any) -> str:
    return str(connection.ops.compose_sql("%s", [value]))  # type: ignore[attr-defined]


def _built(build: Callable[..., Any], count: int, constants: Sequence[tuple[str, Any]]) -> Any:
    return build(*map(_Placeholder, range(count)), **dict(constants))


def _maker(queryset: Any, columns: int) -> Callable[[Sequence[Any]], Any]:
    kind, model = queryset._iterable_class, queryset.model
    names = [field.attname for field in model._meta.concrete_fields]
    if kind is ModelIterable and columns == len(names):
        return lambda row: model.from_db(DEFAULT_DB_ALIAS, names, row)
    if kind is FlatValuesListIterable:
        return lambda row: row[0]
    if kind is ValuesListIterable:
        return tuple
    raise TypeError("A prepared query reads whole instances of one model, or a values_list.")


def _filled(params: Sequence[Any], values: Sequence[Any]) -> list[Any]:
    return [_adapted(values[p.position]) if isinstance(p, _Placeholder) else p for p in params]


def _adapted(value: Any) -> Any:
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    if isinstance(value, list | dict):
        return json.dumps(value)
    return value
