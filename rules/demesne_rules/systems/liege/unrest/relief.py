"""Relief for a region: coin against unrest, or the stores against a bad harvest."""

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import SEASON
from demesne_rules.engine.facts import DomainFact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, Estate, store_supplies
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import Region, hexes_in, people_in
from demesne_rules.realm.money.treasury import spend
from demesne_rules.realm.projects.tables import Benefit
from demesne_rules.realm.projects.works import region_has
from demesne_rules.systems.liege import ways_out
from demesne_rules.systems.liege.regions import chosen_region, inhabited_regions_held
from demesne_rules.systems.liege.tables import LiegeTables
from demesne_rules.systems.liege.unrest.unrest import Year, countryside, move_unrest, set_year


class ReliefGiven(DomainFact):
    region: Region
    bonus: int
    """On this year's population roll."""


class WouldGiveRelief(DomainFact):
    relief: ReliefGiven


def is_hungry(world: World, region: Region) -> bool:
    return is_lean(world, countryside(world, region).year)


def is_lean(world: World, year: Year) -> bool:
    return year.harvest in world.tables(LiegeTables).relief.harvests and not year.relief


def had_relief(world: World, region: Region) -> bool:
    return countryside(world, region).relief_season == world.week // SEASON


def regions_to_relieve(world: World, domain: DomainId, *, stores: bool = False) -> list[Region]:
    return [
        region
        for region in inhabited_regions_held(world, domain)
        if (is_hungry(world, region) if stores else countryside(world, region).unrest)
        and can_have_relief(world, domain, region)
    ]


def can_have_relief(world: World, domain: DomainId, region: Region) -> bool:
    return not had_relief(world, region) and _people_relieved(world, domain, region) > 0


def _people_relieved(world: World, domain: DomainId, region: Region) -> int:
    """Only its own: a price for the whole region would tell how many live in a rival's hexes."""
    return people_in(hexes_in(world, region, domain))


def relief_price(world: World, domain: DomainId, region: Region) -> int:
    return _people_relieved(world, domain, region) * world.tables(LiegeTables).relief.price


def supplies_for(world: World, domain: DomainId, region: Region) -> int:
    return _people_relieved(world, domain, region) * world.tables(LiegeTables).relief.supplies


class GiveRelief(RulerOrder, tag="give-relief"):
    region: str | None = None
    stores: bool = False

    def rule(self, game: Game, domain: Domain) -> str:
        region = self._meant(game, domain)
        if had_relief(game, region):
            raise Refusal(f"{region.name} has had relief this season.")
        if not _people_relieved(game, domain.id, region):
            raise Refusal(f"None of your people live in {region.name}.")
        give = _hand_out_stores if self.stores else _hand_out_coin
        changes = give(game, domain.id, region)
        land = game.put(countryside(game, region).with_(relief_season=game.week // SEASON))
        bonus = land.year.relief if self.stores else 0
        fact = ReliefGiven(domain.id, region, bonus, place=region.seat, changes=changes)
        game.confirm(WouldGiveRelief(domain.id, fact))
        game.tell(court(domain.id), fact)
        return f"{domain.name} gave relief to {region.name}."

    def _meant(self, world: World, domain: Domain) -> Region:
        if not (held := inhabited_regions_held(world, domain.id)):
            raise Refusal(f"{domain.name} holds no region with people in it.")
        if self.region is not None or len(held) == 1:
            return chosen_region(held, self.region, "region of yours")
        if not (needy := regions_to_relieve(world, domain.id, stores=self.stores)):
            need = "a bad harvest" if self.stores else "unrest"
            raise Refusal(f"No region of yours has {need} and can have relief this season.")
        return chosen_region(needy, None, "region of yours")


def _hand_out_coin(game: Game, domain: DomainId, region: Region) -> list[Change]:
    if not countryside(game, region).unrest:
        ways = [ways_out.HAND_OUT_STORES] if is_hungry(game, region) else []
        raise Refusal(f"{region.name} has no unrest to relieve.", *ways)
    relief = game.tables(LiegeTables).relief
    working = f"{_people_relieved(game, domain, region):,} people × {gp(relief.price)}"
    price = relief_price(game, domain, region)
    paid = spend(game, domain, price, f"Relief for {region.name}", working)
    return [*paid, *move_unrest(game, region, -relief.unrest, "relief")]


def _hand_out_stores(game: Game, domain: DomainId, region: Region) -> list[Change]:
    if not is_hungry(game, region):
        raise Refusal(f"The stores are opened once after a bad harvest, and {region.name} is fed.")
    relief, people = game.tables(LiegeTables).relief, _people_relieved(game, domain, region)
    needed, stores = supplies_for(game, domain, region), game.get(Estate, domain).stores
    if stores < needed:
        raise Refusal(f"{region.name} needs {needed:,} supplies, and your stores hold {stores:,}.")
    granary = region_has(game, region, domain, Benefit.STORES)
    bonus = relief.bonus_with_granary if granary else relief.bonus
    set_year(game, region, countryside(game, region).year.with_(relief=bonus))
    working = f"{people:,} people × {relief.supplies}"
    return [store_supplies(game, domain, -needed, f"Relief for {region.name}", working)]
