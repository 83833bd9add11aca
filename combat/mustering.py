"""Making a fight and filling it. Until it begins, only the GM knows of it."""

import re
from contextlib import suppress

import msgspec
from msgspec import structs

from campaigns.inputs import Count, Key, Name, Sentence, Words
from campaigns.refusals import blaming
from campaigns.table.commands import Outcome, command, require
from campaigns.table.events import load_events
from campaigns.table.table import Writing
from campaigns.templating import url
from characters.store import CHARACTERS, Character, cast
from pendragon_rules.combat.deeds import best_horse
from pendragon_rules.combat.fight import MOST_FIGHTERS, Fight, Side, Stance, Terms
from pendragon_rules.engine.changes import with_value
from pendragon_rules.engine.story import listed
from pendragon_rules.heraldry import Arms, unused_arms
from pendragon_rules.sheet import Sheet

from .attendance import hindrance
from .battle.store import require_out_of_battle
from .bestiary import read_kinds
from .store import FIGHTS, ORDERS, open_fight, orders_of, require_between_rounds, set_orders

MOST_OPEN_FIGHTS = 100
TERMS = {"earnest": "in earnest", "conquest": "for conquest", "first blood": "to first blood", "love": "for love"}


def tell_of_fight(table: Writing, key: str, text: str, *, secret: bool = False, undoable: bool = True) -> None:
    preparing = table.edit(FIGHTS, key).status == "prepared"
    table.tell("fight", text, key, secret=secret or preparing, quiet=preparing, undoable=undoable and not preparing)


def _enter(table: Writing, fight: Fight, who: str, sheet: Sheet, side: Side, *, hidden: bool = False) -> None:
    require(len(fight.stances) < MOST_FIGHTERS, f"A fight holds at most {MOST_FIGHTERS} fighters.")
    horse = best_horse(sheet, table.edition)
    fight.stances[who] = Stance(
        side=side,
        place=max([stance.place for stance in fight.stances.values()], default=0) + 1,
        position=next((stance.position for stance in fight.stances.values() if stance.side == side), 0),
        hidden=hidden,
        horse=horse,
        mounted=bool(horse),
    )


def _add_foes(table: Writing, fight: Fight, typed: str, side: Side = "foes", *, hidden: bool = False) -> list[str]:
    with blaming("foes"):
        kinds = read_kinds(table, typed)
    present = table.many(CHARACTERS, fight.stances).values()
    names, arms = (
        [other.name for other in present],
        {other.arms for other in (*present, *cast(table, "knight").values())},
    )
    added = []
    for count, kind in kinds:
        numbers = [
            int(found[1] or 1)
            for name in names
            if (found := re.fullmatch(rf"{re.escape(kind.name)}(?: ([0-9]+))?", name))
        ]
        for number in range(max(numbers, default=0) + 1, max(numbers, default=0) + count + 1):
            foe = Character.of(
                kind, role="foe", name=kind.name if count == 1 and not numbers else f"{kind.name} {number}"
            )
            foe.arms = unused_arms(arms) if foe.nature.knight else Arms()
            arms.add(foe.arms)
            _enter(table, fight, table.create(CHARACTERS, foe), foe, side, hidden=hidden)
            added.append(foe.name)
        names += added
    return added


def _new_fight(table: Writing, fight: Fight) -> str:
    require(len(table.current(FIGHTS)) < MOST_OPEN_FIGHTS, "End or discard some fights first.")
    for key, knight in cast(table, "knight").items():
        if knight.rank != "lady" and not hindrance(table, key, knight):
            _enter(table, fight, key, knight, "knights")
    return table.create(FIGHTS, fight)


@command("fight.create", "gm")
def create(table: Writing, title: Words = "", foes: Words = "") -> Outcome:
    fight = Fight(title=title or (f"Against {foes}"[:80] if foes else "A fight"))
    key = _new_fight(table, fight)
    if foes:
        _add_foes(table, fight, foes)
    return {"goto": url("fight", table.campaign, key), "key": key}


@command("fight.copy", "gm")
def copy(table: Writing, fight: Key) -> Outcome:
    """The same encounter with fresh foes, for today's party."""
    old = table.get(FIGHTS, fight)
    new = Fight(title=old.title, terms=old.terms, rebated=old.rebated)
    key, preparing = _new_fight(table, new), old.status == "prepared"
    for who, stance in sorted(old.stances.items(), key=lambda item: item[1].place):
        sheet = table.get(CHARACTERS, who)
        if sheet.role == "foe":
            sheet = Character.of(sheet) if preparing else _as_mustered(table, fight, who)
            who = table.create(CHARACTERS, sheet)
        if sheet.is_secret:
            _enter(table, new, who, sheet, stance.side)
            if preparing:
                new.stances[who] = structs.replace(stance, place=new.stances[who].place)
    new.modifiers = {name: m for name, m in old.modifiers.items() if m.who in ("", "knights", "foes")}
    return {"goto": url("fight", table.campaign, key), "key": key}


