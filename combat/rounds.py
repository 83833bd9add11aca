"""Playing a fight: its beginning, its rounds, an ambush and a roll-off."""

from typing import Any

import msgspec

from campaigns.chronicle import chronicle
from campaigns.inputs import Bonus, Key, Name, Sequence
from campaigns.table.commands import command, require
from campaigns.table.events import Event
from campaigns.table.runs import RUNS, Step, procedure, start
from campaigns.table.table import Writing
from campaigns.table.undo import ON_UNDO
from characters.passions import invoke
from pendragon_rules.actor import Scene
from pendragon_rules.combat.fight import Declaration
from pendragon_rules.combat.phases import spring_ambush
from pendragon_rules.contests import opposed
from pendragon_rules.engine.procedure import Procedure
from pendragon_rules.engine.story import listed

from .battle.store import require_out_of_battle
from .mustering import TERMS
from .store import FIGHTS, melee_to_play, melee_to_read, orders_of, require_between_rounds, set_orders


def rests_on(fight: str) -> list[tuple[str, ...]]:
    """A step of a fight rests on its round and on its being under way."""
    return [("fight", fight, "status"), ("fight", fight, "round")]


def _start(table: Writing, name: str, title: str, fight: str, **inputs: Any) -> None:
    require_between_rounds(table, fight)
    require(table.get(FIGHTS, fight).status == "running", "Begin the fight first.")
    start(table, name, title, {"fight": fight, **inputs}, key=fight)


@command("fight.begin", "gm")
def begin(table: Writing, fight: Key) -> None:
    melee, draft = melee_to_read(table, fight), table.edit(FIGHTS, fight)
    require(draft.status == "prepared", "This fight has begun already.")
    require(len({stance.side for stance in draft.stances.values()}) == 2, "A fight needs somebody on each side.")
    require_out_of_battle(table, fight, draft.stances)
    draft.status = "running"
    knights, foes = (listed([fighter.name for fighter in melee.able(side)]) for side in ("knights", "foes"))
    chronicle(table, "fight", fight, draft.title, fight)
    sides = f"{knights} against {foes}" if knights and foes else knights or foes
    table.tell("fight", f"“{draft.title}” begins, {TERMS[draft.terms]}: {sides}.", fight)
    if knights and foes:
        _start(table, "opening", "Passions", fight)


@procedure("opening")
def play_opening(table: Writing, scene: Scene, fight: str) -> Procedure[Step]:
    yield from scene.edition.combat.open_fight(melee_to_play(table, fight, scene))
    return Step("passion", fight, reads=rests_on(fight))


@command("fight.resolve", "gm", light=True)
def resolve(table: Writing, fight: Key, round: Sequence) -> None:
    now = table.get(FIGHTS, fight).round
    require(round == now, f"Round {round} is not the one being declared: round {now} is.")
    _start(table, "round", f"Round {round}", fight, orders=orders_of(table, fight))


@procedure("round")
def play_round(table: Writing, scene: Scene, fight: str, orders: dict[str, Any]) -> Procedure[Step]:
    melee = melee_to_play(table, fight, scene, msgspec.convert(orders, dict[str, Declaration]))
    require(melee.fight.status == "running", "This fight is not under way.")
    heading = f"Round {melee.fight.round}"
    # Those who have joined since the fight began have their passions to think of too.
    yield from scene.edition.combat.open_fight(melee)
    yield from scene.edition.combat.play_round(melee)
    if not any(line.text for line in scene.lines):
        scene.line("Nothing happens.")
    melee.at_rest()
    return Step("round", fight, heading, rests_on(fight)[:1])


def _restore_declarations(table: Writing, event: Event) -> None:
    if event.run and event.run.procedure == "round":
        set_orders(table, event.subject, msgspec.convert(event.run.inputs["orders"], dict[str, Declaration]))
    if event.subject in table.current(RUNS):
        table.put(RUNS, event.subject, None)


ON_UNDO.append(_restore_declarations)


@command("fight.ambush", "gm")
def ambush(table: Writing, fight: Key, modifier: Bonus = 0) -> None:
    require(any(stance.hidden for stance in table.get(FIGHTS, fight).stances.values()), "Nobody is hidden.")
    _start(table, "ambush", "An ambush", fight, modifier=modifier)


@procedure("ambush")
def play_ambush(table: Writing, scene: Scene, fight: str, modifier: int) -> Procedure[Step]:
    melee = melee_to_play(table, fight, scene)
    yield from spring_ambush(melee, [fighter for fighter in melee.fighters.values() if fighter.stance.hidden], modifier)
    yield from scene.edition.combat.open_fight(melee)
    return Step("ambush", fight, reads=rests_on(fight))


@command("fight.roll_off", "gm")
def roll_off(table: Writing, fight: Key, one: Key, other: Key) -> None:
    _start(table, "roll-off", "Opposed DEX", fight, one=one, other=other)


@procedure("roll-off")
def play_roll_off(table: Writing, scene: Scene, fight: str, one: str, other: str) -> Procedure[Step]:
    fighters = melee_to_play(table, fight, scene).fighters
    require(one != other and {one, other} <= fighters.keys())
    first, second = fighters[one], fighters[other]
    dex = first.statistic("DEX")
    if winning := (yield from opposed(first, dex, second, second.statistic("DEX"))):
        quicker = first if winning is dex else second
        quicker.stance.edge = max(first.stance.edge, second.stance.edge) + 1
        scene.line(f"{quicker.name} is the quicker: last to declare and first to strike.")
    return Step("roll", fight, reads=rests_on(fight))


@command("fight.invoke", "player")
def invoke_in_fight(table: Writing, fight: Key, character: Key, passion: Name) -> None:
    require_between_rounds(table, fight)
    require(character in table.get(FIGHTS, fight).stances)
    invoke(table, character, passion)
