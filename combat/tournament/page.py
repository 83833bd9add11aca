"""A tournament's page: its bouts, who is there, the challenges, and what to do next."""

from msgspec import Struct

from campaigns.live.regions import Part, View, region
from campaigns.table.runs import RUNS
from characters.store import CHARACTERS, Character, cast, fight_of
from pendragon_rules.actor import Actor
from pendragon_rules.engine.story import Told
from pendragon_rules.heraldry import Arms
from pendragon_rules.tournament.bracket import Bracket, bout_key
from pendragon_rules.tournament.honours import prize_in_words
from pendragon_rules.tournament.tournament import PENDING, Tournament, Verdict
from pendragon_rules.wealth.romance import is_romantic

from ..attendance import why_gone
from ..battle.store import BATTLES
from ..gathering_pages import awaited, kept_away, morrow
from .challenges import outcome_of, rival_name, stands
from .jousting import due_in_the_lists, riders_in, yet_to_ride
from .melee import melee_of
from .proclamations import stage
from .rehearsals import rehearsed
from .store import TOURNAMENTS, run_key
from .tree import Rider, news_of, rider_at


class Tilt(Struct, frozen=True):
    """A bout of this round that has somebody with a sheet in it."""

    round: int
    number: int
    passes: int
    verdict: Verdict
    how: str
    # Each rider's points, or else his broken lances.
    scores: list[int]
    riders: list[Rider]
    # Why each has left play, if he has.
    gone: list[str]
    on_points: bool
    may_ride: bool
    rolling: bool
    own: bool


class Present(Struct, frozen=True):
    key: str
    name: str
    arms: Arms
    slot: int | None
    news: str
    marks: list[str]
    # Hit points left and in all, while it lasts and if the viewer may know them.
    health: tuple[int, int] | None
    glory: int
    may_withdraw: bool
    may_wear_token: bool


def title(view: View) -> dict[str, object]:
    return {"title": view.table.get(TOURNAMENTS, view.subject).title}


def _there(view: View) -> tuple[Tournament, dict[str, Character]]:
    tournament = view.table.get(TOURNAMENTS, view.subject)
    return tournament, view.table.many(CHARACTERS, tournament.entrants)


@region("pavilion", "tournament")
def pavilion(view: View) -> list[Part]:
    it = view.table.get(TOURNAMENTS, view.subject)
    host = view.table.find(CHARACTERS, it.host)
    prizes = [("joust", it.joust_prize), *[("melee", it.melee_prize)] * it.style.melee]
    offered = [(event, words) for event, prize in prizes if (words := prize_in_words(prize))]
    field = (it.field.size, it.field.style, it.field.riders, it.style.summary)
    data = (it.title, field, stage(it), host.name if host else "", offered, it.honours)
    return [Part("pavilion-heading", "tournament/lists.html:heading", data)]


def _tilts(view: View) -> list[Tilt]:
    (tournament, sheets), table, me = _there(view), view.table, view.me
    bracket, round, tilts = Bracket(tournament), tournament.round, []
    for number in sorted({slot >> round for slot in bracket.entrants}) if tournament.status == "running" else ():
        if bout := tournament.bouts.get(bout_key(round, number)):
            knights = [sheets[key] for key in riders_in(bracket, number) if key in sheets]
            own = not me.is_gm and any(knight.may_be_played_by(me) and not why_gone(knight) for knight in knights)
            riders = [rider_at(table, bracket, slot) for slot in bracket.pair(round, number) if slot is not None]
            gone = [why_gone(sheets[bracket.entrants[each.slot]]) if each.has_sheet else "" for each in riders]
            rolling = table.find(RUNS, run_key(view.subject, number)) is not None
            busy = any(fight_of(table, key) for key in riders_in(bracket, number))
            may_ride = bout.verdict == PENDING and (own or me.is_gm) and not (rolling or busy)
            points = tournament.style.points
            scores = [score.points if points else score.lances for score in (bout.upper, bout.lower)]
            state = (bout.passes, bout.verdict, bout.how, scores)
            tilts.append(Tilt(round, number, *state, riders, gone, points, may_ride, rolling, own))
    return sorted(tilts, key=lambda tilt: not tilt.own)


