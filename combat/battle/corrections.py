"""Correcting a die in a past round of a battle: it and all that followed are played again with their dice kept."""

from campaigns.inputs import Key, Prose, Sequence, Words
from campaigns.live.regions import Part, View, region
from campaigns.table.commands import Outcome, command, require
from campaigns.table.events import Event, Run, load_events
from campaigns.table.table import Table, Writing
from campaigns.table.undo import repeat, take_back, with_dependents
from pendragon_rules.engine.story import Secret

from ..corrections import CORRECTIONS, Correction, announcement, apply_as_shown, rolls_of, run_again, with_dice
from .playing import FIGHTING_IT, JOINING_IT, STEP, at_a_halt
from .store import BATTLES, field_to_read, visible_battle


def _step(campaign: int, battle: str, sequence: int) -> Event | None:
    found = load_events(campaign, whole=True, sequence=sequence, subject=battle, kind=STEP, undone=False)
    return found[0] if found else None


@command("battle.correction.preview", "gm")
def preview(table: Writing, battle: Key, event: Sequence, dice: dict[Prose, Words] | None = None) -> None:
    at_a_halt(table, battle)
    step = _step(table.campaign, battle, event)
    run = step.run if step else None
    require(run, "That has been undone or corrected. Choose it again.")
    assert run is not None
    correction = with_dice(event, run, dice or {})
    require(correction.notes, "Nothing is changed yet.")
    _replay(table.fork(), battle, correction)
    table.put(CORRECTIONS, battle, correction)


@command("battle.correction.apply", "gm")
def apply(table: Writing, battle: Key) -> Outcome:
    at_a_halt(table, battle)
    return apply_as_shown(table, "battle", battle, _replay)


@command("battle.correction.drop", "gm")
def drop(table: Writing, battle: Key) -> None:
    table.put(CORRECTIONS, battle, None)


def _changes(event: Event, battle: str, field: str) -> bool:
    return any(each.path == (BATTLES.name, battle, field) and each.old != each.new for each in event.changes)


def _replay(table: Writing, battle: str, correction: Correction) -> None:
    """Rewrite the battle on this table, and fill in the correction's preview with what came of it."""
    before = field_to_read(table, battle).knights
    chain = with_dependents(table, correction.event, lambda event: event.subject == battle)
    # A duel's end and Glory are the GM's word, and might not fit the duel as it would now go.
    require(not any(_changes(event, battle, "duel") for event in chain), "A duel has broken out since. Undo it first.")
    take_back(table, chain)
    line = announcement(table, f"“{chain[0].heading}”")
    for note in correction.notes:
        line.show(Secret(note))
    table.record(Event(kind="correction", lines=[line], subject=battle, undoable=False))
    first_new = len(table.events)
    for event in chain:
        if event.run is None:
            repeat(table, event)
        elif _can_still_happen(table, battle, event, event.run):
            run_again(table, event.sequence, event.run, correction)
    table.settle()
    after = field_to_read(table, battle).knights
    correction.preview = [(event.heading, event.told(to_gm=True)) for event in table.events[first_new:]]
    correction.hit_points = [
        (k.name, before[key].hit_points, k.hit_points) for key, k in after.items() if key in before
    ]


def _can_still_happen(table: Table, battle: str, event: Event, run: Run) -> bool:
    """A rout may now have ended the fighting sooner. A round that the GM added beyond the end is still played."""
    state = table.get(BATTLES, battle)
    if run.procedure == JOINING_IT:
        return state.round <= state.rounds or _changes(event, battle, "rounds")
    return state.joined or run.procedure != FIGHTING_IT


@region("battle-correcting", "battle-correction", personal=True)
def correcting(view: View) -> list[Part]:
    table, key = view.table, view.subject
    require(view.me.is_gm)
    battle, sequence = visible_battle(table, view.me, key), int(view.focus[:15]) if view.focus.isdecimal() else 0
    step = table.remember(None, ("battle step", key, sequence), lambda: _step(table.campaign, key, sequence))
    if not step or not step.run or battle.status != "running":
        return [Part("nothing-to-correct", "battle/correction.html:nothing", key)]
    played = (key, battle.title, sequence, step.heading, step.told(to_gm=True), rolls_of(step.run))
    parts = [Part("correction-form", "battle/correction.html:form", played)]
    if (correction := table.find(CORRECTIONS, key)) and correction.event == sequence:
        parts.insert(0, Part("correction-preview", "battle/correction.html:outcome", correction))
    return parts
