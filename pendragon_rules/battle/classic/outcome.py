"""Who has won a classic battle, and the Glory of having been there."""

from ...engine.procedure import Procedure
from ...engine.story import Line
from ...rolls import Term, Value, divided
from ..field import Field, Knight
from ..state import Verdict


def decide(field: Field, line: Line) -> Procedure[Verdict]:
    face = yield from field.dice("The battle").throw("outcome", "its outcome", 1, line, sides=20)
    turns = field.battle.turns_of_fortune
    roll = Value("Outcome", face).plus(*[Term(turn, field.number(f"outcome, {turn}")) for turn in turns])
    line.show(str(roll))
    if roll.total <= field.number("decisive defeat at"):
        return "decisive defeat"
    return "decisive victory" if roll.total >= field.number("decisive victory at") else "indecisive"


def glory(knight: Knight, line: Line) -> int:
    field, battle = knight.field, knight.field.battle
    # One who fought only a duel has been on the field, and the duel has brought its own Glory.
    rounds = knight.warrior.rounds or [field.number("percent of Glory, disengaged")]
    base, factors = field.number(f"Glory, {battle.size}"), [str(battle.result)]
    many, few, favour = field.odds()
    strengths = sorted((battle.ours.strength, battle.theirs.strength))
    # Glory asks for more than 2 to 1, where the commander's roll is content with 2 to 1.
    if favour and strengths[1] > 2 * strengths[0]:
        factors.append(f"{'outnumbering' if favour > 0 else 'outnumbered'} {many} to {few}")
    points, scale = base * sum(rounds), 100
    sums = f"{base} a round × ({' + '.join(f'{percent / 100:g}' for percent in rounds)})"
    for factor in factors:
        percent = field.number(f"percent of Glory, {factor}")
        points, scale, sums = points * percent, scale * 100, f"{sums} × {percent / 100:g} {factor}"
    line.show(f"{sums} = {divided(points, scale)}")
    return divided(points, scale)
