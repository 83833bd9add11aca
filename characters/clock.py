"""The game's date and hour, and letting time pass. Nobody dies of it before the GM has been warned."""

from calendar import monthrange
from collections.abc import Callable, Collection
from copy import deepcopy
from datetime import datetime, timedelta
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Struct
from pydantic import Field

from campaigns.inputs import Key, Year
from campaigns.live.regions import Part, View, region
from campaigns.table.campaign import FACTS, ONLY
from campaigns.table.commands import command, require
from campaigns.table.dice import server_dice
from campaigns.table.events import Event
from campaigns.table.runs import RUNS, Step, procedure, start
from campaigns.table.table import BOOKKEEPERS, Table, Writing
from pendragon_rules.actor import Scene
from pendragon_rules.engine.procedure import Procedure, Reply, Request, Roll, play_through
from pendragon_rules.healing.journeys import Journey, Pace, Road, miles_a_day
from pendragon_rules.healing.passage import Goal, Passage, feels_time
from pendragon_rules.healing.patients import is_laid_up, is_patient
from pendragon_rules.moods import DAY, WEEK

from .store import CHARACTERS, Character, cast, fight_of

MINUTES_A_DAY = 24 * 60
LAST_YEAR = 2999
LONGEST_WAIT = 104 * WEEK
LONGEST_JOURNEY = 365
# Over any longer span the server rolls for everybody, unless the GM asks for real dice.
LONGEST_BY_HAND = 4 * WEEK
# The name of the procedure, and the key of its one run.
TIME = "time"
# Each plays what else has happened between the moment that it is given and the scene's own.
AS_TIME_PASSES: list[Callable[[Writing, Scene, datetime], Procedure[None]]] = []


class Span(Struct, frozen=True):
    to: datetime
    goal: Goal | None = None
    journey: Journey | None = None


class Clock(Struct, frozen=True):
    now: datetime
    # The key and name of each patient, and whether he is of the party.
    patients: list[tuple[str, str, bool]]
    laid_up: bool
    real_dice: bool
    roads: list[tuple[Road, int]]
    on_table_page: bool


@command("time.pass", "gm")
def pass_time(table: Writing, minutes: Annotated[int, Field(ge=1, le=MINUTES_A_DAY)], confirmed: bool = False) -> None:
    _begin(table, Span(table.facts.now + timedelta(minutes=minutes)), confirmed)


@command("time.advance", "gm")
def advance(
    table: Writing,
    count: Annotated[int, Field(ge=1, le=1000)],
    unit: Literal["days", "weeks"],
    by_hand: bool = False,
    confirmed: bool = False,
) -> None:
    _begin(table, Span(table.facts.now + count * (WEEK if unit == "weeks" else DAY)), confirmed, by_hand)


@command("time.set", "gm")
def set_date(
    table: Writing,
    year: Year,
    month: Annotated[int, Field(ge=1, le=12)],
    day: Annotated[int, Field(ge=1, le=31)],
    hour: Annotated[int, Field(ge=0, le=23)] = 9,
    confirmed: bool = False,
) -> None:
    require(day <= monthrange(year, month)[1], "That month is not so long.", field="day")
    _begin(table, Span(table.facts.now.replace(year, month, day, hour, 0)), confirmed)


@command("time.wait", "gm")
def wait(table: Writing, until: Goal = "fit", by_hand: bool = False, confirmed: bool = False) -> None:
    nobody = f"Nobody outside a fight is waiting to {'heal' if until == 'fit' else 'ride'}."
    require(_rehearsal(table).awaited(until), nobody)
    _begin(table, Span(table.facts.now + LONGEST_WAIT, until), confirmed, by_hand)


@command("time.journey", "gm")
def travel(
    table: Writing,
    miles: Annotated[int, Field(ge=1, le=3000)],
    road: Road,
    pace: Pace = "at a steady pace",
    travellers: Annotated[list[Key], Field(max_length=500)] | None = None,
    lenient: bool = False,
    confirmed: bool = False,
) -> None:
    """Unless the travellers are named, the whole party goes."""
    journey = Journey(miles, road, pace, tuple(cast(table, "knight") if travellers is None else travellers), lenient)
    days = journey.days(table.edition)
    require(days <= LONGEST_JOURNEY, "That takes more than a year. Make it in stages.", field="miles")
    _begin(table, Span(table.facts.now + days * DAY, journey=journey), confirmed)


