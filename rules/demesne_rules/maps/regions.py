"""Putting hexes into regions, without pulling one from under the game."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from pydantic import BaseModel

from demesne_rules.engine.game import Game, RollCounts
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.model import Entity
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.plots import Plot
from demesne_rules.maps.merging import LastImport
from demesne_rules.maps.notes import HexNotes
from demesne_rules.realm.land.grid import HexId, Place, grid_for, read_place
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, Terrain, hexes_in
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.signals import RegionRenamed, SeatMoved

REGION_MILES = 24

_BLANK = Region(id=RegionId(""), name="Unnamed", seat=HexId(""))
_Patch = tuple[Place, tuple[str, bool]]


def grouped(world: World, plots: Sequence[Plot], *, swapped: bool) -> dict[HexId, str]:
    """A region's name for each hex: patches about 24 miles across, none with two holders.

    Each region's seat comes before its other hexes. Hidden hexes are grouped apart, so that the
    name, seat and resources of a region that players know depend on none of them.
    """
    across = round(REGION_MILES / world.one(CampaignSettings).hex_miles)
    if across <= 1:
        return {plot.hex: f"Hex {plot.hex}" for plot in plots}
    grid = grid_for(swapped)
    at = {grid(*read_place(plot.hex)): plot for plot in plots}
    patch_of: dict[Place, _Patch] = {
        place: (
            Place.nearest(place.column / across, place.slant / across),
            (folded(p.domain or ""), bool(p.hidden)),
        )
        for place, p in at.items()
    }
    patches: dict[_Patch, list[Place]] = defaultdict(list)
    for place, patch in patch_of.items():
        patches[patch].append(place)
    for patch in sorted(patches):
        if len(patches[patch]) * 3 > across**2:
            continue
        # A sliver at the edge of the map or of a domain joins the patch that it touches most.
        touched = (patch_of.get(near) for place in patches[patch] for near in place.neighbours())
        others = Counter(other for other in touched if other and other != patch)
        if host := next((other for other, _ in others.most_common() if other[1] == patch[1]), None):
            patch_of |= dict.fromkeys(patches[patch], host)
            patches[host] += patches.pop(patch)

    names: dict[HexId, str] = {}
    for places in patches.values():
        middle = sorted(places)[len(places) // 2]
        members = [at[place] for place in sorted(places, key=lambda p: (p.steps_to(middle), p))]
        members.sort(key=_unfitness_as_seat)
        name = f"{'Around' if len(members) > 1 else 'Hex'} {members[0].hex}"
        names |= {plot.hex: name for plot in members}
    return names


def _unfitness_as_seat(plot: Plot) -> tuple[int, ...]:
    at_sea = plot.terrain is Terrain.WATER
    return -(plot.people or 0), not plot.settlement, at_sea


def open_regions(game: Game, names: Mapping[HexId, str]) -> dict[HexId, RegionId]:
    """The region in which each hex belongs by name, made or renamed as needed."""
    standing = {folded(region.name): region for region in game.all(Region)}
    groups: dict[str, list[HexId]] = defaultdict(list)
    sources: dict[str, dict[RegionId, None]] = defaultdict(dict)
    chosen: dict[HexId, RegionId] = {}
    wanted: set[str] = set()
    for key, spelling in names.items():
        wanted.add(name := folded(spelling))
        if hex_ := game.find(Hex, key):
            if folded(game.get(Region, hex_.region).name) == name:
                chosen[key] = hex_.region
                continue
            sources[name][hex_.region] = None
        groups[name].append(key)
    for name, members in groups.items():
        spelling = names[members[0]]
        if name in standing:
            region = standing[name]
        elif name in sources:
            region = _region_from(game, sources[name], spelling, members, wanted)
        else:
            region = game.put(_new_region(game, spelling, members[0]))
        for key in members:
            chosen[key] = region.id
    return chosen


def _region_from(
    game: Game, former: Iterable[RegionId], name: str, members: list[HexId], wanted: set[str]
) -> Region:
    """A region that moves whole to a new name is renamed, and so keeps its unrest and history."""
    sources, moving = [game.get(Region, key) for key in former], set(members)
    for source in sources:
        if folded(source.name) not in wanted and all(
            h.id in moving for h in hexes_in(game, source)
        ):
            return rename(game, source, name)
    region = _new_region(game, name, members[0])
    return game.put(region.with_(location=sources[0].location, resources=sources[0].resources))


def _new_region(world: World, name: str, seat: HexId) -> Region:
    key, number = RegionId(seat), 1
    while world.find(Region, key):
        number += 1
        key = RegionId(f"{seat}/{number}")
    return _BLANK.with_(id=key, name=name, seat=seat)


def settle_regions(game: Game, regions: Iterable[RegionId]) -> None:
    """After hexes have moved or gone: reseat the regions that lost their seat, and drop empty ones.

    An empty region that a system still has a record of stays, without hexes, so that the record
    can be read.
    """
    emptied = []
    for key in sorted(regions):
        region = game.get(Region, key)
        if not (hexes := hexes_in(game, region)):
            emptied.append(region)
        elif (seat := game.find(Hex, region.seat)) is None or seat.region != key:
            holder = seat and seat.holder
            heir = max(hexes, key=lambda h: (h.holder == holder, not h.hidden, h.people))
            game.put(region.with_(seat=heir.id))
            game.signal(SeatMoved(heir.id))
    if not emptied:
        return
    asked_about, recorded = set(_strings(game.all(Matter))), references(game)
    for region in emptied:
        if region.rebels or region.id in asked_about:
            cause = "is in revolt" if region.rebels else "has a question waiting"
            raise Refusal(
                f"{region.name} {cause}, so it cannot be dissolved. "
                "Leave it a hex, or settle that first."
            )
        if region.id not in recorded:
            game.remove(region)


def references(world: World) -> set[str]:
    """Every string in the game's state, apart from the map: any of them may be a hex or region.

    Looking everywhere means that no system has to declare what it keeps.
    """
    kinds = set(world.rules.kinds(Entity).values()) - {
        Hex,
        HexNotes,
        Region,
        LastImport,
        RollCounts,
    }
    entities = [entity for kind in kinds for entity in world.all(kind)]
    return {*_strings(entities), *(entity.key for entity in entities)}


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel):
        yield from _strings(list(vars(value).values()))
    elif isinstance(value, Mapping):
        yield from _strings(list(value.items()))
    elif isinstance(value, Iterable):
        for item in value:
            yield from _strings(item)


def rename(game: Game, region: Region, name: str) -> Region:
    renamed = game.put(region.with_(name=name))
    game.signal(RegionRenamed(region, renamed))
    return renamed
