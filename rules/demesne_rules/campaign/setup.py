"""The first order of every campaign, which lays out its scenario."""

from collections.abc import Sequence

from demesne_rules.campaign import ways_out
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.campaign.scenario import DomainEntry, ForceEntry, Scenario
from demesne_rules.engine.audience import EVERYONE, DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import Charter, HouseRules
from demesne_rules.maps.laying import lay_land
from demesne_rules.maps.merging import remember
from demesne_rules.realm.domains.domains import Domain, called, domain_id, lieges_of, store_supplies
from demesne_rules.realm.domains.entries import SEATING
from demesne_rules.realm.domains.founding import establish
from demesne_rules.realm.land.hexes import Hex, home_of
from demesne_rules.realm.military.field.routes import passable
from demesne_rules.realm.military.forces import Arm, Unit, check_room_for_a_force, raise_force
from demesne_rules.realm.military.tables import capacity
from demesne_rules.realm.npc.temperaments import Character
from demesne_rules.realm.signals import DomainsFounded


class CampaignBegan(Fact):
    name: str
    domains: Sequence[DomainId]


class Begin(DmOrder, tag="begin"):
    scenario: Scenario

    def decree(self, game: Game) -> str:
        scenario = self.scenario
        if scenario.map is not None:
            raise unfollowed_map()
        game.put(Charter(name=scenario.name, systems=scenario.systems))
        if scenario.house_rules:
            game.put(HouseRules(text=check_house_rules(scenario.house_rules)))
        for settings in scenario.chosen_settings():
            game.put(settings)
        lay_land(game, scenario.hexes)
        remember(game, scenario.hexes)
        domains = seat_domains(game, scenario.domains)
        game.tell(EVERYONE, CampaignBegan(scenario.name, [domain.id for domain in domains]))
        return f"{scenario.name} began."


def unfollowed_map() -> Refusal:
    cause = "That scenario keeps its hexes in another file, and I open only what is attached."
    return Refusal(cause, ways_out.ATTACH_THE_MAP)


def seat_domains(game: Game, entries: Sequence[DomainEntry]) -> list[Domain]:
    """Set up domains without players, whose land has been laid."""
    domains = [_seat(game, entry) for entry in entries]
    for domain in domains:
        if domain.id in lieges_of(game, domain.id):
            raise Refusal(f"Fealty runs in a circle: {domain.name} is its own overlord.")
    game.signal(DomainsFounded(tuple(domain.id for domain in domains), in_play=False))
    return domains


def _seat(game: Game, entry: DomainEntry) -> Domain:
    overlord = None
    if entry.overlord:
        standing = called(game, entry.overlord)
        overlord = standing.id if standing else domain_id(entry.overlord)
    domain = Domain(id=domain_id(entry.name), name=entry.name, overlord=overlord)
    establish(game, domain, entry.treasury)
    if entry.temperament:
        game.put(Character(domain=domain.id, temperament=entry.temperament))
    if entry.household:
        raise_force(game, domain.id, "Household", Unit(count=entry.household))
    for force in entry.forces:
        _field(game, domain, force)
    for seating in game.rules.provided(SEATING):
        seating.seat(game, domain, entry)
    return domain


def _field(game: Game, domain: Domain, entry: ForceEntry) -> None:
    """It draws wages from the first month. What it cannot carry goes to the stores."""
    try:
        check_room_for_a_force(game, domain.id)
        at = entry.hex or home_of(game, domain.id).id
        if not passable(game.find(Hex, at)):
            raise Refusal(f"The map has no land in hex {at}.")
    except Refusal as fault:
        raise Refusal(f"{entry.name} of {domain.name} cannot take the field. {fault}") from None
    units = [
        Unit(arm=arm, count=count, wages_from=None if arm is Arm.WAGONS else game.week)
        for arm, count in entry.troops.items()
        if count
    ]
    force = raise_force(game, domain.id, entry.name, *units, at=at)
    carried = min(entry.supplies, capacity(game, force))
    game.put(force.with_(supplies=carried))
    store_supplies(game, domain.id, entry.supplies - carried, f"What {force.name} could not carry")
