"""Fall's reckoning: births and deaths, the unrest that follows, and the roll for revolt."""

from collections import defaultdict

from demesne_rules.core.audience import DomainId, court
from demesne_rules.core.dice import Roll
from demesne_rules.core.domains import Domain
from demesne_rules.core.game import Game
from demesne_rules.core.land import Region, hexes_in, holder_of, move_people, people_in
from demesne_rules.core.ledger import moved
from demesne_rules.core.reports import Line, Report, Section
from demesne_rules.core.text import counted, signed
from demesne_rules.liege.revolts import roll_revolt
from demesne_rules.liege.seasons import inhabited_regions
from demesne_rules.liege.settings import LiegeSettings
from demesne_rules.liege.tables import LiegeTables
from demesne_rules.liege.unrest import countryside, move_unrest


def reckon_the_year(game: Game) -> None:
    sections: dict[DomainId, list[Section]] = defaultdict(list)
    rolls: dict[DomainId, list[Roll]] = defaultdict(list)
    for region in inhabited_regions(game):
        first_roll = len(game.trail.rolls)
        lines = [*_population(game, region), *_decay(game, region), *roll_revolt(game, region)]
        game.put(countryside(game, region).with_(forages=0, free_forage=True, quiet=True))
        if (holder := holder_of(game, region)) is not None:
            sections[holder].append(Section(region.name, lines))
            rolls[holder] += game.trail.rolls[first_roll:]
    for holder, regions in sections.items():
        title = f"Fall's population in {game.get(Domain, holder).name}"
        text = "The year's food is tallied, and the hearths are counted."
        game.tell(court(holder), Report(title, text, sections=regions, rolls=rolls[holder]))


def _population(game: Game, region: Region) -> list[Line]:
    tables = game.tables(LiegeTables)
    land = countryside(game, region)
    harvest = tables.harvest[land.harvest]
    row, roll = game.roll_on(
        tables.population, region.id, dice=harvest.next, modifier=-land.forages
    )
    working = f"{harvest.name.lower()}: rolled {roll.total}"
    if land.forages:
        working += f", {signed(-land.forages)} for {counted(land.forages, 'forage')}"
    hexes = hexes_in(game, region)
    before = people_in(hexes)
    change = before * abs(row.percent) // 100 * (1 if row.percent > 0 else -1)
    move_people(game, hexes, change, f"{row.name} in {region.name}")
    lines = [
        Line("Population", row.name, working),
        moved("people", before, before + change, f"{signed(row.percent)}%" if row.percent else ""),
    ]
    if row.percent:
        lines += move_unrest(game, region, -row.percent, row.name.lower())
    return lines


def _decay(game: Game, region: Region) -> list[Line]:
    land = countryside(game, region)
    decay = game.one(LiegeSettings).unrest_decay
    if not (decay and land.quiet and land.unrest):
        return []
    return move_unrest(game, region, -decay, "a quiet year")