def _latest(view: View) -> tuple[Told, ...]:
    """What has just happened here, for a phone, where the log is far below."""
    events = (each for each in view.table.log if each.subject == view.subject and each.kind in ("joust", "tournament"))
    latest = next((event for event in events if not event.undone), None)
    told = latest.told(to_gm=view.me.is_gm) if latest else ()
    # The heading has the result already.
    honours = view.table.get(TOURNAMENTS, view.subject).honours
    return tuple(line for line in told if not (honours and honours in line.text))


@region("tilts", "tournament", personal=True)
def tilts(view: View) -> list[Part]:
    parts = [Part(f"tilt-{t.number}", "tournament/lists.html:tilt", (t, view.me.is_gm)) for t in _tilts(view)]
    return [*parts, Part("herald", "tournament/lists.html:herald", _latest(view))]


def _present(view: View, bracket: Bracket, key: str, sheet: Character) -> Present:
    tournament, entrant = bracket.tournament, bracket.tournament.entrants[key]
    gone = why_gone(sheet) if tournament.status == "running" else ""
    may_act = tournament.status == "running" and sheet.may_be_played_by(view.me) and not (entrant.barred or gone)
    slot, news = entrant.slot, "not in the joust" if tournament.round else "entered"
    in_the_joust = not tournament.round
    if slot is not None:
        news = news_of(bracket, slot) if entrant.jousts else "withdrawn from the joust"
        in_the_joust = entrant.jousts and bracket.still_rides(slot)
    actor = Actor(key, sheet, view.table.scene())
    shows_health = tournament.status == "running" and (view.me.is_gm or not sheet.is_secret)
    return Present(
        key,
        entrant.name,
        sheet.arms,
        slot,
        f"disqualified for {entrant.barred}" if entrant.barred else gone or news,
        ["token"] * entrant.token + ["dropped a lance"] * entrant.dropped_lance,
        (actor.hit_points, actor.derived.total_hit_points) if shows_health else None,
        0 if entrant.barred or tournament.status == "ended" else sum(deed.points for deed in entrant.deeds.values()),
        may_act and in_the_joust,
        may_act and not entrant.token and is_romantic(sheet, view.table.edition),
    )


@region("entrants", "tournament", personal=True)
def entrants(view: View) -> list[Part]:
    (tournament, sheets), me = _there(view), view.me
    bracket, running = Bracket(tournament), tournament.status == "running"
    present = sorted((_present(view, bracket, *each) for each in sheets.items()), key=lambda each: each.name)
    absent = [
        (key, each.name)
        for key, each in cast(view.table, "knight", "npc").items()
        if running and key not in sheets and each.may_be_played_by(me) and not why_gone(each)
    ]
    parts = [Part("present", "tournament/lists.html:present", (present, absent, bool(tournament.round)))]
    if running and me.is_gm and (names := _in_good_standing(tournament, sheets)):
        honor = view.table.edition.number("tournament: Honor lost when disqualified")
        parts.append(Part("judges", "tournament/lists.html:judges", (names, honor)))
    return parts


def _in_good_standing(tournament: Tournament, sheets: dict[str, Character]) -> list[tuple[str, str]]:
    there = {key for key, sheet in sheets.items() if not why_gone(sheet)}
    names = [(key, each.name) for key, each in tournament.entrants.items() if key in there and not each.barred]
    return sorted(names, key=lambda pair: pair[1])


