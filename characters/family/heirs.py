"""Naming an heir, giving a kinsman a sheet, and passing on the estate."""

from campaigns.inputs import Key
from campaigns.table.commands import Outcome, command, require
from campaigns.table.dice import server_dice
from campaigns.table.table import Table, Writing
from campaigns.templating import url
from pendragon_rules.creation.options import Inheritance, Options
from pendragon_rules.engine.procedure import play_through
from pendragon_rules.family.events import new_cousin
from pendragon_rules.family.heirs import bestow_blessing, birthright, hand_down, heir_among, line_of_succession
from pendragon_rules.kin import People, likely_age

from ..creation.commands import ON_ENTERING_PLAY, begin_creation, finish, roll_the_rest
from ..creation.drafts import DRAFTS
from ..glory import LEDGERS
from ..people import PEOPLE, everybody, known_to_players
from ..store import CHARACTERS, Character, every_sheet, fight_of, require_editor, require_not_fighting
from ..wealth.lieges import succeed_in_service
from .households import family_affair, households


def possible_heirs(table: Table, people: People, key: str) -> list[str]:
    sheets = table.current(CHARACTERS)
    barred = {other for other, sheet in sheets.items() if sheet.is_secret or sheet.retired}
    return line_of_succession(people, key, frozenset(barred | (people.keys() - known_to_players(table))))


def heir_of(table: Table, key: str) -> str:
    """His key, or nothing if the knight has no legitimate kin and has named nobody."""
    people = everybody(table)
    return heir_among(people, key, possible_heirs(table, people, key))


def years_to_wait(table: Table, people: People, key: str) -> int:
    """Until he is of age. One who has a sheet is."""
    if key in every_sheet(table):
        return 0
    return max(0, table.edition.number("heir comes of age at") - likely_age(people, key, table.facts.now.year))


def has_left_play(knight: Character) -> bool:
    return knight.retired or knight.has("dead")


def _knight(table: Writing, key: str) -> Character:
    knight = require_editor(table, table.me, key)
    require(not knight.is_secret, "Only a knight of the party has an heir to play.")
    return knight


def _require_kin(table: Writing, head: str, key: str) -> None:
    require(key in possible_heirs(table, everybody(table), head), "Choose one of the knight’s living blood kin.")


def _require_of_age(table: Writing, key: str) -> None:
    people = everybody(table)
    wait = years_to_wait(table, people, key)
    until = f"{people[key].name} comes of age in {table.facts.now.year + wait}."
    require(not wait, f"{until} A grown kinsman can take up the line until then.")


@command("heir.name", "player")
def name_heir(table: Writing, character: Key, value: Key) -> None:
    """With nobody named, the heir is the first in line."""
    knight = _knight(table, character)
    require(not everybody(table)[character].successor, f"{knight.name} has been succeeded already.")
    if value:
        _require_kin(table, character, value)
    with family_affair(table, character) as homes:
        homes.edit(character).heir = value
        news = f"{knight.name}’s heir is {homes.people[value].name if value else 'the first in line'}"
        homes.announce("family", news, character, homes.scene.line())


@command("heir.succeed", "player")
def succeed(table: Writing, character: Key, heir: Key = "", rolled: bool = False) -> Outcome:
    """An heir with no sheet is `rolled` at once, or made step by step. With no kin at all, a cousin is found."""
    knight = _knight(table, character)
    require(has_left_play(knight), f"{knight.name} is neither dead nor retired.")
    require(not everybody(table)[character].successor, f"{knight.name} has been succeeded already.")
    heir = heir or heir_of(table, character) or _find_a_cousin(table, character)
    _require_kin(table, character, heir)
    _require_of_age(table, heir)
    if fresh := table.find(CHARACTERS, heir) is None:
        if not rolled and everybody(table)[character].heir != heir:
            name_heir(table, character, heir)
        outcome = _give_a_sheet(table, character, heir, rolled=rolled, as_heir=True)
        if not rolled:
            return outcome
    if not table.get(PEOPLE, character).successor:
        _pass_the_estate(table, character, heir, fresh=fresh)
    return {"goto": url("sheet", table.campaign, heir), "key": heir}


