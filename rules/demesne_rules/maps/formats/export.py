"""The map as a spreadsheet that imports again unchanged."""

from collections import Counter
from collections.abc import Iterable, Iterator

from demesne_rules.engine.words.spreadsheets import Sheet, csv_of, guarded, xlsx_of
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.cells import (
    name_as_text,
    resources_as_text,
    way_as_text,
    without_stops,
)
from demesne_rules.maps.formats.plots import Plot, plot_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import Hex, Region, is_swapped
from demesne_rules.realm.subjects import Subject


def as_csv(world: World) -> bytes:
    return csv_of(_rows(world))


def as_xlsx(world: World) -> bytes:
    # The reader takes a leading apostrophe off in either format.
    rows = (map(guarded, row) for row in _rows(world))
    return xlsx_of(Sheet("Map", rows, dict.fromkeys("CDEH", 22), labelled=True))


def _rows(world: World) -> Iterator[list[str | int]]:
    """Region by region. Each starts with its seat, whose row carries its resources."""
    built = any(hex_.fort or hex_.lesser_hamlets for hex_ in world.all(Hex))
    unused = [] if built or world.has_rules_for(Subject.FORTS) else ["fort", "hamlets"]
    if not is_swapped(world):
        unused.append("swapped")
    columns = [column for column in Plot._fields if column not in unused]
    yield list(columns)
    seats = {region.id: region.seat for region in world.all(Region)}
    regions = _as_text(region.name for region in world.all(Region))
    domains = _as_text(domain.name for domain in world.all(Domain))
    for hex_ in sorted(
        world.all(Hex),
        key=lambda h: (read_place(seats[h.region]), h.id != seats[h.region], h.place),
    ):
        plot, is_seat = plot_of(world, hex_), hex_.id == seats[hex_.region]
        cells = plot._asdict() | {
            "name": name_as_text(hex_.name),
            "region": regions[plot.region],
            "domain": domains.get(plot.domain, ""),
            "resources": resources_as_text(plot.resources or ()) if is_seat else "",
            "road": way_as_text(plot.road),
            "river": way_as_text(plot.river),
            "hidden": "yes" if hex_.hidden else "",
            "swapped": "yes",
            # Left blank where the settlement says it all, so that the DM need edit only that.
            "hamlets": hex_.hamlets if hex_.lesser_hamlets else "",
        }
        values = (cells[column] for column in columns)
        yield [value if isinstance(value, int) else str(value) for value in values]


def _as_text(names: Iterable[str]) -> dict[str | None, str]:
    bare = {name: without_stops(name) for name in names}
    times = Counter(bare.values())
    return {name: name_as_text(name, has_twin=times[bare[name]] > 1) for name in bare}
