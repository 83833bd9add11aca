"""Noting what a piece of work reads, so that it need not be done again until some of that changes."""

from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, TypeVar

R = TypeVar("R")
# Whatever no store holds, and so may have changed at any time.
UNSTORED = "unstored"
READS: ContextVar[set[str] | None] = ContextVar("reads", default=None)


def note(*names: str) -> None:
    if (reads := READS.get()) is not None:
        reads.update(names)


def with_reads(work: Callable[..., R], *arguments: object) -> tuple[R, set[str]]:
    """Its result, and the names of the stores that it read."""
    reads: set[str] = set()
    outer = READS.set(reads)
    try:
        return work(*arguments), reads
    finally:
        READS.reset(outer)
        note(*reads)


def note_query(execute: Callable[..., R], *query: Any) -> R:
    """An `execute_wrapper` for Django."""
    note(UNSTORED)
    return execute(*query)
