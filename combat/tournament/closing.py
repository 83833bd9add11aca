"""Closing a tournament."""

from collections import Counter

from campaigns.chronicle import ENTRIES
from campaigns.inputs import Key
from campaigns.table.commands import command, require
from campaigns.table.events import Event, load_events
from campaigns.table.table import Table, Writing
from characters.bookkeeping import actor_for
from characters.glory import LEDGERS
from characters.store import CHARACTERS
from pendragon_rules.tournament.bracket import Bracket
from pendragon_rules.tournament.customs import customs
from pendragon_rules.tournament.field import name_of
from pendragon_rules.tournament.honours import close, size_owed
from pendragon_rules.tournament.tournament import Tournament

from ..battle.store import BATTLES
from ..store import FIGHTS, running
from .challenges import field_rival
from .jousting import drop_runs
from .melee import melee_of
from .store import entrant_of, held, open_tournament, rests_on


def glory_from(table: Table, subjects: list[str]) -> Counter[str]:
    """What each knight has had from these fights and battles."""
    won: Counter[str] = Counter()
    for event in load_events(table.campaign, whole=True, subject__in=subjects, undone=False):
        for change in event.changes:
            if change.path[0] == LEDGERS.name and change.old is None and change.new:
                won[change.path[1]] += change.new["points"]
    return won


def duty_is_done(table: Table, noble: str, year: int) -> bool:
    owed, sizes = size_owed(table.get(CHARACTERS, noble), table.edition), list[str](customs().sizes)
    enough = sizes[sizes.index(owed) :] if owed else []
    return any((past.host, past.year) == (noble, year) and past.size in enough for past in held(table))


def _fights(tournament: Tournament) -> list[str]:
    return list(filter(None, [tournament.melee, *[each.fight for each in tournament.challenges.values()]]))


@command("tournament.close", "gm")
def close_tournament(table: Writing, tournament: Key, melee_champion: Key = "", confirmed: bool = False) -> None:
    draft, scene = open_tournament(table, tournament), table.scene(table.new_key())
    melee = melee_of(table, draft)
    require(not melee or melee.status != "running", "The melee is under way. End it first.")
    require(not running(table).keys() & _fights(draft), "A challenge is being fought. End it first.")
    if melee_champion:
        require(melee and melee.status == "ended", "No melee has been fought.", field="melee_champion")
        entrant_of(draft, melee_champion)
    require(confirmed or Bracket(draft).finished, "The joust is not over. Close with no champion of it?", confirm=True)
    drop_runs(table, tournament)
    draft.ended = scene.now
    actors = {key: actor_for(table, scene, key) for key in table.many(CHARACTERS, [*draft.entrants, draft.host])}
    close(
        draft,
        actors,
        scene,
        melee_champion=melee_champion,
        melee_stranger=name_of(draft.field, field_rival(draft, "melee")) if melee and melee.status == "ended" else "",
        won_in_fights=glory_from(table, _fights(draft)) if any(each.token for each in draft.entrants.values()) else {},
        first_of_the_year=draft.host in actors and not duty_is_done(table, draft.host, draft.year),
    )
    if table.find(ENTRIES, tournament):
        entry = table.edit(ENTRIES, tournament)
        entry.body, entry.subjects = draft.honours, [key for key, each in actors.items() if not each.concealed]
    reads = rests_on(tournament, ("round",), ("entrants",), ("bouts", f"{Bracket(draft).rounds}-0"), ("melee",))
    reads += [(FIGHTS.name, each.fight, "status") for each in draft.challenges.values() if each.fight]
    reads += [(BATTLES.name, melee.key, "status")] if melee else []
    table.record(Event(kind="tournament", lines=scene.lines, subject=tournament, heading="The prizes"), reads, scene)
