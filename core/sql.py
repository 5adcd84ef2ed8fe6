"""The statements that every move takes, for PostgreSQL and SQLite.

Building a query costs the ORM more than running it costs the database, and every move takes the
same few. These are built once from the models' fields, and PostgreSQL prepares them. They send no
model signals and call no `save()`.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from functools import cached_property, lru_cache
from typing import Any, TypeAlias

import orjson
from django.core.exceptions import ImproperlyConfigured
from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, ForeignKey, Model
from django.db.models.base import ModelState

from core.postgres.base import DatabaseWrapper as Postgres
from core.postgres.pipeline import Statement

CACHED_STATEMENTS = 512
ROWS_PER_INSERT = 100

AnyField: TypeAlias = "Field[Any, Any]"


@dataclass(frozen=True, eq=False)
class Shape:
    """A model, with the parts that are read along with each of its rows.

    `where` ties a part's fields to a (model, field) of a shape around it, or to a constant.
    With `only`, the other fields are deferred, as by the ORM's method of that name.
    """

    model: type[Model]
    where: Mapping[str, tuple[type[Model], str] | str] = field(default_factory=dict)
    parts: Sequence["Shape"] = ()
    only: Sequence[str] = ()

    def __post_init__(self) -> None:
        _fields(self.model)

    @cached_property
    def fields(self) -> list[AnyField]:
        return [each for each in _fields(self.model) if not self.only or each.name in self.only]

    @cached_property
    def names(self) -> list[str]:
        return [each.attname for each in self.fields]

    @cached_property
    def decoders(self) -> list[tuple[str, Callable[[Any], Any]]]:
        found = ((each.attname, DECODERS[_kind(each)]) for each in self.fields)
        return [(name, decode) for name, decode in found if decode]


# An instance, and what was found for each part of its shape, in no particular order.
Found: TypeAlias = "tuple[Any, Sequence[Sequence[Found]]]"


def read(shape: Shape, key: str, values: Sequence[str], *, lock: bool = False) -> list[Found]:
    """The rows whose `key` has one of the values. One statement sees one moment.

    A lock lasts until the transaction ends. On SQLite the transaction itself is the lock.
    """
    if not values:
        return []
    db = connections[DEFAULT_DB_ALIAS]
    # Padded to a power of two, so that lists of all lengths share a few statements.
    count = 1 << (len(values) - 1).bit_length()
    values = [*values, *[values[0]] * (count - len(values))]
    statements = [(_select(db.vendor, shape, key, count), values)]
    if lock and db.vendor == "postgresql":
        # On its own: a statement that waited for a lock still sees other rows as they were before.
        statements.insert(0, (_lock(shape.model, key, count), values))
    return [_found(shape, orjson.loads(text)) for text in _run(db, statements)]


class Writes:
    """Changes that are sent together, in the order in which they were added."""

    def __init__(self) -> None:
        self.db = connections[DEFAULT_DB_ALIAS]
        self.statements: list[Statement] = []

    def update(self, instance: Model, names: Sequence[str]) -> None:
        text, fields = _update(type(instance), tuple(names))
        self.statements.append((text, [*self._values([instance], fields), instance.pk]))

    def insert(self, instances: Sequence[Model], *, skip_duplicates: bool = False) -> None:
        """Instances of one model. They do not learn the ids that the database gives them."""
        for start in range(0, len(instances), ROWS_PER_INSERT):
            batch = instances[start : start + ROWS_PER_INSERT]
            text, fields = _insert(type(batch[0]), len(batch), skip_duplicates)
            self.statements.append((text, self._values(batch, fields)))
        for instance in instances:
            instance._state.adding, instance._state.db = False, DEFAULT_DB_ALIAS

    def send(self) -> None:
        statements, self.statements = self.statements, []
        if statements and isinstance(self.db, Postgres):
            self.db.write_together(statements)
        elif statements:
            _run(self.db, statements)

    def _values(self, instances: Sequence[Model], fields: Sequence[AnyField]) -> list[Any]:
        return [self._value(getattr(one, f.attname), f) for one in instances for f in fields]

    def _value(self, value: Any, of: AnyField) -> Any:
        if isinstance(of, models.JSONField):
            return json.dumps(value)
        return of.get_db_prep_save(value, self.db) if self.db.vendor == "sqlite" else value


def _run(db: BaseDatabaseWrapper, statements: Sequence[Statement]) -> Sequence[str | bytes]:
    """The first column of the last statement."""
    if isinstance(db, Postgres):
        return db.run_together(statements)
    with db.cursor() as cursor:
        for text, values in statements:
            cursor.execute(text, values)
        return [row[0] for row in cursor.fetchall()]


@lru_cache(CACHED_STATEMENTS)
def _lock(model: type[Model], key: str, count: int) -> str:
    where = f"{_column(model, key)} IN ({_slots(count)})"
    return f"SELECT FROM {_table(model)} WHERE {where} FOR NO KEY UPDATE"


@lru_cache(CACHED_STATEMENTS)
def _select(vendor: str, shape: Shape, key: str, count: int) -> str:
    where = f"{_column(shape.model, key)} IN ({_slots(count)})"
    return (
        f"SELECT CAST({_as_json(vendor, shape)} AS text) FROM {_table(shape.model)} WHERE {where}"
    )


def _as_json(vendor: str, shape: Shape) -> str:
    """An array of the row's values, followed by an array per part."""
    values = [_field_as_json(vendor, shape.model, each) for each in shape.fields]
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
    end = " ON CONFLICT DO NOTHING" if skip_duplicates else ""
    return f"INSERT INTO {_table(model)} ({columns}) VALUES {rows}{end}", fields


