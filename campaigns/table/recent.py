"""The latest events, which every page's log shows and every cached table keeps."""

from bisect import bisect_left
from typing import Self

from msgspec import Struct

from pendragon_rules.engine.story import Told

from .events import Event, Offer

LOG_LENGTH = 25
# Long events make a shorter log.
LOG_LINES, SHORTEST_LOG = 50, 6


class Recent(Struct, dict=True):
    """An event with its lines put into words, which take a third of the room."""

    to_gms: tuple[Told, ...]
    to_others: tuple[Told, ...]
    sequence: int
    kind: str
    subject: str
    heading: str
    author: str
    picture: str
    offers: list[Offer]
    secret: bool
    audience: list[int]
    undoable: bool
    undone: bool

    @classmethod
    def of(cls, event: Event) -> Self:
        as_they_are = [getattr(event, name) for name in cls.__struct_fields__[2:]]
        return cls(event.told(to_gm=True), event.told(to_gm=False), *as_they_are)

    def told(self, *, to_gm: bool) -> tuple[Told, ...]:
        return self.to_gms if to_gm else self.to_others


def is_full(log: list[Recent]) -> bool:
    lines = sum([len(event.to_gms) for event in log])
    return len(log) >= LOG_LENGTH or (len(log) >= SHORTEST_LOG and lines >= LOG_LINES)


def cut_to_length(newest_first: list[Recent]) -> list[Recent]:
    length = bisect_left(range(len(newest_first)), True, key=lambda count: is_full(newest_first[:count]))
    return newest_first[:length]
