"""The table's log: events as each audience may read them, with chat and free dice."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from pendragon_rules.actor import Scene
from pendragon_rules.dice import read_dice, roll_free
from pendragon_rules.engine.procedure import Procedure
from pendragon_rules.engine.story import Line, Told, listed

from .inputs import Key, Prose, Sentence
from .live.regions import EVERY_PAGE, Part, View, region
from .pictures import require_picture
from .table.commands import command, require
from .table.events import Event, Offer, load_events
from .table.recent import Recent, is_full
from .table.runs import CONTROLLERS, Step, may_know, procedure, start
from .table.table import Table, Writing

EARLIER_AT_A_TIME = 100
_USER = "user-"


class Logged(Struct, frozen=True):
    sequence: int
    kind: str
    subject: str
    heading: str
    author: str
    lines: tuple[Told, ...]
    picture: str
    # Who else may read it, if not everybody.
    secrecy: str
    undone: bool
    may_undo: bool
    offers: list[Offer]


def _as_logged(event: Event | Recent, *, to_gm: bool) -> Logged:
    in_force = to_gm and not event.undone
    return Logged(
        event.sequence,
        event.kind,
        event.subject,
        event.heading,
        event.author,
        event.told(to_gm=to_gm),
        event.picture,
        "" if not event.secret else "private" if event.audience else "GM only",
        event.undone,
        in_force and event.undoable,
        event.offers if in_force else [],
    )


def log_parts(events: Iterable[Event | Recent], view: View, prefix: str) -> list[Part]:
    """The one place where events are cut down to what a viewer may know."""

    def part(event: Event | Recent) -> Part:
        # Stored events never change, so each is projected once for as long as it is cached.
        projected: dict[tuple[str, bool], Part] = vars(event).setdefault("projected", {})
        if (key := (prefix, view.me.is_gm)) not in projected:
            logged = _as_logged(event, to_gm=view.me.is_gm)
            projected[key] = Part(f"{prefix}-{event.sequence}", "campaigns/log.html:entry", logged)
        return projected[key]

    return [part(event) for event in events if may_know(view.me, event)]


@region("log", EVERY_PAGE, personal=True)
def log(view: View) -> list[Part]:
    events, me = view.table.log, view.me

    def parts() -> list[Part]:
        end = Part("log-end", "campaigns/log.html:end", (bool(events), is_full(events)))
        return [*log_parts(events, view, "event"), end]

    whispered_to = view.once("whispered to", lambda: {user for event in events for user in event.audience})
    return view.once(("log", me.is_gm, me.user if me.user in whispered_to else 0), parts)


@region("whole-log", "log", personal=True)
def whole_log(view: View) -> list[Part]:
    earlier = view.subject.isdecimal() and len(view.subject) < 16
    filters: dict[str, Any] = {"sequence__lt": int(view.subject)} if earlier else {}
    events = view.table.remember(
        None,
        ("log", view.subject),
        lambda: load_events(view.table.campaign, newest=EARLIER_AT_A_TIME, quiet=False, **filters),
    )
    before = events[-1].sequence if len(events) == EARLIER_AT_A_TIME else None
    return [*log_parts(events, view, "past"), Part("earlier", "campaigns/log.html:earlier", before)]


@command("say", "spectator")
def say(table: Writing, text: Sentence, secret: bool = False) -> None:
    """A chat line, or a roll if it is all dice. A player's secret is between him and the GMs."""
    me, typed = table.me, text.removeprefix("/roll ").removeprefix("/r ")
    audience = [me.user] if secret and not me.is_gm else []
    if read_dice(typed) and me.plays:
        inputs = {"user": me.user, "name": me.name, "typed": typed}
        start(table, "free dice", "Free dice", inputs, secret=secret, audience=audience)
    else:
        require(typed == text, "Write dice like 3d6+2." if me.plays else "Spectators only watch.", field="text")
        table.record(Event(kind="chat", lines=[Line([text])], secret=secret, audience=audience))


@command("whisper", "gm")
def whisper(
    table: Writing, to: list[int] | None = None, text: Prose = "", picture: Key = "", everybody: bool = False
) -> None:
    audience = [] if everybody else [user for user in table.members if user in (to or ())]
    require(text.strip() or picture, "Write something, or choose a picture.", field="text")
    require(audience or everybody, "Tick whom it is for.")
    require_picture(table, picture)
    line, names = Line([text.strip() or "shows a picture."]), [table.members[user].name for user in audience]
    heading = f"To {listed(names)}"[:200] if names else ""
    event = Event(kind="chat", lines=[line], heading=heading, secret=not everybody, audience=audience, picture=picture)
    table.record(event)


@procedure("free dice")
def free_dice(table: Writing, scene: Scene, user: int, name: str, typed: str) -> Procedure[Step]:
    dice = read_dice(typed)
    assert dice is not None
    yield from roll_free(f"{_USER}{user}", name, dice, scene.line())
    return Step("roll")


def _roller(table: Table, who: str) -> int | None:
    return int(who.removeprefix(_USER)) if who.startswith(_USER) else None


CONTROLLERS.append(_roller)