def _begin(table: Writing, span: Span, confirmed: bool, by_hand: bool = False) -> None:
    now = table.facts.now
    require(table.find(RUNS, TIME) is None, "Time is passing already. Finish or cancel its rolls first.")
    require(span.goal or span.to.year <= LAST_YEAR, f"The calendar ends with the year {LAST_YEAR}.")
    dying = _rehearsal(table).dying_by(span.to)
    _warn(table, confirmed, dying, "They will die unless First Aid or a potion saves them first.")
    unattended = span.to - now > LONGEST_BY_HAND and not by_hand
    start(table, TIME, "Time passes", {"span": span, "warned_of": dying}, key=TIME, unattended=unattended)


def move_clock(table: Writing, to: datetime, confirmed: bool) -> None:
    """Reach `to` within this command, on the server's dice. It cannot stop, so it warns of all who could die."""
    if not confirmed:
        worst = _rehearsal(table)
        living = [key for key, actor in worst.everybody.items() if not actor.sheet.has("dead")]
        play_through(worst.run(to, None), _worst_dice)
        at_risk = [key for key in living if worst.everybody[key].sheet.has("dead")]
        _warn(table, confirmed, at_risk, "They may die of their wounds meanwhile. The infirmary shows their chances.")
    if table.find(RUNS, TIME):
        table.put(RUNS, TIME, None)
    scene = table.scene(table.new_key())
    step = play_through(_pass(table, scene, Span(to), None), server_dice)
    table.record(Event(kind=step.kind, lines=scene.lines), step.reads)


def _warn(table: Table, confirmed: bool, keys: list[str], danger: str) -> None:
    names = [table.get(CHARACTERS, key).name for key in keys]
    require(confirmed or not keys, f"{danger} Let the time pass?", confirm=True, items=names)


def _worst_dice(request: Request) -> Reply:
    return [request.sides] * request.count if isinstance(request, Roll) else request.default


def _concerned(table: Table) -> dict[str, Character]:
    """Those whom time changes, and those who look after them."""
    everybody = cast(table, "knight", "npc")
    changing = {key for key, each in everybody.items() if feels_time(each, table.edition)}
    helping = {helper for key in changing for helper in (everybody[key].care.attendant, everybody[key].care.nurse)}
    return {key: each for key, each in everybody.items() if key in changing or key in helping}


def _passage(table: Table, scene: Scene, sheets: dict[str, Character]) -> Passage:
    return Passage(scene, sheets, [key for key in sheets if fight_of(table, key)])


def _rehearsal(table: Table) -> Passage:
    """On copies, so that nothing comes of it."""
    return _passage(table, table.scene(), deepcopy(_concerned(table)))


@procedure(TIME)
def play_time(table: Writing, scene: Scene, span: dict[str, Any], warned_of: list[str]) -> Procedure[Step]:
    return _pass(table, scene, msgspec.convert(span, Span), warned_of)


def _pass(table: Writing, scene: Scene, span: Span, warned_of: Collection[str] | None) -> Procedure[Step]:
    before = _concerned(table)
    drafts = {key: table.edit(CHARACTERS, key) for key in before}
    passage = _passage(table, scene, drafts)
    yield from passage.run(span.to, warned_of, span.goal, span.journey)
    for play in AS_TIME_PASSES:
        yield from play(table, scene, table.facts.now)
    table.edit(FACTS, ONLY).now = scene.now
    for moment in passage.memorable:
        for book in BOOKKEEPERS:
            book(table, moment, Event(kind=TIME, lines=[]))
    # Deterioration changes no wound, yet must go if the wound is undone.
    worsened = [key for key, draft in drafts.items() if _only_worsened(before[key], draft)]
    return Step(TIME, reads=[(CHARACTERS.name, key, "wounds") for key in worsened])


def _only_worsened(before: Character, after: Character) -> bool:
    return after.wounds == before.wounds and after.other_losses > before.other_losses


@region("clock", "table", "infirmary")
def clock(view: View) -> list[Part]:
    if not view.me.is_gm:
        return []
    table = view.table
    patients = {key: each for key, each in cast(table, "knight", "npc").items() if is_patient(each)}
    shown = Clock(
        table.facts.now,
        [(key, each.name, not each.is_secret) for key, each in patients.items()],
        any(map(is_laid_up, patients.values())),
        any(member.typed_dice for member in table.members.values()),
        [(road, miles_a_day(road, table.edition)) for road in get_args(Road)],
        view.page == "table",
    )
    return [Part("date", "healing/clock.html:clock", shown)]
