"""Correcting a past round: it and all that followed are taken back, and played again with their dice kept."""

from collections.abc import Callable
from typing import Any

import msgspec
from msgspec import Struct, structs

from campaigns.inputs import Bonus, Count, Key, Prose, Sequence, Words
from campaigns.live.regions import Part, View, region
from campaigns.refusals import blaming
from campaigns.table.commands import Outcome, command, require
from campaigns.table.dice import server_dice
from campaigns.table.events import Event, Run, load_events
from campaigns.table.runs import play
from campaigns.table.store import json_store
from campaigns.table.table import Writing
from campaigns.table.undo import repeat, take_back, with_dependents
from campaigns.templating import url
from characters.store import CHARACTERS
from pendragon_rules.combat.fight import Declaration, Modifier
from pendragon_rules.dice import read_faces
from pendragon_rules.engine.procedure import Answer, Roll
from pendragon_rules.engine.story import Line, Secret, Told
from pendragon_rules.errors import RuleError

from . import models
from .overruling import add_modifier
from .store import FIGHTS, melee_to_read, orders_of, require_between_rounds, set_orders, visible_fight


class Correction(Struct):
    event: int
    armour: dict[str, int]
    orders: dict[str, Declaration]
    modifier: Modifier | None
    # What was put right, for the GM.
    notes: list[str]
    # Each step's answers, by its event. The preview adds the new dice, so that applying it rolls nothing.
    answers: dict[int, dict[str, Answer]]
    was_declared: dict[str, Declaration | None] = {}
    preview: list[tuple[str, tuple[Told, ...]]] = []
    hit_points: list[tuple[str, int, int]] = []


CORRECTIONS = json_store("correction", Correction, models.Correction)


def _round(campaign: int, fight: str, sequence: int) -> Event | None:
    return next(
        iter(load_events(campaign, whole=True, sequence=sequence, subject=fight, kind="round", undone=False)), None
    )


def _faces(answer: Answer) -> str:
    return " ".join(map(str, answer.reply))


def rolls_of(run: Run) -> list[tuple[str, Roll, str]]:
    rolls = [(key, each.request, _faces(each)) for key, each in run.answers.items() if isinstance(each.request, Roll)]
    return sorted(rolls, key=lambda roll: roll[1].label)


def with_dice(event: int, run: Run, dice: dict[str, str]) -> Correction:
    correction = Correction(event, {}, {}, None, [], {event: dict(run.answers)})
    for key, typed in dice.items():
        was = run.answers.get(key)
        if was and isinstance(was.request, Roll) and typed != _faces(was):
            with blaming(f"dice.{key}"):
                answer = correction.answers[event][key] = Answer(was.request, read_faces(typed, was.request))
            correction.notes.append(f"{was.request.label}: {_faces(answer)}, not {_faces(was)}")
    return correction


@command("correction.preview", "gm")
def preview(
    table: Writing,
    fight: Key,
    event: Sequence,
    dice: dict[Prose, Words] | None = None,
    armour: dict[Key, Count] | None = None,
    actions: dict[Key, Words] | None = None,
    targets: dict[Key, Key] | None = None,
    name: Words = "",
    amount: Bonus = 0,
    who: Key = "",
    once: bool = False,
) -> None:
    require_between_rounds(table, fight)
    found, fighters = _round(table.campaign, fight, event), melee_to_read(table, fight).fighters
    require(found and found.run, "That round has been undone or corrected. Choose it again.")
    assert found is not None
    assert found.run is not None
    run, correction = found.run, with_dice(event, found.run, dice or {})
    for key, fighter in fighters.items():
        if (points := (armour or {}).get(key, fighter.sheet.armour)) != fighter.sheet.armour:
            correction.armour[key] = points
            correction.notes.append(f"{fighter.name}’s armour is {points}, not {fighter.sheet.armour}")
        action, target = (actions or {}).get(key), (targets or {}).get(key)
        require(
            (not action or action in table.edition.combat.actions)
            and (not target or (target != key and target in fighters))
        )
        order = msgspec.convert(run.inputs["orders"].get(key, {}), Declaration)
        if action:
            order = correction.orders[key] = structs.replace(
                order, action=action, allowed=True, round=int(found.heading.split()[-1])
            )
            correction.notes.append(f"{fighter.name}’s action is {table.edition.combat.actions[action].name}")
        if target:
            correction.orders[key] = structs.replace(order, targets=(target,), shares=())
            correction.notes.append(f"{fighter.name} faces {fighters[target].name}")
    if amount:
        require(name, "Name the modifier.", field="name")
        correction.modifier = Modifier(name, amount, who, once=once)
    require(correction.notes or correction.modifier, "Nothing is changed yet.")
    _replay(table.fork(), fight, correction)
    table.put(CORRECTIONS, fight, correction)


@command("correction.apply", "gm")
def apply(table: Writing, fight: Key) -> Outcome:
    require_between_rounds(table, fight)
    return apply_as_shown(table, "fight", fight, _replay)


