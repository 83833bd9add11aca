"""Beginning a character, answering his questions, stepping back, and bringing him into play."""

from collections.abc import Callable
from typing import Annotated

from pydantic import Field

from campaigns.chronicle import chronicle
from campaigns.inputs import Bonus, Key, Sequence, Words
from campaigns.refusals import blaming
from campaigns.table.commands import Outcome, command, require
from campaigns.table.dice import server_dice
from campaigns.table.events import Event
from campaigns.table.table import Writing
from campaigns.templating import url
from pendragon_rules.creation.candidate import WHIM
from pendragon_rules.creation.options import CallingName, Inheritance, MagicCalling, Options
from pendragon_rules.creation.procedure import random_newcomer
from pendragon_rules.creation.questions import Pool, Screen
from pendragon_rules.creation.tables import creation_tables
from pendragon_rules.dice import read_faces
from pendragon_rules.engine.procedure import Answer
from pendragon_rules.engine.story import Line
from pendragon_rules.errors import RuleError
from pendragon_rules.magic.lore import is_played
from pendragon_rules.newcomer import Newcomer
from pendragon_rules.sheet import Gender

from ..newcomers import enrol
from ..store import CHARACTERS
from .drafts import DRAFTS, Draft, Progress, replay

MOST_DRAFTS_EACH = 10
Throws = Annotated[dict[Key, Words], Field(max_length=50)]

# Called with the key of a kinsman who has just been given a sheet.
ON_ENTERING_PLAY: list[Callable[[Writing, str], None]] = []


def begin_creation(
    table: Writing,
    player: int | None,
    inheritance: Inheritance | None = None,
    options: Options | None = None,
    *,
    npc: bool = False,
) -> str:
    """Returns the address of the draft's page. A person who has a draft already goes on with that one."""
    drafts, person = table.current(DRAFTS), inheritance.person if inheritance else ""
    for key, other in drafts.items():
        if person and other.inheritance and other.inheritance.person == person:
            return url("draft", table.campaign, key)
    _require_no_sheet(table, person)
    require(
        player is None or (player in table.members and table.members[player].plays),
        "Choose one of the table’s players.",
    )
    require(
        sum(other.starter == table.me.user for other in drafts.values()) < MOST_DRAFTS_EACH,
        f"You have {MOST_DRAFTS_EACH} unfinished characters. Finish or discard one first.",
    )
    draft = Draft(options=options or Options(), inheritance=inheritance, player=player, starter=table.me.user, npc=npc)
    _require_open(table, draft.options.calling)
    _advance(table, draft)
    return url("draft", table.campaign, table.create(DRAFTS, draft))


def _require_open(table: Writing, calling: CallingName | MagicCalling) -> None:
    require(calling != "magician" or is_played(table.edition), "Magic is not played at this table.")


def _require_no_sheet(table: Writing, person: str) -> None:
    require(not person or table.find(CHARACTERS, person) is None, "That person has a sheet already.")


def _advance(table: Writing, draft: Draft, *, roll: bool = False, hurried: bool = False) -> Progress:
    """Run on as far as the decisions allow. The server rolls, unless the draft's owner throws real dice."""
    owner = table.members.get(draft.player or draft.starter)
    asks = owner is not None and owner.typed_dice and not (roll or hurried)
    progress = replay(
        table, draft, lambda request: None if asks and request.who != WHIM else server_dice(request), hurried=hurried
    )
    draft.dice = progress.dice
    return progress


def _open(table: Writing, key: str) -> Draft:
    found = table.find(DRAFTS, key)
    require(found and found.is_open_to(table.me), "That character has been finished or discarded.")
    return table.edit(DRAFTS, key)


def _at(table: Writing, draft: Draft, step: str) -> Progress:
    """A second tap on Next, or the GM's tap at the same time, must not act on the following screen."""
    progress = replay(table, draft)
    require(progress.who.screen.key == step, "That step is no longer the one that is open.")
    return progress


