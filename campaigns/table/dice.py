"""The dice that the server rolls."""

import random
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from pendragon_rules.engine.procedure import Reply, Request, Roll, Supply, dice_from

system_dice: Supply = dice_from(random.SystemRandom().random)


class Throws:
    """Of one command. If it runs again it gets the same dice, or results that need a second run would be rarer."""

    def __init__(self) -> None:
        self._thrown: list[tuple[Roll, Reply | None]] = []
        self._again: deque[tuple[Roll, Reply | None]] = deque()

    @contextmanager
    def from_the_start(self) -> Iterator[None]:
        self._again, outer = deque(self._thrown), _THROWS.set(self)
        try:
            yield
        finally:
            _THROWS.reset(outer)

    def throw(self, roll: Roll) -> Reply | None:
        if self._again and self._again[0][0] == roll:
            return self._again.popleft()[1]
        self._thrown.append((roll, faces := system_dice(roll)))
        return faces


_THROWS: ContextVar[Throws | None] = ContextVar("throws", default=None)


def server_dice(request: Request) -> Reply | None:
    """Every die that the server rolls comes through here, which is where tests load them."""
    throws = _THROWS.get()
    return throws.throw(request) if throws and isinstance(request, Roll) else system_dice(request)
