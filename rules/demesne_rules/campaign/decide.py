"""The one door: every change to a world is an order decided here."""

from demesne_rules.engine.audience import Actor
from demesne_rules.engine.dice import DiceSource
from demesne_rules.engine.game import Game, Outcome, Trail
from demesne_rules.engine.orders import Order
from demesne_rules.engine.world import World


def decide(
    world: World,
    order: Order,
    actor: Actor,
    dice: DiceSource,
    *,
    confirmed: bool = True,
    worded: bool = True,
) -> Outcome:
    """What the order does, or a Refusal. `world` itself never changes.

    Unless `confirmed`, an order that is hostile or hard to reverse raises Unconfirmed instead.
    """
    for system in world.rules.systems:
        if type(order) in system.orders:
            world.require(system.name)
    game = Game(world, actor, dice, confirmed=confirmed)
    summary = order.carry_out(game)
    if game.is_idle() and not order.is_news():
        return Outcome(order.if_idle(summary), world, (), Trail(), idle=True)
    return game.finish(summary, worded=worded)
