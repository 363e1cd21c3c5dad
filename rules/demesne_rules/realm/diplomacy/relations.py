"""How two domains stand, under any rules: at peace, at war or allied."""

from enum import StrEnum

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.treaties import pair, treaties_of
from demesne_rules.realm.domains.domains import realm_of


class Footing(StrEnum):
    PEACE = "peace"
    WAR = "war"
    ALLIANCE = "alliance"


class Relation(Entity, tag="relation"):
    """Everyone knows of a war, and only its sides of an alliance. Peace is not stored."""

    one: DomainId
    other: DomainId | None
    """None in a war whose enemy has not been named."""
    footing: Footing

    @property
    def key(self) -> str:
        return pair(self.one, self.other) if self.other else self.one

    def known_to(self, viewer: Audience) -> bool:
        sides = filter(None, (self.one, self.other))
        return self.footing is Footing.WAR or viewer in map(court, sides)


def footing_of(world: World, one: DomainId, other: DomainId) -> Footing:
    relation = world.find(Relation, pair(one, other))
    return relation.footing if relation else Footing.PEACE


def are_enemies(world: World, one: DomainId, other: DomainId) -> bool:
    return footing_of(world, one, other) is Footing.WAR


def are_allies(world: World, one: DomainId, other: DomainId) -> bool:
    return footing_of(world, one, other) is Footing.ALLIANCE


def enemies_of(world: World, domain: DomainId) -> list[DomainId]:
    return _standing_so(world, domain, Footing.WAR)


def allies_of(world: World, domain: DomainId) -> list[DomainId]:
    return _standing_so(world, domain, Footing.ALLIANCE)


def _standing_so(world: World, domain: DomainId, footing: Footing) -> list[DomainId]:
    return [other for other, stands in _relations_of(world, domain) if stands is footing]


def _relations_of(world: World, domain: DomainId) -> list[tuple[DomainId, Footing]]:
    made, met = world.where(Relation, "one", domain), world.where(Relation, "other", domain)
    return [(r.other, r.footing) for r in made if r.other] + [(r.one, r.footing) for r in met]


def under_arms(world: World, domain: DomainId) -> bool:
    """Whether it has gone to war without naming an enemy."""
    return world.find(Relation, domain) is not None


def is_at_war(world: World, domain: DomainId) -> bool:
    return under_arms(world, domain) or bool(enemies_of(world, domain))


def wars(world: World) -> list[tuple[DomainId, DomainId]]:
    """Each with the side that began it first."""
    return [(r.one, r.other) for r in world.where(Relation, "footing", Footing.WAR) if r.other]


def friends_of(world: World, domain: DomainId) -> set[DomainId]:
    """Those whose forces and its own pass freely: its realm, allies and kin, unless at war."""
    friends = {*realm_of(world, domain)}
    friends.update([t.partner_of(domain) for t in treaties_of(world, domain) if t.opens_borders])
    relations = _relations_of(world, domain)
    friends.update([other for other, footing in relations if footing is Footing.ALLIANCE])
    return friends.difference([other for other, footing in relations if footing is Footing.WAR])


def spared_by(world: World, domain: DomainId) -> set[DomainId]:
    """Those whose land its forces do not forage unbidden: friends, and partners in any treaty."""
    partners = (treaty.partner_of(domain) for treaty in treaties_of(world, domain))
    return {*friends_of(world, domain), *partners} - {domain, *enemies_of(world, domain)}
