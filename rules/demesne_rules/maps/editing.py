"""The DM's orders for changing the map by hand."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, listed, named, namesake
from demesne_rules.engine.world import World
from demesne_rules.maps import ways_out
from demesne_rules.maps.describing import described
from demesne_rules.maps.formats.cells import BadCell, read_cells, resources_as_text, spoken
from demesne_rules.maps.formats.paths import straight, traced
from demesne_rules.maps.formats.plots import Plot, Way, clockwise, plot_of
from demesne_rules.maps.laying import erase_land, lay_land
from demesne_rules.maps.lookup import hex_called, hexes_at, read_area, read_route, region_called
from demesne_rules.maps.regions import grouped, rename
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.grid import SIDES, HexId, Place
from demesne_rules.realm.land.hexes import Hex, Region, hexes_in, is_swapped, people_in, regions_on
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.signals import SeatMoved


class Loss(NamedTuple):
    domain: DomainId
    hexes: int
    people: int


class WouldTakeLand(Fact):
    gainer: str
    """Empty for nobody."""
    losses: Sequence[Loss]


class WouldErase(Fact):
    hexes: int
    kept: Sequence[HexId]


class WouldRegroup(Fact):
    miles: int
    regions_before: int
    regions_after: int


class EditHexes(DmOrder, tag="edit-hexes"):
    """`cells` are as in a spreadsheet's row. A hex that is not on the map yet is added."""

    hexes: str
    cells: dict[str, str]

    def decree(self, game: Game) -> str:
        places = read_area(game, self.hexes)
        said = _said(self.cells)
        if "region" in self.cells and said.region is None:
            raise Refusal("Every hex is in a region. Name another, or a new one.")
        if said.terrain is None:
            hexes_at(game, places, " Give a terrain to add it.")
        if said.domain:
            said = said._replace(domain=_holder(game, said.domain))
        standing = [hex_ for place in places if (hex_ := game.find(Hex, place.id))]
        if said.domain is not None:
            _warn_of_losses(game, standing, said.domain)
        lay_land(game, [said._replace(hex=place.id) for place in places])
        plot = plot_of(game, game.get(Hex, places[0].id))
        # A summary is quoted in more places than the notes may be.
        shown = described(plot) | {"notes": "written" if plot.notes else "none"}
        changes = ", ".join(f"{spoken(key)} {shown[key]}" for key in self.cells)
        return f"{_subject(places)}: {changes}."


class EditRegion(DmOrder, tag="edit-region"):
    region: str
    name: str | None = None
    seat: str | None = None
    cells: dict[Literal["type", "resources"], str]

    def decree(self, game: Game) -> str:
        region = region_called(game, self.region)
        said = _said({str(column): text for column, text in self.cells.items()})
        lay_land(game, [said._replace(hex=region.seat)])
        region = game.get(Region, region.id)
        if self.name is not None:
            name = _said({"region": self.name}).region
            others = (other for other in regions_on(game) if other.id != region.id)
            if name is None or namesake(others, name):
                raise Refusal("Give the region a name that no other region has.")
            region = rename(game, region, name)
        if self.seat is not None:
            seat = hex_called(game, self.seat)
            if seat.region != region.id:
                raise Refusal(f"Hex {seat.id} is not in {region.name}.", ways_out.MOVE_THE_HEX)
            region = game.put(region.with_(seat=seat.id))
            game.signal(SeatMoved(seat.id))
        resources = resources_as_text(region.resources) or "no resources"
        return f"{region.name}: {region.location}, seat {region.seat}, {resources}."


