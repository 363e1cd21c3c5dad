"""What the band in force does besides scaling income: spies, the militia and the clans."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from pydantic import PositiveInt

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import CourtEntity, Entity
from demesne_rules.engine.words.text import Name, folded
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import FAMILY, families_in, families_of, holder_of, regions_of
from demesne_rules.realm.military.sightings.spying import hunt_agents
from demesne_rules.systems.dominion.confidence.score import Confidence, band_of, floor_of
from demesne_rules.systems.dominion.tables import Band


class Spies(Entity, tag="dominion.spies"):
    """Foreign agents in a domain, whom only the DM knows of."""

    domain: DomainId
    agents: PositiveInt

    @property
    def key(self) -> str:
        return self.domain


class Clan(CourtEntity, tag="dominion.clan"):
    """Demi-humans within or beside a domain."""

    name: Name
    aids_rebels: bool = False

    @property
    def key(self) -> str:
        return f"{self.domain} {folded(self.name)}"


def percent(part: Fraction) -> str:
    return f"{part * 100}%" if (part * 100).denominator == 1 else str(part)


def agents_in(world: World, domain: DomainId) -> int:
    spies = world.find(Spies, domain)
    return spies.agents if spies else 0


def set_agents(game: Game, domain: DomainId, agents: int) -> None:
    game.set(Spies, domain, Spies(domain=domain, agents=agents) if agents else None)


def unmask_spies(game: Game, domain: DomainId) -> int:
    """The dice stay unshown: their number would tell the ruler how many agents there are."""
    chance, agents = band_of(game, domain).spy_found, agents_in(game, domain)
    rolls = [game.roll("d100", "dominion.spy", domain) for _ in range(agents if chance else 0)]
    found = sum(roll.total <= chance for roll in rolls)
    set_agents(game, domain, agents - found)
    hunt_agents(game, domain, chance, 100)
    return found


def militia_of(world: World, domain: DomainId) -> int:
    return int(families_of(world, domain) * FAMILY * band_of(world, domain).militia)


def militia_afield(world: World, domain: DomainId) -> bool:
    """Where the band leaves no income, the peasants are in open revolution."""
    band = band_of(world, domain)
    risen = any(r.rebels and holder_of(world, r) == domain for r in regions_of(world, domain))
    return bool(band.militia) and (risen or not band.income or world.get(Confidence, domain).afield)


def take_sides(game: Game, domain: DomainId) -> list[Roll]:
    """After a check: the militia joins any revolt or goes home, and each clan takes its side."""
    band = band_of(game, domain)
    if not band.militia:
        game.put(game.get(Confidence, domain).with_(afield=False))
    for region in regions_of(game, domain):
        militia = int(families_in(game, region, domain) * FAMILY * band.militia)
        if 0 < region.rebels < militia and holder_of(game, region) == domain:
            game.put(region.with_(rebels=militia))
    rolls = []
    for clan in game.where(Clan, "domain", domain):
        aids = band.clans_aid >= 100
        if 0 < band.clans_aid < 100:
            rolls.append(game.roll("d100", "dominion.clan", clan.key))
            aids = rolls[-1].total <= band.clans_aid
        game.put(clan.with_(aids_rebels=aids))
    return rolls


class BandEffects(NamedTuple):
    """What the band in force comes to in one domain."""

    band: Band
    militia: int
    afield: bool
    clans: Sequence[Clan]
    floor: int
    ceiling: int


def band_effects(world: World, domain: DomainId) -> BandEffects:
    return BandEffects(
        band_of(world, domain),
        militia_of(world, domain),
        militia_afield(world, domain),
        world.where(Clan, "domain", domain),
        floor_of(world, domain),
        world.get(Confidence, domain).ceiling,
    )
