"""All the SQL that does not come from the ORM, for PostgreSQL and SQLite.

Building a query costs the ORM more than running it costs the database, and every move takes the
same few. These are built once from the models' fields, and PostgreSQL prepares them. They send no
model signals and call no `save()`.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeAlias

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper
from django.db.models import Field, Model
from django.db.models.base import ModelState

CACHED_STATEMENTS = 512
ROWS_PER_INSERT = 100

AnyField: TypeAlias = "Field[Any, Any]"


@dataclass(frozen=True, eq=False)
class Shape:
    """A model, with the parts that are read along with each of its rows.

    `where` ties a part's fields to a (model, field) of a shape around it, or to a constant.
    """

    model: type[Model]
    where: Mapping[str, tuple[type[Model], str] | str] = field(default_factory=dict)
    parts: Sequence["Shape"] = ()

    @cached_property
    def names(self) -> list[str]:
        return [each.attname for each in _fields(self.model)]

    @cached_property
    def decoders(self) -> list[tuple[str, Callable[[Any], Any]]]:
        kinds = ((each.attname, type(each)) for each in _fields(self.model))
        return [(name, DECODERS[kind]) for name, kind in kinds if kind in DECODERS]


class Found(NamedTuple):
    instance: Any
    parts: list[list["Found"]]  # one list per part of the shape, in no particular order


def read(shape: Shape, key: str, values: Sequence[str]) -> list[Found]:
    """The rows whose `key` has one of the values. One statement sees one moment."""
    if not values:
        return []
    db = connections[DEFAULT_DB_ALIAS]
    with _cursor(db) as cursor:
        cursor.execute(_select(db.vendor, shape, key, len(values)), values)
        return [_found(shape, json.loads(text)) for (text,) in cursor.fetchall()]


def lock(model: type[Model], pk: str) -> None:
    """Lock a row until the transaction ends. On SQLite the transaction itself is the lock.

    Read afterwards: a statement that waited for a lock still sees other rows as they were before.
    """
    db = connections[DEFAULT_DB_ALIAS]
    if db.vendor == "postgresql":
        with _cursor(db) as cursor:
            where = f"{_column(model, model._meta.pk.name)} = %s"
            cursor.execute(f"SELECT FROM {_table(model)} WHERE {where} FOR NO KEY UPDATE", [pk])


def insert(instances: Sequence[Model], *, skip_duplicates: bool = False) -> None:
    """Instances of one model. They are given their ids, unless duplicates are skipped."""
    db = connections[DEFAULT_DB_ALIAS]
    for start in range(0, len(instances), ROWS_PER_INSERT):
        batch = instances[start : start + ROWS_PER_INSERT]
        statement, fields = _insert(type(batch[0]), len(batch), skip_duplicates)
        with _cursor(db) as cursor:
            cursor.execute(statement, [_value(db, one, each) for one in batch for each in fields])
            if not skip_duplicates:
                for instance, (pk,) in zip(batch, cursor.fetchall(), strict=True):
                    instance.pk, instance._state = pk, _stored_state()


def update(instance: Model, names: Sequence[str]) -> None:
    db = connections[DEFAULT_DB_ALIAS]
    statement, fields = _update(type(instance), tuple(names))
    with _cursor(db) as cursor:
        cursor.execute(statement, [*(_value(db, instance, each) for each in fields), instance.pk])


@contextmanager
def _cursor(db: BaseDatabaseWrapper) -> Iterator[CursorWrapper]:
    with db.cursor() as cursor:
        if db.vendor == "postgresql":
            # Django's cursor writes the values into the text, so nothing could be prepared.
            cursor.cursor = db.Database.Cursor(db.connection)  # type: ignore[attr-defined]
        yield cursor


@lru_cache(CACHED_STATEMENTS)
def _select(vendor: str, shape: Shape, key: str, count: int) -> str:
    where = f"{_column(shape.model, key)} IN ({_slots(count)})"
    return (
        f"SELECT CAST({_as_json(vendor, shape)} AS text) FROM {_table(shape.model)} WHERE {where}"
    )


def _as_json(vendor: str, shape: Shape) -> str:
    """An array of the row's values, followed by an array per part."""
    values = [_field_as_json(vendor, shape.model, each) for each in _fields(shape.model)]
    values += [_part_as_json(vendor, part) for part in shape.parts]
    array = "json_array" if vendor == "sqlite" else "json_build_array"
    return f"{array}({', '.join(values)})"


