"""The one door: every change to a world is an order decided here."""

from dataclasses import replace

from demesne_rules.campaign.check import carry_out, check
from demesne_rules.engine.audience import Actor
from demesne_rules.engine.dice import DiceSource
from demesne_rules.engine.game import Game, Outcome, Trail, Unconfirmed
from demesne_rules.engine.orders import Order
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.gazette import write_up
from demesne_rules.realm.desk.unattended import judge_requests
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.npc.rivals.memory import remember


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
    A ruler's warning comes from `check`, so it holds no die, and never leads only to a refusal.
    """
    caution = None
    if isinstance(order, RulerOrder) and (worded or not confirmed):
        quote = check(world, order, actor)
        if quote.refusal:
            raise quote.refusal
        if (caution := quote.warning) and not confirmed:
            raise Unconfirmed(caution.report, caution.alternative)
    game = Game(world, actor, dice, confirmed=confirmed, worded=worded)
    summary = carry_out(game, order)
    remember(game, game.trail.notices)
    # The order's own summary would say that its request waits for the DM.
    summary = " ".join(judge_requests(game)) or summary
    if game.is_idle() and not order.is_news():
        return Outcome(order.if_idle(summary), world, (), Trail(), idle=True)
    if worded:
        write_up(game)
    outcome = game.finish(summary)
    return replace(outcome, warning=caution.report) if caution else outcome