def _pass_the_estate(table: Writing, old: str, heir: str, *, fresh: bool) -> None:
    for key in (old, heir):
        require_not_fighting(table, key)
    with family_affair(table, heir) as homes:
        hand_down(homes, homes.actor(old), homes.actor(heir), fresh=fresh)
        succeed_in_service(table, homes.actor(old), homes.actor(heir))


def unclaimed_estates(table: Table) -> dict[str, str]:
    """Each knight who is out of play and not yet succeeded, with the heir whom he named, if that heir is in play."""
    knights = table.remember(
        CHARACTERS,
        "left play",
        lambda: {key: has_left_play(it) for key, it in table.current(CHARACTERS).items() if not it.is_secret},
    )
    gone = table.many(PEOPLE, [key for key, left in knights.items() if left])
    return {key: old.heir for key, old in gone.items() if not old.successor and knights.get(old.heir) is False}


def take_up_inheritance(table: Writing, heir: str) -> None:
    """For one who has just been given a sheet: whatever estate is waiting for him."""
    for old, named in unclaimed_estates(table).items():
        if named == heir and not fight_of(table, old):
            _pass_the_estate(table, old, heir, fresh=True)


ON_ENTERING_PLAY.append(take_up_inheritance)


@command("heir.stand_in", "player")
def stand_in(table: Writing, character: Key, kinsman: Key = "", rolled: bool = False) -> Outcome:
    """A grown kinsman enters play without the estate. With none chosen, the nearest, or a cousin who is found."""
    _knight(table, character)
    kinsman = kinsman or next(iter(stand_ins(table, everybody(table), character)), "")
    kinsman = kinsman or _find_a_cousin(table, character)
    _require_kin(table, character, kinsman)
    _require_of_age(table, kinsman)
    require(table.find(CHARACTERS, kinsman) is None, "That person has a sheet already.")
    return _give_a_sheet(table, character, kinsman, rolled=rolled, as_heir=False)


def stand_ins(table: Table, people: People, key: str) -> list[str]:
    """Grown kin with no sheet, the nearest first, but those past their prime last."""
    sheets, year, decline = table.current(CHARACTERS), table.facts.now.year, table.edition.number("age of decline")
    free = [other for other in possible_heirs(table, people, key) if other not in sheets]
    grown = [other for other in free if not years_to_wait(table, people, other)]
    return sorted(grown, key=lambda other: likely_age(people, other, year) >= decline)


def _find_a_cousin(table: Writing, key: str) -> str:
    with family_affair(table, key) as homes:
        actor, age = homes.actor(key), homes.number("heir comes of age at")
        cousin = play_through(new_cousin(homes, actor, actor.sheet.gender, age), server_dice)
        homes.scene.line(f"{homes.people[cousin].name}, a cousin of {actor.name}, comes to take up the line.")
    return cousin


def _inheritance(table: Writing, head: str, key: str, *, as_heir: bool) -> Inheritance:
    with households(table, table.scene()) as homes:
        # A knight who is dead will have no winter in which to count what is held.
        known = [each for each in (head, *homes.people[key].parents) if each in homes.sheets]
        glories = {each: ledger.total + ledger.held for each, ledger in table.many(LEDGERS, known).items()}
        return birthright(homes, head, key, glories, as_heir=as_heir)


def _give_a_sheet(table: Writing, head: str, key: str, *, rolled: bool, as_heir: bool) -> Outcome:
    given, player = _inheritance(table, head, key, as_heir=as_heir), table.get(CHARACTERS, head).player_id
    player = player if player in table.members and table.members[player].plays else None
    address = begin_creation(table, player, given, Options(gender=given.gender or "man"))
    if not rolled:
        return {"goto": address, "key": key}
    # By way of his draft, so that one begun earlier keeps its dice and is not left behind.
    table.settle()
    draft = next(k for k, it in table.current(DRAFTS).items() if it.inheritance and it.inheritance.person == key)
    roll_the_rest(table, draft)
    finish(table, draft)
    if table.get(PEOPLE, key).blessing:
        with family_affair(table, key) as homes:
            bestow_blessing(homes, homes.actor(key))
    return {"goto": url("sheet", table.campaign, key), "key": key}
