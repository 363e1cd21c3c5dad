"""Claiming free land beside one's own, by sending families to live there."""

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.calendar import SEASON
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Count, one_of
from demesne_rules.engine.world import World
from demesne_rules.realm import ways_out
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.rulings import Errand
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Hex,
    Region,
    RegionId,
    Terrain,
    hexes_in,
    hexes_near,
    hexes_of,
    in_revolt,
    move_people,
    people_in,
    regions_of,
)
from demesne_rules.realm.land.places import find_place
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import levied
from demesne_rules.realm.military.sieges.sieges import is_besieged
from demesne_rules.realm.money.treasury import check_means, spend
from demesne_rules.realm.signals import LandSettled
from demesne_rules.realm.subjects import Subject


class WouldSettle(DomainFact):
    region: Region
    families: int
    cost: int


class Settled(DomainFact):
    region: Region
    families: int
    note: str


class LandClaimed(DomainFact):
    region: Region


def can_be_settled(world: World) -> bool:
    return world.has_rules_for(Subject.LAND) and not world.has_rules_for(Subject.FORTS)


def regions_to_settle(view: World, domain: DomainId) -> list[Region]:
    if not can_be_settled(view):
        return []
    near = (hex_ for own in hexes_of(view, domain) for hex_ in hexes_near(view, own, 1))
    keys = sorted({hex_.region for hex_ in near if hex_.holder is None})
    regions = (region for key in keys if (region := view.find(Region, key)))
    return [region for region in regions if not _obstacle(view, domain, region)]


def free_land(world: World, region: Region) -> list[Hex]:
    """What the DM has hidden is not claimed with the rest."""
    return [hex_ for hex_ in hexes_in(world, region) if hex_.holder is None and not hex_.hidden]


def holders_beside(world: World, region: Region) -> list[DomainId]:
    near = (each for hex_ in hexes_in(world, region) for each in hexes_near(world, hex_, 1))
    return sorted({hex_.holder for hex_ in near if hex_.holder})


def gained_land_this_season(world: World, domain: DomainId) -> bool:
    gained = (region.taken for region in regions_of(world, domain))
    return any(week is not None and week // SEASON == world.week // SEASON for week in gained)


def _dry(hexes: list[Hex]) -> list[Hex]:
    return [hex_ for hex_ in hexes if hex_.terrain is not Terrain.WATER]


def _obstacle(world: World, domain: DomainId, region: Region) -> str:
    land = free_land(world, region)
    if all(hex_.id != region.seat for hex_ in land):
        return "is not unclaimed"
    if not _dry(land):
        return "is open water"
    if not all(hex_.cleared for hex_ in land):
        return "has not been cleared"
    if all(near.holder != domain for hex_ in land for near in hexes_near(world, hex_, 1)):
        return "does not touch your land"
    return ""


def _homes(world: World, domain: DomainId) -> list[Hex]:
    """The hexes that people are free to leave."""
    calm = (hex_ for hex_ in hexes_of(world, domain) if not in_revolt(world, hex_))
    return [hex_ for hex_ in calm if not is_besieged(world, hex_.id)]


class Settle(RulerOrder, tag="settle"):
    region: str | None = None
    families: Count | None = None

    def rule(self, game: Game, domain: Domain) -> str:
        if game.has_rules_for(Subject.FORTS):
            raise Refusal("In this campaign, forts claim the land.", ways_out.BUILD_A_FORT)
        if not can_be_settled(game):
            raise Refusal("That belongs to the rules for land, which are switched off.")
        view = game.seen_by(court(domain.id))
        region, least = self._meant(view, domain), game.tables(Country).settlers.least
        families = least if self.families is None else self.families
        request = Settling(domain=domain.id, topic="settling", region=region.id, families=families)
        request.check(view)
        game.confirm(WouldSettle(domain.id, region, families, request.cost(game)))
        return request.send(game)

    def _meant(self, view: World, domain: Domain) -> Region:
        if self.region is not None:
            place = find_place(view, self.region)
            return place if isinstance(place, Region) else view.get(Region, place.region)
        regions = regions_to_settle(view, domain.id)
        if not regions:
            raise Refusal(f"No cleared, unclaimed region lies beside {domain.name}.")
        if len(regions) > 1:
            names = one_of(region.name for region in regions)
            raise Refusal(f"Which region? Name it with region: {names}.")
        return regions[0]


class Settling(Errand, tag="settling"):
    region: RegionId
    families: Count = Field(title="Families")

    def subject(self, world: World) -> str:
        return f"to settle {world.get(Region, self.region).name}"

    def cost(self, world: World) -> int:
        return self.families * world.tables(Country).settlers.price

    def check(self, world: World) -> None:
        region, settlers = world.get(Region, self.region), world.tables(Country).settlers
        if obstacle := _obstacle(world, self.domain, region):
            raise Refusal(f"{region.name} {obstacle}, so it cannot be settled.")
        if not settlers.least <= self.families <= settlers.most:
            raise Refusal(f"Send from {settlers.least:,} to {settlers.most:,} families.")
        free = (people_in(_homes(world, self.domain)) - levied(world, self.domain)) // FAMILY
        if (spare := max(0, free - settlers.least)) < self.families:
            raise Refusal(
                f"{self.realm(world)} can spare {spare:,} of its families, "
                f"since {settlers.least:,} must stay at home."
            )
        check_means(world, self.domain, self.cost(world), f"Settling {region.name}")

    def judge(self, game: Game) -> None:
        natives = people_in(free_land(game, game.get(Region, self.region)))
        if natives > self.families * FAMILY:
            raise Refusal("With no DM, settlers cannot claim land whose people outnumber them.")
        if gained_land_this_season(game, self.domain):
            raise Refusal("With no DM, a domain that has gained land settles no more that season.")
        self.approve(game)

    def granted(self, game: Game) -> None:
        self.check(game)
        domain, region = self.domain, game.get(Region, self.region)
        changes = self._move_in(game, region)
        game.signal(LandSettled(game.get(Region, region.id)))
        region = game.get(Region, region.id)
        fact = Settled(domain, region, self.families, self.note, place=region.seat, changes=changes)
        game.tell(court(domain), fact)
        game.tell(EVERYONE, LandClaimed(domain, region, place=region.seat))
        game.log(domain, f"{self.families:,} families settled {region.name}.")

    def _move_in(self, game: Game, region: Region) -> list[Change]:
        start, why = len(game.trail.ledger), f"Settling {region.name}"
        land, people = free_land(game, region), self.families * FAMILY
        working = f"{self.families:,} families × {gp(game.tables(Country).settlers.price)}"
        spend(game, self.domain, self.cost(game), why, working)
        move_people(game, _homes(game, self.domain), -people, f"Settlers leave for {region.name}")
        transfer_land(game, land, self.domain, why)
        move_people(game, _dry(land), people, f"Settlers arrive in {region.name}")
        return game.trail.ledger[start:]
