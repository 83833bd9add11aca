"""People as one viewer may see them."""

from dataclasses import dataclass
from functools import cached_property

from msgspec import Struct

from campaigns.live.regions import View
from pendragon_rules.family.kinship import Tie
from pendragon_rules.heraldry import Arms
from pendragon_rules.kin import People, children_of, spouse_of

from ..people import everybody
from ..store import CHARACTERS, Character
from .rights import kept_by, seen_by


class Portrait(Struct, frozen=True):
    key: str
    name: str
    gender: str
    born: int | None
    died: int | None
    # Now, or when he died.
    age: int | None
    # If the viewer may open his sheet.
    arms: Arms | None
    # Whether his name and years are on a sheet, and not to be changed here.
    on_sheet: bool
    marks: list[str]


@dataclass
class Gallery:
    view: View

    @cached_property
    def people(self) -> People:
        return self.view.once("everybody", lambda: everybody(self.view.table))

    @cached_property
    def sheets(self) -> dict[str, Character]:
        return self.view.once("sheets", lambda: self.view.table.current(CHARACTERS))

    @cached_property
    def seen(self) -> frozenset[str]:
        return seen_by(self.view.table, self.view.me, self.people)

    @cached_property
    def kept(self) -> frozenset[str]:
        return kept_by(self.view.table, self.view.me, self.people)

    def may_tell(self, tie: Tie) -> bool:
        """A marriage to somebody whom the viewer may not know of is as secret as he is."""
        return not tie.through or tie.through in self.seen

    def portrait(self, key: str) -> Portrait:
        person, sheet, year = self.people[key], self.sheets.get(key), self.view.table.facts.now.year
        age = sheet.age if sheet else None if person.born is None else (person.died or year) - person.born
        marks = {
            "natural child": person.bastard,
            "missing": person.missing and not person.died,
            "barren": person.barren and not person.died,
            "blessed": bool(person.blessing),
            "hale": person.hale and not (person.blessing or person.died or sheet),
            "retired": bool(sheet and sheet.retired and not sheet.is_secret and not person.died),
        }
        arms = sheet.arms if sheet and (self.view.me.is_gm or not sheet.is_secret) else None
        shown = [mark for mark, holds in marks.items() if holds]
        return Portrait(key, person.name, person.gender, person.born, person.died, age, arms, bool(sheet), shown)

    def hearth(self, key: str) -> tuple[Portrait | None, list[Portrait]]:
        """His spouse and his living children."""
        spouse = spouse_of(self.people, key)
        living = [k for k, child in children_of(self.people, key).items() if child.died is None and k in self.seen]
        return self.portrait(spouse) if spouse in self.seen else None, [self.portrait(child) for child in living]
