"""Playing the joust: the draw, a pass, a round, and the GM's word."""

from typing import Literal

from campaigns.inputs import Key, Sequence
from campaigns.table.commands import command, require
from campaigns.table.events import Event
from campaigns.table.runs import RUNS, Step, procedure, start
from campaigns.table.table import Table, Writing
from campaigns.table.undo import ON_UNDO
from characters.store import CHARACTERS, Character, require_not_fighting
from pendragon_rules.actor import Scene
from pendragon_rules.engine.changes import Change
from pendragon_rules.engine.procedure import Procedure
from pendragon_rules.sheet import Sheet
from pendragon_rules.tournament.bracket import Bracket, bout_key
from pendragon_rules.tournament.lists import Lists
from pendragon_rules.tournament.tournament import Tournament

from ..attendance import in_play, require_at_liberty
from .rehearsals import field_bouts
from .store import TOURNAMENTS, open_tournament, rests_on, run_key


def _lists(table: Writing, key: str, scene: Scene) -> Lists:
    def sheet_for(who: str) -> Sheet | None:
        sheet = table.find(CHARACTERS, who)
        return table.edit(CHARACTERS, who) if sheet and not (sheet.retired or sheet.deleted) else None

    return Lists(open_tournament(table, key), sheet_for, scene)


def riders_in(bracket: Bracket, bout: int) -> list[str]:
    """The keys of those who have sheets, in a bout of this round."""
    slots = bracket.pair(bracket.tournament.round, bout)
    return [bracket.entrants[slot] for slot in slots if slot is not None and slot in bracket.entrants]


def yet_to_ride(table: Table, bracket: Bracket) -> dict[str, Character]:
    return in_play(table, [who for bout in bracket.pending for who in riders_in(bracket, bout)])


def due_in_the_lists(bracket: Bracket, bouts: list[int]) -> list[str]:
    """The riders of these bouts, or before the draw all who would be in it."""
    if not bracket.tournament.round:
        return [key for key, each in bracket.tournament.entrants.items() if each.jousts and not each.barred]
    return [who for bout in bouts for who in riders_in(bracket, bout)]


def _require_free(table: Table, bracket: Bracket, bouts: list[int]) -> None:
    for who in in_play(table, due_in_the_lists(bracket, bouts)):
        require_not_fighting(table, who)
        require_at_liberty(table, who)


def _waiting(tournament: Tournament, round: int, bout: int) -> Bracket:
    bracket = Bracket(tournament)
    require(round == tournament.round and bout in bracket.pending, "That bout is over.")
    return bracket


def _bout_rests_on(key: str, round: int, bout: int) -> list[tuple[str, ...]]:
    return rests_on(key, ("round",), ("bouts", bout_key(round, bout)))


def drop_runs(table: Writing, key: str, step: object = None) -> None:
    """Forget the dice that are being rolled for one step of a tournament, or for all."""
    for run in table.current(RUNS):
        if run.startswith(run_key(key, "")) if step is None else run == run_key(key, step):
            table.put(RUNS, run, None)


def settle_absences(table: Writing, key: str, who: str, scene: Scene) -> bool:
    """End the bout that he was to ride, if there is one."""
    lists = _lists(table, key, scene)
    for bout in lists.bracket.pending:
        if who in riders_in(lists.bracket, bout):
            drop_runs(table, key, bout)
            return lists.walk_over(bout)
    return False


@command("tournament.ride", "player")
def ride(table: Writing, tournament: Key, round: Sequence, bout: Sequence, passes: Sequence) -> None:
    """`passes` is how many the sender has seen ridden, so that two riders' presses make one pass."""
    draft = open_tournament(table, tournament)
    bracket = _waiting(draft, round, bout)
    sheets = table.many(CHARACTERS, riders_in(bracket, bout)).values()
    require(table.me.is_gm or any(sheet.may_be_played_by(table.me) for sheet in sheets), "That is not your bout.")
    require(passes == draft.bouts[bout_key(round, bout)].passes, "That pass has been ridden already.")
    require(run_key(tournament, bout) not in table.current(RUNS), "The dice for this pass are being rolled.")
    _require_free(table, bracket, [bout])
    title = " and ".join(bracket.name(slot) for slot in bracket.pair(round, bout) if slot is not None)
    inputs = {"tournament": tournament, "round": round, "bout": bout}
    start(table, "joust pass", f"Pass {passes + 1}: {title}", inputs, key=run_key(tournament, bout))


