"""Who watches what, and the HTML that each is due."""

import logging
from collections.abc import Hashable
from contextlib import suppress
from typing import Any, Protocol, TypeAlias

from django.core.exceptions import SynchronousOnlyOperation
from django.db import InterfaceError, OperationalError

from ..accounts.sessions import Credentials
from ..table.table import NotFound, Table
from .regions import View
from .screen import Screen, refreshing

logger = logging.getLogger(__name__)


class Socket(Protocol):
    async def push(self, message: str | dict[str, Any]) -> None: ...
    async def dismiss(self, *, for_good: bool) -> None: ...


class Watcher:
    def __init__(self, socket: Socket, credentials: Credentials, origin: str) -> None:
        self.socket = socket
        self.credentials = credentials
        self.origin = origin
        self.page = self.subject = self.focus = ""
        self.screen = Screen()
        self.unanswered_beats = 0


# None for one who may no longer see his page.
Due: TypeAlias = dict[Watcher, str | None]


def news_for_all(watchers: list[Watcher], table: Table, online: frozenset[int]) -> Due:
    """On the event loop, it stops at the first whose page needs the database."""
    due: Due = {}
    with refreshing() as shared, suppress(SynchronousOnlyOperation):
        for watcher in watchers:
            due[watcher] = _news_for(watcher, table, online, shared)
    return due


def _news_for(watcher: Watcher, table: Table, online: frozenset[int], shared: dict[Hashable, Any]) -> str | None:
    me = table.members.get(watcher.credentials.user)
    if me is None:
        return None
    view = View(table, me, watcher.page, watcher.subject, watcher.focus, online, watcher.origin, shared)
    try:
        return watcher.screen.news(view)
    except NotFound:
        return None
    except (OperationalError, InterfaceError, SynchronousOnlyOperation):
        raise
    except Exception:
        # One page that cannot be drawn must not silence the others, or make a stored command look failed.
        logger.exception("The page %r could not be drawn.", watcher.page)
        watcher.screen = Screen()
        return ""
