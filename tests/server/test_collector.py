import gc
import sys
import weakref
from unittest.mock import Mock

import pytest

from pendragon_site import collector


class Ring:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize("cause", ["connections", "growth"])
def test_old_cycles_wait_until_many_connections_have_ended_or_memory_has_grown(monkeypatch, cause):
    loop, ring, collecting = Mock(), Ring(), collector.Collector()
    monkeypatch.setattr(collector.asyncio, "get_event_loop", lambda: loop)
    gc.collect()
    watched, blocks = weakref.ref(ring), sys.getallocatedblocks()
    del ring
    collecting.ended_connections = collector.ENDED_CONNECTIONS - 1
    collecting.look()
    assert watched() is not None
    if cause == "growth":
        monkeypatch.setattr(collector.sys, "getallocatedblocks", lambda: 4 * blocks)
    else:
        collecting.ended_connections += 1
    collecting.look()
    assert (watched(), collecting.ended_connections, loop.call_later.call_count) == (None, 0, 2)
