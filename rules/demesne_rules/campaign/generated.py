"""A scenario on generated land, with as many rival neighbours as the DM asks for."""

from collections.abc import Iterator, Sequence

from demesne_rules.campaign.scenario import DomainEntry, Scenario, new_scenario
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.formats.plots import Plot
from demesne_rules.maps.generation import SIZES, Chance, generate
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import FAMILY, Resource, ResourceKind, Settlement, Terrain
from demesne_rules.realm.npc.temperaments import Temperament

MOST_RIVALS = 12

_MIX = (Temperament.WARLORD, Temperament.BUILDER, Temperament.SCHEMER)
_FAMILIES = {Settlement.CITY: 1500, Settlement.TOWN: 800, Settlement.VILLAGE: 400}
_COUNTRY_FAMILIES = 100
_YIELDS = {
    Terrain.MOUNTAINS: ResourceKind.MINERAL,
    Terrain.HILLS: ResourceKind.ANIMAL,
    Terrain.FOREST: ResourceKind.ANIMAL,
}
_START = {"treasury": "1000", "household": 20, "steward": "The bailiff"}


def generated_scenario(size: str, rivals: int, seed: str) -> Scenario:
    """Each rival holds a settlement and the land around it, within reach of the others."""
    plots = {plot.hex: plot for plot in generate(*SIZES[size], seed)}
    towns = [plot for plot in plots.values() if plot.settlement]
    if rivals > len(towns):
        raise Refusal(
            f"This {size} map has room for {len(towns)} rivals. Ask for fewer, or a larger map."
        )
    chance = Chance(seed)
    heart = read_place(min(towns, key=lambda town: chance.of("heart", town.hex)).hex)
    seats = sorted(towns, key=lambda town: heart.steps_to(read_place(town.hex)))[:rivals]
    # Shuffled, so that no temperament always has the middle.
    seats.sort(key=lambda seat: chance.of("temperament", seat.hex))
    domains = []
    for number, seat in enumerate(seats):
        around = [plots[p.id] for p in read_place(seat.hex).within(1) if p.id in plots]
        plots |= {plot.hex: plot for plot in _peopled(around, seat)}
        entry = {"name": seat.name, "temperament": _MIX[number % len(_MIX)], **_START}
        domains.append(DomainEntry.model_validate(entry))
    return new_scenario(None, None).with_(domains=tuple(domains)).on_land([*plots.values()])


def _peopled(land: Sequence[Plot], seat: Plot) -> Iterator[Plot]:
    for plot in land:
        if plot.terrain and plot.terrain is not Terrain.WATER:
            families = _FAMILIES[plot.settlement] if plot.settlement else _COUNTRY_FAMILIES
            kind = _YIELDS.get(plot.terrain, ResourceKind.VEGETABLE)
            resource = Resource(kind=kind, name=Country.printed().resources[plot.terrain][kind][0])
            yield plot._replace(domain=seat.name, people=families * FAMILY, resources=(resource,))