def _pool(screen: Screen, question: str) -> Pool:
    pool = screen.question(question)
    if not isinstance(pool, Pool):
        raise RuleError("That has no points to spend.")
    return pool


@command("creation.begin", "player")
def begin(
    table: Writing,
    method: Key = "",
    calling: CallingName | MagicCalling = "knight",
    gender: Gender = "man",
    history: bool = True,
    player: Sequence = 0,
    npc: bool = False,
) -> Outcome:
    me = table.me
    require(me.is_gm or (not npc and player in (0, me.user)), "Only the GM makes characters for others.")
    require(not (npc and player), "An NPC has no player.", field="player")
    owner = (player or None) if me.is_gm else me.user
    return {"goto": begin_creation(table, owner, None, Options(method, calling, gender, history), npc=npc)}


@command("creation.enter", "player")
def enter(table: Writing, draft: Key, step: Key, question: Key, value: Words) -> None:
    making = _open(table, draft)
    asked = _at(table, making, step).who.screen.question(question)
    if isinstance(asked, Pool):
        raise RuleError("Spend those points line by line.")
    making.decisions.entries[question] = asked.enter(value)
    _advance(table, making)


@command("creation.spend", "player")
def spend(
    table: Writing, draft: Key, step: Key, question: Key, on: Key, value: Bonus | None = None, by: Bonus = 0
) -> None:
    """Bring a line to a `value`, or move it `by` so much."""
    making = _open(table, draft)
    pool = _pool(_at(table, making, step).who.screen, question)
    pool.bring(on, pool.stake(on).value + by if value is None else value)
    making.decisions.entries[question] = pool.spending
    _advance(table, making)


@command("creation.clear", "player")
def clear(table: Writing, draft: Key, step: Key, question: Key) -> None:
    making = _open(table, draft)
    making.decisions.entries[_pool(_at(table, making, step).who.screen, question).key] = {}
    _advance(table, making)


@command("creation.fill", "player")
def fill(table: Writing, draft: Key, step: Key) -> None:
    """Spend what is left on this screen. One pool's spending may change the next, so they go one at a time."""
    making = _open(table, draft)
    progress = _at(table, making, step)
    while progress.who.screen.key == step and (pools := progress.who.screen.unfinished):
        pools[0].fill()
        making.decisions.entries[pools[0].key] = pools[0].spending
        if pools[0].unfinished:
            break
        progress = _advance(table, making)


@command("creation.next", "player")
def step_on(table: Writing, draft: Key, step: Key) -> None:
    making = _open(table, draft)
    progress = _at(table, making, step)
    require(not progress.waiting, "There are dice to roll first.")
    progress.who.screen.require_finished()
    making.decisions.confirmed = [screen.key for screen in progress.who.screens]
    _advance(table, making)


@command("creation.back", "player")
def step_back(table: Writing, draft: Key, to: Key) -> None:
    """Entries and dice are kept, so what still fits comes up again as it was."""
    making = _open(table, draft)
    reached = [screen.key for screen in replay(table, making).who.screens]
    require(to in reached, "That step has not been reached yet.")
    making.decisions.confirmed = reached[: reached.index(to)]


@command("creation.dice", "player")
def dice(table: Writing, draft: Key, step: Key, throws: Throws | None = None) -> None:
    """The faces of real dice, by roll. Those left blank go on waiting. With none at all, the server rolls this step."""
    making = _open(table, draft)
    waiting = _at(table, making, step).waiting
    typed = {key: faces for key, faces in (throws or {}).items() if faces}
    require(typed or throws is None, "Type what the dice show, or have them rolled for you.")
    for key, faces in typed.items():
        require(key in waiting, "That has been rolled already.")
        with blaming(f"throws.{key}"):
            making.dice[key] = Answer(waiting[key], read_faces(faces, waiting[key]))
    _advance(table, making, roll=throws is None)


