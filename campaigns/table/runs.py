"""Running a procedure at the table: who answers what, and keeping it while it waits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import msgspec
from msgspec import structs

from pendragon_rules.engine.procedure import Choice, Driver, Procedure, Reply, Request, Supply

from ..models import RunningProcedure
from .campaign import Member
from .commands import require
from .dice import server_dice
from .events import Event, Offer, Run
from .recent import Recent
from .store import json_store
from .table import Table, Writing

MOST_WAITING = 50


@dataclass(frozen=True)
class Step:
    """What a finished procedure is recorded as."""

    kind: str
    subject: str = ""
    heading: str = ""
    reads: list[tuple[str, ...]] = field(default_factory=list)
    quiet: bool = False
    offers: list[Offer] = field(default_factory=list)
    # What follows once it is recorded, such as starting the next step. A correction's replay leaves it out.
    then: Callable[[Writing], None] | None = None


Play: TypeAlias = Callable[..., Procedure[Step]]
PROCEDURES: dict[str, Play] = {}
# Each says which user answers for a procedure's `who`, if it knows him.
CONTROLLERS: list[Callable[[Table, str], int | None]] = []


def procedure(name: str) -> Callable[[Play], Play]:
    """Register `play(table, scene, **inputs)`. It edits the table's drafts, which count only if it finishes."""

    def register(play: Play) -> Play:
        PROCEDURES[name] = play
        return play

    return register


RUNS = json_store("run", Run, RunningProcedure)


def answerer(table: Table, run: Run, who: str) -> Member | None:
    """The member whom a request waits for. None leaves it to any GM."""
    users = (controller(table, who) for controller in CONTROLLERS)
    member = next((table.members[user] for user in users if user in table.members), None)
    if member and member.plays and may_know(member, run):
        return member
    starter = table.members.get(run.starter)
    return starter if starter and starter.is_gm else None


def may_know(member: Member, what: Run | Event | Recent) -> bool:
    return member.is_gm or not what.secret or member.user in what.audience


def start(
    table: Writing,
    name: str,
    title: str,
    inputs: dict[str, Any],
    *,
    key: str = "",
    secret: bool = False,
    audience: Sequence[int] = (),
    called: bool = False,
    unattended: bool = False,
) -> None:
    """An `unattended` run waits for nobody: the server rolls every die and takes every usual choice."""
    require(not secret or table.me.is_gm or table.me.user in audience, "Only the GM rolls in secret.")
    require(len(table.current(RUNS)) < MOST_WAITING, "Too many rolls are waiting. Answer or cancel some first.")
    stamp = table.new_key()
    run = Run(
        procedure=name,
        inputs=msgspec.to_builtins(inputs),
        stamp=stamp,
        starter=table.me.user,
        title=title,
        secret=secret,
        audience=list(audience),
        called=called,
    )
    advance(table, key or stamp, run, take_over=lambda _: unattended)


def advance(table: Writing, key: str, run: Run, *, take_over: Callable[[Request], bool] = lambda _: False) -> None:
    """Run it as far as it goes. The server answers what it must `take_over`, and the rolls of those who let it."""

    def supply(request: Request) -> Reply | None:
        member = answerer(table, run, request.who)
        summoned = member is not None and run.called and not run.answers and not member.is_gm
        asks_a_person = isinstance(request, Choice) or summoned or (member is not None and member.typed_dice)
        return None if asks_a_person and not take_over(request) else server_dice(request)

    waited = key in table.current(RUNS)
    reached = play(table, run, supply)
    if waited or isinstance(reached, Run):
        table.put(RUNS, key, reached if isinstance(reached, Run) else None)
        table.settle()
    if isinstance(reached, Step) and reached.then:
        reached.then(table)


def play(table: Writing, run: Run, supply: Supply) -> Run | Step:
    """Record its event if it finishes; otherwise leave the table as it was, and return the run as it now stands."""
    table.settle()
    driver, scene = Driver(supply, run.answers), table.scene(run.stamp)
    step = driver.run(PROCEDURES[run.procedure](table, scene, **run.inputs))
    if step is None:
        table.discard_drafts()
        return structs.replace(run, answers=run.answers | driver.used, waiting=driver.waiting, so_far=scene.lines)
    if any(line.text for line in scene.lines):
        event = Event(
            kind=step.kind,
            lines=scene.lines,
            subject=step.subject,
            heading=step.heading,
            secret=run.secret,
            audience=run.audience,
            quiet=step.quiet,
            offers=step.offers,
            run=structs.replace(run, answers=driver.used, waiting={}, so_far=[]),
        )
        table.record(event, step.reads, scene)
    else:
        table.settle()
    return step
