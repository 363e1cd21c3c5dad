"""Giving standing orders."""

from collections.abc import Sequence

from demesne_rules.engine.audience import court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Custom, Decision
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded, listed, named
from demesne_rules.engine.world import Charter, World
from demesne_rules.realm.desk.standing import NpcOrders, orders_of, stances_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder

USUAL = "default"


def customs_of(world: World) -> Sequence[Custom]:
    """The kinds of decision in play that leave a standing order something to choose."""
    return world.recall(_customs, Charter)


def _customs(world: World) -> Sequence[Custom]:
    kinds = (kind for system in world.in_play.systems for kind in system.kinds)
    return sorted({kind.custom for kind in kinds if issubclass(kind, Decision) and kind.custom})


def answers_to(custom: Custom, *, npc: bool) -> list[str]:
    return [*(s.name for s in custom.stances if not (npc and s.needs_ruling)), USUAL]


def _meant(names: list[str], typed: str) -> str | None:
    """The name itself, or the only one with these words in it."""
    text = folded(typed.replace("-", " "))
    fitting = [name for name in names if text and f" {text}" in f" {name}"]
    return text if text in names else fitting[0] if len(fitting) == 1 else None


def custom_meant(world: World, typed: str) -> Custom:
    customs = customs_of(world)
    name = _meant([custom.name for custom in customs], typed)
    return named(customs, name or typed, "kind of decision")


def _changed(
    world: World, stances: dict[str, str], decision: str, answer: str, *, npc: bool
) -> tuple[dict[str, str], str]:
    """The new orders, and the change in words."""
    custom = custom_meant(world, decision)
    allowed = answers_to(custom, npc=npc)
    name = _meant(answers_to(custom, npc=False), answer)
    if name not in allowed:
        why = "" if name is None else " A domain without a player asks for no rulings."
        raise Refusal(f"For {custom.name}, the answer is {listed(allowed, 'or')}.{why}")
    others = {kind: stance for kind, stance in stances.items() if kind != custom.name}
    if name is None or name == USUAL:
        return others, stance_in_words(custom, None)
    return others | {custom.name: name}, stance_in_words(custom, name)


def stance_in_words(custom: Custom, stance: str | None) -> str:
    order = f"the standing order “{stance}”" if stance else "no standing order"
    return f"{order} for {custom.name}"


class StanceSet(DomainFact):
    custom: Custom
    stance: str | None
    in_force: str | None
    """Without its own, a domain that has no player follows the DM's order for all such."""
    npc: bool


class SetStance(RulerOrder, tag="standing-order"):
    decision: str
    answer: str

    def rule(self, game: Game, domain: Domain) -> str:
        orders, npc = orders_of(game, domain.id), not domain.players
        stances, change = _changed(game, orders.stances, self.decision, self.answer, npc=npc)
        if stances != orders.stances:
            game.put(orders.with_(stances=stances))
        custom = custom_meant(game, self.decision)
        in_force = stances_of(game, domain.id).get(custom.name)
        game.tell(
            court(domain.id), StanceSet(domain.id, custom, stances.get(custom.name), in_force, npc)
        )
        return f"{domain.name} now has {change}."


class SetNpcStance(DmOrder, tag="npc-standing-order"):
    decision: str
    answer: str

    def decree(self, game: Game) -> str:
        old = game.one(NpcOrders).stances
        stances, change = _changed(game, old, self.decision, self.answer, npc=True)
        if stances != old:
            game.put(NpcOrders(stances=stances))
        return f"Domains without a player now have {change}, unless one has an order of its own."
