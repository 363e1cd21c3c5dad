"""The first order of every campaign, which lays out its scenario."""

from collections import defaultdict

from demesne_rules.core.audience import EVERYONE
from demesne_rules.core.domains import DOMAIN_LIMIT, Domain, domain_id
from demesne_rules.core.forces import Unit, raise_force
from demesne_rules.core.founding import establish
from demesne_rules.core.game import Game
from demesne_rules.core.land import FAMILY, Hex, Region, RegionId, Resource
from demesne_rules.core.orders import DmOrder
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.signals import DomainsFounded
from demesne_rules.core.text import folded
from demesne_rules.core.world import Charter
from demesne_rules.dominion.confidence import begin_confidence
from demesne_rules.dominion.lordship import Lordship, lieges_of
from demesne_rules.scenario import DomainEntry, HexEntry, Scenario


class Begin(DmOrder, tag="begin"):
    scenario: Scenario

    def decree(self, game: Game) -> str:
        scenario = self.scenario
        if len(scenario.domains) > DOMAIN_LIMIT:
            raise Refusal(f"A campaign holds at most {DOMAIN_LIMIT} domains.")
        game.put(Charter(name=scenario.name, systems=scenario.systems))
        for settings in scenario.chosen_settings():
            game.put(settings)
        _lay_land(game, scenario.hexes)
        domains = [_seat(game, entry) for entry in scenario.domains]
        for domain in domains:
            if game.plays("dominion") and domain.id in lieges_of(game, domain.id):
                raise Refusal(f"Fealty runs in a circle: {domain.name} is its own overlord.")
        game.signal(DomainsFounded(tuple(domain.id for domain in domains), in_play=False))
        text = "To rule, type /domain found with a name of your choosing."
        if domains:
            text += " Or give it the name of one of these, which await a player:"
        lines = [Line(domain.name) for domain in domains]
        game.tell(EVERYONE, Report(f"{scenario.name} begins", text, lines))
        return f"{scenario.name} began."


def _lay_land(game: Game, entries: tuple[HexEntry, ...]) -> None:
    regions: dict[str, list[HexEntry]] = defaultdict(list)
    for entry in entries:
        regions[folded(entry.region or f"Hex {entry.hex}")].append(entry)
    for members in regions.values():
        seat = members[0]
        region = Region(
            id=RegionId(seat.hex),
            name=seat.region or f"Hex {seat.hex}",
            seat=seat.hex,
            location=seat.type,
            resources=tuple(Resource(kind=k, name=k) for entry in members for k in entry.resources),
        )
        game.put(region)
        for entry in members:
            game.put(
                Hex(
                    id=entry.hex,
                    terrain=entry.terrain,
                    region=region.id,
                    holder=domain_id(entry.domain) if entry.domain else None,
                    people=entry.people or entry.families * FAMILY,
                )
            )


def _seat(game: Game, entry: DomainEntry) -> Domain:
    domain = Domain(id=domain_id(entry.name), name=entry.name)
    establish(game, domain, entry.treasury)
    if entry.household:
        raise_force(game, domain.id, "Household", Unit(count=entry.household))
    if game.plays("dominion"):
        overlord = domain_id(entry.overlord) if entry.overlord else None
        game.put(Lordship(domain=domain.id, title=entry.title, overlord=overlord))
        if entry.confidence is not None:
            begin_confidence(game, domain.id, entry.confidence)
    return domain
