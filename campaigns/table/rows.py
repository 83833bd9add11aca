"""Rows on the live path, where building them as models would cost more than the rest of a round."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, TypeAlias

import msgspec
from django.db import connection, models, transaction

Rows: TypeAlias = list[dict[str, Any]]
Held: TypeAlias = list[tuple[type[models.Model], Rows]]
_ROWS_IN_A_STATEMENT = 12
_HELD: ContextVar[Held | None] = ContextVar("held rows", default=None)


def _json(value: object) -> str | None:
    return None if value is None else msgspec.json.encode(value).decode()


@cache
def _adapters(model: type[models.Model], columns: tuple[str, ...]) -> list[Callable[[Any], Any] | None]:
    by_kind: dict[str, Callable[[Any], Any]] = {
        "JSONField": _json,
        "DateTimeField": lambda moment: connection.ops.adapt_datetimefield_value(moment),
    }
    fields = {field.column: field for field in model._meta.concrete_fields}
    return [by_kind.get(fields[column].get_internal_type()) for column in columns]


@cache
def _statement(model: type[models.Model], columns: tuple[str, ...], rows: int | None) -> str:
    """For so many rows of values; or, on PostgreSQL, for any number as one JSON parameter."""
    table, names = model._meta.db_table, [connection.ops.quote_name(column) for column in columns]
    if rows:
        source = "VALUES " + ", ".join([f"({', '.join(['%s'] * len(names))})"] * rows)
    else:
        source = f"SELECT {', '.join(names)} FROM json_populate_recordset(NULL::{table}, %s)"
    insert = f"INSERT INTO {table} ({', '.join(names)}) {source}"
    updates = ", ".join(f"{name} = excluded.{name}" for name in names)
    return f"{insert} ON CONFLICT (id) DO UPDATE SET {updates}" if "id" in columns else insert


def one_row(statement: str, *parameters: Any) -> tuple[Any, ...] | None:
    with connection.cursor() as cursor:
        cursor.execute(statement, parameters)
        row: tuple[Any, ...] | None = cursor.fetchone()
        return row


def write_rows(model: type[models.Model], rows: Rows) -> None:
    """The rows have the same columns and distinct ids, and replace any with those ids. JSON is encoded by msgspec."""
    if not rows:
        return
    if (held := _HELD.get()) is not None:
        held.append((model, rows))
        return
    columns = tuple(rows[0])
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
    held: Held = []
    outer = _HELD.set(held)
    try:
        yield held
    finally:
        _HELD.reset(outer)


def write_at_once(first: str, parameters: list[Any], held: Held) -> None:
    """All or nothing. PostgreSQL takes it as one statement, and runs the main part before those in its WITH."""
    if connection.vendor == "postgresql":
        inserts = [f"w{n} AS ({_statement(model, tuple(rows[0]), None)})" for n, (model, rows) in enumerate(held)]
        with connection.cursor() as cursor:
            cursor.execute(f"WITH {', '.join(inserts)} {first}", [_json(rows) for _, rows in held] + parameters)
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute(first, parameters)
        for model, rows in held:
            write_rows(model, rows)