@region("challenges", "tournament", personal=True)
def challenges(view: View) -> list[Part]:
    (tournament, sheets), me = _there(view), view.me
    running, rows = tournament.status == "running", []
    for key, each in sorted(tournament.challenges.items(), reverse=True):
        rival = sheets.get(each.rival)
        open_still = running and stands(view.table, each)
        status = "lapsed" if each.status == "issued" and not open_still else each.status
        may_answer = open_still and (me.is_gm or bool(rival and rival.may_be_played_by(me)))
        names = (tournament.entrants[each.challenger].name, rival_name(tournament, each))
        rows.append((key, names, each.skill, status, outcome_of(view.table, each), each.fight, may_answer))
    rivals = _in_good_standing(tournament, sheets)
    own = [(key, name) for key, name in rivals if running and sheets[key].may_be_played_by(me)]
    skills = sorted({skill for key, _ in own for skill in sheets[key].skills})
    return [Part("gauntlets", "tournament/lists.html:challenges", (rows, own, rivals, skills))] if rows or own else []


@region("prizegiving", "tournament")
def prizegiving(view: View) -> list[Part]:
    tournament = view.table.get(TOURNAMENTS, view.subject)
    melee, may_run = melee_of(view.table, tournament), view.me.is_gm and tournament.status == "running"
    if melee and melee.status == "prepared" and not view.me.is_gm:
        melee = None
    parts = []
    if melee or (tournament.style.melee and tournament.status == "running"):
        parts.append(Part("melee", "tournament/lists.html:melee", (melee, may_run)))
    if may_run and not _only_prizes_remain(view):
        parts.append(Part("close", "tournament/lists.html:close", _melee_champions(view)))
    return parts


def _only_prizes_remain(view: View) -> bool:
    tournament = view.table.get(TOURNAMENTS, view.subject)
    melee = melee_of(view.table, tournament)
    return Bracket(tournament).finished and (melee.status == "ended" if melee else not tournament.style.melee)


def _melee_champions(view: View) -> list[tuple[str, str]]:
    """Whom the GM may name. The first is proposed: the knight with the most Glory from it, if his team won."""
    tournament, sheets = _there(view)
    melee = melee_of(view.table, tournament)
    if not melee or melee.status != "ended":
        return []
    battle, stranger = view.table.get(BATTLES, melee.key), [("", "A knight of the field")]
    glory = {key: warrior.glory for key, warrior in battle.warriors.items()}
    fought = [
        (key, f"{name} ({glory[key]} Glory)") for key, name in _in_good_standing(tournament, sheets) if key in glory
    ]
    fought.sort(key=lambda each: -glory[each[0]])
    return fought + stranger if battle.result.endswith("victory") else stranger + fought


@region("tournament-bar", "tournament", personal=True)
def bar(view: View) -> list[Part]:
    tournament = view.table.get(TOURNAMENTS, view.subject)
    if tournament.status == "ended":
        return morrow(view, tournament.ended, tournament.entrants)
    bracket = Bracket(tournament)
    fighting = [key for key in due_in_the_lists(bracket, bracket.pending) if fight_of(view.table, key)]
    return kept_away(view, fighting) + _next_step(view, bracket)


def _next_step(view: View, bracket: Bracket) -> list[Part]:
    tournament = bracket.tournament
    if not view.me.is_gm:
        own = [tilt for tilt in _tilts(view) if tilt.may_ride]
        return [Part("next-pass", "tournament/lists.html:rider_bar", own[0])] if own else []
    if _only_prizes_remain(view):
        return [Part("last-step", "tournament/lists.html:prize_bar", _melee_champions(view))]
    round, melee = tournament.round, melee_of(view.table, tournament)
    if not bracket.finished:
        # After a restart or a change of rules, this has the field ridden ahead before the GM presses anything.
        rehearsed(view.table, tournament.field)
    names = awaited(view, yet_to_ride(view.table, bracket))
    upcoming = bracket.round_name(round + 1) if round < bracket.rounds else ""
    data = (round, names, upcoming, bracket.finished, melee)
    return [Part("next-step", "tournament/lists.html:gm_bar", data)]
