"""Undo appends an event's inverse. Redo appends the event again."""

from collections.abc import Callable

from msgspec import structs

from pendragon_rules.engine.changes import Change
from pendragon_rules.engine.story import Line, counted

from ..inputs import Sequence
from .commands import command, require
from .events import Event, load_events
from .table import Writing

# Called for each event as it is undone, for what goes back with it but is no part of the story.
ON_UNDO: list[Callable[[Writing, Event], None]] = []
MOST_LISTED = 8


def with_dependents(table: Writing, sequence: int, also: Callable[[Event], bool] = lambda _: False) -> list[Event]:
    """An event and the later ones that rest on it, oldest first."""
    later = load_events(table.campaign, whole=True, sequence__gte=sequence, undoable=True, undone=False)
    require(later and later[0].sequence == sequence, "That has been undone already, or cannot be.")
    chain: list[Event] = []
    written: dict[tuple[str, ...], list[Change]] = {}
    for event in later:
        rests = any(change.overlaps(c) for change in event.changes for c in written.get(change.path[:2], ()))
        if not chain or rests or also(event):
            chain.append(event)
            for change in event.changes:
                if change.old != change.new:
                    written.setdefault(change.path[:2], []).append(change)
    return chain


def take_back(table: Writing, chain: list[Event]) -> None:
    for event in reversed(chain):
        for change in reversed(event.changes):
            if change.old != change.new:
                table.set_value(change.path, change.old)
        table.mark_undone(event)
        for hook in ON_UNDO:
            hook(table, event)


def in_brief(event: Event) -> str:
    return event.heading or next((line.text for line in event.told(to_gm=True)), event.kind)


@command("undo", "gm")
def undo(table: Writing, event: Sequence, confirmed: Sequence = 0) -> None:
    chain = with_dependents(table, event)
    later = [in_brief(each) for each in chain[1:]]
    require(
        not later or confirmed == chain[-1].sequence,
        "Later events rest on this one. Undo them too?",
        confirm=chain[-1].sequence,
        items=later[:MOST_LISTED] + [f"and {len(later) - MOST_LISTED} more"] * (len(later) > MOST_LISTED),
    )
    take_back(table, chain)
    first = chain[0]
    what = first.heading or next((line.text for line in first.told(to_gm=False)), "a step")
    rest = f", and {counted(len(later), 'later event')}" if later else ""
    line = Line([f"{table.me.name} undoes “{what.removesuffix('.')}”{rest}."])
    table.record(
        Event(
            kind="undo",
            lines=[line],
            subject=first.subject,
            secret=first.secret,
            audience=first.audience,
            quiet=first.quiet,
            undoable=False,
        )
    )


@command("redo", "gm")
def redo(table: Writing, event: Sequence) -> None:
    found = load_events(table.campaign, whole=True, sequence=event, undone=True)
    require(found, "That has not been undone.")
    changed = "Things have changed since, so it cannot be redone."
    require(all(table.value(change.path) == change.old for change in found[0].changes), changed)
    require(repeat(table, found[0]), changed)


def repeat(table: Writing, event: Event) -> bool:
    """Make its changes again. False, with nothing done, if something that it changed is gone."""
    try:
        for change in event.changes:
            if change.old != change.new:
                table.set_value(change.path, change.new)
    except LookupError:
        table.discard_drafts()
        return False
    table.record(structs.replace(event, undone=False), [c.path for c in event.changes if c.old == c.new])
    return True
