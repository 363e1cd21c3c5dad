"""A ruler's gift of land, to a vassal or to a new baron."""

from contextlib import suppress

from pydantic import Field

from demesne_rules.engine.audience import EVERYONE, Audience, DomainId, court
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Request, ask_dm, waiting
from demesne_rules.engine.money import Money
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import Name, named
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, check_room, domain_id, name_of
from demesne_rules.realm.domains.founding import establish, raise_household
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, hexes_in, people_in, regions_of
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.systems.dominion.founding import income_goes_to_old_holder
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals.gaining import check_keeps_land
from demesne_rules.systems.dominion.vassals.lordship import Lordship, Way, own_vassal, record_gain
from demesne_rules.systems.dominion.vassals.titles import check_may_grant


class WouldGrantLand(Fact):
    region: Region
    to: str
    people: int
    new_barony: bool


class LandGranted(Fact):
    liege: DomainId
    vassal: DomainId
    region: Region | None = None
    """Only the two courts are told which, since it may be hidden."""
    note: str = ""
    """The DM's, for the liege alone."""


class GrantLand(RulerOrder, tag="grant-land"):
    region: str
    to: Name

    def rule(self, game: Game, domain: Domain) -> str:
        region = _own_region(game, domain.id, self.region)
        people = people_in(_spare_land(game, domain.id, region.id))
        vassal = called(game, self.to)
        if vassal is None:
            check_may_grant(game, domain.id, Title.BARON)
            check_room(game, self.to)
            if any(barony.region == region.id for barony in waiting(game, NewBarony)):
                raise Refusal(f"A grant of {region.name} is already on the DM's desk.")
            game.confirm(WouldGrantLand(region, self.to, people, new_barony=True))
            ask_dm(
                game,
                NewBarony(
                    liege=domain.id,
                    region=region.id,
                    place=region.name,
                    name=self.to,
                    treasury=game.one(CampaignSettings).starting_treasury,
                ),
            )
            return f"The grant of {region.name} to a new baron awaits the DM."
        vassal = own_vassal(game, domain, vassal.name)
        game.confirm(WouldGrantLand(region, vassal.name, people, new_barony=False))
        record_gain(game, vassal.id, Way.LAND_GRANT, region.id)
        return _hand_over(game, domain.id, region.id, vassal.id)


class NewBarony(Request, tag="dominion.new-barony"):
    liege: DomainId
    region: RegionId
    place: str
    name: Name = Field(title="Name of the domain")
    treasury: Money = Field(title="Treasury")

    @property
    def asker(self) -> Audience:
        return court(self.liege)

    def subject(self, world: World) -> str:
        return f"to make {self.place} a barony"

    def judge(self, game: Game) -> None:
        """With no starting treasury, which its liege could otherwise demand of it."""
        self.with_(treasury=0).approve(game)

    def approve(self, game: Game) -> None:
        check_room(game, self.name)
        barony = Domain(id=domain_id(self.name), name=self.name, overlord=self.liege)
        establish(game, barony, self.treasury)
        _hand_over(game, self.liege, self.region, barony.id, self.note)
        game.put(Lordship(domain=barony.id, way=Way.LAND_GRANT, sworn=game.week))
        income_goes_to_old_holder(game, barony.id)
        raise_household(game, barony.id)
        game.signal(DomainsFounded((barony.id,), in_play=True))


def _own_region(world: World, domain: DomainId, typed: str) -> Region:
    """By its name, or by the number of any hex that the domain holds in it."""
    with suppress(ValueError):
        hex_ = world.find(Hex, read_place(typed).id)
        if hex_ and hex_.holder == domain:
            return world.get(Region, hex_.region)
    return named(regions_of(world, domain), typed, "region of yours")


def _spare_land(world: World, domain: DomainId, region_id: RegionId) -> list[Hex]:
    region = world.find(Region, region_id)
    hexes = hexes_in(world, region, domain) if region else []
    if not hexes:
        raise Refusal(f"{name_of(world, domain)} no longer holds that land.")
    check_keeps_land(world, domain, hexes)
    return hexes


def _hand_over(
    game: Game, liege: DomainId, region_id: RegionId, vassal: DomainId, note: str = ""
) -> str:
    hexes = _spare_land(game, liege, region_id)
    title = f"{name_of(game, liege)} grants land to {name_of(game, vassal)}"
    changes = list(transfer_land(game, hexes, vassal, title).values())
    region = game.get(Region, region_id)
    game.tell(court(liege), LandGranted(liege, vassal, region, note, changes=changes))
    game.tell(court(vassal), LandGranted(liege, vassal, region, changes=changes))
    game.tell(EVERYONE, LandGranted(liege, vassal))
    return f"{title}."
