"""A person's family tree, as one viewer may see it."""

from collections import defaultdict, deque
from textwrap import wrap

from msgspec import Struct

from campaigns.live.regions import Part, View, region
from campaigns.table.commands import require
from pendragon_rules.family.kinship import Tie, kin_of
from pendragon_rules.heraldry import Arms

from ..family.portraits import Gallery, Portrait
from .tree_layout import Point, lay_out

MOST_DRAWN = 120
NAME_WIDTH = 15


class Leaf(Struct, frozen=True):
    person: Portrait
    place: Point
    name: list[str]
    # What he is to the one whose tree it is.
    tie: str
    # His father's line's, for one who has none of his own.
    house_arms: Arms | None


def joined_to(gallery: Gallery, key: str, kin: set[str]) -> list[str]:
    """His kin who are joined to him through people that the viewer knows, nearest first."""
    people, joined = gallery.people, defaultdict(list)
    # A half-brother's mother may be no kin, yet belongs in the picture.
    drawn = (kin | {parent for other in kin for parent in people[other].parents}) & gallery.seen
    for one in sorted(drawn):
        for other in (*people[one].parents, *people[one].unions):
            if other in drawn:
                joined[one].append(other)
                joined[other].append(one)
    found, waiting = {key: True}, deque([key])
    while waiting:
        fresh = dict.fromkeys([other for other in joined[waiting.popleft()] if other not in found], True)
        found |= fresh
        waiting += fresh
    return list(found)


def _house_arms(gallery: Gallery, key: str, portraits: dict[str, Portrait]) -> Arms | None:
    climbed = set()
    while key in portraits and key not in climbed and not portraits[key].on_sheet and not gallery.people[key].bastard:
        climbed.add(key)
        key = gallery.people[key].father
    return portraits[key].arms if climbed and key in portraits else None


def _kin(view: View) -> tuple[dict[str, Tie], list[str]]:
    """All his kin, and those who can be drawn."""

    def find() -> tuple[dict[str, Tie], list[str]]:
        gallery = Gallery(view)
        require(view.subject in gallery.seen)
        ties = kin_of(gallery.people, view.subject)
        return ties, joined_to(gallery, view.subject, {view.subject, *ties})

    return view.once(("tree of", view.subject, view.me.is_gm), find)


@region("tree", "tree")
def tree(view: View) -> list[Part]:
    gallery, key, (ties, joined) = Gallery(view), view.subject, _kin(view)
    drawn, left_out = joined[:MOST_DRAWN], len(joined[MOST_DRAWN:])
    layout, portraits = lay_out(gallery.people, drawn), {other: gallery.portrait(other) for other in drawn}
    leaves = [
        Leaf(
            portraits[other],
            place,
            wrap(portraits[other].name, NAME_WIDTH, max_lines=2, placeholder="…"),
            ties[other].word if other in ties and not ties[other].through else "",
            _house_arms(gallery, other, portraits),
        )
        for other, place in sorted(layout.places.items(), key=lambda item: item[1][::-1])
    ]
    return [Part("drawing", "lives/tree.html:drawing", (key, layout, leaves, left_out))]


@region("loose-kin", "tree")
def loose_kin(view: View) -> list[Part]:
    """Kin whom no known parent or marriage joins to him have no place in the drawing."""
    gallery, (ties, joined) = Gallery(view), _kin(view)
    undrawn = gallery.seen.difference(joined)
    loose = [(key, gallery.people[key].name) for key, tie in ties.items() if key in undrawn and gallery.may_tell(tie)]
    return [Part("loose", "lives/tree.html:loose", loose[:MOST_DRAWN])] if loose else []


def whose_tree(view: View) -> dict[str, object]:
    return {"title": Gallery(view).people[view.subject].name}
