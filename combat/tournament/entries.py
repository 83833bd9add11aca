"""Proclaiming a tournament, and who takes part in it."""

import secrets
from typing import Annotated

import pydantic

from campaigns.chronicle import chronicle
from campaigns.inputs import Count, Key, Name, Words, blank_is_zero
from campaigns.refusals import blaming
from campaigns.table.commands import Outcome, command, require
from campaigns.table.events import Event
from campaigns.table.table import Writing
from campaigns.templating import url
from characters.bookkeeping import actor_for
from characters.store import cast, require_player
from pendragon_rules.actor import Scene
from pendragon_rules.honor import lose_honor
from pendragon_rules.money import POUND, read_loot
from pendragon_rules.tournament.customs import SizeName, StyleName, customs
from pendragon_rules.tournament.tournament import (
    MOST_ENTRANTS,
    MOST_IN_THE_FIELD,
    Entrant,
    Field,
    Prize,
    Tournament,
)
from pendragon_rules.wealth.charters import is_knight
from pendragon_rules.wealth.romance import is_romantic

from ..attendance import lasting_hindrance, require_at_liberty, require_in_play
from .jousting import settle_absences
from .rehearsals import rehearsed
from .store import TOURNAMENTS, entrant_of, open_tournament, rests_on

MOST_AT_ONCE = 3
Riders = Annotated[int, pydantic.Field(ge=0, le=MOST_IN_THE_FIELD), blank_is_zero]


def new_seed() -> int:
    return secrets.randbits(48)


def _prize(typed: str, size: SizeName, field: str) -> Prize:
    with blaming(field):
        return Prize(*read_loot(typed)) if typed else Prize("", customs().sizes[size].prize * POUND)


@command("tournament.proclaim", "gm")
def proclaim(
    table: Writing,
    size: SizeName,
    style: StyleName = "full",
    title: Words = "",
    riders: Riders = 0,
    host: Key = "",
    joust_prize: Words = "",
    melee_prize: Words = "",
) -> Outcome:
    require(len(table.current(TOURNAMENTS)) < MOST_AT_ONCE, "Close one of the tournaments that are under way first.")
    able = [
        (key, knight)
        for key, knight in cast(table, "knight").items()
        if is_knight(knight, table.edition) and not lasting_hindrance(table, key, knight)
    ]
    entrants = {key: Entrant(knight.name) for key, knight in able[:MOST_ENTRANTS]}
    field = Field(size, style, riders or customs().sizes[size].field, new_seed())
    least = max(2, len(entrants))
    require(field.riders >= least, f"The field must hold at least {least} knights.", field="riders")
    tournament = Tournament(
        title=title or f"The {size} tournament of {table.facts.now.year}",
        year=table.facts.now.year,
        field=field,
        host=host,
        joust_prize=_prize(joust_prize, size, "joust_prize"),
        melee_prize=_prize(melee_prize, size, "melee_prize"),
        entrants=entrants,
    )
    by_whom = f" by {require_in_play(table, host).name}" if host else ""
    key = table.create(TOURNAMENTS, tournament)
    chronicle(table, "tournament", key, tournament.title, key, subjects=entrants)
    text = f"“{tournament.title}” is proclaimed{by_whom}, for {field.riders:,} knights in the {style} style."
    table.tell("tournament", text, key)
    rehearsed(table, field)
    return {"goto": url("tournament", table.campaign, key), "key": key}


def _record(table: Writing, key: str, scene: Scene) -> None:
    table.record(Event(kind="tournament", lines=scene.lines, subject=key), rests_on(key, ("round",)), scene)


@command("tournament.enter", "player")
def enter(table: Writing, tournament: Key, character: Key) -> None:
    """Whoever comes after the draw is too late for the joust."""
    require_player(table, table.me, character)
    draft, name, scene = open_tournament(table, tournament), require_in_play(table, character).name, table.scene()
    require_at_liberty(table, character)
    require(character not in draft.entrants, f"{name} is at the tournament already.")
    most = MOST_ENTRANTS if draft.round else min(MOST_ENTRANTS, draft.field.riders)
    require(len(draft.entrants) < most, f"This tournament has room for {most} knights with sheets.")
    draft.entrants[character] = Entrant(name)
    scene.line(f"{name} comes to the tournament{', too late for the joust' if draft.round else ''}.")
    _record(table, tournament, scene)


@command("tournament.withdraw", "player")
def withdraw(table: Writing, tournament: Key, character: Key, confirmed: bool = False) -> None:
    """Before the draw he stays at home. After it he gives up the joust, and keeps what he has won."""
    require_player(table, table.me, character)
    draft, scene = open_tournament(table, tournament), table.scene()
    entrant = entrant_of(draft, character)
    if draft.round:
        require(entrant.jousts and entrant.slot is not None, f"{entrant.name} is not in the joust.")
        require(confirmed, f"Withdraw {entrant.name} from the joust?", confirm=True)
        entrant.jousts = False
        if not settle_absences(table, tournament, character, scene):
            scene.line(f"{entrant.name} withdraws from the joust.")
    else:
        challenges = draft.challenges.values()
        involved = any(character in (each.challenger, each.rival) for each in challenges)
        require(not involved, f"{entrant.name} has been part of a challenge here, and cannot now stay at home.")
        del draft.entrants[character]
        scene.line(f"{entrant.name} stays at home.")
    _record(table, tournament, scene)


@command("tournament.token", "player")
def wear_token(table: Writing, tournament: Key, character: Key) -> None:
    sheet, draft, scene = require_player(table, table.me, character), open_tournament(table, tournament), table.scene()
    entrant = entrant_of(draft, character)
    require_in_play(table, character)
    require(is_romantic(sheet, table.edition), "Only a knight of the Romantic ideal gains by a token.")
    require(not entrant.token, f"{entrant.name} wears a token already.")
    entrant.token = True
    scene.line(f"{entrant.name} wears a beloved’s token.")
    _record(table, tournament, scene)


@command("tournament.disqualify", "gm")
def disqualify(table: Writing, tournament: Key, character: Key, reason: Name, honor: Count = 0) -> None:
    draft, scene = open_tournament(table, tournament), table.scene(table.new_key())
    entrant = entrant_of(draft, character)
    entrant.barred = reason
    line = scene.line(f"{entrant.name} is put out of the tournament for {reason}, and forfeits its Glory.")
    actor = actor_for(table, scene, character)
    actor.enter_in_chronicle("honour", f"{entrant.name} is put out of “{draft.title}” for {reason}")
    if honor:
        lose_honor(actor, "it", line, honor)
    settle_absences(table, tournament, character, scene)
    _record(table, tournament, scene)
