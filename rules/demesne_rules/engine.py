"""The one door: every change to a world is an order decided here."""

from demesne_rules.core.audience import Actor
from demesne_rules.core.dice import DiceSource
from demesne_rules.core.game import Game, Outcome, Trail
from demesne_rules.core.orders import Order
from demesne_rules.core.world import World
from demesne_rules.systems import SYSTEMS


def decide(
    world: World, order: Order, actor: Actor, dice: DiceSource, *, confirmed: bool = True
) -> Outcome:
    """What the order does, or a Refusal. `world` itself never changes.

    Unless `confirmed`, an order that is hostile or hard to reverse raises Unconfirmed instead.
    """
    for system in SYSTEMS:
        if type(order) in system.orders:
            world.require(system.name)
    game = Game(world, actor, dice, SYSTEMS, confirmed=confirmed)
    outcome = game.finish(order.carry_out(game))
    if outcome.edits or outcome.trail.rolls or order.is_news():
        return outcome
    return Outcome(order.if_idle(outcome.summary), world, (), Trail(), idle=True)
