"""Breaking out of a battle into an ordinary fight, and coming back from it."""

from typing import Annotated

from pydantic import Field

from campaigns.inputs import Key, Words
from campaigns.table.commands import Outcome, command, require
from campaigns.table.events import Event, load_events
from campaigns.table.table import Table, Writing
from campaigns.templating import url
from characters.store import CHARACTERS
from pendragon_rules.battle.clash import come_away
from pendragon_rules.battle.state import MOST_KNIGHTS
from pendragon_rules.combat.fight import Fight, Stance
from pendragon_rules.combat.spoils import beaten
from pendragon_rules.engine.story import listed

from .. import mustering, rounds
from ..store import FIGHTS, melee_to_read
from .playing import at_a_halt
from .store import BATTLES, field_to_play, field_to_read, open_battle, rests_on


@command("battle.duel", "gm")
def break_out(
    table: Writing,
    battle: Key,
    knights: Annotated[list[Key], Field(max_length=MOST_KNIGHTS)] | None = None,
    foes: Words = "",
    rival: Key = "",
) -> Outcome:
    """Against `foes` from the bestiary, a `rival` who has a sheet, or both."""
    state, field = at_a_halt(table, battle), field_to_read(table, battle)
    able = {knight.key: knight for knight in field.able()}
    require(knights, "Tick who fights.")
    require(set(knights or ()) <= able.keys(), "Only a knight who is able to can fight a duel.")
    require(foes or rival, "Name a foe, or choose a rival.", field="foes")
    require(rival not in state.warriors, "That one is on the knights’ side.", field="rival")
    duellists = [knight for key, knight in able.items() if key in (knights or ())]
    fight = Fight(title=f"A duel at {state.title}"[:80], rebated=state.rebated)
    for place, knight in enumerate(duellists, 1):
        fight.stances[knight.key] = Stance("knights", place, horse=knight.warrior.horse, mounted=knight.mounted)
    key = table.create(FIGHTS, fight)
    table.settle()
    if foes:
        mustering.add_foes(table, key, foes)
    if rival:
        mustering.add_character(table, key, rival, "foes")
    # The fight's beginning records this too, so that one undo takes back both.
    table.edit(BATTLES, battle).duel = key
    rounds.begin(table, key)
    return {"goto": url("fight", table.campaign, key), "key": key}


def _paid(table: Table, duel: str) -> set[str]:
    """Those whose purse or debts the duel changed, which for a loser means that his ransom was settled there."""
    events = load_events(table.campaign, whole=True, subject=duel, undone=False)
    paths = [change.path for event in events for change in event.changes if change.path[0] == CHARACTERS.name]
    return {path[1] for path in paths if path[2:] == ("money",) or path[2:4] == ("standing", "ransoms")}


@command("battle.return", "gm")
def return_to_battle(table: Writing, battle: Key) -> None:
    duel = open_battle(table, battle).duel
    require(duel, "No duel has broken out.")
    require(table.get(FIGHTS, duel).status == "ended", "End the duel on its own page first.")
    scene = table.scene(table.new_key())
    field, fighters = field_to_play(table, battle, scene), melee_to_read(table, duel).fighters
    back = [knight for key, knight in field.knights.items() if key in fighters]
    for knight in back:
        come_away(knight, fighters[knight.key])
        knight.warrior.duelled = True
    field.battle.duel = ""
    field.battle.conroi.losses += sum(not knight.able for knight in back)
    field.battle.conroi.enemy_losses += sum(
        beaten(foe) and foe.sheet.nature.knight for foe in fighters.values() if foe.side == "foes"
    )
    names = listed([knight.name for knight in back if knight.warrior.place != "captured"])
    line, ransomed = scene.line(f"The battle closes in again{f' around {names}' if names else ''}."), _paid(table, duel)
    for knight in back:
        if knight.warrior.place == "captured" and knight.key in ransomed:
            knight.warrior.place = "rear"
            line.say(f"{knight.name} is ransomed already, and goes to the rear.")
        elif knight.warrior.place == "captured":
            line.say(f"{knight.name} is led away a prisoner.")
    table.record(
        Event(kind="battle", lines=scene.lines, subject=battle), [*rests_on(battle), ("fight", duel, "status")]
    )
