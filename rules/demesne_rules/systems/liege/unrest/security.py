"""Holding a region securely, and the unrest that it spares."""

from collections.abc import Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.world import World
from demesne_rules.realm.diplomacy.relations import friends_of
from demesne_rules.realm.land.hexes import Hex, Region, holder_of
from demesne_rules.realm.military.forces import Force, at_home
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import DEED_NOUNS, Deed, LiegeTables
from demesne_rules.systems.liege.unrest.unrest import Year, countryside, move_unrest, set_year


def insecurity(world: World, region: Region, domain: DomainId) -> str:
    """Why the domain does not hold the region securely; empty if it does.

    Asked of a court's view, it knows of no enemy force.
    """
    if holder_of(world, region) != domain:
        return "its seat is not yours"
    if (ruling := countryside(world, region).secure) is not None:
        return "" if ruling else "the DM has ruled so"
    if region.rebels:
        return "it is in revolt"
    if region.taken is not None:
        settled = region.taken + world.one(LiegeSettings).secure_weeks
        if world.week < settled:
            return f"it is newly yours until {world.calendar.date_name(settled)}"
    camps = ((force, world.find(Hex, force.hex)) for force in world.all(Force))
    present = [force for force, camp in camps if camp and camp.region == region.id]
    if any(_is_hostile(world, force, domain) for force in present):
        return "hostile troops are in it"
    return ""


def _is_hostile(world: World, force: Force, domain: DomainId) -> bool:
    if not force.troops or at_home(world, force):
        return False
    return force.domain not in friends_of(world, domain)


class Toll(NamedTuple):
    """The unrest that a deed would cause."""

    unrest: int
    why: str
    free: bool = False


def toll_of(world: World, region: Region, domain: DomainId, deed: Deed, *, paid: bool) -> Toll:
    unrest = world.tables(LiegeTables).burdens[deed].unrest
    noun = DEED_NOUNS[deed]
    if paid:
        return Toll(0, f"the {noun} was paid for")
    # The holder reads this reason, so for a stranger's deed it says nothing of who or why.
    if deed == "torch" or holder_of(world, region) != domain:
        return Toll(unrest, f"the {noun}")
    if cause := insecurity(world, region, domain):
        return Toll(unrest, f"not held securely: {cause}")
    if deed in countryside(world, region).year.free:
        return Toll(0, f"the year's first {noun} is free", free=True)
    return Toll(unrest, f"the year's free {noun} is spent")


class Burdened(NamedTuple):
    """What a deed did to a region. Only its holder learns the year and the changes."""

    region: str
    toll: Toll
    year: Year | None = None
    changes: Sequence[Change] = ()


def changes_of(burdens: Sequence[Burdened]) -> list[Change]:
    return [change for each in burdens for change in each.changes]


def burden(game: Game, region: Region, deed: Deed, toll: Toll) -> Burdened:
    """Count the deed against the region. The result is as its holder may know it."""
    year = countryside(game, region).year.after(deed)
    if toll.free:
        year = year.with_(free=tuple(other for other in year.free if other != deed))
    set_year(game, region, year)
    return Burdened(region.name, toll, year, move_unrest(game, region, toll.unrest, toll.why))
