"""Roads and rivers, from the points that they are drawn through to the sides that they cross."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import counted, some
from demesne_rules.maps.formats.plots import Plot, clockwise
from demesne_rules.realm.land.grid import Place, Side

Path = Sequence[Place]
Stepping = Callable[[Place, Place], Path]
"""The unbroken run of hexes from one point to the next, with both its ends."""

_STEP_LIMIT = 200_000


def check_length(hexes: float) -> None:
    if hexes > _STEP_LIMIT:
        raise Refusal(f"Roads or rivers can run through at most {_STEP_LIMIT:,} hexes.")


def straight(on_map: Callable[[Place], bool]) -> Stepping:
    """Along an edge, it takes the side that is on the map."""

    def line(start: Place, end: Place) -> Path:
        lines = (start.line_to(end, lean) for lean in (1, -1))
        return max(lines, key=lambda line: sum(map(on_map, line)))

    return line


def traced(paths: Iterable[Path], stepping: Stepping) -> dict[Place, tuple[Side, ...]]:
    """The sides that the paths cross in each hex."""
    crossed: dict[Place, set[Side]] = defaultdict(set)
    # A drawn curve has many points in each hex.
    stops = ([place for place, _ in groupby(path)] for path in paths)
    legs = [leg for path in stops for leg in pairwise([path[0], *path])]
    check_length(sum(start.steps_to(end) for start, end in legs))
    for start, end in legs:
        crossed.setdefault(end, set())
        for here, there in pairwise(stepping(start, end)):
            if side := here.side_facing(there):
                crossed[here].add(side)
                crossed[there].add(side.opposite)
    return {place: clockwise(sides) for place, sides in crossed.items()}


def with_ways(
    plots: Mapping[Place, Plot], paths: Mapping[str, Sequence[Path]], stepping: Stepping
) -> tuple[tuple[Plot, ...], list[str]]:
    """The plots with their roads and rivers, and a note on those that leave the map."""
    roads, rivers = (traced(paths[way], stepping) for way in ("road", "river"))
    laid = tuple(
        plot._replace(road=roads.get(place, False), river=rivers.get(place, False))
        for place, plot in plots.items()
    )
    return laid, [*_off_the_map("Roads", roads, plots), *_off_the_map("Rivers", rivers, plots)]


def _off_the_map(ways: str, course: Iterable[Place], land: Collection[Place]) -> list[str]:
    beyond = [place.id for place in sorted(course) if place not in land]
    if not beyond:
        return []
    hexes = counted(len(beyond), "hex")
    return [f"{ways} leave the map, and are not drawn in {hexes} off it: {some(beyond)}."]