@command("creation.rest", "player")
def roll_the_rest(table: Writing, draft: Key) -> None:
    """On to the last screen, keeping whatever has been decided."""
    making = _open(table, draft)
    who = _advance(table, making, hurried=True).who
    making.decisions.entries |= who.entries
    making.decisions.confirmed = [screen.key for screen in who.screens]


@command("creation.finish", "player")
def finish(table: Writing, draft: Key) -> Outcome:
    making = _open(table, draft)
    progress = replay(table, making)
    if progress.newcomer is None:
        raise RuleError("There are steps still to take. Take them, or have the rest rolled for you.")
    person = making.inheritance.person if making.inheritance else ""
    _require_no_sheet(table, person)
    _require_open(table, making.options.calling)
    table.put(DRAFTS, draft, None)
    player = making.player if making.player in table.members else None
    throws = [throw for screen in progress.who.screens for throw in screen.throws]
    account = [f"Method: {progress.who.method.label}", *throws]
    key = _bring_in(table, progress.newcomer, account, npc=making.npc, player=player, person=person)
    for follow in ON_ENTERING_PLAY if person else ():
        follow(table, key)
    return {"goto": url("sheet", table.campaign, key), "key": key}


@command("creation.discard", "player")
def discard(table: Writing, draft: Key, confirmed: bool = False) -> Outcome:
    making = _open(table, draft)
    name = replay(table, making).who.sheet.name or "a character"
    require(confirmed, f"Discard {name}? This cannot be undone.", confirm=True)
    table.put(DRAFTS, draft, None)
    # Starting again is the one way to new dice, so the table hears of it.
    table.tell("character", f"{table.me.name} discards {name}, unfinished.", secret=making.player is None)
    return {"note": f"Discarded {name}."}


@command("creation.npc", "gm")
def npc(table: Writing, calling: CallingName | MagicCalling = "knight", gender: Gender = "man") -> Outcome:
    _require_open(table, calling)
    tables = creation_tables(table.edition.key)
    method = next(key for key, method in tables.methods.items() if method.rolled)
    newcomer = random_newcomer(table.edition, Options(method, calling, gender), server_dice, table.facts.now.year)
    # A namesake is told apart by a manor's name.
    name, taken = newcomer.sheet.name, {other.name for other in table.current(CHARACTERS).values()}
    names = (name, *(f"{name.partition(' of ')[0]} of {manor}" for manor in tables.manors))
    newcomer.sheet.name = next((each for each in names if each not in taken), name)
    key = _bring_in(table, newcomer, [], npc=True)
    return {"note": f"{newcomer.sheet.name}, {_described(newcomer)}, is among your NPCs.", "key": key}


def _described(newcomer: Newcomer) -> str:
    sheet = newcomer.sheet
    people = f"{'an' if sheet.culture[:1] in 'AEIOU' else 'a'} {sheet.culture}"
    return f"{people} {sheet.rank} aged {sheet.age}"


def _bring_in(
    table: Writing, newcomer: Newcomer, account: list[str], *, npc: bool, player: int | None = None, person: str = ""
) -> str:
    sheet, glory = newcomer.sheet, [deed for deed in newcomer.glory if deed.points]
    key = enrol(table, newcomer, "npc" if npc else "knight", player, person)
    if sheet.nature.knight and not npc:
        chronicle(table, "knighting", table.new_key(), f"{sheet.name} is knighted", key)
    total, renown = sum(deed.points for deed in glory), "Insight" if sheet.sorcery else "Glory"
    line = Line([f"{sheet.name} enters play, {_described(newcomer)}, with {total:,} {renown}."])
    for step in (*account, *(f"{deed.reason}: {deed.points:,} {renown}" for deed in glory)):
        line.show(step)
    # As with every new character, the way to take him back is to put him away: fights may come to name him.
    table.record(Event(kind="character", lines=[line], subject=key, secret=npc, undoable=False))
    return key
