"""What a domain's own court knows of the map, put into words."""

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import SIDES
from demesne_rules.realm.land.hexes import Hex, Terrain, hexes_near, hexes_of, home_of
from demesne_rules.realm.land.places import holds, place_in_prose
from demesne_rules.realm.npc.rivals.neighbours import nearest_domains
from demesne_rules.realm.projects.tables import Benefit
from demesne_rules.realm.projects.works import sites_with
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.systems.encounters.draw import Draw

_FLAT = ("north", "north-east", "south-east", "south", "south-west", "north-west")
_POINTY = ("west", "south-west", "south-east", "east", "north-east", "north-west")

_NEAREST_RIVALS = 3
_SEARCH_STEPS = 3


def directions(world: World) -> tuple[str, ...]:
    """Where each side of a hex faces, as the map is drawn."""
    return _POINTY if world.one(CampaignSettings).pointy_hexes else _FLAT


def draw_scene(draw: Draw, hex_: Hex, *, outward: bool = False) -> dict[str, str]:
    """The slots {place}, {direction}, {folk}, {holding} and {den}."""
    scenery = draw.tables.scenery[hex_.terrain]
    ways = _ways_out(draw, hex_) if outward else []
    return {
        "place": place_in_prose(draw.game, draw.domain, hex_),
        "direction": draw.pick(ways or directions(draw.game), "direction"),
        **{slot: draw.pick(words, "scenery") for slot, words in scenery.items()},
    }


def toward_border(draw: Draw, hex_: Hex) -> Hex:
    """A border hex of the same terrain, so that the odds of each creature stay as they were."""
    if draw.wish.hex == hex_.id:
        return hex_
    alike = (held for held in hexes_of(draw.game, draw.domain) if held.terrain is hex_.terrain)
    return draw.pick([held for held in alike if _ways_out(draw, held)] or [hex_], "border")


def _ways_out(draw: Draw, hex_: Hex) -> list[str]:
    """The directions in which the next hex is not the domain's."""
    ways = zip(directions(draw.game), map(hex_.place.beyond, SIDES), strict=True)
    return [way for way, place in ways if not holds(draw.game, draw.domain, place.id)]


def has_port(world: World, domain: DomainId) -> bool:
    settled = [hex_ for hex_ in hexes_of(world, domain) if hex_.settlement]
    around = {near.terrain for hex_ in settled for near in hexes_near(world, hex_, 1)}
    on_the_shore = Terrain.WATER in around or Terrain.COAST in {hex_.terrain for hex_ in settled}
    return on_the_shore or bool(sites_with(world, domain, Benefit.PORT))


def rivals_of(view: World, domain: DomainId) -> list[Domain]:
    """The nearest other domains of which the viewer knows any land."""
    return nearest_domains(view, domain, _NEAREST_RIVALS)


def prizes_for(view: World, domain: DomainId) -> list[Hex]:
    """Dry land across the domain's border, or failing that its nearest rivals' seats."""
    near = {n.id: n for hex_ in hexes_of(view, domain) for n in hexes_near(view, hex_, 1)}
    beyond = [h for h in near.values() if h.holder != domain and h.terrain is not Terrain.WATER]
    return beyond or [home_of(view, rival.id) for rival in rivals_of(view, domain)]


def hiding_places(view: World, start: Hex) -> list[Hex]:
    """Unclaimed dry land within a few days of `start`, or failing that any as near."""
    near = hexes_near(view, start, _SEARCH_STEPS)
    dry = [hex_ for hex_ in near if hex_.terrain is not Terrain.WATER]
    return [hex_ for hex_ in dry if hex_.holder is None] or dry or near
