"""daphne, with bounds on what one connection can make the server hold. Its own has none, or the wrong ones."""

import asyncio
from io import BytesIO
from typing import IO, Any

from daphne import http_protocol, server, ws_protocol
from django.conf import settings
from django.urls import reverse

from .archive.layout import MOST_MEGABYTES
from .collector import Collector

LONGEST_MESSAGE = 256 * 1024
MOST_QUEUED_MESSAGES = 16
_FORM_AROUND_A_FILE = 2**20
_CHUNK = 2**18
_TOO_LARGE = (
    "HTTP/1.1 413 Content Too Large\r\nContent-Type: text/plain\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{}"
)
_LINGER_SECONDS = 5


class BoundedRequest(http_protocol.WebRequest):  # type: ignore[misc]
    """Refuses a body as soon as it is known to be too large, and keeps a large one on disk."""

    content: IO[bytes]
    received = 0
    refused = False

    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Twisted would read every form into memory, and parse it for nobody.
        super().__init__(*arguments, **options, parsePOSTFormSubmission=False)

    def gotLength(self, length: int | None) -> None:
        super().gotLength(length)
        # Twisted tells a request its path only after the body.
        is_archive = self.channel._path == reverse("archive_import").encode()
        self.most = MOST_MEGABYTES * 2**20 + _FORM_AROUND_A_FILE if is_archive else settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        self._refuse_if_over(length or 0)

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        self._refuse_if_over(self.received)
        if not self.refused:
            super().handleContentChunk(data)

    def _refuse_if_over(self, size: int) -> None:
        if size > self.most and not self.refused:
            self.refused = True
            words = "That is too large to send. Go back, and choose something smaller.\n"
            self.transport.write(_TOO_LARGE.format(len(words), words).encode())
            # A browser that is cut off while it sends shows an error of its own, so the rest is let fall for a while.
            asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)

    def process(self) -> None:
        if self.refused:
            self.transport.loseConnection()
            return
        # daphne would queue the whole body in memory at once. `Gate` hands it over as it is asked for.
        self.body, self.content = self.content, BytesIO()
        super().process()


class PacedSocket(ws_protocol.WebSocketProtocol):  # type: ignore[misc]
    """Stops reading from a browser that sends faster than it is answered, or that does not read its answers."""

    maxMessagePayloadSize: int
    backed_up = held = False

    def onOpen(self) -> None:
        self.transport.unregisterProducer()
        self.transport.registerProducer(self, True)
        super().onOpen()

    def pauseProducing(self) -> None:
        self.backed_up = True

    def resumeProducing(self) -> None:
        self.backed_up = False

    stopProducing = resumeProducing

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        super().onMessage(payload, isBinary)
        if not self.held:
            self._pace()

    def _pace(self) -> None:
        behind = self.backed_up or self.application_queue.qsize() > MOST_QUEUED_MESSAGES
        if behind and self.state == self.STATE_OPEN:
            self.held = True
            self.transport.pauseProducing()
            asyncio.get_running_loop().call_later(0.02, self._pace)
        elif self.held:
            self.held = False
            self.transport.resumeProducing()

    def sendMessage(self, *arguments: Any, **options: Any) -> None:
        # autobahn has one limit for both directions, and a whole page is longer than any command.
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*arguments, **options)
        finally:
            self.maxMessagePayloadSize = LONGEST_MESSAGE

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """At once, if nothing is waiting to go. Twisted would first ask the loop whether the socket can take it."""
        transport = self.transport
        is_clear = transport.connected and transport not in transport.reactor.getWriters()
        sent = transport.writeSomeData(data) if is_clear else 0
        # In place of a count comes an error, which the usual way will meet again and report.
        transport.write(data[sent:] if isinstance(sent, int) else data)


class Gate(server.Server):  # type: ignore[misc]
    def __init__(self, application: Any, endpoints: list[str], **options: Any) -> None:
        # daphne has no setting for either class.
        http_protocol.WebRequest, ws_protocol.WebSocketFactory.protocol = BoundedRequest, PacedSocket
        self.site, self.collector = application, Collector()
        super().__init__(self._with_body, endpoints, websocket_max_message_size=LONGEST_MESSAGE, **options)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        return super().create_application(protocol, scope | {"body": getattr(protocol, "body", None)})

    def protocol_disconnected(self, protocol: Any) -> None:
        self.collector.ended_connections += "disconnected" not in self.connections[protocol]
        super().protocol_disconnected(protocol)

    async def _with_body(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        if (body := scope.pop("body")) is None:
            await self.site(scope, receive, send)
            return

        async def receive_body() -> Any:
            if chunk := body.read(_CHUNK):
                await asyncio.sleep(0)
                return {"type": "http.request", "body": chunk, "more_body": True}
            return await receive()

        with body:
            body.seek(0)
            await self.site(scope, receive_body, send)
