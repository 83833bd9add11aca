"""A live page is a few regions, and a region is a list of parts. Only the parts whose data changed are sent."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, TypeAlias, TypeVar

from django.conf import settings
from django.template import engines
from markupsafe import Markup
from msgspec import Struct

from ..table.campaign import Member
from ..table.reads import note, with_reads
from ..table.table import Table

R = TypeVar("R")
EVERY_PAGE = "*"
# Noted like a store, for a region that shows who is at the table.
ONLINE = "online"
_A_GM, _ANYBODY = Member(0, "", "gm"), Member(0, "", "spectator")


class View(Struct, frozen=True):
    """All that a region may build from."""

    table: Table
    me: Member
    page: str
    # What the page is about (a sheet's or a fight's key), and what on it the viewer has opened.
    subject: str = ""
    focus: str = ""
    _online: frozenset[int] = frozenset()
    origin: str = ""
    _shared: dict[Hashable, Any] = {}

    @property
    def online(self) -> frozenset[int]:
        note(ONLINE)
        return self._online

    def once(self, what: Hashable, work: Callable[..., R], *arguments: object) -> R:
        """Work that every region and viewer of one refresh can share."""
        done: tuple[R, set[str]] | None = self._shared.get(what)
        if done is None:
            done = self._shared[what] = with_reads(work, *arguments)
        else:
            note(*done[1])
        return done[0]


class Part(Struct, frozen=True):
    id: str
    # "folder/file.html:macro". The macro receives the data, which must hold nothing that the viewer may not know.
    macro: str
    data: Any = None
    # Lists of parts within it, which the macro receives drawn. One of them that changes is sent alone.
    inner: tuple[list["Part"], ...] = ()


Build: TypeAlias = Callable[[View], list[Part]]


@dataclass(frozen=True)
class Region:
    name: str
    build: Build
    personal: bool

    def drawn(self, view: View) -> tuple[list[Part], set[str]]:
        """Its parts, and what was read to build them."""
        if self.personal:
            return with_reads(self.build, view)
        shared, what = view._shared, (self.name, view.me.is_gm, view.page, view.subject)
        drawn: tuple[list[Part], set[str]] | None = shared.get(what)
        if drawn is None:
            # A shared region is told only the audience, so it cannot leak one viewer's data to the next.
            audience = _A_GM if view.me.is_gm else _ANYBODY
            general = View(view.table, audience, view.page, view.subject, _online=view._online, _shared=shared)
            drawn = shared[what] = with_reads(self.build, general)
        return drawn


_REGIONS: dict[str, list[Region]] = {EVERY_PAGE: []}


def region(name: str, *pages: str, personal: bool = False) -> Callable[[Build], Build]:
    """Register a region. It raises NotFound for a viewer who may not see the page.

    It is built again when a store that it read changes. One that reads the clock or memory must `note(UNSTORED)`.
    """

    def register(build: Build) -> Build:
        for page in pages:
            _REGIONS.setdefault(page, []).append(Region(name, build, personal))
        return build

    return register


def regions_of(page: str) -> list[Region]:
    return _REGIONS.get(page, []) + _REGIONS[EVERY_PAGE] if page != EVERY_PAGE else []


@lru_cache(maxsize=0 if settings.DEBUG else None)
def _macro(name: str) -> Callable[..., str]:
    template, macro = name.split(":")
    return getattr(engines["jinja2"].env.get_template(template).module, macro)  # type: ignore[attr-defined, no-any-return]


def _render(part: Part, view: View) -> str:
    # The part is kept with its text, so that its id() cannot be reused within the refresh.
    rendered: tuple[str, Part] | None = view._shared.get(id(part))
    if rendered is None:
        inner = [
            Markup("".join([f'<article id="{each.id}">{_render(each, view)}</article>' for each in parts]))
            for parts in part.inner
        ]
        rendered = view._shared[id(part)] = _macro(part.macro)(part.data, view.table.campaign, *inner), part
    return rendered[0]


def render_parts(parts: list[Part], view: View) -> Markup:
    return Markup("".join([f'<div id="{part.id}" class="part">{_render(part, view)}</div>' for part in parts]))


def _swap(target: str, how: str, html: str = "") -> str:
    return f'<hx-partial hx-target="#{target}" hx-swap="{how} settle:0">{html}</hx-partial>'


def _outline(part: Part) -> object:
    return part.macro, part.data, [[each.id for each in parts] for parts in part.inner]


def _changes(shown: Part, part: Part, view: View) -> str:
    if part.inner and _outline(part) == _outline(shown):
        pairs = zip(chain(*shown.inner), chain(*part.inner), strict=True)
        return "".join([_changes(old, new, view) for old, new in pairs if old is not new and old != new])
    return _swap(part.id, "innerMorph", _render(part, view))


def update(name: str, shown: list[Part] | None, parts: list[Part], view: View) -> str:
    """The swaps that turn what a browser shows into `parts`. With nothing known of it, the whole region."""
    if shown is None:
        return _swap(name, "innerMorph", render_parts(parts, view))
    before, ids = {part.id: part for part in shown}, [part.id for part in parts]
    added = [part for part in parts if part.id not in before]
    wanted = set(ids)
    if [part.id for part in added] + [key for key in before if key in wanted] != ids:
        return _swap(name, "innerMorph", render_parts(parts, view))
    swaps = [_swap(key, "delete") for key in before if key not in wanted]
    swaps += [_changes(before[p.id], p, view) for p in parts[len(added) :] if before[p.id] != p]
    if added:
        swaps.append(_swap(name, "afterbegin", render_parts(added, view)))
    return "".join(swaps)
