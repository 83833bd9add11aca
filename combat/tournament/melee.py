"""The melee: a short battle between two teams of knights, with rebated weapons and no spoils."""

from msgspec import Struct

from campaigns.inputs import Key
from campaigns.table.commands import Outcome, command, require
from campaigns.table.events import Event
from campaigns.table.table import Table, Writing
from campaigns.templating import url
from characters.store import require_not_fighting
from pendragon_rules.battle.lists import lists_of
from pendragon_rules.battle.state import MOST_KNIGHTS, MOST_ROUNDS
from pendragon_rules.engine.story import Line
from pendragon_rules.tournament.tournament import Tournament

from ..attendance import in_play, lasting_hindrance
from ..battle.mustering import prepare_battle
from ..battle.playing import begin
from ..battle.store import BATTLES
from .store import open_tournament, rests_on


class Melee(Struct, frozen=True):
    key: str
    status: str


def melee_of(table: Table, tournament: Tournament) -> Melee | None:
    battle = table.find(BATTLES, tournament.melee) if tournament.melee else None
    return Melee(tournament.melee, battle.status) if battle else None


@command("tournament.melee", "gm")
def muster(table: Writing, tournament: Key) -> Outcome:
    draft, edition = open_tournament(table, tournament), table.edition
    require(draft.style.melee, f"A tournament in the {draft.field.style} style has no melee.")
    require(not melee_of(table, draft), "The melee has been mustered already.")
    sheets = in_play(table, sorted(key for key, entrant in draft.entrants.items() if not entrant.barred))
    able = {
        key: sheet for key, sheet in sheets.items() if sheet.rank != "lady" and not lasting_hindrance(table, key, sheet)
    }
    require(able, "Nobody here is fit for the melee.")
    for key in able:
        require_not_fighting(table, key)
    team, sizes = max(1, draft.field.riders // 2), lists_of(edition).sizes
    key = draft.melee = prepare_battle(
        table,
        f"{draft.title[:69]}: the melee",
        min(sizes, key=lambda size: abs(sizes[size].knights - team)),
        "knights",
        knights=sorted(able, key=lambda key: able[key].is_secret)[:MOST_KNIGHTS],
        rounds=max(1, min(MOST_ROUNDS, edition.number("tournament: rounds of the melee"))),
        intensity_percent=edition.number("tournament: percent of Intensity in the melee"),
        glory_percent=edition.number("tournament: percent of Glory in the melee"),
        rebated=True,
        spoils=False,
    )
    battle = table.edit(BATTLES, key)
    for army, name in ((battle.ours, "The knights’ team"), (battle.theirs, "The other team")):
        army.name, army.strength = name, team
    line = Line([f"The heralds divide the field into two teams of {team:,} for the melee."])
    table.record(Event(kind="tournament", lines=[line], subject=tournament), rests_on(tournament))
    begin(table, key)
    return {"goto": url("battle", table.campaign, key), "key": key}
