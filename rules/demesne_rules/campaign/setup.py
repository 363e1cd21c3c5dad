"""The first order of every campaign, which lays out its scenario."""

from collections.abc import Sequence

from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.campaign.scenario import DomainEntry, FortEntry, Scenario
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import Charter, HouseRules
from demesne_rules.maps.laying import lay_land
from demesne_rules.maps.merging import remember
from demesne_rules.realm.domains.domains import Domain, called, domain_id, lieges_of
from demesne_rules.realm.domains.founding import establish
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.signals import DomainsFounded
from demesne_rules.realm.ways_out import way_in
from demesne_rules.systems.dominion.confidence.score import begin_confidence
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship
from demesne_rules.systems.holdings.founding import man_fort, place_fort


class Begin(DmOrder, tag="begin"):
    scenario: Scenario

    def decree(self, game: Game) -> str:
        scenario = self.scenario
        if scenario.map is not None:
            raise Refusal(UNFOLLOWED_MAP)
        game.put(Charter(name=scenario.name, systems=scenario.systems))
        if scenario.house_rules:
            game.put(HouseRules(text=check_house_rules(scenario.house_rules)))
        for settings in scenario.chosen_settings():
            game.put(settings)
        lay_land(game, scenario.hexes)
        remember(game, scenario.hexes)
        domains = seat_domains(game, scenario.domains)
        text = f"To rule, type {way_in(game)} with a name of your choosing."
        if domains:
            text += " Or give it the name of one of these, which await a player:"
        lines = [Line(domain.name) for domain in domains]
        game.tell(EVERYONE, Report(f"{scenario.name} begins", text, lines))
        return f"{scenario.name} began."


UNFOLLOWED_MAP = (
    "That scenario keeps its hexes in another file, and I open only what is attached. "
    "List the hexes in the scenario, or attach the map itself to /campaign import."
)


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
    if entry.household:
        raise_force(game, domain.id, "Household", Unit(count=entry.household))
    _fortify(game, domain, entry.forts)
    if game.plays("dominion"):
        game.put(Lordship(domain=domain.id, title=entry.title))
        game.put(Government(domain=domain.id, alignment=entry.alignment, steward=entry.steward))
        if entry.confidence is not None:
            begin_confidence(game, domain.id, entry.confidence)
    return domain


def _fortify(game: Game, domain: Domain, forts: Sequence[FortEntry]) -> None:
    """The forts that its entry lists, and those that the map gave it, with their garrisons."""
    land = {hex_.id: hex_ for hex_ in hexes_of(game, domain.id)}
    entries = {key: FortEntry(kind=hex_.fort, hex=key) for key, hex_ in land.items() if hex_.fort}
    for fort in (entries | {fort.hex: fort for fort in forts}).values():
        if fort.hex not in land:
            raise Refusal(f"{domain.name} has a fort in hex {fort.hex}, which it does not hold.")
        place_fort(game, land[fort.hex], fort.kind, fort.name)
        if game.plays("holdings"):
            man_fort(game, fort.hex, fort.garrison, mounted=fort.mounted)
