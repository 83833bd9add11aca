"""The controls on a fight's page: the bar of next actions, one fighter's orders, and the GM's tools."""

from collections.abc import Sequence
from typing import get_args

from msgspec import Struct

from campaigns.live.regions import Part, View, region
from campaigns.table.events import Event, load_events
from campaigns.table.recent import Recent
from campaigns.table.runs import RUNS
from characters.store import CHARACTERS, cast
from pendragon_rules.combat.arms import at_hand
from pendragon_rules.combat.fight import Declaration, Out
from pendragon_rules.combat.fighter import Fighter
from pendragon_rules.combat.options import Option
from pendragon_rules.combat.pairing import ATTENDED
from pendragon_rules.engine.story import listed
from pendragon_rules.passions import why_not_invoke

from .bestiary import kind_names
from .board import Board, board_of, cards_on, in_sight
from .cards import doing
from .mustering import TERMS
from .overruling import SWITCHES
from .store import FIGHTS, visible_fight


class Choices(Struct, frozen=True):
    key: str
    name: str
    round: int
    doing: str
    planned: str
    declared: bool
    options: list[Option]
    # The odds are against ordinary figures, in place of a foe's hidden ones.
    guessed: bool


class Details(Struct, frozen=True):
    order: Declaration
    # Key, name, whether he faces him now, and his share of the skill.
    others: list[tuple[str, str, bool, int | None]]
    pool: int | None
    weapons: list[str]
    passions: list[tuple[str, int, str | None]]
    tracks_range: bool


def _choices(seen: Board, fighter: Fighter, *, all_of_them: bool) -> Choices:
    actions = [a for a in seen.melee.edition.combat.actions.values() if all_of_them or a.common or a is fighter.action]
    found = [option for option in seen.options(fighter, actions) if all_of_them or not option.refusal]
    guessed = not seen.is_gm and any(foe.concealed for foe in (*fighter.targets, *fighter.attackers))
    return Choices(
        fighter.key,
        fighter.name,
        seen.fight.round,
        doing(fighter),
        fighter.action.key,
        seen.has_declared(fighter.key),
        found,
        guessed,
    )


def _rolling(view: View) -> bool:
    return view.subject in view.once("runs", lambda: view.table.current(RUNS))


@region("bar", "fight", personal=True)
def bar(view: View) -> list[Part]:
    seen = board_of(view)
    if seen.fight.status == "ended" or _rolling(view):
        return []
    if view.me.is_gm:
        return [Part("gm-bar", "combat/bar.html:gm_bar", _gm_bar(view, seen))]
    return [seen.kept("bar", key, _player_bar) for key in _played(view) if seen.melee.fighters[key].able]


def _played(view: View) -> list[str]:
    def played() -> list[str]:
        return [key for key, sheet in in_sight(view).items() if sheet.may_be_played_by(view.me)]

    return view.table.keep(FIGHTS, ("played", view.subject, view.me), view.table.marks(CHARACTERS), played)


def _player_bar(seen: Board, key: str) -> Part:
    return Part(f"bar-{key}", "combat/bar.html:player_bar", _choices(seen, seen.planned(key), all_of_them=False))


def _gm_bar(view: View, seen: Board) -> tuple[object, ...]:
    table, fight = view.table, seen.fight
    able = [card for card in cards_on(view) if card.doing]
    undeclared = [(card.name, card.online) for card in able if card.player and not card.declared]
    left = sorted({card.side for card in able})
    rounds: Sequence[Event | Recent] = [e for e in table.log if e.subject == view.subject and e.kind == "round"]
    if fight.round > 1 and not any(event.heading == f"Round {fight.round - 1}" for event in rounds):
        rounds = table.remember(
            None,
            ("rounds", view.subject),
            lambda: load_events(table.campaign, newest=50, subject=view.subject, kind="round"),
        )
    undo = next((event.sequence for event in rounds if not event.undone), None)
    redo = next(
        (e.sequence for e in rounds if e.undone and e.heading == f"Round {fight.round}" and e.sequence > (undo or 0)),
        None,
    )
    hidden = any(stance.hidden for stance in fight.stances.values())
    return fight.status, fight.round, undeclared, left, hidden, undo, redo


