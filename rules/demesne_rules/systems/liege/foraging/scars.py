"""The marks that foraging and burning leave on hexes, and all that a map can show."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pydantic import NonNegativeInt

from demesne_rules.engine.audience import Audience, DomainId, court
from demesne_rules.engine.game import Game
from demesne_rules.engine.model import Entity
from demesne_rules.engine.world import World
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import Hex, Region, RegionId, holder_of
from demesne_rules.realm.land.marks import Mark, Symbol
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.unrest.unrest import Countryside


class Scar(Entity, tag="liege.scar"):
    """What has been done to a hex since spring, as one domain last saw it.

    The copy without a witness is the truth. A raider's own copy goes stale when it leaves.
    """

    hex: HexId
    witness: DomainId | None = None
    forages: NonNegativeInt = 0
    torched: bool = False

    @property
    def key(self) -> str:
        return _key(self.hex, self.witness)

    def known_to(self, viewer: Audience) -> bool:
        return self.witness is not None and viewer == court(self.witness)


def _key(hex_id: HexId, witness: DomainId | None) -> str:
    return f"{hex_id}/{witness or ''}"


def scar_on(world: World, hex_: Hex, witness: DomainId | None = None) -> Scar:
    return world.find(Scar, _key(hex_.id, witness)) or Scar(hex=hex_.id, witness=witness)


def show_scar(game: Game, scar: Scar, witnesses: Iterable[DomainId | None]) -> None:
    for witness in (None, *witnesses):
        game.put(scar.with_(witness=witness))


def clear_scars(game: Game) -> None:
    for scar in game.all(Scar):
        game.remove(scar)


class Marks(NamedTuple):
    """A region's marks sit on its seat."""

    hex: HexId
    region: RegionId
    plague: int = 0
    quarantined: bool = False
    unrest: int = 0
    forages: int = 0
    torched: bool = False


def marks(view: World) -> Iterator[Marks]:
    """Each hex that has a mark which the viewer knows of, in order."""
    found: dict[HexId, Marks] = {}

    def on(hex_id: HexId) -> Marks | None:
        hex_ = view.find(Hex, hex_id)
        return found.get(hex_id, Marks(hex_id, hex_.region)) if hex_ else None

    def on_seat(region_id: RegionId) -> Marks | None:
        region = view.find(Region, region_id)
        mark = on(region.seat) if region else None
        # A region that the DM has dissolved still names its old seat.
        return mark if mark and mark.region == region_id else None

    for plague in view.all(Plague):
        if mark := on_seat(plague.region):
            found[mark.hex] = mark._replace(plague=plague.markers, quarantined=plague.quarantined)
    for land in view.all(Countryside):
        if land.unrest and (mark := on_seat(land.region)):
            found[mark.hex] = mark._replace(unrest=land.unrest)
    for scar in view.all(Scar):
        # The DM sees every copy, and none is ahead of the truth.
        if mark := on(scar.hex):
            found[mark.hex] = mark._replace(
                forages=max(mark.forages, scar.forages), torched=mark.torched or scar.torched
            )
    return (found[hex_id] for hex_id in sorted(found))


_PLAGUE = Symbol("Plague", "cross", "#6A3D9A")
_UNREST = Symbol("Unrest", "diamond", "#D55E00")
_REVOLT = Symbol("Revolt", "star", "#B3202C")
_FORAGED = Symbol("Foraged", "circle", "#B8860B")
_TORCHED = Symbol("Torched", "triangle", "#1A1A1A")


def map_marks(view: World) -> Iterator[Mark]:
    for found in marks(view):
        shut = ", shut" if found.quarantined else ""
        for symbol, count, label in (
            (_PLAGUE, found.plague, f"plague {found.plague}{shut}"),
            (_UNREST, found.unrest, f"unrest {found.unrest}"),
            (_FORAGED, found.forages, f"foraged ×{found.forages}"),
            (_TORCHED, found.torched, ""),
        ):
            if count:
                yield Mark(found.hex, symbol, label)
    for region in view.all(Region):
        # A revolt in land that nobody holds is news for the DM alone.
        if region.rebels and holder_of(view, region):
            yield Mark(region.seat, _REVOLT)
