"""The socket: it says which page it shows, sends commands, and receives fragments and outcomes."""

import logging
from asyncio import sleep
from contextlib import suppress
from typing import Annotated, Any

import msgspec
from autobahn.exception import Disconnected
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.db import InterfaceError, OperationalError
from msgspec import Meta, Struct

from ..accounts.sessions import SignedOut
from ..hosts import is_own_origin
from ..table.access import reading
from ..table.commands import taken_from
from ..table.table import NotFound
from .pace import seconds_to_wait
from .room import Room, room_of
from .threads import in_thread
from .watchers import Watcher

# Close codes. static/js/connection.js reconnects after the first, and leaves the page after the second.
TRY_AGAIN = 4000
NOT_WELCOME = 4403
# For one account at one table, since every command is drawn for each.
MOST_SOCKETS_EACH = 50
DATABASE_AWAY = (OperationalError, InterfaceError)
Short = Annotated[str, Meta(max_length=100, pattern=r"^[^\x00]*$")]
logger = logging.getLogger(__name__)


class Look(Struct, tag="look"):
    page: Short
    subject: Short = ""
    focus: Short = ""


class Do(Struct, tag="do"):
    id: Annotated[str, Meta(pattern=r"^[\w-]{1,36}\Z")]
    command: Short
    arguments: dict[str, Any] = {}
    context: dict[str, Any] = {}


class Beat(Struct, tag="beat"):
    pass


_decode = msgspec.json.Decoder(Look | Do | Beat).decode


class TableConsumer(AsyncWebsocketConsumer):
    """It has no channel of its own: the room hears the channel layer for all of its sockets."""

    room: Room | None = None
    watcher: Watcher

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.scope, self.base_send = scope, send
        try:
            # Channels would make a task for each message, and hop to a thread to tidy connections that it never opens.
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, message["type"].replace(".", "_"))(message)
        finally:
            # daphne cancels a consumer that is still busy some seconds after its socket closed.
            await self._leave()

    async def connect(self) -> None:
        scope: Any = self.scope
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        origin, campaign = headers.get("origin", ""), scope["url_route"]["kwargs"]["campaign"]
        if not is_own_origin(origin, headers.get("host", "")):
            await self.close()
            return
        await self.accept()
        if not (credentials := scope.get("credentials")):
            await self.dismiss(for_good=True)
            return
        self.watcher = Watcher(self, credentials, origin)
        try:
            await self._enter(campaign, credentials.user)
        except DATABASE_AWAY as error:
            await self._try_later(error)

    async def _enter(self, campaign: int, user: int) -> None:
        if not await in_thread(lambda: _is_member(campaign, user)):
            await self.dismiss(for_good=True)
            return
        room = room_of(campaign)
        if sum(watcher.credentials.user == user for watcher in room.watchers) >= MOST_SOCKETS_EACH:
            await self.dismiss(for_good=False)
            return
        self.room = room
        await room.enter(self.watcher)
        # A logout since the handshake was announced before the room knew of this socket.
        if not await in_thread(self.watcher.credentials.still_good):
            await self.dismiss(for_good=True)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self.room and (wait := seconds_to_wait(self.watcher.credentials.user)):
            await sleep(wait)
        if not self.room or self.watcher not in self.room.watchers:
            return
        try:
            message = _decode(text_data or bytes_data or "")
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
            await self.push({"error": "The table could not read that message."})
            return
        self.watcher.unanswered_beats = 0
        try:
            try:
                await self._answer(self.room, message)
            except DATABASE_AWAY:
                # A lock has timed out, or a connection has died. If the command was stored, its receipt answers.
                await self._answer(self.room, message)
        except (SignedOut, NotFound):
            await self.dismiss(for_good=True)
        except DATABASE_AWAY as error:
            await self._try_later(error)
        except Exception:
            # Closing the socket would have the browser send the same command for ever.
            logger.exception("A command failed.")
            await self.push({"id": getattr(message, "id", None), "error": "Something went wrong on the server."})

    async def _answer(self, room: Room, message: Look | Do | Beat) -> None:
        if isinstance(message, Look):
            await room.look(self.watcher, message.page, message.subject, message.focus)
            await self.push({"looking": True})
        elif isinstance(message, Do):
            arguments = taken_from(message.context, message.command) | message.arguments
            outcome = await room.command(self.watcher, message.id, message.command, arguments)
            await self.push({"id": message.id, **outcome})

    async def _try_later(self, error: Exception) -> None:
        logger.warning("The database does not answer: %s", error)
        await self.dismiss(for_good=False)

    async def _leave(self) -> None:
        room, self.room = self.room, None
        if room:
            await room.leave(self.watcher)

    async def push(self, message: str | dict[str, Any]) -> None:
        # The socket may close at any moment, and Channels tells us a little later.
        with suppress(Disconnected):
            await self.send(message if isinstance(message, str) else msgspec.json.encode(message).decode())

    async def dismiss(self, *, for_good: bool) -> None:
        await self.close(NOT_WELCOME if for_good else TRY_AGAIN)
        # What is still queued must not overtake the command that the browser will send again.
        await self._leave()


def _is_member(campaign: int, user: int) -> bool:
    try:
        return user in reading(campaign).members
    except NotFound:
        return False