def apply_as_shown(table: Writing, page: str, key: str, replay: Callable[[Writing, str, Correction], None]) -> Outcome:
    shown, correction = table.get(CORRECTIONS, key).preview, table.edit(CORRECTIONS, key)
    replay(table.fork(), key, correction)
    if correction.preview != shown:
        return {"note": f"The {page} has moved on, so the preview has changed. Look it over again."}
    table.put(CORRECTIONS, key, None)
    replay(table, key, correction)
    return {"goto": url(page, table.campaign, key)}


@command("correction.drop", "gm")
def drop(table: Writing, fight: Key) -> None:
    table.put(CORRECTIONS, fight, None)


def announcement(table: Writing, step: str) -> Line:
    return Line([f"{table.me.name} corrects {step}, and play runs on from there with its dice kept."])


def _replay(table: Writing, fight: str, correction: Correction) -> None:
    """Rewrite the fight on this table, and fill in the correction's preview with what came of it."""
    before, declared, round_now = (
        melee_to_read(table, fight).fighters,
        orders_of(table, fight),
        table.get(FIGHTS, fight).round,
    )
    # A hand edit that touches nothing of the rounds' would be read by them too early, but stays as it is.
    chain = with_dependents(table, correction.event, lambda event: event.subject == fight)
    take_back(table, chain)
    line = announcement(table, chain[0].heading)
    for key, points in correction.armour.items():
        require(key in table.edit(FIGHTS, fight).stances, f"{before[key].name} was not in that round.")
        table.edit(CHARACTERS, key).armour = points
    if correction.modifier:
        line.show(add_modifier(table, table.edit(FIGHTS, fight), correction.modifier))
    for note in correction.notes:
        line.show(Secret(note))
    table.record(Event(kind="correction", lines=[line], subject=fight, undoable=False))
    first_new = len(table.events)
    orders: dict[str, Declaration] = {}
    for event in chain:
        orders = _play_again(table, fight, event, correction) or orders
    table.settle()
    after = melee_to_read(table, fight)
    if after.fight.round == round_now:
        fresh = {key: order for key, order in declared.items() if order.round == round_now}
        set_orders(table, fight, orders | fresh)
    correction.preview = [(event.heading, event.told(to_gm=True)) for event in table.events[first_new:]]
    correction.hit_points = [
        (f.name, before[key].hit_points, f.hit_points) for key, f in after.fighters.items() if key in before
    ]


def _play_again(table: Writing, fight: str, event: Event, correction: Correction) -> dict[str, Declaration] | None:
    """Returns a round's declarations. A step that can no longer happen is left out."""
    if event.run is None:
        repeat(table, event)
        return None
    inputs: dict[str, Any] = event.run.inputs
    orders = None
    if event.kind == "round":
        if event.sequence != correction.event and melee_to_read(table, fight).victors():
            return None
        orders = msgspec.convert(inputs["orders"], dict[str, Declaration])
        first_round = event.sequence == correction.event
        if first_round:
            correction.was_declared = {key: orders.get(key) for key in correction.orders}
        # A corrected declaration stands in later rounds, as the mistaken one did.
        orders |= {
            key: order for key, order in correction.orders.items() if orders.get(key) == correction.was_declared[key]
        }
        inputs = inputs | {"orders": msgspec.to_builtins(orders)}
    run_again(table, event.sequence, structs.replace(event.run, inputs=inputs), correction)
    return orders


def run_again(table: Writing, event: int, run: Run, correction: Correction) -> None:
    recorded = len(table.events)
    try:
        play(table, structs.replace(run, answers=correction.answers.get(event, run.answers)), server_dice)
    except RuleError:
        table.discard_drafts()
    for played in table.events[recorded:]:
        correction.answers[event] = played.run.answers if played.run else {}


@region("correcting", "correction", personal=True)
def correcting(view: View) -> list[Part]:
    table, key = view.table, view.subject
    require(view.me.is_gm)
    fight, sequence = visible_fight(table, view.me, key), int(view.focus[:15]) if view.focus.isdecimal() else 0
    event = table.remember(None, ("round", key, sequence), lambda: _round(table.campaign, key, sequence))
    if not event or not event.run or fight.status != "running":
        return [Part("nothing-to-correct", "combat/correction.html:nothing", key)]
    fighters = [(f.key, f.name, f.sheet.armour, f.side) for f in melee_to_read(table, key).fighters.values()]
    actions = [(action.key, action.name) for action in table.edition.combat.actions.values()]
    played = (key, fight.title, sequence, event.heading, event.told(to_gm=True))
    parts = [
        Part(
            "correction-form",
            "combat/correction.html:form",
            (played, rolls_of(event.run), fighters, actions),
        )
    ]
    if (correction := table.find(CORRECTIONS, key)) and correction.event == sequence:
        parts.insert(0, Part("correction-preview", "combat/correction.html:preview", correction))
    return parts
