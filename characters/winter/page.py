"""The winter page: each player's own winter, and who is where."""

from msgspec import Struct

from campaigns.guide.menu import MENU, MenuEntry
from campaigns.live.regions import EVERY_PAGE, Part, View, region
from campaigns.table.campaign import Member
from campaigns.table.commands import require
from campaigns.table.runs import RUNS, answerer
from campaigns.table.table import Table
from campaigns.templating import url
from pendragon_rules.engine.story import Told
from pendragon_rules.heraldry import Arms
from pendragon_rules.winter import training
from pendragon_rules.winter.solos import all_solos, why_not_go
from pendragon_rules.winter.summary import Difference

from ..store import CHARACTERS, Character, controller
from .choices import SKILL_POINTS
from .grid import bonus_grid, training_grid
from .season import coming_winter, living_knights, most_quiet_years
from .stages import BONUS, SUMMARY, TRAINING, stages
from .store import DONE, FIRST, STEP, WINTERS, Winter, events_of, open_winter, run_key, winter_years

MENU.append(MenuEntry("winter", "Winter", "In play"))


class Place(Struct, frozen=True):
    """Where a knight is in his winter."""

    key: str
    name: str
    arms: Arms
    player: str
    step: str
    title: str
    steps_taken: int
    steps: int
    # Whose answer his step waits for.
    waits_for: str
    # Dead, retired or mad.
    state: str


class Panel(Struct, frozen=True):
    year: int
    place: Place
    titles: list[str]
    told: list[tuple[str, tuple[Told, ...]]]
    summary: list[Difference]
    news: list[str]
    # This year's tale of a secret romance, for his player.
    secrets: list[str]
    # The macro that asks for his choice, and its data.
    asking: tuple[str, object] | None


@region("call-winter", EVERY_PAGE, personal=True)
def call(view: View) -> list[Part]:
    table, me = view.table, view.me
    if not (winter := open_winter(table)):
        return []
    knights = table.many(CHARACTERS, winter.unfinished)
    mine = sorted(knight.name for key, knight in knights.items() if controller(table, key) == me.user)
    parts = [Part("winter-move", "components.html:your_move")] if mine else []
    # The table page lists it among what is waiting.
    if view.page not in ("winter", "table") and (mine or me.is_gm):
        parts.append(Part("winter-call", "winter/winter.html:call", (winter.year, mine, len(knights))))
    return parts


def _called(answerer: Member | None, me: Member) -> str:
    if answerer is None or answerer.is_gm:
        return "you" if me.is_gm else "the GM"
    return "you" if answerer == me else answerer.name


def _place(table: Table, me: Member, winter: Winter, key: str, knight: Character) -> Place:
    step, order = winter.knights[key].step, stages(table.edition)
    waits_for = ""
    if run := table.find(RUNS, run_key(winter.year, key)):
        members = [answerer(table, run, request.who) for request in run.waiting.values()]
        waits_for = ", ".join(sorted({_called(member, me) for member in members}))
    player = table.members.get(controller(table, key) or 0)
    states = {"dead": knight.has("dead"), "retired": knight.retired, "mad": knight.has("mad")}
    return Place(
        key,
        knight.name,
        knight.arms,
        player.name if player else "",
        step,
        order[step].title if step in order else "",
        list(order).index(step) if step in order else len(order) - 1,
        len(order) - 1,
        waits_for,
        next((state for state, holds in states.items() if holds), ""),
    )


