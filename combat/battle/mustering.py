"""Making a battle, and the GM's changes to it. Until it begins, only the GM knows of it."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from campaigns.inputs import Count, Key, Name, Score, Words, blank_is_zero
from campaigns.table.commands import Outcome, command, require
from campaigns.table.events import Event
from campaigns.table.table import Table, Writing
from campaigns.templating import url
from characters.store import CHARACTERS, cast
from pendragon_rules.battle.lists import lists_of
from pendragon_rules.battle.state import MOST_KNIGHTS, MOST_ROUNDS, Army, Battle, Officer, Place, Warrior
from pendragon_rules.combat.deeds import best_horse
from pendragon_rules.engine.story import Line

from ..attendance import is_free, require_at_liberty, require_in_play
from .store import BATTLES, ORDERS, open_battle, rests_on

MOST_OPEN_BATTLES = 100
Side = Literal["ours", "theirs"]
Post = Literal["ours", "theirs", "battalion", "unit"]
POSTS = {
    "ours": "The army’s commander",
    "battalion": "The battalion’s commander",
    "unit": "The unit’s leader",
    "theirs": "The enemy’s commander",
}
PLACES: dict[Place, str] = {
    "unit": "with the unit",
    "alone": "cut off",
    "rear": "in the rear",
    "fallen": "lying on the field",
    "captured": "a prisoner",
}


def prepare_battle(
    table: Writing,
    title: str,
    size: str,
    enemy: str,
    *,
    knights: Iterable[str] | None = None,
    rounds: int = 0,
    intensity_percent: int = 100,
    glory_percent: int = 100,
    rebated: bool = False,
    spoils: bool = True,
) -> str:
    """Returns its key. With no `knights` named it takes all who are fit and free, as far as there is room.

    Without `spoils` there is no plunder, and no prisoner is ransomed. Record an event, then call `playing.begin`.
    """
    lists = lists_of(table.edition)
    require(size in lists.sizes, f"Choose a size from: {', '.join(lists.sizes)}.", field="size")
    require(enemy in lists.enemies, f"Choose an enemy from: {', '.join(lists.enemies)}.", field="enemy")
    require(len(table.current(BATTLES)) < MOST_OPEN_BATTLES, "End or discard some battles first.")
    strength = lists.sizes[size].knights
    battle = Battle(
        title=title,
        size=size,
        enemy=enemy,
        ours=Army("The knights’ army", Officer(POSTS["ours"]), strength),
        theirs=Army(lists.enemies[enemy].name, Officer(POSTS["theirs"]), strength),
        rounds=rounds or lists.sizes[size].rounds,
        year=table.facts.now.year,
        intensity_percent=intensity_percent,
        glory_percent=glory_percent,
        rebated=rebated,
        spoils=spoils,
    )
    for key in _fit_and_free(table)[:MOST_KNIGHTS] if knights is None else knights:
        _enlist(table, battle, key)
    battle.unit.character = max(battle.warriors, key=lambda key: table.get(CHARACTERS, key).skill("Battle"), default="")
    return table.create(BATTLES, battle)


def _fit_and_free(table: Table) -> list[str]:
    return [
        key for key, knight in cast(table, "knight").items() if is_free(table, key, knight) and knight.rank != "lady"
    ]


def _enlist(table: Table, battle: Battle, key: str) -> None:
    require(len(battle.warriors) < MOST_KNIGHTS, f"A battle follows at most {MOST_KNIGHTS} knights.")
    battle.warriors[key] = Warrior(horse=best_horse(table.get(CHARACTERS, key), table.edition))


def _draft(table: Writing, key: str) -> Battle:
    open_battle(table, key)
    return table.edit(BATTLES, key)


def _tell(table: Writing, key: str, text: str, *, secret: bool = False) -> None:
    if table.get(BATTLES, key).status == "running":
        table.record(Event(kind="battle", lines=[Line([text])], subject=key, secret=secret), rests_on(key))


def officer_at(battle: Battle, post: str) -> Officer:
    posts = {"ours": battle.ours.commander, "theirs": battle.theirs.commander, "battalion": battle.battalion}
    return posts.get(post, battle.unit)


@command("battle.create", "gm")
def create(table: Writing, title: Name, size: Name, enemy: Name) -> Outcome:
    key = prepare_battle(table, title, size, enemy)
    return {"goto": url("battle", table.campaign, key), "key": key}


@command("battle.discard", "gm")
def discard(table: Writing, battle: Key, confirmed: bool = False) -> Outcome:
    prepared = table.get(BATTLES, battle)
    require(prepared.status == "prepared", "A battle that has begun is ended, not discarded.")
    require(confirmed, f"Discard “{prepared.title}”?", confirm=True)
    table.put(BATTLES, battle, None)
    table.put(ORDERS, battle, None)
    table.tell("battle", f"{table.me.name} discards “{prepared.title}”.", battle, secret=True)
    return {"goto": url("battles", table.campaign)}


@command("battle.length", "gm")
def set_length(table: Writing, battle: Key, rounds: Annotated[int, Field(ge=1, le=MOST_ROUNDS)]) -> None:
    draft = _draft(table, battle)
    fought = draft.round - (not draft.joined)
    require(rounds >= fought, f"It has lasted {fought} already.", field="rounds")
    draft.rounds = rounds
    _tell(table, battle, f"The battle is now to last {rounds} in all.", secret=True)


@command("battle.army", "gm")
def set_army(
    table: Writing,
    battle: Key,
    side: Side,
    name: Name,
    strength: Annotated[int, Field(ge=1, le=1_000_000)],
    circumstances: Annotated[list[Words], Field(max_length=20)] | None = None,
) -> Outcome:
    draft, known = _draft(table, battle), lists_of(table.edition).circumstances
    require(set(circumstances or ()) <= set(known), f"An army can be: {', '.join(known)}.")
    army = draft.ours if side == "ours" else draft.theirs
    army.name, army.strength, army.circumstances = name, strength, [c for c in known if c in (circumstances or ())]
    _tell(table, battle, f"{name} now counts {strength:,}.", secret=True)
    return {"note": "Saved."}


@command("battle.officer", "gm")
def set_officer(
    table: Writing, battle: Key, post: Post, name: Name, skill: Annotated[Score, blank_is_zero] = 0, holder: Key = ""
) -> Outcome:
    draft = _draft(table, battle)
    require(not holder or (holder in draft.warriors and post != "theirs"), "Choose one of the knights.", field="holder")
    rolled_already = draft.round > 1 or draft.joined
    require(skill or not rolled_already, "Give a Battle skill.", field="skill")
    officer = officer_at(draft, post)
    officer.name, officer.battle, officer.character = name, skill, holder
    _tell(table, battle, f"{table.get(CHARACTERS, holder).name if holder else name} takes command.")
    return {"note": "Saved."}


@command("battle.enlist", "gm")
def enlist(table: Writing, battle: Key, character: Key) -> None:
    draft, sheet = _draft(table, battle), require_in_play(table, character)
    require(character not in draft.warriors, f"{sheet.name} cannot join again.")
    require_at_liberty(table, character)
    _enlist(table, draft, character)
    _tell(table, battle, f"{sheet.name} joins the battle.")


@command("battle.dismiss", "gm")
def dismiss(table: Writing, battle: Key, knight: Key) -> None:
    draft = _draft(table, battle)
    require(draft.warriors.pop(knight, None))
    _tell(table, battle, f"{table.get(CHARACTERS, knight).name} leaves the battle.")


@command("battle.place", "gm")
def set_place(
    table: Writing, battle: Key, knight: Key, place: Place, mounted: bool = False, followers: Count = 0
) -> None:
    draft = _draft(table, battle)
    require(knight in draft.warriors)
    warrior, sheet = draft.warriors[knight], table.get(CHARACTERS, knight)
    horse = warrior.horse if warrior.horse in sheet.horses else best_horse(sheet, table.edition)
    require(horse or not mounted, f"{sheet.name} has no fit horse.", field="mounted")
    warrior.place, warrior.horse, warrior.followers.fit = place, horse if mounted else "", followers
    men = f", with followers: {followers}" if followers else ""
    _tell(table, battle, f"{sheet.name} is {PLACES[place]}, {'mounted' if mounted else 'on foot'}{men}.")