def _as_mustered(table: Writing, fight: str, who: str) -> Character:
    """A foe as he was before the fight cost him statistics, weapons or his horse."""
    events = table.remember(
        None, ("whole", fight), lambda: load_events(table.campaign, whole=True, subject=fight, undone=False)
    )
    data = msgspec.to_builtins(table.get(CHARACTERS, who))
    for event in reversed(events):
        for change in event.changes:
            if change.path[:2] == ("character", who) and len(change.path) > 2 and event.kind != "undo":
                with suppress(LookupError):
                    data = with_value(data, change.path[2:], change.old)
    return msgspec.convert(data | {"wounds": {}, "conditions": {}, "other_losses": 0, "dying_since": None}, Character)


@command("fight.discard", "gm")
def discard(table: Writing, fight: Key, confirmed: bool = False) -> Outcome:
    prepared = table.get(FIGHTS, fight)
    require(prepared.status == "prepared", "A fight that has begun is ended, not discarded.")
    require(confirmed, f"Discard “{prepared.title}” and its foes?", confirm=True)
    for who, sheet in table.many(CHARACTERS, prepared.stances).items():
        if sheet.role == "foe":
            table.put(CHARACTERS, who, None)
    table.put(FIGHTS, fight, None)
    table.put(ORDERS, fight, None)
    table.tell("fight", f"{table.me.name} discards “{prepared.title}”.", fight, secret=True)
    return {"goto": url("table", table.campaign)}


@command("fight.add_foes", "gm")
def add_foes(table: Writing, fight: Key, foes: Sentence, side: Side = "foes", hidden: bool = False) -> None:
    require_between_rounds(table, fight)
    names = _add_foes(table, open_fight(table, fight), foes, side, hidden=hidden)
    verb = ("lie" if hidden else "join") + "s" * (len(names) == 1)
    tell_of_fight(table, fight, f"{listed(names)} {verb} {'hidden' if hidden else 'the fight'}.", secret=hidden)


@command("fight.add_character", "gm")
def add_character(table: Writing, fight: Key, character: Key, side: Side) -> None:
    require_between_rounds(table, fight)
    draft, sheet = open_fight(table, fight), table.get(CHARACTERS, character)
    require(not sheet.deleted)
    require(sheet.role in ("knight", "npc") and character not in draft.stances, f"{sheet.name} cannot join again.")
    require_out_of_battle(table, fight, [character])
    _enter(table, draft, character, sheet, side)
    tell_of_fight(table, fight, f"{sheet.name} joins the fight.")


@command("fight.remove", "gm")
def remove(table: Writing, fight: Key, fighter: Key) -> None:
    require_between_rounds(table, fight)
    draft = open_fight(table, fight)
    require(fighter in draft.stances)
    stance = draft.stances.pop(fighter)
    for other in draft.stances.values():
        if fighter in (other.holding, other.held_by):
            other.holding = other.held_by = other.grip = ""
    set_orders(table, fight, {who: order for who, order in orders_of(table, fight).items() if who != fighter})
    tell_of_fight(table, fight, f"{table.get(CHARACTERS, fighter).name} leaves the fight.", secret=stance.hidden)


@command("fight.terms", "gm")
def set_terms(table: Writing, fight: Key, title: Name, terms: Terms, rebated: bool = False) -> None:
    draft = open_fight(table, fight)
    draft.title, draft.terms, draft.rebated = title, terms, rebated
    tell_of_fight(table, fight, f"“{title}” is fought {TERMS[terms]}{', with rebated weapons' if rebated else ''}.")


@command("fight.distance", "gm")
def set_distance(table: Writing, fight: Key, yards: Count, fighter: Key = "") -> None:
    """Put one fighter so far from the nearest of his foes, or all of the foes so far from all of the knights."""
    draft = open_fight(table, fight)
    if fighter:
        require(fighter in draft.stances)
        stance = draft.stances[fighter]
        others = [other.position for other in draft.stances.values() if other.side != stance.side and not other.out]
        nearest = min(others, key=lambda position: abs(position - stance.position), default=0)
        stance.position, stance.engaged = (
            nearest + (yards if stance.side == "foes" else -yards),
            stance.engaged and not yards,
        )
        text = f"{table.get(CHARACTERS, fighter).name} is {yards} yards from the foe."
    else:
        for stance in draft.stances.values():
            stance.position, stance.engaged = yards * (stance.side == "foes"), stance.engaged and not yards
        text = f"The two sides are {yards} yards apart."
    tell_of_fight(table, fight, text, secret=bool(fighter) and draft.stances[fighter].hidden)
