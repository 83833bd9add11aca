"""Events: what happened, with its arithmetic and its changes. The past is read from these, never recomputed."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import msgspec
from django.db.models import Max
from django.utils import timezone
from msgspec import Struct, structs

from pendragon_rules.engine.changes import Change
from pendragon_rules.engine.procedure import Answer, Request
from pendragon_rules.engine.story import Line, Told, tell

from .. import models
from .rows import write_rows

# Of the shape in which events are stored.
VERSION = 1


class Run(Struct, kw_only=True):
    """A procedure as its inputs and answers. A finished one is kept with its event, so that it can be corrected."""

    procedure: str
    inputs: dict[str, Any]
    stamp: str
    starter: int
    title: str
    secret: bool = False
    # The users who take part in it although it is secret.
    audience: list[int] = []
    # The GM has called for it, so its first roll waits for the player even if the server rolls for him.
    called: bool = False
    answers: dict[str, Answer] = {}
    waiting: dict[str, Request] = {}
    so_far: list[Line] = []


class Offer(Struct, frozen=True):
    """A command that the GM may well want next, as a button beside the event."""

    label: str
    command: str
    arguments: dict[str, Any]


class Event(Struct, kw_only=True, dict=True):
    kind: str
    lines: list[Line]
    # What it belongs to: a fight's or a character's key.
    subject: str = ""
    heading: str = ""
    # For the eyes of the GMs, and of the users in its audience.
    secret: bool = False
    audience: list[int] = []
    picture: str = ""
    offers: list[Offer] = []
    # Kept out of the table's log.
    quiet: bool = False
    undoable: bool = True
    undone: bool = False
    changes: list[Change] = []
    run: Run | None = None
    sequence: int = 0
    author: str = ""
    game_time: datetime | None = None

    def told(self, *, to_gm: bool) -> tuple[Told, ...]:
        return tell(self.lines, to_gm=to_gm)


_FOR_READING = [name for name in Event.__struct_fields__ if name not in ("changes", "run")]


def load_events(campaign: int, *, whole: bool = False, newest: int | None = None, **filters: object) -> list[Event]:
    """Oldest first, or the `newest` so many, newest first. Only `whole` events come with their changes and run."""
    rows = models.Event.objects.filter(campaign=campaign, **filters).values(
        *(Event.__struct_fields__ if whole else _FOR_READING)
    )
    return msgspec.convert(
        list(rows.order_by("-sequence")[:newest] if newest else rows.order_by("sequence")), list[Event]
    )


def last_sequence(campaign: int) -> int:
    return int(models.Event.objects.filter(campaign=campaign).aggregate(last=Max("sequence", default=0))["last"])


def save_events(campaign: int, events: list[Event], undone: Collection[int]) -> None:
    if undone:
        models.Event.objects.filter(campaign=campaign, sequence__in=undone).update(undone=True)
    common = {"campaign_id": campaign, "version": VERSION, "recorded": timezone.now()}
    write_rows(models.Event, [common | structs.asdict(event) for event in events])
