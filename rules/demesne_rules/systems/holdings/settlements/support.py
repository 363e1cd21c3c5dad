"""The smaller settlements that a Town or larger needs, none of which is counted twice.

A project is its court's secret, so it reserves its supporters only against that domain's other
projects. It takes them from other domains when it is finished, and on the map for all to see.
"""

from collections.abc import Collection
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Settlement
from demesne_rules.realm.projects.projects import Project, projects_on
from demesne_rules.systems.holdings.building.projects import Clock, clocks_of
from demesne_rules.systems.holdings.forts.forts import known_hex, place_of
from demesne_rules.systems.holdings.settlements.development import (
    class_below,
    market_class,
    so_many,
)
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.zones import trading_with, zone_of

_REASONS_GIVEN = 6


class Support(Entity, tag="holdings.support"):
    """The settlement in `hex` was counted for the finished one in `centre`."""

    hex: HexId
    kind: Settlement
    centre: HexId

    @property
    def key(self) -> str:
        return self.hex


class SupportLost(DomainFact):
    project: Project[Clock]
    taken: Collection[HexId]


class Tally(NamedTuple):
    """The settlements that an upgrade needs, and those that it has."""

    kind: Settlement
    needed: int
    zone: int
    free: list[HexId]
    """The domain's own first, and then the nearest."""
    reasons: list[str]
    """Why others do not count."""

    @property
    def shortfall(self) -> str:
        if len(self.free) >= self.needed:
            return ""
        count = "1 counts" if len(self.free) == 1 else f"{len(self.free)} count"
        reasons = self.reasons[:_REASONS_GIVEN]
        if more := len(self.reasons[_REASONS_GIVEN:]):
            reasons.append(f"{more} more are ruled out")
        why = f", and {'; '.join(reasons)}" if reasons else ""
        return (
            f"needs {so_many(self.needed, self.kind)} in range; {count}{why}. Its range is "
            f"{counted(self.zone, 'hex')}, or twice that by road"
        )


def tally_for(world: World, domain: DomainId, centre: Hex, kind: Settlement) -> Tally:
    """For a Town or larger. No other domain's project, and no hidden hex, has any say in it."""
    plan, lower = world.tables(HoldingsTables).settlements[kind], class_below(kind)
    zone, friends = zone_of(world, domain, centre, kind), trading_with(world, domain)
    growing = [project for project in clocks_of(world, domain) if project.terms.enlarges]
    reserved = {
        key: world.get(Hex, p.hex)
        for p in growing
        if p.terms.work is kind
        for key in p.terms.support
    }
    near = (known_hex(world, domain, place.id) for place in centre.place.within(2 * plan.zone))
    candidates = [h for h in near if h and h.settlement is lower and h.id != centre.id]
    candidates.sort(key=lambda h: (h.id not in zone, h.holder != domain, zone.get(h.id), h.id))
    tally = Tally(lower, plan.needs, plan.zone, [], [])
    for hex_ in candidates:
        other = reserved.get(hex_.id) or _supported(world, domain, hex_)
        if hex_.holder is None:
            why = "belongs to no domain"
        elif hex_.holder not in friends:
            why = f"needs a trade agreement with {name_of(world, hex_.holder)}"
        elif hex_.id not in zone:
            why = "is out of range without a road or safe passage"
        elif any(project.hex == hex_.id for project in growing):
            why = "is being enlarged itself"
        elif other and other.id != centre.id:
            whom = place_of(other) if other.holder == domain else "a larger neighbour"
            why = f"already supports {whom}"
        else:
            tally.free.append(hex_.id)
            continue
        tally.reasons.append(f"{place_of(hex_)} {why}")
    return tally


def _supported(world: World, domain: DomainId, hex_: Hex) -> Hex | None:
    """The larger settlement that counted it, for as long as that stands in the domain's sight."""
    support = world.find(Support, hex_.id)
    if support is None or support.kind is not hex_.settlement:
        return None
    centre = known_hex(world, domain, support.centre)
    stands = centre and market_class(centre.settlement) > market_class(support.kind)
    return centre if stands else None


def take_support(game: Game, project: Project[Clock], kind: Settlement) -> None:
    """For a settlement that is finished. Projects that counted on the same ones lose them."""
    lower = class_below(kind)
    for stale in game.where(Support, "centre", project.hex):
        if stale.kind is lower:
            game.remove(stale)
    hexes = (game.find(Hex, key) for key in project.terms.support)
    taken = {hex_.id for hex_ in hexes if hex_ and hex_.settlement is lower}
    for key in sorted(taken):
        game.put(Support(hex=key, kind=lower, centre=project.hex))
    for rival in projects_on(game, Clock):
        lost = taken.intersection(rival.terms.support)
        if lost and rival.terms.work is kind and known_hex(game, rival.domain, project.hex):
            kept = tuple(key for key in rival.terms.support if key not in lost)
            rival = rival.with_terms(support=kept, lacking=rival.terms.lacking + len(lost))
            if (rival := mend_support(game, game.put(rival))).terms.lacking:
                game.tell(
                    court(rival.domain), SupportLost(rival.domain, rival, lost, place=rival.hex)
                )


def mend_support(game: Game, project: Project[Clock]) -> Project[Clock]:
    """Reserve any that are free, in place of those that a neighbour took."""
    if not (project.terms.lacking and isinstance(project.terms.work, Settlement)):
        return project
    free = tally_for(game, project.domain, game.get(Hex, project.hex), project.terms.work).free
    found = [key for key in free if key not in project.terms.support][: project.terms.lacking]
    support, lacking = (*project.terms.support, *found), project.terms.lacking - len(found)
    return game.put(project.with_terms(support=support, lacking=lacking))
