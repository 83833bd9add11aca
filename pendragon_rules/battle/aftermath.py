"""The end of a battle: its result, the fallen and the captured, Glory, plunder and ransoms."""

from ..engine.procedure import Procedure, together
from ..engine.story import Line, Secret, counted, listed
from ..money import POUND, in_pounds
from ..moods import end_scene
from ..rolls import divided
from ..wealth.levies import hold_to_ransom, ransom_of
from .field import Field, Knight
from .flows import flow_of
from .state import Verdict


def settle(field: Field, scripted: Verdict = "") -> Procedure[Line]:
    """Returns the line that sums it up."""
    battle, flow, line = field.battle, flow_of(field.edition), field.scene.line()
    battle.result = result = scripted or (yield from flow.decide(field, line))
    battle.status, battle.joined, fought = "ended", False, battle.round - 1
    battle.ended = field.scene.now
    ending = "is indecisive" if result == "indecisive" else f"ends in {result}"
    what = "The melee" if battle.rebated else f"The battle against {battle.theirs.name}"
    when = f"after {counted(fought, flow.word)}" if fought else f"before its first {flow.word} is fought"
    line.say(f"{what} {ending} {when}.")
    fates: dict[str, list[str]] = {}
    for knight in field.knights.values():
        end_scene(knight.sheet)
        knight.warrior.fate = _fate(knight)
        fates.setdefault(knight.warrior.fate, []).append(knight.name)
    for fate, names in fates.items():
        line.say(f"{fate}: {listed(names)}.")
    yield from together(_reward(each) for each in field.knights.values() if each.warrior.rounds or each.warrior.duelled)
    return line


def _fate(knight: Knight) -> str:
    """The fallen belong to whoever holds the field, and a decisive victory frees the captured."""
    battle, warrior = knight.field.battle, knight.warrior
    if knight.sheet.has("dead"):
        return "Dead"
    taken = warrior.place == "captured" or (warrior.place == "fallen" and battle.result.endswith("defeat"))
    if taken and battle.spoils and battle.result != "decisive victory":
        warrior.place, warrior.ransom = "captured", ransom_of(knight.sheet, knight.edition)
        return "Held for ransom"
    if taken or warrior.place == "fallen":
        warrior.place = "rear"
    return "Set free" if taken else "Carried from the field" if knight.sheet.has("unconscious") else "Came through"


def _reward(knight: Knight) -> Procedure[None]:
    battle, warrior, line = knight.field.battle, knight.warrior, knight.scene.line()
    points = flow_of(knight.edition).glory(knight, line)
    if battle.glory_percent != 100:
        points = divided(points * battle.glory_percent, 100)
        line.show(f"{battle.glory_percent}% of that: {points}")
    for deed in warrior.deeds:
        line.show(Secret(f"{deed.reason}: {deed.points}"))
    if for_deeds := sum(deed.points for deed in warrior.deeds):
        line.show(f"For deeds of arms: {for_deeds}")
    warrior.glory = points + for_deeds
    knight.gain_glory(warrior.glory, battle.title, line)
    if battle.spoils and warrior.place != "captured" and not knight.sheet.has("dead"):
        yield from _plunder(knight, line)
        _collect_ransoms(knight, line)


def _plunder(knight: Knight, line: Line) -> Procedure[None]:
    field, battle = knight.field, knight.field.battle
    if not battle.result.endswith("victory"):
        return
    denarii = field.number(f"denarii of plunder, {field.enemy.plunder or battle.enemy}")
    line.show(f"Plunder: {in_pounds(denarii)}")
    if battle.result == "decisive victory" and (dice := max(0, field.number("d3 pounds of plunder if decisive"))):
        denarii += POUND * (yield from knight.throw("plunder", "more pounds of plunder", dice, line, sides=3))
    _gain(knight, denarii, "plunder", line)


def _collect_ransoms(knight: Knight, line: Line) -> None:
    field, warrior = knight.field, knight.warrior
    ransoms = [(prisoner.name, prisoner.ransom) for prisoner in warrior.prisoners]
    if taken := warrior.followers.prisoners:
        ransoms.append((f"The followers’ {taken}", taken * field.number("denarii for a follower's prisoner")))
    if ransoms and field.battle.result == "decisive defeat":
        line.say(f"{knight.name}’s prisoners are lost in the flight.")
        return
    for name, denarii in ransoms:
        line.show(f"{name}: {in_pounds(denarii)}")
    _gain(knight, sum(denarii for _, denarii in ransoms), "ransoms", line)


def _gain(knight: Knight, denarii: int, what: str, line: Line) -> None:
    if denarii:
        knight.warrior.denarii += denarii
        knight.receive(denarii, f"{what.capitalize()} at {knight.field.battle.title}")
        line.say(f"{knight.name} has {in_pounds(denarii)} in {what}.")


def buy_freedom(knight: Knight, denarii: int) -> None:
    knight.warrior.place, knight.warrior.ransom = "rear", 0
    knight.warrior.fate = f"Ransomed for {in_pounds(denarii)}" if denarii else "Set free"
    line = knight.scene.line()
    if denarii:
        hold_to_ransom(knight, f"the captors at {knight.field.battle.title}"[:80], denarii, line)
    line.say(f"{knight.name} goes free.")
