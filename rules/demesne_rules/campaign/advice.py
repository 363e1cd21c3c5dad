"""A court's best moves, with their reasons: what a player is advised, and what a ruler intends."""

from typing import NamedTuple

from demesne_rules.campaign.check import Quote, check
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.world import World
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.npc.choosing import counsel_of, ranked_moves
from demesne_rules.realm.npc.moves import Counsel, Move, Reason
from demesne_rules.realm.npc.temperaments import Temperament, in_charge_of


class Advice(NamedTuple):
    move: Move
    """Its order can be given as it is. `why`, in the views, words its reason."""
    quote: Quote

    @property
    def cost(self) -> int:
        return -sum(change.amount for change in self.quote.changes if change.figure == "treasury")


def best_moves(
    world: World, domain: Domain, most: int = 3, actor: Actor | None = None
) -> list[Advice]:
    """By a builder's weights, with all that the player could spend, and one for each concern.

    They are quoted for the `actor`, or else for a regent.
    """
    spendable = world.get(Treasury, domain.id).spendable
    counsel = counsel_of(world, domain, Temperament.BUILDER, lambda _: spendable)
    best: dict[tuple[type[Reason], str], Advice] = {}
    for move in ranked_moves(counsel):
        concern = type(move.reason), move.order.matter if isinstance(move.order, Answer) else ""
        if concern not in best and (advice := _if_allowed(world, counsel, move, actor)):
            best[concern] = advice
        if len(best) == most:
            break
    return list(best.values())


def intentions(world: World, domain: Domain) -> list[Advice]:
    """Best first, as things stand. Each move that is made may change the next."""
    if (temperament := in_charge_of(world, domain)) is Temperament.NONE:
        return []
    counsel = counsel_of(world, domain, temperament)
    advice = (_if_allowed(world, counsel, move) for move in ranked_moves(counsel))
    return [each for each in advice if each]


def _if_allowed(
    world: World, counsel: Counsel, move: Move, actor: Actor | None = None
) -> Advice | None:
    own = counsel.domain.id
    advice = Advice(move, check(world, move.order, actor or Actor(regent_of=own), court(own)))
    return advice if advice.quote.allowed and advice.cost - move.returns <= counsel.purse else None