@procedure("joust pass")
def play_pass(table: Writing, scene: Scene, tournament: str, round: int, bout: int) -> Procedure[Step]:
    lists = _lists(table, tournament, scene)
    _waiting(lists.tournament, round, bout)
    heading = f"Joust, pass {lists.tournament.bouts[bout_key(round, bout)].passes + 1}"
    yield from lists.ride(bout)
    return Step("joust", tournament, heading, _bout_rests_on(tournament, round, bout))


@command("tournament.award", "gm")
def award(table: Writing, tournament: Key, round: Sequence, bout: Sequence, to: Literal["u", "l"]) -> None:
    scene = table.scene()
    lists = _lists(table, tournament, scene)
    _waiting(lists.tournament, round, bout)
    drop_runs(table, tournament, bout)
    lists.award(bout, to)
    table.record(Event(kind="joust", lines=scene.lines, subject=tournament), _bout_rests_on(tournament, round, bout))


@command("tournament.next", "gm")
def next_round(
    table: Writing, tournament: Key, round: Sequence, to_the_end: bool = False, confirmed: bool = False
) -> None:
    """Make the draw, or go on from `round`. The server rides whatever is left of it."""
    bracket = Bracket(open_tournament(table, tournament))
    require(round == bracket.tournament.round, "That round is over.")
    require(not bracket.finished, "The joust is over.")
    question = "Let the server ride every bout that is left in the joust?"
    require(
        confirmed or not (to_the_end or yet_to_ride(table, bracket)),
        question if to_the_end else "Some bouts are not over. Let the server ride them?",
        confirm=True,
    )
    while True:
        _require_free(table, bracket, bracket.pending)
        for bout in bracket.pending:
            drop_runs(table, tournament, bout)
        start(table, "joust round", "The joust", {"tournament": tournament}, unattended=True)
        bracket = Bracket(table.get(TOURNAMENTS, tournament))
        if bracket.finished or (bracket.tournament.round > round and not to_the_end):
            return


@procedure("joust round")
def play_round(table: Writing, scene: Scene, tournament: str) -> Procedure[Step]:
    """The bouts that are left of this round, or with none, the opening of the next."""
    lists = _lists(table, tournament, scene)
    draft = lists.tournament
    # Who meets whom rests on the bouts before, and on who has come and gone.
    reads: list[tuple[str, ...]] = [
        ("bouts", key, "verdict") for key in draft.bouts if key.startswith(f"{draft.round}-")
    ]
    reads += [("entrants", key, each) for key in draft.entrants for each in ("jousts", "barred") if not draft.round]
    if not draft.round:
        yield from lists.draw()
    if left := lists.bracket.pending:
        reads.append(("round",))
        for bout in left:
            yield from lists.ride_out(bout)
    else:
        yield from lists.open_round(field_bouts(table, draft.field))
    return Step("joust", tournament, f"Joust: {lists.bracket.round_name(draft.round)}", rests_on(tournament, *reads))


def _drop_stale_runs(table: Writing, event: Event) -> None:
    """Dice that are being rolled for a bout or a challenge which the undone event made or changed."""
    changed = [change for change in event.changes if change.old != change.new]
    for key, run in table.current(RUNS).items():
        match run.inputs:
            case {"tournament": tournament, "round": round, "bout": bout}:
                step = Change((TOURNAMENTS.name, tournament, "bouts", bout_key(round, bout)), None, None)
            case {"tournament": tournament, "challenge": challenge}:
                step = Change((TOURNAMENTS.name, tournament, "challenges", challenge), None, None)
            case _:
                continue
        if any(map(step.overlaps, changed)):
            table.put(RUNS, key, None)


ON_UNDO.append(_drop_stale_runs)
