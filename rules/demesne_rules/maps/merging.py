"""Importing again: telling what the DM changed in the file from what play changed in the game."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.words.text import folded
from demesne_rules.engine.world import World
from demesne_rules.maps.formats.plots import Plot, plot_of, pooled
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex

_FIELDS = Plot._fields[1:]
_PLOTS_A_PART = 500


class LastImport(Entity, tag="map.last-import"):
    """Hexes as the files left them. Whatever differs from this now, play or a command changed.

    A map's are kept in parts, so that no one row of the database is large.
    """

    part: int
    plots: tuple[Plot, ...] = ()

    @property
    def key(self) -> str:
        return f"{self.part:03}"


def last_imported(world: World) -> dict[HexId, Plot]:
    return {plot.hex: plot for part in world.all(LastImport) for plot in part.plots}


def _keep(game: Game, plots: Sequence[Plot]) -> None:
    for part in game.all(LastImport):
        game.remove(part)
    for number, start in enumerate(range(0, len(plots), _PLOTS_A_PART)):
        part = LastImport(part=number)
        game.put(part.with_(plots=tuple(plots[start : start + _PLOTS_A_PART])))


class Merge(NamedTuple):
    plots: list[Plot]
    """The new hexes whole, and of the others only what is to change."""
    changed: dict[str, list[HexId]]
    """For each column, the standing hexes that take the file's value."""
    kept: dict[str, list[HexId]]
    """Likewise, those that keep their own."""


def merge(game: Game, plots: Sequence[Plot], *, overwrite: bool) -> Merge:
    """What to lay. Afterwards, pass the same plots to `remember`."""
    last = last_imported(game)
    last |= {h.id: _never_imported(h) for h in game.all(Hex) if h.id not in last}
    _keep(game, list(last.values()))
    result = Merge([], defaultdict(list), defaultdict(list))
    for plot in _by_region(game, plots):
        if (hex_ := game.find(Hex, plot.hex)) is None:
            result.plots.append(plot)
            continue
        now = plot_of(game, hex_)
        then = last[plot.hex]
        taken = {}
        for field in _FIELDS:
            said, current = getattr(plot, field), getattr(now, field)
            if said is None or _same(field, said, current):
                continue
            # Only a file changes the grid, and its roads would not join up on the other one.
            if overwrite or field == "swapped" or _same(field, current, getattr(then, field)):
                taken[field] = said
                result.changed[field].append(plot.hex)
            else:
                result.kept[field].append(plot.hex)
        if taken:
            result.plots.append(Plot(plot.hex, **taken))
    return result


def remember(game: Game, plots: Sequence[Plot]) -> None:
    """Note the hexes that an import has just added, and the values that it has just set."""
    last = {key: plot for key, plot in last_imported(game).items() if game.find(Hex, key)}
    for plot in plots:
        now = plot_of(game, game.get(Hex, plot.hex))
        if plot.hex in last:
            said = (field for field in _FIELDS if getattr(plot, field) is not None)
            now = last[plot.hex]._replace(**{field: getattr(now, field) for field in said})
        last[plot.hex] = now
    _keep(game, list(last.values()))


def _never_imported(hex_: Hex) -> Plot:
    """Of a hex made in play, a file may set the terrain and fill in what is blank."""
    blank = Plot(hex_.id, hex_.terrain, name="", domain="", people=0, resources=(), settlement="")
    return blank._replace(road=False, river=False, hidden=False, fort="", hamlets=0)


def _by_region(world: World, plots: Sequence[Plot]) -> list[Plot]:
    """With each hex giving the type and resources of its whole region, as the game keeps them."""
    groups: dict[tuple[str, str], list[Plot]] = defaultdict(list)
    for plot in plots:
        if plot.region:
            groups["named", folded(plot.region)].append(plot)
        elif hex_ := world.find(Hex, plot.hex):
            groups["standing", hex_.region].append(plot)
    shared = {
        plot.hex: values
        for group in groups.values()
        if len(group) > 1
        for values in [pooled(group)]
        for plot in group
    }
    return [
        plot._replace(type=values[0], resources=values[1])
        if (values := shared.get(plot.hex))
        else plot
        for plot in plots
    ]


def _same(field: str, one: Any, other: Any) -> bool:
    # An import that is older than notes remembers none.
    if one == other or (field == "notes" and not one and not other):
        return True
    return field in ("region", "domain") and other is not None and folded(one) == folded(other)