@lru_cache(CACHED_STATEMENTS)
def _update(model: type[Model], names: tuple[str, ...]) -> tuple[str, list[AnyField]]:
    fields = [each for each in _fields(model) if each.attname in names]
    changes = ", ".join(f'"{each.column}" = %s' for each in fields)
    return f'UPDATE {_table(model)} SET {changes} WHERE "{model._meta.pk.column}" = %s', fields


def _fields(model: type[Model]) -> Sequence[AnyField]:
    """Shapes are made as their modules load, so an unknown kind of field stops the start."""
    for each in model._meta.concrete_fields:
        if _kind(each) not in DECODERS:
            raise ImproperlyConfigured(f"core.sql cannot convert {each}, a {_kind(each)}.")
    return model._meta.concrete_fields


def _kind(each: AnyField) -> str:
    return _kind(each.target_field) if isinstance(each, ForeignKey) else each.get_internal_type()


def _table(model: type[Model]) -> str:
    return f'"{model._meta.db_table}"'


def _column(model: type[Model], name: str) -> str:
    (column,) = (each.column for each in _fields(model) if each.name == name)
    return f'{_table(model)}."{column}"'


def _slots(count: int) -> str:
    return ", ".join(["%s"] * count)


def _found(shape: Shape, values: list[Any]) -> Found:
    # As unpickling does it: a model's __init__ would cost more than the statement.
    instance, state = object.__new__(shape.model), ModelState()
    state.adding, state.db = False, DEFAULT_DB_ALIAS
    instance.__dict__ = stored = dict(zip(shape.names, values, strict=False), _state=state)
    for name, decode in shape.decoders:
        if stored[name] is not None:
            stored[name] = decode(stored[name])
    if not shape.parts:
        return instance, ()
    parts = zip(shape.parts, values[len(shape.names) :], strict=True)
    return instance, [[_found(part, row) for row in rows] if rows else () for part, rows in parts]


def _moment(text: str) -> datetime:
    """SQLite stores UTC without saying so."""
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


AS_THEY_COME = (
    *("CharField", "TextField", "JSONField", "AutoField", "BigAutoField"),
    *("IntegerField", "PositiveIntegerField", "PositiveSmallIntegerField"),
)
# From JSON, by the kind of field.
DECODERS: dict[str, Callable[[Any], Any] | None] = {
    **dict.fromkeys(AS_THEY_COME),
    "BooleanField": bool,
    "DateField": date.fromisoformat,
    "TimeField": time.fromisoformat,
    "DateTimeField": _moment,
    "DurationField": lambda microseconds: timedelta(microseconds=microseconds),
}
