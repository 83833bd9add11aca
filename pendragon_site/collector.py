"""When cycles are collected. Python's own timing would walk every cached table each few seconds, and stop play."""

import asyncio
import gc
import sys

NEVER = 2**30
YOUNG_OBJECTS = 5000
# Requests and sockets, which leave at most about 15 MB in cycles. Play leaves none, so growth is only a safety net.
ENDED_CONNECTIONS = 1000
GROWTH = 3
LOOK_EVERY_SECONDS = 5


class Collector:
    """Young objects are collected after each command. The old are walked only when many are likely to be dead."""

    def __init__(self) -> None:
        self.ended_connections = 0
        self._blocks = sys.getallocatedblocks()

    def take_over(self) -> None:
        self._collect()
        # What start-up made lives for ever.
        gc.freeze()
        gc.set_threshold(YOUNG_OBJECTS, NEVER, NEVER)
        self.look()

    def look(self) -> None:
        if self.ended_connections >= ENDED_CONNECTIONS or sys.getallocatedblocks() > GROWTH * self._blocks:
            self._collect()
        asyncio.get_event_loop().call_later(LOOK_EVERY_SECONDS, self.look)

    def _collect(self) -> None:
        gc.collect()
        self.ended_connections, self._blocks = 0, sys.getallocatedblocks()
