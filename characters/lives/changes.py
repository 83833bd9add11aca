"""Every change to a sheet: who made it, what it did, and taking it back."""

import msgspec
from msgspec import Struct

from campaigns.inputs import Key, Sequence
from campaigns.live.regions import Part, View, region
from campaigns.table.campaign import Member
from campaigns.table.commands import command, require
from campaigns.table.events import Event, load_events
from campaigns.table.runs import may_know
from campaigns.table.table import Table, Writing
from campaigns.table.undo import undo, with_dependents
from pendragon_rules.engine.changes import Change
from pendragon_rules.money import in_pounds

from ..store import CHARACTERS, require_editor, visible
from .traces import traces_of

ON_THE_SHEET, A_PAGE = 10, 50
BY_HAND = ("edit", "glory")
# Only what anybody may read on the sheet is put into words, so that no secret of it comes out here.
_SCORES = ("statistics", "traits", "directed", "passions", "skills")
_NUMBERS = ("age", "rank", "armour", "shield", "other_losses", "bonus_points", "jousts_won", "jousts_lost")
_BELONGINGS = ("horses", "squires", "equipment", "holdings")


class Alteration(Struct, frozen=True):
    sequence: int
    year: int
    author: str
    words: str
    effects: list[str]
    secret: bool
    undone: bool
    may_revert: bool


def _effect(change: Change) -> str:
    old, new = change.old, change.new
    match change.path:
        case (group, name) if group in _SCORES:
            return f"{name} {old or 0} → {new or 0}"
        case (name,) if name in _NUMBERS:
            return f"{name.replace('_', ' ')} {old or 0} → {new or 0}"
        case ("weapons", name):
            return f"{name}: {new or 0} carried, not {old or 0}"
        case ("money",):
            return f"{'+' if new > old else '−'}{in_pounds(abs(new - old))}"
        case ("checks", name):
            return f"{name} {'checked' if new else 'unchecked'}"
        case ("conditions", name):
            return ("" if new else "no longer ") + name.replace("_chirurgery", " Chirurgery")
        case ("wounds", _):
            return f"a wound of {new['points']}" if new else f"a wound of {old['points']} gone"
        case ("wounds", _, "points"):
            return f"wound {old} → {new}"
        case (group, _) if group in _BELONGINGS:
            line = new or old
            return f"{'gains' if new else 'loses'} {line.get('name') or line.get('breed') or 'a squire'}"
    return ""


def _is_own_edit(me: Member, event: Event, key: str) -> bool:
    return event.kind in BY_HAND and event.subject == key and event.author == me.name and not event.secret


def _words(event: Event, me: Member, name: str) -> str:
    """Of an event that befell many, the line that names him."""
    lines = [line.text for line in event.told(to_gm=me.is_gm)]
    line = next((line for line in lines if name in line), lines[0] if lines else "")
    return ": ".join(filter(None, (event.heading, line)))


def _load(table: Table, key: str, before: int, count: int, is_gm: bool) -> list[tuple[Event, str, list[str]]]:
    traces = traces_of(table, key).filter(gm_only__in=(False, is_gm)).order_by("-sequence")
    rows = list((traces.filter(sequence__lt=before) if before else traces)[:count])
    events = {each.sequence: each for each in load_events(table.campaign, sequence__in=[r.sequence for r in rows])}
    found = []
    for row in rows:
        effects = [*map(_effect, msgspec.convert(row.changes, list[Change])), f"{row.glory:+,} Glory" * bool(row.glory)]
        found.append((events[row.sequence], row.author, list(filter(None, effects))))
    return found


def _parts(view: View, key: str, before: int, count: int) -> list[Part]:
    table, me = view.table, view.me
    sheet = visible(table, me, key)
    what = ("changes", key, before, count, me.is_gm)
    found = table.remember(None, what, lambda: _load(table, key, before, count, me.is_gm))
    parts = []
    for event, author, effects in found:
        if may_know(me, event):
            is_his = me.is_gm or (sheet.may_be_edited_by(me) and _is_own_edit(me, event, key))
            alteration = Alteration(
                event.sequence,
                (event.game_time or table.facts.now).year,
                author,
                _words(event, me, sheet.name),
                # A hand edit's sentence says it all.
                [] if event.kind == "edit" else effects,
                event.secret,
                event.undone,
                is_his and event.undoable and not event.undone,
            )
            parts.append(Part(f"change-{event.sequence}", "lives/changes.html:change", (key, alteration)))
    earlier = found[-1][0].sequence if len(found) == count else 0
    return [*parts, Part("earlier-changes", "lives/changes.html:earlier", (key, earlier, bool(parts)))]


def key_and_number(view: View) -> tuple[str, int]:
    """Of a page whose subject is a key, a dot and a number."""
    key, _, number = view.subject.partition(".")
    require(not number or (number.isdecimal() and len(number) < 16))
    return key, int(number or 0)


@region("changes", "sheet", personal=True)
def latest_changes(view: View) -> list[Part]:
    return _parts(view, view.subject, 0, ON_THE_SHEET)


@region("changes", "changes", personal=True)
def all_changes(view: View) -> list[Part]:
    return _parts(view, *key_and_number(view), A_PAGE)


def whose(view: View) -> dict[str, object]:
    key, number = key_and_number(view)
    return {"key": key, "number": number, "title": view.table.get(CHARACTERS, key).name}


@command("sheet.revert", "player")
def revert(table: Writing, character: Key, event: Sequence, confirmed: Sequence = 0) -> None:
    require_editor(table, table.me, character)
    if not table.me.is_gm:
        first, *later = with_dependents(table, event)
        require(_is_own_edit(table.me, first, character) and not first.run, "Only the GM can revert that.")
        require(
            all(_is_own_edit(table.me, each, character) and not each.run for each in later),
            "Play has moved on from that change. Set the value by hand, or ask the GM.",
        )
    undo(table, event, confirmed)
