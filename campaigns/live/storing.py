"""Light commands that come while a commit is under way share the next one."""

import asyncio
from functools import partial
from itertools import islice

from ..table.unlocked import Played, store_together
from .threads import in_thread

MOST_IN_A_COMMIT = 64
_waiting: dict[int, tuple[Played, asyncio.Future[bool]]] = {}
_writer: asyncio.Task[None] | None = None


async def store(played: Played) -> bool:
    """Whether it was stored. If not, it must run under the lock."""
    global _writer
    if played.after.campaign in _waiting:
        return False
    stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
    _waiting[played.after.campaign] = played, stored
    if _writer is None or _writer.done():
        _writer = asyncio.create_task(_write())
    return await asyncio.shield(stored)


async def _write() -> None:
    while taken := {campaign: _waiting.pop(campaign) for campaign in list(islice(_waiting, MOST_IN_A_COMMIT))}:
        try:
            stored = await in_thread(partial(store_together, {key: played for key, (played, _) in taken.items()}))
        except Exception as error:
            for _, future in taken.values():
                future.set_exception(error)
        else:
            for campaign, (_, future) in taken.items():
                future.set_result(campaign in stored)