@region("panel", "fight", personal=True)
def panel(view: View) -> list[Part]:
    if not view.focus:
        return []
    seen = board_of(view)
    if view.focus not in _played(view) or seen.fight.status == "ended":
        return []
    fighter = seen.planned(view.focus)
    parts = [Part("panel-heading", "combat/panel.html:heading", (seen.card(fighter.key), view.me.is_gm))]
    if fighter.able:
        choices = _choices(seen, fighter, all_of_them=True)
        parts.append(
            Part(f"orders-{fighter.key}", "combat/panel.html:orders", (choices, _details(seen, fighter), view.me.is_gm))
        )
    if view.me.is_gm:
        parts.append(Part(f"overrule-{fighter.key}", "combat/panel.html:overrule", _overrule(view, fighter)))
    return parts


def _details(seen: Board, fighter: Fighter) -> Details:
    combat, action = seen.melee.edition.combat, fighter.action
    pool = action.rolls(fighter, fighter.weapon).total if action.rolls and combat.shares else None
    shares = (
        dict(zip(fighter.targets, combat.shares(fighter, pool), strict=True))
        if combat.shares and pool and fighter.targets
        else {}
    )
    if action.aims in ATTENDED:
        shown = [f for f in fighter.melee.fighters.values() if seen.is_gm or not f.stance.hidden]
        others = [f for f in shown if f is not fighter and (f.side == fighter.side) == (action.aims == "friend")]
    else:
        others = [f for f in fighter.melee.able() if f.side != fighter.side]
    passions = sorted(fighter.sheet.passions.items())
    return Details(
        fighter.order,
        [(other.key, other.name, other in fighter.targets, shares.get(other)) for other in others],
        pool,
        sorted(at_hand(fighter)),
        [(name, value, why_not_invoke(fighter, name)) for name, value in passions if value],
        combat.tracks_range,
    )


def _overrule(view: View, fighter: Fighter) -> tuple[object, ...]:
    stance, character = fighter.stance, view.table.get(CHARACTERS, fighter.key)
    switches = [
        (key, labels[0], getattr(stance, key))
        for key, labels in SWITCHES.items()
        if key != "revealed" or character.is_secret
    ]
    held = stance.weapon if stance.weapon_state == "held" else ""
    ranges = [
        (foe.key, foe.name, fighter.range_to(foe)) for foe in fighter.targets if fighter.edition.combat.tracks_range
    ]
    horses = [(key, horse.name or horse.breed) for key, horse in sorted(character.horses.items())]
    players = [
        (member.user, member.name) for member in view.table.members.values() if member.plays and not character.is_secret
    ]
    return (
        fighter.key,
        switches,
        (stance.out, get_args(Out)),
        (held, sorted(character.weapons)),
        (stance.horse, horses),
        ranges,
        (character.borrower_id, players),
    )


@region("tools", "fight")
def tools(view: View) -> list[Part]:
    table, fight = view.table, visible_fight(view.table, view.me, view.subject)
    if not view.me.is_gm:
        return []
    if fight.status == "ended":
        hurt = [
            each.name for each in in_sight(view).values() if each.role != "foe" and each.wounds and not each.has("dead")
        ]
        return [Part("fight-over", "combat/tools.html:over", listed(hurt))]
    others = [
        (key, each.name, each.role) for key, each in cast(table, "knight", "npc").items() if key not in fight.stances
    ]
    names = [(key, sheet.name) for key, sheet in in_sight(view).items()]
    kinds = table.remember(CHARACTERS, "kinds", lambda: list(kind_names(table)))
    hidden = any(stance.hidden for stance in fight.stances.values())
    field = (names, fight.title, (fight.terms, TERMS), fight.rebated, fight.status, hidden)
    return [
        Part("mustering", "combat/tools.html:mustering", (kinds, others, fight.status)),
        Part("conditions", "combat/tools.html:conditions", field),
    ]
