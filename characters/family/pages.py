"""A person's family, the list of all families, and the family's card on a sheet."""

from typing import get_args

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from msgspec import Struct

from campaigns.accounts.sessions import signed_in
from campaigns.guide.menu import MENU, MenuEntry
from campaigns.live.regions import EVERY_PAGE, Part, View, region
from campaigns.table.access import reading
from campaigns.table.commands import require
from campaigns.table.table import NotFound
from pendragon_rules.family.childhood import needs_survival_rolls
from pendragon_rules.family.heirs import heir_among
from pendragon_rules.family.kinship import Branch, blood_kin, kin_of
from pendragon_rules.kin import children_of, likely_age, partners_of

from ..people import everybody
from ..sheet_page import CARDS, Rights
from ..store import CHARACTERS, Character, cast
from .heirs import has_left_play, possible_heirs, stand_ins, unclaimed_estates, years_to_wait
from .kinfolk import FACTS, own_line
from .matches import BOONS
from .portraits import Gallery, Portrait
from .rights import seen_by

# A parent is at least so much older than the child.
LEAST_GAP = 12
HOUSES_A_PAGE = 24


class Row(Struct, frozen=True):
    person: Portrait
    tie: str
    may_edit: bool
    may_part: bool


class Succession(Struct, frozen=True):
    knight: str
    may_edit: bool
    open: bool
    successor: Portrait | None
    heir: Portrait | None
    # The year in which the heir comes of age, if he has yet to.
    of_age_in: int | None
    named: str
    candidates: list[tuple[str, str]]
    stand_ins: list[tuple[str, str]]


def _part(name: str, data: object) -> Part:
    return Part(f"family-{name}", f"family/family.html:{name}", data)


@region("family", "family", personal=True)
def family(view: View) -> list[Part]:
    gallery, key = Gallery(view), view.subject
    require(key in gallery.seen)
    sheet, may_edit, who = gallery.sheets.get(key), key in gallery.kept, gallery.portrait(key)
    parts = [_part("heading", (who, may_edit))]
    if sheet and not sheet.is_secret:
        parts.append(_part("succession", _succession(gallery, key, sheet)))
    parts.append(_part("kin", (_branches(gallery, key), may_edit)))
    if may_edit:
        parts += [_part("tools", (who, _possible_partners(gallery, key), view.table.facts.now.year))]
        parts += [_part("particulars", _particulars(gallery, key)), *_prestige(gallery, key)]
    return parts


def _branches(gallery: Gallery, key: str) -> list[tuple[Branch, list[Row]]]:
    people, branches = gallery.people, {branch: list[Row]() for branch in get_args(Branch)}
    partners = partners_of(people, key) if key in gallery.kept else []
    for other, tie in kin_of(people, key).items():
        if other in gallery.seen and gallery.may_tell(tie):
            word = f"{people[tie.through].name}’s {tie.word}" if tie.through else tie.word
            person = gallery.portrait(other)
            branches[tie.branch].append(
                Row(person, word, other in gallery.kept and not person.on_sheet, other in partners)
            )
    return [(branch, rows) for branch, rows in branches.items() if rows]


def _labelled(gallery: Gallery, keys: list[str], ties: dict[str, str] | None = None) -> list[tuple[str, str]]:
    def label(person: Portrait) -> str:
        age = "" if person.age is None else f"died {person.died}" if person.died else f"aged {person.age}"
        return ", ".join(filter(None, (person.name, (ties or {}).get(person.key), age)))

    return [(key, label(gallery.portrait(key))) for key in keys]


def _succession(gallery: Gallery, key: str, knight: Character) -> Succession:
    table, people, person = gallery.view.table, gallery.people, gallery.people[key]
    line, ties = possible_heirs(table, people, key), {k: tie.word for k, tie in blood_kin(people, key).items()}
    heir = heir_among(people, key, line)
    wait = years_to_wait(table, people, heir) if heir else 0
    return Succession(
        knight.name,
        key in gallery.kept,
        has_left_play(knight),
        gallery.portrait(person.successor) if person.successor in gallery.seen else None,
        gallery.portrait(heir) if heir else None,
        table.facts.now.year + wait if wait else None,
        person.heir if person.heir in line else "",
        _labelled(gallery, line, ties),
        _labelled(gallery, stand_ins(table, people, key), ties),
    )


def _by_name(gallery: Gallery, keys: list[str]) -> list[tuple[str, str]]:
    return sorted(_labelled(gallery, keys), key=lambda choice: choice[1].casefold())


