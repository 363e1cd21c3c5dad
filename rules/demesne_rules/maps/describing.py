"""What the DM reads of a hex or a region."""

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.cells import resources_as_text, spoken, way_as_text
from demesne_rules.maps.formats.plots import Plot, plot_of
from demesne_rules.maps.lookup import hexes_at, read_area, region_called
from demesne_rules.realm.land.hexes import hexes_in, people_in


def hex_report(world: World, text: str) -> Report:
    first, *others = hexes_at(world, read_area(world, text))
    if others:
        raise Refusal(
            "Say what to change in those hexes, or give just one to read about it. "
            "/dm region describes a region."
        )
    shown = described(plot_of(world, first))
    unused = () if world.plays("holdings") or first.fort else ("fort", "hamlets")
    lines = [Line(spoken(key).capitalize(), shown[key]) for key in shown if key not in unused]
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
