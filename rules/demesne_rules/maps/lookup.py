"""Finding hexes and regions as the DM types them, and describing them."""

import re
from collections.abc import Sequence

from demesne_rules.core.grid import Place, read_place
from demesne_rules.core.land import Hex, Region, hexes_in, people_in, regions_on
from demesne_rules.core.refusal import Refusal
from demesne_rules.core.reports import Line, Report
from demesne_rules.core.text import named
from demesne_rules.core.world import World
from demesne_rules.maps.cells import resources_as_text, spoken, way_as_text
from demesne_rules.maps.intake import check_count
from demesne_rules.maps.plots import Plot, plot_of

_LABEL = r"(?<!\d)-?\d{1,4}\.-?\d{1,4}|\d{1,2}, ?\d{1,2}(?!\d)|\d{3,4}(?!\d)"
_RUN = re.compile(rf"[\s,;]*({_LABEL})(?:(?:\s*(?:-|–|to)\s*)({_LABEL}))?[\s,;]*", re.IGNORECASE)


def read_area(text: str) -> list[Place]:
    """Hexes one by one, and blocks given by opposite corners: `0101 0203-0405`."""
    places: dict[Place, None] = {}
    at = 0
    while at < len(text) or not places:
        if (run := _RUN.match(text, at)) is None:
            raise Refusal(
                f"“{text[at : at + 20]}” is not a hex. Give column then row, such as 0304, "
                "or a block such as 0101-0304."
            )
        corners = read_place(run[1]), read_place(run[2] or run[1])
        columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*corners, strict=True))
        check_count(len(places) + len(columns) * len(rows))
        places |= dict.fromkeys(Place(column, row) for column in columns for row in rows)
        at = run.end()
    return list(places)


def region_names(world: World) -> Sequence[str]:
    """Those with a name of their own come first."""
    return world.recall(_region_names, Hex, Region)


def _region_names(world: World) -> Sequence[str]:
    return tuple([r.name for r in sorted(regions_on(world), key=lambda r: r.unnamed)])


def region_called(world: World, name: str) -> Region:
    """By its name, or by one of its hexes."""
    if re.fullmatch(_LABEL, name.strip()):
        return world.get(Region, hexes_at(world, [read_place(name)])[0].region)
    return named(regions_on(world), name, "region")


def hex_report(world: World, text: str) -> Report:
    first, *others = hexes_at(world, read_area(text))
    if others:
        raise Refusal("Say what to change in those hexes, or give just one to read about it.")
    shown = described(plot_of(world, first))
    lines = [Line(spoken(key).capitalize(), value) for key, value in shown.items()]
    return Report(f"Hex {first.id}", lines=lines)


def region_report(world: World, name: str) -> Report:
    region = region_called(world, name)
    hexes = hexes_in(world, region)
    lines = [
        Line("Hexes", f"{len(hexes):,}", " ".join(hex_.id for hex_ in hexes[:40])),
        Line("Seat", region.seat),
        Line("Location type", region.location),
        Line("Resources", resources_as_text(region.resources) or "none"),
        Line("People", f"{people_in(hexes):,}"),
    ]
    return Report(region.name, lines=lines)


def described(plot: Plot) -> dict[str, str]:
    shown = plot._asdict() | {
        "domain": plot.domain or "nobody",
        "people": f"{plot.people:,}",
        "resources": resources_as_text(plot.resources or ()),
        "road": way_as_text(plot.road),
        "river": way_as_text(plot.river),
        "hidden": "yes" if plot.hidden else "no",
    }
    return {key: str(value or "none") for key, value in shown.items() if key != "hex"}


def hexes_at(world: World, places: Sequence[Place], advice: str = "") -> list[Hex]:
    for place in places:
        if world.find(Hex, place.id) is None:
            raise Refusal(f"There is no hex {place.id} on the map.{advice}")
    return [world.get(Hex, place.id) for place in places]


def read_route(text: str) -> list[Place]:
    points = [read_place(label) for label in re.findall(_LABEL, text)]
    if not points or re.search(r"\d", re.sub(_LABEL, "", text)):
        raise Refusal("Give the hexes that it passes through, such as 0101 0304 0604.")
    return points
