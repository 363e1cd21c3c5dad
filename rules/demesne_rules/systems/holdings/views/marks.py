"""Forts and projects on the map, and the overlays of a fort's reach and a settlement's zone."""

from collections.abc import Iterator

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.realm.land.marks import FORT, Mark, Overlay, Shade, Symbol
from demesne_rules.realm.projects.projects import projects_on
from demesne_rules.systems.holdings.building.projects import Clock
from demesne_rules.systems.holdings.forts.forts import (
    Fort,
    Holding,
    fort_called,
    only_fit,
    place_of,
)
from demesne_rules.systems.holdings.settlements.development import CLASSES, market_class
from demesne_rules.systems.holdings.tables import RoadKind
from demesne_rules.systems.holdings.territory.influence import bids_of
from demesne_rules.systems.holdings.territory.zones import zone_of

_PROJECT = Symbol("Being built", "hourglass", "#8A5A00")
_UNCLEARED = Symbol("Not cleared", "square", "#5B1A5E")


def forts_and_works(view: World) -> Iterator[Mark]:
    for hex_ in view.all(Hex):
        if hex_.fort:
            own = view.find(Fort, hex_.id)
            yield Mark(hex_.id, FORT, (own and own.given_name) or hex_.fort.title())
        if not hex_.cleared:
            yield Mark(hex_.id, _UNCLEARED)
    for project in projects_on(view, Clock):
        # A label in every hex of a road would bury the map.
        label = f"{project.terms.work} {project.terms.ticks}/{project.terms.clock}"
        yield Mark(project.hex, _PROJECT, "" if isinstance(project.terms.work, RoadKind) else label)


def reach_overlay(view: World, name: str) -> Overlay:
    """A rival's forts are not in the view, so nothing here can tell of their garrisons."""
    view.require("holdings")
    fort = fort_called(view.all(Fort), name)
    beyond = bids_of(view, fort, over_rivals=True)
    shades = (
        Shade("Defended", frozenset(fort.defended)),
        Shade("Influence only", frozenset(fort.influence)),
        Shade("Barred by a rival", frozenset(beyond)),
    )
    return Overlay(f"reach of {fort.name}", fort.hex, shades)


def own_settlements(view: World) -> dict[str, Hex]:
    """By name, the largest first: those of each domain whose affairs are in the view."""
    hexes = [
        hex_ for h in view.all(Holding) for hex_ in hexes_of(view, h.domain) if hex_.settlement
    ]
    hexes.sort(key=lambda hex_: -market_class(hex_.settlement))
    return {f"{hex_.name or str(hex_.settlement).title()} ({hex_.id})": hex_ for hex_ in hexes}


def zone_overlay(view: World, name: str) -> Overlay:
    """Its zone as it is, and the one in which its next upgrade would look for support."""
    view.require("holdings")
    settlements = own_settlements(view)
    hex_ = settlements.get(only_fit(settlements, name) or "")
    if hex_ is None or hex_.holder is None:
        raise Refusal(f"No one settlement of yours is called “{name[:60]}”. Give its hex.")
    kinds = CLASSES[market_class(hex_.settlement) - 1 :][:2]
    shades = tuple(
        Shade(
            f"Zone as {with_article(kind.title())}",
            frozenset(zone_of(view, hex_.holder, hex_, kind)),
        )
        for kind in kinds
    )
    return Overlay(f"zone of {place_of(hex_)}", hex_.id, shades)
