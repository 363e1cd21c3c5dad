"""Finished works that the map itself has no place for, such as shrines and mills."""

from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, hexes_in
from demesne_rules.realm.military.combat.tables import WallKind
from demesne_rules.realm.projects.tables import Benefit, Improvement, WorksTables
from demesne_rules.realm.signals import LandChanged
from demesne_rules.realm.subjects import Subject

_NEEDS = {
    Benefit.CONFIDENCE: (Subject.CONFIDENCE,),
    Benefit.STORES: (Subject.UNREST,),
    Benefit.PORT: (Subject.VISITORS,),
    Benefit.RESOURCES: (Subject.INCOME, Subject.LABOUR),
}


class Works(CourtEntity, tag="works"):
    """What has been built in a hex. It passes with the land."""

    hex: HexId
    built: tuple[str, ...]

    @property
    def key(self) -> str:
        return self.hex


def built_in(world: World, hex_id: HexId) -> tuple[str, ...]:
    works = world.find(Works, hex_id)
    return works.built if works else ()


def benefit_of(world: World, kind: str) -> Benefit | None:
    if improvement_of(world, kind):
        return Benefit.RESOURCES
    return world.tables(WorksTables).benefits.get(folded(kind))


def improvement_of(world: World, kind: str) -> Improvement | None:
    return world.tables(WorksTables).improvements.get(folded(kind))


def percent_of(world: World, kind: str) -> int:
    """What a mill, or an improvement on one, adds to its region's resource income."""
    improvement = improvement_of(world, kind)
    return improvement.percent if improvement else world.tables(WorksTables).resource_percent


def months_of_gain(world: World, kind: str, built: int = 0) -> int:
    """Its price, in a region that has so many already."""
    if improvement := improvement_of(world, kind):
        return improvement.months_of_gain + built * improvement.months_more
    return world.tables(WorksTables).months_of_gain


def most_that_count(world: World, kind: str) -> int:
    improvement = improvement_of(world, kind)
    return improvement.most if improvement else 1


def works_by_region(world: World, domain: DomainId) -> dict[RegionId, list[str]]:
    built: dict[RegionId, list[str]] = {}
    for works in world.where(Works, "domain", domain):
        if (hex_ := world.find(Hex, works.hex)) and hex_.holder == domain:
            built.setdefault(hex_.region, []).extend(map(folded, works.built))
    return built


def added_percents(world: World, domain: DomainId) -> dict[RegionId, int]:
    """For each region with a mill: what it and its improvements add."""
    tables = world.tables(WorksTables)
    return {
        region: tables.resource_percent
        + sum(i.percent * min(i.most, kinds.count(kind)) for kind, i in tables.improvements.items())
        for region, kinds in works_by_region(world, domain).items()
        if any(tables.benefits.get(kind) is Benefit.RESOURCES for kind in kinds)
    }


def work_needed_first(world: World, domain: DomainId, region: RegionId, kind: str) -> str | None:
    improvement = improvement_of(world, kind)
    if improvement and improvement.after not in works_by_region(world, domain).get(region, ()):
        return improvement.after
    return None


def has_effect(world: World, benefit: Benefit) -> bool:
    """Whether the rules that it works through are in play."""
    return benefit not in _NEEDS or any(map(world.has_rules_for, _NEEDS[benefit]))


def walls_of(world: World, kind: str) -> WallKind | None:
    return world.tables(WorksTables).walls.get(folded(kind))


def sites_with(world: World, domain: DomainId, benefit: Benefit) -> list[Hex]:
    """The domain's hexes whose works give it. Only one counts in each region."""
    sites: dict[str, Hex] = {}
    owned = world.where(Works, "domain", domain)
    kinds = {kind for works in owned for kind in works.built}
    giving = {kind for kind in kinds if benefit_of(world, kind) is benefit}
    for works in (each for each in owned if not giving.isdisjoint(each.built)):
        if (hex_ := world.find(Hex, works.hex)) and hex_.holder == domain:
            sites.setdefault(hex_.region, hex_)
    return list(sites.values())


def regions_with(world: World, domain: DomainId, benefit: Benefit) -> set[RegionId]:
    return {site.region for site in sites_with(world, domain, benefit)}


def region_has(world: World, region: Region, domain: DomainId, benefit: Benefit) -> bool:
    return region.id in regions_with(world, domain, benefit)


def built_in_region(world: World, site: Hex, kind: str) -> int:
    land = hexes_in(world, world.get(Region, site.region), site.holder)
    return sum(built_in(world, hex_.id).count(kind) for hex_ in land)


def raid_share(world: World, domain: DomainId, region: RegionId) -> Fraction:
    """How much of its harm a raid does there."""
    if region in regions_with(world, domain, Benefit.LOOKOUT):
        return Fraction(world.tables(WorksTables).raid_percent, 100)
    return Fraction(1)


def add_work(game: Game, domain: DomainId, hex_id: HexId, kind: str) -> None:
    game.put(Works(domain=domain, hex=hex_id, built=(*built_in(game, hex_id), kind)))


def pass_on_works(game: Game, signal: LandChanged) -> None:
    for hex_id in signal.hexes:
        if signal.gainer and (works := game.find(Works, hex_id)):
            game.put(works.with_(domain=signal.gainer))