def _asking(table: Table, me: Member, winter: Winter, place: Place, knight: Character) -> tuple[str, object]:
    edition = table.edition
    takes_part = stages(edition)[place.step].is_for(knight, edition)
    if place.step == FIRST:
        solos = [(key, solo.name, solo.about, why_not_go(knight, key)) for key, solo in all_solos().items()]
        # Whether he has a beloved may be a secret from one who has only borrowed him.
        solos = [solo for solo in solos if solo[0] != "lover" or knight.may_be_edited_by(me)]
        return "solo", solos if takes_part else []
    if place.step == TRAINING.key and takes_part:
        plan = training.still_allowed(knight, edition, winter.knights[place.key].plan)
        left = training.points_left(knight, edition, plan)
        return "training", (training_grid(knight, edition, plan), left, plan.gains)
    if place.step == BONUS and takes_part:
        unspent = training.so_many_bonuses(knight.bonus_points, edition)
        return "bonus", (
            bonus_grid(knight, edition),
            url("family", table.campaign, place.key) if training.buys_children(edition) else "",
            unspent,
        )
    return "onward", None


def _secrets(knight: Character, year: int) -> list[str]:
    tales = [told for romance in knight.standing.romances.values() if romance.secret for told in romance.tale]
    return [told.removeprefix(f"{year}: ") for told in tales if told.startswith(f"{year}: ")]


def _panel(view: View, winter: Winter, place: Place, knight: Character) -> Part:
    table, me, progress = view.table, view.me, winter.knights[place.key]
    events = table.remember(None, ("winter", winter.year, place.key), lambda: events_of(table, winter, place.key, STEP))
    if place.step == TRAINING.key:
        # The grid tells of his roll, and a new line above it would move it under his thumb.
        events = [event for event in events if not event.heading.endswith(SKILL_POINTS)]
    asks = knight.may_be_played_by(me) and place.step != DONE and not place.waits_for
    panel = Panel(
        winter.year,
        place,
        [stage.title for stage in stages(table.edition).values() if stage is not SUMMARY],
        [
            (event.heading.rpartition(" · ")[2], event.told(to_gm=me.is_gm))
            for event in events
            if me.is_gm or not event.secret
        ],
        progress.summary,
        progress.news,
        _secrets(knight, winter.year) if knight.may_be_edited_by(me) and not me.is_gm else [],
        _asking(table, me, winter, place, knight) if asks else None,
    )
    return Part(f"winter-of-{place.key}", "winter/knight.html:panel", panel)


def _season(view: View, winter: Winter) -> list[Part]:
    table, me = view.table, view.me
    knights = {
        key: each for key, each in table.many(CHARACTERS, winter.knights).items() if me.is_gm or not each.is_secret
    }
    places = sorted(
        (_place(table, me, winter, *item) for item in knights.items()), key=lambda p: (p.name.casefold(), p.key)
    )
    absent = [(key, each.name) for key, each in living_knights(table).items() if key not in winter.knights]
    shown = [place for place in places if place.key == view.focus]
    shown = shown or [place for place in places if controller(table, place.key) == me.user]
    panels = [_panel(view, winter, place, knights[place.key]) for place in shown]
    keys = [place.key for place in shown]
    roster = (winter.year, places, keys, me.is_gm, absent if me.is_gm and not winter.turned else [])
    parts = [Part("winter-roster", "winter/winter.html:roster", roster)]
    if not me.is_gm:
        return panels + parts
    state = (winter.year, len(winter.unfinished), winter.turned, winter.vetted)
    return [*parts, Part("winter-tools", "winter/winter.html:tools", state), *panels]


@region("winter", "winter", personal=True)
def winter_page(view: View) -> list[Part]:
    table, me = view.table, view.me
    years, current = winter_years(table), open_winter(table)
    require(not view.subject or view.subject in map(str, years))
    winter = table.get(WINTERS, view.subject) if view.subject else current
    parts = []
    if not winter:
        winter = table.get(WINTERS, str(years[0])) if years else None
        coming = (coming_winter(table), me.is_gm, most_quiet_years(table), bool(winter and winter.vetted))
        parts.append(Part("winter-coming", "winter/winter.html:coming", coming))
    if winter:
        title = (winter.year, winter.turned, winter.over, not parts)
        parts += [Part("winter-title", "winter/winter.html:title", title), *_season(view, winter)]
    if len(years) > 1:
        parts.append(Part("winter-years", "winter/winter.html:past", (years, winter.year if winter else 0)))
    return parts
