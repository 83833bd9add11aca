"""What one browser shows, and the swaps that bring it up to date."""

from collections.abc import Hashable, Iterator, Set
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

from msgspec import Struct

from ..table.campaign import Member
from ..table.reads import UNSTORED
from ..table.table import Table
from .regions import ONLINE, Part, View, regions_of, update


@lru_cache(maxsize=1024)
def _one_copy(reads: frozenset[str]) -> frozenset[str]:
    """Thousands of regions read the same few sets of stores."""
    return reads


@contextmanager
def refreshing() -> Iterator[dict[Hashable, Any]]:
    """Around the screens that are brought up to date together. It gives what their views share."""
    shared: dict[Hashable, Any] = {}
    try:
        yield shared
    finally:
        # Views and their shared work refer to each other, and would wait for the collector of cycles.
        shared.clear()


class _Moment(Struct, frozen=True):
    table: Table
    me: Member
    focus: str
    online: frozenset[int]


class Screen:
    """Of one page. A region is built again only if something that it read has changed."""

    def __init__(self) -> None:
        self._parts: dict[str, list[Part]] = {}
        self._reads: dict[str, frozenset[str]] = {}
        self._drawn: _Moment | None = None

    def news(self, view: View) -> str:
        """If a region cannot be built, the screen stays as it was."""
        changed, swaps, built = self._changed(view), [], []
        for region in regions_of(view.page):
            name = region.name
            if changed is None or not self._reads[name].isdisjoint(changed):
                parts, reads = region.drawn(view)
                built.append((name, parts, reads))
                if (shown := self._parts.get(name)) != parts:
                    swaps.append(view.once((name, id(shown), id(parts)), _update, name, shown, parts, view)[0])
        for name, parts, reads in built:
            self._parts[name], self._reads[name] = parts, _one_copy(frozenset(reads))
        self._drawn = _Moment(view.table, view.me, view.focus, view._online)
        return "".join(swaps)

    def _changed(self, view: View) -> Set[str] | None:
        """None stands for everything."""
        drawn = self._drawn
        if drawn is None or drawn.me != view.me or drawn.focus != view.focus:
            return None
        stores = view.once(drawn.table, view.table.changed_since, drawn.table)
        return stores | ({UNSTORED} if drawn.online == view._online else {UNSTORED, ONLINE})


def _update(name: str, shown: list[Part] | None, parts: list[Part], view: View) -> tuple[str, object]:
    """Browsers that were shown the same list and are due the same list share this. It keeps both ids from reuse."""
    return update(name, shown, parts, view), (shown, parts)
