"""What a file or a command says about hexes, whatever form it came in."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import PlainSerializer

from demesne_rules.engine.model import Frozen
from demesne_rules.engine.world import World
from demesne_rules.maps.notes import notes_on
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.land.grid import SIDES, HexId, Side
from demesne_rules.realm.land.hexes import (
    FortKind,
    Hex,
    Location,
    Region,
    Resource,
    Settlement,
    Terrain,
)

# In these unions the literal comes first, since pydantic is slow to try a member and fail.
Way = Literal[False] | tuple[Side, ...]
"""A road or river in one hex: the sides by which it leaves, if known, or False for none."""


class Plot(NamedTuple):
    """One hex. None means that nothing is said, and an empty string that there is none."""

    hex: HexId
    terrain: Terrain | None = None
    name: str | None = None
    region: str | None = None
    domain: str | None = None
    type: Location | None = None
    people: int | None = None
    resources: tuple[Resource, ...] | None = None
    settlement: Literal[""] | Settlement | None = None
    road: Way | None = None
    river: Way | None = None
    hidden: bool | None = None
    fort: Literal[""] | FortKind | None = None
    hamlets: int | None = None
    notes: str | None = None
    """The DM's alone."""
    swapped: bool | None = None
    """Whether the whole map's even columns are the higher."""


def _said(plot: Plot) -> tuple[object, ...]:
    """As stored: without the blanks at its end, which would be most of a large map's JSON."""
    end = len(plot)
    while plot[end - 1] is None:
        end -= 1
    return plot[:end]


class Survey(Frozen):
    """A whole file, read."""

    plots: tuple[Annotated[Plot, PlainSerializer(_said, Any, when_used="json")], ...]
    unknown: tuple[str, ...] = ()
    """The words that were not understood."""
    notes: tuple[str, ...] = ()
    """What else was skipped or assumed, in sentences."""
    pointy: bool | None = None


def plot_of(world: World, hex_: Hex) -> Plot:
    """All that a file could say of the hex as it stands."""
    region = world.get(Region, hex_.region)
    return Plot(
        hex_.id,
        hex_.terrain,
        hex_.name,
        region.name,
        name_of(world, hex_.holder) if hex_.holder else "",
        region.location,
        hex_.people,
        region.resources,
        hex_.settlement or "",
        hex_.road and hex_.road_sides,
        hex_.river and hex_.river_sides,
        hex_.hidden,
        hex_.fort or "",
        hex_.hamlets,
        notes_on(world, hex_.id),
        hex_.swapped,
    )


def pooled(plots: Sequence[Plot]) -> tuple[Location | None, tuple[Resource, ...] | None]:
    """The location type and resources that these hexes give the region that they share.

    A resource that several of them repeat counts once: each one multiplies the region's income.
    """
    types = [plot.type for plot in plots if plot.type]
    lists = [plot.resources for plot in plots if plot.resources is not None]
    resources: Counter[Resource] = Counter()
    for each in lists:
        resources |= Counter(each)
    return (
        max(dict.fromkeys(types), key=types.count, default=None),
        tuple(lists[0] if len(set(lists)) == 1 else resources.elements()) if lists else None,
    )


def clockwise(sides: Iterable[Side]) -> tuple[Side, ...]:
    return tuple(sorted(set(sides), key=SIDES.index))
