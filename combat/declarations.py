"""Declaring. A declaration stands until it is changed, and is no event: the round that it leads to is."""

from typing import Annotated, Any

from msgspec import structs
from pydantic import Field

from campaigns.inputs import Count, Key, Sequence, Words
from campaigns.refusals import unless_overruled
from campaigns.table.commands import command, require
from campaigns.table.table import Writing
from characters.store import CHARACTERS
from pendragon_rules.combat.arms import at_hand
from pendragon_rules.combat.fight import Declaration, Movement
from pendragon_rules.combat.fighter import Fighter
from pendragon_rules.combat.orders import Plan
from pendragon_rules.combat.pairing import MOST_ATTACKERS, MOST_RIDERS, names_foes
from pendragon_rules.tables import Reach

from .store import FIGHTS, circles_of, melee_to_read, orders_of, require_between_rounds, set_orders

Targets = Annotated[list[Key], Field(max_length=12)]


@command("fight.declare", "player", light=True)
def declare(
    table: Writing,
    fight: Key,
    fighter: Key,
    round: Sequence | None = None,
    action: Words | None = None,
    targets: Targets | None = None,
    shares: dict[Key, Count] | None = None,
    weapon: Words | None = None,
    range: Reach | None = None,
    movement: Movement | None = None,
    both_hands: bool | None = None,
    off_hand: bool | None = None,
    dice: Count | None = None,
    confirmed: bool = False,
) -> None:
    """Whatever is not given stays as he last declared it. `round` is the one that the sender was looking at."""
    require_between_rounds(table, fight)
    state, orders = table.get(FIGHTS, fight), orders_of(table, fight)
    require(fighter in state.stances and (table.me.is_gm or not state.stances[fighter].hidden))
    sheet = table.get(CHARACTERS, fighter)
    require(sheet.may_be_played_by(table.me), f"You do not play {sheet.name}.")
    require(
        round in (None, state.round),
        f"Round {round} is over. Look at how things stand, and declare for round {state.round}.",
    )
    actions = table.edition.combat.actions
    require(not action or action in actions, "There is no such action.")
    for target in targets or ():
        require(target != fighter and target in state.stances and (table.me.is_gm or not state.stances[target].hidden))

    standing = orders.get(fighter, Declaration())
    if standing.round != state.round and standing.action in actions and not actions[standing.action].lasting:
        standing = structs.replace(
            standing, action="", targets=standing.targets if actions[standing.action].aims in ("foe", "foes") else ()
        )
    given: dict[str, Any] = {
        "action": action,
        "weapon": weapon,
        "range": range,
        "movement": movement,
        "both_hands": both_hands,
        "off_hand": off_hand,
        "dice": dice,
    }
    order = structs.replace(
        standing, **{name: value for name, value in given.items() if value is not None}, round=state.round
    )
    if targets is not None:
        order = structs.replace(order, targets=tuple(dict.fromkeys(targets)), shares=())
    if shares and len(order.targets) > 1 and any(shares.get(target) for target in order.targets):
        kept = tuple(target for target in order.targets if shares.get(target))
        order = structs.replace(order, targets=kept, shares=tuple(shares[target] for target in kept))
    if action is not None or not standing.action or standing.round != state.round:
        order = structs.replace(order, allowed=False)
    if action is not None:
        order = structs.replace(order, restraint="waived" if table.me.is_gm and confirmed else "roll")

    melee = melee_to_read(table, fight)
    declaring = melee.fighters[fighter]
    if targets is None and names_foes(declaring, order.action) != names_foes(declaring, standing.action):
        order = structs.replace(order, targets=(), shares=())
    require(declaring.able or table.me.is_gm, f"{sheet.name} cannot act.")
    orders = orders | {fighter: order}
    circle = circles_of(table, fight, orders)[fighter]
    plan = Plan(melee.twin(orders, circle.members), circle)
    objection = _objection(plan, plan.melee.fighters[fighter], bool(action), bool(shares and order.shares))
    plan.melee.at_rest()
    if objection:
        unless_overruled(table, objection, confirmed=confirmed)
        orders[fighter] = structs.replace(order, allowed=True)
    set_orders(table, fight, orders)


def _objection(plan: Plan, fighter: Fighter, names_action: bool, names_shares: bool) -> str | None:
    order = fighter.order
    if not fighter.able:
        return None
    if names_action and (refusal := plan.attempt(fighter, plan.combat.actions[order.action])):
        return refusal
    if order.off_hand and len(at_hand(fighter)) < 2:
        return "An off-hand weapon needs a second weapon."
    for foe in plan.faces[fighter]:
        if foe.key in order.targets and foe.side == fighter.side:
            return f"{foe.name} is on the same side."
        crowd = [other for other in plan.faced_by[foe] if not other.action.ranged and not other.distance(foe)]
        riders = sum(other.mounted for other in crowd)
        if foe.key in order.targets and fighter in crowd and (len(crowd) > MOST_ATTACKERS or riders > MOST_RIDERS):
            return f"No more can reach {foe.name}: three on foot, or two riders."
    rolls = fighter.action.rolls
    if names_shares and rolls and sum(order.shares) != (pool := rolls(fighter, fighter.weapon).total):
        return f"The shares add up to {sum(order.shares)}, and there is {pool} to share."
    return None
