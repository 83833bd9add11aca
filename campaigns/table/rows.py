"""Rows on the live path, where building them as models would cost more than the rest of a round."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeAlias

import msgspec
from django.db import connection, models

Rows: TypeAlias = list[dict[str, Any]]
# By model and columns.
Held: TypeAlias = dict[tuple[type[models.Model], tuple[str, ...]], Rows]
_ROWS_IN_A_STATEMENT = 12
_HELD: ContextVar[Held | None] = ContextVar("held rows", default=None)


def as_json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


@cache
def _adapters(model: type[models.Model], columns: tuple[str, ...]) -> list[Callable[[Any], Any] | None]:
    by_kind: dict[str, Callable[[Any], Any]] = {
        "JSONField": as_json,
        "DateTimeField": lambda moment: connection.ops.adapt_datetimefield_value(moment),
    }
    fields = {field.column: field for field in model._meta.concrete_fields}
    return [by_kind.get(fields[column].get_internal_type()) for column in columns]


def _listed(columns: tuple[str, ...], pattern: str = "{0}") -> str:
    return ", ".join(pattern.format(connection.ops.quote_name(column)) for column in columns)


def _insert(model: type[models.Model], columns: tuple[str, ...], source: str) -> str:
    replacing = f" ON CONFLICT (id) DO UPDATE SET {_listed(columns, '{0} = excluded.{0}')}" if "id" in columns else ""
    return f"INSERT INTO {model._meta.db_table} ({_listed(columns)}) {source}{replacing}"


@cache
def _statement(model: type[models.Model], columns: tuple[str, ...], rows: int) -> str:
    return _insert(model, columns, "VALUES " + ", ".join([f"({_listed(columns, '%s')})"] * rows))


@cache
def insert_from_json(model: type[models.Model], columns: tuple[str, ...], condition: str) -> str:
    """For PostgreSQL. Its one parameter is any number of rows."""
    rows = f"json_populate_recordset(NULL::{model._meta.db_table}, %s)"
    return _insert(model, columns, f"SELECT {_listed(columns)} FROM {rows} WHERE {condition}")


def one_row(statement: str, *parameters: Any) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        row: tuple[Any, ...] | None = cursor.fetchone()
        return row


def write_rows(model: type[models.Model], rows: Rows) -> None:
    """The rows have the same columns and distinct ids, and replace any with those ids. JSON is encoded by msgspec."""
    if not rows:
        return
    columns = tuple(rows[0])
    if (held := _HELD.get()) is not None:
        held.setdefault((model, columns), []).extend(rows)
        return
    adapters = list(zip(columns, _adapters(model, columns), strict=True))
    values = [[adapt(row[column]) if adapt else row[column] for column, adapt in adapters] for row in rows]
    with connection.cursor() as cursor:
        if len(rows) <= _ROWS_IN_A_STATEMENT:
            cursor.execute(_statement(model, columns, len(rows)), [value for row in values for value in row])
        else:
            cursor.executemany(_statement(model, columns, 1), values)


@contextmanager
def holding_rows() -> Iterator[Held]:
    """`write_rows` is only noted."""
    held: Held = {}
    outer = _HELD.set(held)
    try:
        yield held
    finally:
        _HELD.reset(outer)