class EditWay(DmOrder, tag="edit-way"):
    way: Literal["road", "river"]
    through: str
    remove: bool = False

    def decree(self, game: Game) -> str:
        points = read_route(game, self.through)
        course = traced([points], straight(lambda place: game.find(Hex, place.id) is not None))
        # Its ends may lie just off the map, so that a river can run out of it.
        if not any(game.find(Hex, point.id) for point in points):
            hexes_at(game, points)
        on_the_way = [place for place in course if place not in (points[0], points[-1])]
        hexes_at(game, on_the_way, f" The {self.way} would pass through it.")
        if self.remove and len(course) == 1:
            # Clearing one hex also cuts the ends that lead into it.
            ends = {points[0].beyond(side): (side.opposite,) for side in SIDES}
            course = {points[0]: SIDES} | {p: end for p, end in ends.items() if self._at(game, p)}
        plots = []
        for place, sides in course.items():
            if (old := self._at(game, place)) is None:
                continue
            way: Way = clockwise([*(old or ()), *sides])
            if self.remove:
                way = tuple(side for side in old or () if side not in sides) or False
            if way != old:
                plot = Plot(place.id)
                plots.append(
                    plot._replace(road=way) if self.way == "road" else plot._replace(river=way)
                )
        if not plots:
            raise Refusal(f"There is {'no' if self.remove else 'already a'} {self.way} there.")
        lay_land(game, plots)
        route = " to ".join(dict.fromkeys((points[0].id, points[-1].id)))
        return f"The {self.way} was {'removed' if self.remove else 'drawn'}: {route}."

    def _at(self, world: World, place: Place) -> Way | None:
        if (hex_ := world.find(Hex, place.id)) is None:
            return None
        plot = plot_of(world, hex_)
        return plot.road if self.way == "road" else plot.river


class EraseHexes(DmOrder, tag="erase-hexes"):
    hexes: str

    def decree(self, game: Game) -> str:
        places = read_area(game, self.hexes)
        keys = [place.id for place in places if game.find(Hex, place.id)]
        if not keys:
            hexes_at(game, places)
        kept = erase_land(game, keys)
        if not (gone := len(keys) - len(kept)):
            raise Refusal(f"Nothing can be erased. {in_use(kept)}", ways_out.HIDE_THE_HEX)
        game.confirm(WouldErase(gone, kept))
        return f"Erased {counted(gone, 'hex')}."


def in_use(hexes: Sequence[HexId]) -> str:
    return f"Held by a domain or in use by the game: {', '.join(hexes[:10])}."


class Regroup(DmOrder, tag="regroup"):
    """Group afresh, for the campaign's scale, the hexes of all the regions that nobody named."""

    def decree(self, game: Game) -> str:
        regions = [region for region in regions_on(game) if region.unnamed]
        plots = [plot_of(game, hex_) for region in regions for hex_ in hexes_in(game, region)]
        names = grouped(game, plots, swapped=is_swapped(game))
        miles = game.one(CampaignSettings).hex_miles
        if all(names[plot.hex] == plot.region for plot in plots):
            raise Refusal(
                f"The regions already suit hexes of {miles} miles, or have names of their own.",
                ways_out.SET_THE_SCALE,
            )
        lay_land(game, [Plot(key, region=name) for key, name in names.items()])
        game.confirm(WouldRegroup(miles, len(regions), len(set(names.values()))))
        return f"The unnamed regions were regrouped for {miles}-mile hexes."


def _said(cells: Mapping[str, str]) -> Plot:
    try:
        said = read_cells({"hex": "0101", **cells})
    except BadCell as bad:
        raise Refusal(f"{spoken(bad.column).capitalize()}: {bad.cause}.") from None
    if cells.get("notes", "").strip().lower() == "none":
        said = said._replace(notes="")
    # In a file, “none” leaves the count alone. Typed in a command, it means nobody.
    return said._replace(people=said.people or 0) if "people" in cells else said


def _holder(world: World, name: str) -> str:
    try:
        return named(world.all(Domain), name, "domain").name
    except Refusal as refusal:
        raise Refusal(str(refusal), ways_out.FOUND_A_DOMAIN) from None


def _subject(places: Sequence[Place]) -> str:
    if len(places) == 1:
        return f"Hex {places[0].id}"
    few = len(places) <= 4
    return f"Hexes {listed(place.id for place in places)}" if few else f"{len(places):,} hexes"


def _warn_of_losses(game: Game, hexes: Sequence[Hex], gainer: str) -> None:
    losses = []
    for holder in dict.fromkeys(hex_.holder for hex_ in hexes if hex_.holder):
        lost = [hex_ for hex_ in hexes if hex_.holder == holder]
        if name_of(game, holder) != gainer:
            losses.append(Loss(holder, len(lost), people_in(lost)))
    if losses:
        game.confirm(WouldTakeLand(gainer, losses))
