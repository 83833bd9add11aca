"""A socket to the real consumer, in the test's own process."""

import asyncio
import json
import secrets

from asgiref.testing import ApplicationCommunicator

from campaigns.live.consumer import TableConsumer


def do(command, command_id="", /, **arguments):
    return {"type": "do", "id": command_id or secrets.token_hex(8), "command": command, "arguments": arguments}


def overhear(person, *messages):
    """Send them all at once. Returns what came back: fragments, outcomes, and the code of a close."""
    headers = [(b"host", b"localhost"), (b"origin", b"http://localhost")]
    scope = {"type": "websocket", "headers": headers, "credentials": person.credentials}

    async def talk():
        route = {"url_route": {"kwargs": {"campaign": person.campaign}}}
        socket, heard = ApplicationCommunicator(TableConsumer.as_asgi(), scope | route), []
        await socket.send_input({"type": "websocket.connect"})
        for message in messages:
            await socket.send_input({"type": "websocket.receive", "text": json.dumps(message)})
        await socket.send_input({"type": "websocket.disconnect", "code": 1000})
        await asyncio.wait_for(socket.future, 20)
        while not socket.output_queue.empty():
            heard.append(socket.output_queue.get_nowait())
        return heard

    heard = [it.get("code") or it["text"] for it in asyncio.run(talk()) if "code" in it or "text" in it]
    return [json.loads(it) if str(it)[0] == "{" else it for it in heard]


def converse(person, *messages):
    """What came back but fragments, and the heartbeat that may come at any time."""
    return [it for it in overhear(person, *messages) if not isinstance(it, str) and it != {"beat": True}]
