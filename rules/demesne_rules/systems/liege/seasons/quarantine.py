"""Shutting a plague in."""

from collections import defaultdict

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Region, holder_of
from demesne_rules.systems.liege.regions import (
    chosen_region,
    inhabited_neighbours,
    is_hidden,
    regions_held,
)
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.security import insecurity
from demesne_rules.systems.liege.unrest.unrest import move_unrest


class QuarantineAsked(Fact):
    region: str
    unrest: int
    spent: bool
    """The outbreak has made its rolls to spread."""
    isolated: bool
    """No known region next to it is inhabited."""


class QuarantineImposed(Fact):
    region: str
    spent: bool


class QuarantineLifted(Fact):
    region: str


class QuarantinesKept(DomainFact): ...


def stricken_regions(world: World, domain: DomainId) -> list[Region]:
    return [region for region in regions_held(world, domain) if world.find(Plague, region.id)]


class Quarantine(RulerOrder, tag="quarantine"):
    region: str | None = None
    lift: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        stricken = stricken_regions(game, domain.id)
        if not stricken:
            raise Refusal(f"No region of {domain.name} has the plague.")
        fitting = [r for r in stricken if game.get(Plague, r.id).quarantined == self.lift]
        choices = stricken if self.region or not fitting else fitting
        region = chosen_region(choices, self.region, "region of yours with the plague")
        plague = game.get(Plague, region.id)
        if plague.quarantined != self.lift:
            state = "not" if self.lift else "already"
            raise Refusal(f"{region.name} is {state} under quarantine.")
        fact: Fact = QuarantineLifted(region.name, place=region.seat)
        if not self.lift:
            fact = _impose(game, domain.id, region, plague)
        game.put(plague.with_(quarantined=not self.lift))
        game.tell(court(domain.id), fact)
        if not is_hidden(game, region):
            game.tell(EVERYONE, fact)
        return (
            f"{domain.name} {'lifted its' if self.lift else 'put a'} quarantine on {region.name}."
        )


def _impose(game: Game, domain: DomainId, region: Region, plague: Plague) -> QuarantineImposed:
    if cause := insecurity(game, region, domain):
        raise Refusal(
            f"A quarantine takes a region held securely, and {region.name} is not: {cause}."
        )
    spent = not plague.fresh
    if unrest := game.tables(LiegeTables).sickness.quarantine_unrest:
        isolated = all(is_hidden(game, other) for other in inhabited_neighbours(game, region))
        game.confirm(QuarantineAsked(region.name, unrest, spent, isolated))
    return QuarantineImposed(region.name, spent, place=region.seat, changes=_resent(game, region))


def _resent(game: Game, region: Region) -> list[Change]:
    unrest = game.tables(LiegeTables).sickness.quarantine_unrest
    return move_unrest(game, region, unrest, "the quarantine")


def keep_quarantines(game: Game) -> None:
    courts: dict[DomainId, list[Change]] = defaultdict(list)
    for plague in game.where(Plague, "quarantined", True):
        region = game.get(Region, plague.region)
        if holder := holder_of(game, region):
            courts[holder] += _resent(game, region)
    for domain, changes in courts.items():
        game.tell(court(domain), QuarantinesKept(domain, changes=changes))
