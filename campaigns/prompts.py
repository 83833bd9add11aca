"""What a waiting procedure asks of people, and their answers."""

from msgspec import Struct, structs

from pendragon_rules.dice import read_faces
from pendragon_rules.engine.procedure import Answer, Choice, Reply, Request, Roll
from pendragon_rules.engine.story import Told, tell
from pendragon_rules.errors import RuleError

from .inputs import Key, Prose, Words
from .live.regions import EVERY_PAGE, Part, View, region
from .refusals import blaming
from .table.campaign import Member
from .table.commands import command, require
from .table.dice import server_dice
from .table.events import Run
from .table.runs import RUNS, advance, answerer, may_know
from .table.table import Table, Writing


class Prompt(Struct, frozen=True):
    key: str
    request: Request
    # Whom it waits for, if not the viewer.
    waits_for: str


class Waiting(Struct, frozen=True):
    key: str
    title: str
    prompts: list[Prompt]
    others: list[str]
    so_far: tuple[Told, ...]
    may_cancel: bool
    typed_dice: bool


def _may_answer(table: Table, me: Member, run: Run, request: Request) -> bool:
    return me.is_gm or answerer(table, run, request.who) == me


def _has_dice(run: Run) -> bool:
    return any(isinstance(answer.request, Roll) for answer in run.answers.values())


def _why_not_cancel(me: Member, run: Run) -> str | None:
    if me.is_gm:
        return None
    if run.starter != me.user:
        return "Only the GM or whoever began it can cancel it."
    return "Dice have been rolled, so only the GM can cancel it." if _has_dice(run) else None


def _still_needed(run: Run, key: str) -> Request:
    """The request, less the dice that are kept from before a correction or a change of sheet."""
    request, kept = run.waiting[key], run.answers.get(key)
    if kept and isinstance(request, Roll) and isinstance(kept.request, Roll):
        count = kept.request.count
        if kept.request.sides == request.sides and len(kept.reply) == count < request.count:
            return structs.replace(request, count=request.count - count, label=f"{request.label}, the further dice")
    return request


@region("prompts", EVERY_PAGE, personal=True)
def prompts(view: View) -> list[Part]:
    table, me, parts = view.table, view.me, []
    for run_key, run in view.once("runs", lambda: table.current(RUNS)).items():
        if not may_know(me, run):
            continue
        mine, others = [], {}
        for key in sorted(run.waiting):
            request = _still_needed(run, key)
            member = answerer(table, run, request.who)
            name = member.name if member else "the GM"
            if _may_answer(table, me, run, request):
                mine.append(Prompt(key, request, "" if member in (me, None) else name))
            else:
                others[name] = True
        if run.called and not mine:
            continue
        so_far = tell(run.so_far, to_gm=me.is_gm)
        waiting = Waiting(
            run_key, run.title, mine, list(others), so_far, not _why_not_cancel(me, run), me.typed_dice or me.is_gm
        )
        parts.append(Part(f"run-{run_key}", "campaigns/prompts.html:waiting", waiting))
    return parts


def _waiting_run(table: Writing, key: str) -> Run:
    run = table.find(RUNS, key)
    if run is None or not may_know(table.me, run):
        raise RuleError("That is no longer waiting: it was answered or cancelled.")
    return run


@command("prompt.answer", "player")
def answer(table: Writing, run: Key, prompt: Prose, reply: Words = "") -> None:
    """With no reply, the server rolls it."""
    waiting = _waiting_run(table, run)
    require(prompt in waiting.waiting, "That has been answered already.")
    request, asked = waiting.waiting[prompt], _still_needed(waiting, prompt)
    require(_may_answer(table, table.me, waiting, request), "That is for somebody else to answer.")
    given = _read_reply(asked, reply)
    if isinstance(asked, Roll) and asked != request and isinstance(given, list):
        kept = [int(face) for face in waiting.answers[prompt].reply]
        given = kept + given if len(given) == asked.count else [sum(kept + given)]
    advance(table, run, structs.replace(waiting, answers=waiting.answers | {prompt: Answer(request, given)}))


def _read_reply(request: Request, typed: str) -> Reply:
    if not typed:
        rolled = server_dice(request)
        assert rolled is not None
        return rolled
    if isinstance(request, Choice):
        require(typed in request.options, "That is not one of the choices.")
        return typed
    with blaming("reply"):
        return read_faces(typed, request)


@command("prompt.finish", "player")
def finish(table: Writing, run: Key) -> None:
    """The server rolls, and takes the usual choice, for everything that the sender may answer."""
    waiting = _waiting_run(table, run)
    advance(table, run, waiting, take_over=lambda request: _may_answer(table, table.me, waiting, request))


@command("prompt.cancel", "player")
def cancel(table: Writing, run: Key) -> None:
    waiting = _waiting_run(table, run)
    if reason := _why_not_cancel(table.me, waiting):
        raise RuleError(reason)
    table.put(RUNS, run, None)
    if _has_dice(waiting):
        table.tell(
            "cancel", f"{table.me.name} cancels “{waiting.title}” after dice were rolled.", secret=waiting.secret
        )
