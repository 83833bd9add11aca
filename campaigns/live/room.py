"""The sockets that one process holds for one campaign, and keeping each of them up to date."""

import asyncio
import gc
import random
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.conf import settings
from django.db import connection

from ..accounts.sessions import lapsed
from ..table.access import just_written, reading
from ..table.commands import Outcome, execute
from ..table.dice import Throws
from ..table.reads import note_query
from ..table.table import Table
from ..table.unlocked import play_unlocked
from . import bus
from .screen import Screen
from .storing import store
from .threads import in_thread, spawn, without_queries
from .watchers import Due, Watcher, news_for_all

R = TypeVar("R")
HEARTBEAT_SECONDS = 10
MISSED_BEATS = 9


class Room:
    def __init__(self, campaign: int) -> None:
        self.campaign = campaign
        self.watchers: list[Watcher] = []
        # Other processes' users, and when each process last spoke.
        self.elsewhere: dict[str, tuple[frozenset[int], float]] = {}
        self.lock = asyncio.Lock()
        self.refresh_queued = False
        self.heartbeat = asyncio.create_task(self._beat())

    @property
    def here(self) -> frozenset[int]:
        return frozenset([watcher.credentials.user for watcher in self.watchers])

    @property
    def online(self) -> frozenset[int]:
        return self.here.union(*[users for users, _ in list(self.elsewhere.values())])

    async def enter(self, watcher: Watcher) -> None:
        self.watchers.append(watcher)
        await self._tell_presence()

    async def leave(self, watcher: Watcher) -> None:
        if watcher not in self.watchers:
            return
        self.watchers.remove(watcher)
        if self.watchers:
            self.refresh_soon()
        else:
            self.heartbeat.cancel()
            del _rooms[self.campaign]
        await self._tell_presence()

    async def look(self, watcher: Watcher, page: str, subject: str, focus: str) -> None:
        async with self.lock:
            if (watcher.page, watcher.subject) != (page, subject):
                watcher.screen = Screen()
            watcher.page, watcher.subject, watcher.focus = page, subject, focus
            await self._show(lambda: (None, reading(self.campaign)))

    async def command(self, watcher: Watcher, command_id: str, name: str, arguments: dict[str, Any]) -> Outcome:
        given, throws = (self.campaign, watcher.credentials, command_id, name, arguments), Throws()

        def work() -> tuple[Outcome, Table]:
            with throws.from_the_start():
                outcome = execute(*given)
            return outcome, (reading if "error" in outcome else just_written)(self.campaign)

        async with self.lock:
            with throws.from_the_start():
                played = without_queries(play_unlocked, *given)
            if played is not None and await store(played):
                outcome = played.outcome
                await self._show_at_once(played.after, watcher.page)
            else:
                outcome = await self._show(work)
        if "error" not in outcome and settings.SEVERAL_PROCESSES:
            await bus.publish(bus.Changed(self.campaign, bus.PROCESS))
        return outcome

    def refresh_soon(self) -> None:
        async def refresh() -> None:
            async with self.lock:
                self.refresh_queued = False
                await self._show(lambda: (None, reading(self.campaign)))

        if not self.refresh_queued:
            self.refresh_queued = True
            spawn(refresh())

    async def recheck(self) -> None:
        watchers = list(self.watchers)
        gone = await in_thread(lambda: lapsed([watcher.credentials for watcher in watchers]))
        for watcher in watchers:
            if watcher.credentials in gone:
                await self._dismiss(watcher, for_good=True)

    @property
    def _looking(self) -> list[Watcher]:
        return [watcher for watcher in self.watchers if watcher.page]

    async def _show(self, work: Callable[[], tuple[R, Table]]) -> R:
        """The work and every browser's fragments take one trip to a database thread."""
        watchers, online = self._looking, self.online

        def work_and_draw() -> tuple[R, Due]:
            result, table = work()
            with connection.execute_wrapper(note_query):
                return result, news_for_all(watchers, table, online)

        try:
            result, due = await in_thread(work_and_draw)
        except BaseException:
            # Some may be marked as shown what was never sent.
            for watcher in watchers:
                watcher.screen = Screen()
            raise
        await self._push(due)
        return result

    async def _show_at_once(self, table: Table, page: str) -> None:
        """A light command's own page is drawn on the loop. Others may be slow, or need the database."""
        watchers = self._looking
        due = without_queries(news_for_all, [each for each in watchers if each.page == page], table, self.online)
        await self._push(due)
        if len(due) < len(watchers):
            await self._show(lambda: (None, table))

    async def _push(self, due: Due) -> None:
        for watcher, html in due.items():
            if html is None:
                await self._dismiss(watcher, for_good=True)
            elif html and watcher in self.watchers:
                await watcher.socket.push(html)
        # While what the work has made is still in the processor's cache, this takes a tenth of the time.
        gc.collect(0)

    async def _dismiss(self, watcher: Watcher, *, for_good: bool) -> None:
        if watcher in self.watchers:
            spawn(watcher.socket.dismiss(for_good=for_good))
            await self.leave(watcher)

    async def _tell_presence(self) -> None:
        if settings.SEVERAL_PROCESSES:
            await bus.publish(bus.Present(self.campaign, bus.PROCESS, self.here))

    def hear_presence(self, news: bus.Present) -> None:
        before, stranger = self.online, news.process not in self.elsewhere
        self.elsewhere[news.process] = (news.users, time.monotonic())
        if not news.users:
            del self.elsewhere[news.process]
        elif stranger:
            spawn(self._tell_presence())
        if self.online != before:
            self.refresh_soon()

    async def _beat(self) -> None:
        """Catches whatever the bus lost, and closes a reader that has stalled, for daphne would buffer for ever."""
        # After a restart every room opens at once, and they must not go on beating together.
        pause = random.uniform(0, HEARTBEAT_SECONDS)
        while True:
            await asyncio.sleep(pause)
            pause = HEARTBEAT_SECONDS
            recently = time.monotonic() - 3 * HEARTBEAT_SECONDS
            self.elsewhere = {process: seen for process, seen in self.elsewhere.items() if seen[1] > recently}
            for watcher in list(self.watchers):
                watcher.unanswered_beats += 1
                if watcher.unanswered_beats > MISSED_BEATS:
                    spawn(self._dismiss(watcher, for_good=False))
                else:
                    await watcher.socket.push({"beat": True})
            spawn(self.recheck())
            spawn(self._tell_presence())
            self.refresh_soon()


_rooms: dict[int, Room] = {}


def room_of(campaign: int) -> Room:
    bus.listen(_hear)
    if campaign not in _rooms:
        _rooms[campaign] = Room(campaign)
    return _rooms[campaign]


def online_at(campaign: int) -> frozenset[int]:
    return room.online if (room := _rooms.get(campaign)) else frozenset()


def _hear(news: bus.News) -> None:
    if isinstance(news, bus.Recheck):
        for each in _rooms.values():
            if news.user in each.here:
                spawn(each.recheck())
    elif room := _rooms.get(news.campaign):
        if isinstance(news, bus.Changed) and news.shown_by != bus.PROCESS:
            room.refresh_soon()
        elif isinstance(news, bus.Present) and news.process != bus.PROCESS:
            room.hear_presence(news)