def _possible_partners(gallery: Gallery, key: str) -> list[tuple[str, str]]:
    people, table = gallery.people, gallery.view.table
    least, year = table.edition.number("marriage: least age"), table.facts.now.year
    close = {key} | {other for other, tie in blood_kin(people, key).items() if not tie.is_distant}
    living = [other for other in gallery.kept - close if people[other].died is None]
    return _by_name(gallery, [other for other in living if likely_age(people, other, year) >= least])


def _particulars(gallery: Gallery, key: str) -> tuple[object, ...]:
    people, person, numbers = gallery.people, gallery.people[key], gallery.view.table.edition.tables.numbers
    older = [
        other
        for other in gallery.kept - own_line(people, key)
        if person.born is None or (people[other].born or 0) <= person.born - LEAST_GAP
    ]
    facts = {fact: getattr(person, fact) for fact in FACTS}
    parents = {}
    for role, gender in (("father", "man"), ("mother", "woman")):
        facts[role] = facts[role] if facts[role] in gallery.seen else ""
        choices = {other for other in older if people[other].gender == gender} | {facts[role]} - {""}
        parents[role] = _by_name(gallery, list(choices))
    usual = [numbers.get(f"childbirth: {name}") for name in ("mother’s usual CON", "midwife’s usual skill")]
    childbed = [number.value for number in usual if number] if person.gender == "woman" and not person.died else []
    return gallery.portrait(key), facts, parents, childbed, gallery.view.me.is_gm


def _prestige(gallery: Gallery, key: str) -> list[Part]:
    table, person, sheet = gallery.view.table, gallery.people[key], gallery.sheets.get(key)
    if not sheet or person.died or not table.edition.number("childbirth: prestige can buy a child (1 or 0)"):
        return []
    children = children_of(gallery.people, key).items()
    young = [(k, it.name) for k, it in children if needs_survival_rolls(it, table.facts.now.year, table.edition)]
    return [_part("prestige", (sheet.bonus_points, BOONS, list(person.boons), young))]


def title_of(view: View) -> dict[str, object]:
    return {"title": Gallery(view).people[view.subject].name}


def person_page(request: HttpRequest, campaign: int, subject: str) -> HttpResponse:
    """Wherever a person is best seen: on his sheet if the viewer may open it, or else among his family."""
    try:
        table = reading(campaign)
    except NotFound:
        raise Http404 from None
    me, sheet = table.members.get(signed_in(request).pk), table.find(CHARACTERS, subject)
    if me and sheet and not sheet.deleted and (me.is_gm or not sheet.is_secret):
        return redirect("sheet", campaign, subject)
    if me and subject in seen_by(table, me, everybody(table)):
        return redirect("family", campaign, subject)
    raise Http404


@region("families", "families")
def families(view: View) -> list[Part]:
    """Its subject is the number of the page."""
    gallery, table = Gallery(view), view.table
    people, knights = gallery.people, cast(table, "knight") | cast(table, "knight", retired=True)
    followed = {people[key].successor: key for key in knights if people[key].successor in knights}
    heads = sorted((key for key in knights if key not in followed.values()), key=lambda k: has_left_play(knights[k]))
    heads += cast(table, "npc") if view.me.is_gm else ()
    pages = Paginator(heads, HOUSES_A_PAGE)
    page = pages.get_page(view.subject)

    def house(key: str) -> tuple[object, ...]:
        line = [key]
        while line[0] in followed and followed[line[0]] not in line:
            line.insert(0, followed[line[0]])
        heir = heir_among(people, key, possible_heirs(table, people, key)) if key in knights else ""
        before = [gallery.portrait(each) for each in line[:-1]]
        return gallery.portrait(key), *gallery.hearth(key), gallery.portrait(heir) if heir else None, before

    houses, npcs = [house(key) for key in page if key in knights], [house(key) for key in page if key not in knights]
    return [Part("houses", "family/families.html:houses", (houses, npcs, page.number, pages.num_pages))]


@region("call-to-inherit", EVERY_PAGE, personal=True)
def call_to_inherit(view: View) -> list[Part]:
    parts = []
    for old, heir in view.once("estates", lambda: unclaimed_estates(view.table)).items():
        if (knight := view.table.get(CHARACTERS, old)).may_be_edited_by(view.me):
            names = (old, knight.name, view.table.get(CHARACTERS, heir).name)
            parts.append(Part(f"estate-{old}", "family/families.html:call", names))
    return parts


def _card(view: View, character: Character, may: Rights) -> list[Part]:
    if character.role not in ("knight", "npc"):
        return []
    gallery, key = Gallery(view), view.subject
    heirless = may.edit and not character.is_secret and has_left_play(character) and not gallery.people[key].successor
    return [Part("sheet-family", "family/families.html:card", (key, *gallery.hearth(key), heirless))]


CARDS.append(_card)
MENU.append(MenuEntry("families", "Families", "The knights"))
