"""This system's part of the domain sheet."""

from collections.abc import Iterator

from demesne_rules.core.calendar import Season, season_of
from demesne_rules.core.domains import Domain
from demesne_rules.core.land import holder_of, regions_of
from demesne_rules.core.reports import Line, Section
from demesne_rules.core.text import counted
from demesne_rules.core.world import World
from demesne_rules.liege.revolts import revolt_odds
from demesne_rules.liege.tables import LiegeTables
from demesne_rules.liege.unrest import countryside


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    lines = []
    for region in regions_of(view, domain.id):
        if holder_of(view, region) != domain.id:
            continue
        land = countryside(view, region)
        notes = [revolt_odds(land.unrest)] if land.unrest and not region.rebels else []
        notes.append(f"{counted(land.forages, 'forage')} this year")
        if season_of(view.week) in (Season.SPRING, Season.SUMMER):
            notes.append(view.tables(LiegeTables).harvest[land.harvest].name.lower())
        lines.append(Line(region.name, f"unrest {land.unrest}", "; ".join(notes)))
    yield Section("Countryside", lines)
