"""Where work runs: on a database thread, on the event loop, or behind it."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any, TypeVar, TypeVarTuple

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

R = TypeVar("R")
Arguments = TypeVarTuple("Arguments")
logger = logging.getLogger(__name__)
_threads = ThreadPoolExecutor(settings.DATABASE_THREADS, "table")
_tasks: set[asyncio.Task[None]] = set()


async def in_thread(work: Callable[[], R]) -> R:
    """Each thread keeps its connection, for going to the pool would cost as much as a query."""

    def tidily() -> R:
        if connection.connection is not None and not connection.is_usable():
            connection.close()
        try:
            return work()
        except (OperationalError, InterfaceError):
            connection.close()
            raise

    return await asyncio.get_running_loop().run_in_executor(_threads, tidily)


def without_queries(work: Callable[[*Arguments], R], *arguments: *Arguments) -> R:
    """On the loop, where Django refuses a query. It first makes a connection object, which no socket should keep."""
    return copy_context().run(work, *arguments)


def spawn(work: Coroutine[Any, Any, None]) -> None:
    def finished(task: asyncio.Task[None]) -> None:
        _tasks.discard(task)
        if not task.cancelled() and task.exception():
            logger.error("A table could not be refreshed.", exc_info=task.exception())

    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(finished)