def _field_as_json(vendor: str, model: type[Model], each: AnyField) -> str:
    column = _column(model, each.name)
    if vendor == "sqlite" and isinstance(each, models.JSONField):
        return f"json({column})"
    if vendor == "postgresql" and isinstance(each, models.DurationField):
        return f"CAST(extract(epoch FROM {column}) * 1000000 AS bigint)"
    return column


def _part_as_json(vendor: str, part: Shape) -> str:
    where = " AND ".join(
        f"{_column(part.model, name)} = " + (f"'{to}'" if isinstance(to, str) else _column(*to))
        for name, to in part.where.items()
    )
    rows = f"({_as_json(vendor, part)}) FROM {_table(part.model)} WHERE {where}"
    if vendor == "sqlite":
        return f"json((SELECT json_group_array{rows}))"
    return f"(SELECT json_agg{rows})"


@lru_cache(CACHED_STATEMENTS)
def _insert(model: type[Model], count: int, skip_duplicates: bool) -> tuple[str, list[AnyField]]:
    fields = [each for each in _fields(model) if each is not model._meta.auto_field]
    columns = ", ".join(f'"{each.column}"' for each in fields)
    rows = ", ".join([f"({_slots(len(fields))})"] * count)
    end = "ON CONFLICT DO NOTHING" if skip_duplicates else f'RETURNING "{model._meta.pk.column}"'
    return f"INSERT INTO {_table(model)} ({columns}) VALUES {rows} {end}", fields


@lru_cache(CACHED_STATEMENTS)
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[AnyField]]:
    fields = [each for each in _fields(model) if each.attname in names]
    changes = ", ".join(f'"{each.column}" = %s' for each in fields)
    return f'UPDATE {_table(model)} SET {changes} WHERE "{model._meta.pk.column}" = %s', fields


def _fields(model: type[Model]) -> Sequence[AnyField]:
    return model._meta.concrete_fields


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _column(model: type[Model], name: str) -> str:
    (column,) = (each.column for each in _fields(model) if each.name == name)
    return f'{_table(model)}."{column}"'


def _slots(count: int) -> str:
    return ", ".join(["%s"] * count)


def _value(db: BaseDatabaseWrapper, instance: Model, each: AnyField) -> Any:
    value = getattr(instance, each.attname)
    if isinstance(each, models.JSONField):
        return json.dumps(value)
    return value if type(value) in (str, int, bool) else each.get_db_prep_save(value, db)


def _found(shape: Shape, values: list[Any]) -> Found:
    # As unpickling does it: a model's __init__ would cost more than the statement.
    instance = shape.model.__new__(shape.model)
    stored = vars(instance)
    stored.update(zip(shape.names, values, strict=False), _state=_stored_state())
    for name, decode in shape.decoders:
        if stored[name] is not None:
            stored[name] = decode(stored[name])
    parts = zip(shape.parts, values[len(shape.names) :], strict=True)
    return Found(instance, [[_found(part, row) for row in rows or ()] for part, rows in parts])


def _stored_state() -> ModelState:
    state = ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    return state


def _time(text: str) -> datetime:
    """SQLite stores UTC without saying so."""
    time = datetime.fromisoformat(text)
    return time if time.tzinfo else time.replace(tzinfo=UTC)


DECODERS: dict[type, Callable[[Any], Any]] = {
    models.BooleanField: bool,
    models.DateTimeField: _time,
    models.DurationField: lambda microseconds: timedelta(microseconds=microseconds),
}
