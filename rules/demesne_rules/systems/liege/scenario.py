"""What a scenario can say of unrest, the year's weather and harvests, and pacts."""

from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.tables.shapes import Table
from demesne_rules.engine.words.text import Count, Name, named
from demesne_rules.realm.desk.approvals import propose
from demesne_rules.realm.diplomacy.entries import RelationEntry, RelationKind
from demesne_rules.realm.diplomacy.trade import open_trade
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.entries import Entry
from demesne_rules.realm.land.hexes import Region, hexes_in
from demesne_rules.realm.subjects import Subject
from demesne_rules.systems.liege.pacts.pacts import Pact, PactKind
from demesne_rules.systems.liege.regions import (
    inhabited_regions,
    inhabited_regions_held,
    regions_held,
)
from demesne_rules.systems.liege.seasons.outlook import open_summer
from demesne_rules.systems.liege.seasons.regional_events import row_meant
from demesne_rules.systems.liege.seasons.weather import Harvest, Weather, winter_of
from demesne_rules.systems.liege.tables import LiegeTables, SeasonRow
from demesne_rules.systems.liege.unrest.unrest import countryside, set_year, unrest_figure

_PACTS = {
    RelationKind.ALLIANCE: PactKind.ALLIANCE,
    RelationKind.MARRIAGE: PactKind.MARRIAGE,
    RelationKind.TRADE: PactKind.TRADE,
}


class UnrestEntry(Entry):
    unrest: Count | dict[str, Count] = 0
    """In each of its peopled regions, or by a region's name or one of its hexes."""


class SeasonsEntry(Entry):
    """This year's, if they are past. They are rolled if left out."""

    weather: Name | None = None
    harvest: Name | None = None


def stir(game: Game, domain: Domain, entry: UnrestEntry) -> None:
    """The unrest is old, so it costs no confidence now."""
    if isinstance(entry.unrest, dict):
        regions = {_region(game, domain, name): each for name, each in entry.unrest.items()}
        if len(regions) < len(entry.unrest):
            raise Refusal(f"The unrest of {domain.name} is given twice for one region.")
    elif entry.unrest:
        held = inhabited_regions_held(game, domain.id) or regions_held(game, domain.id)
        regions = dict.fromkeys(held, entry.unrest)
    else:
        return
    for region, unrest in regions.items():
        game.put(countryside(game, region).with_(unrest=unrest))
        game.record(domain.id, unrest_figure(region), 0, unrest, "Opening unrest")


def _region(game: Game, domain: Domain, name: str) -> Region:
    held = regions_held(game, domain.id)
    for region in held:
        if any(hex_.id == name.strip() for hex_ in hexes_in(game, region)):
            return region
    return named(held, name, f"region of {domain.name}")


def seal_of_old(game: Game, entry: RelationEntry) -> None:
    """While these rules are off, only a marriage needs them for its record."""
    kind = _PACTS.get(entry.kind)
    if kind is PactKind.MARRIAGE or (kind and game.has_rules_for(Subject.PACTS)):
        (one, other), before = entry.sides, game.week - 1
        game.put(Pact(proposer=one, partner=other, kind=kind, terms=entry.terms, sealed=before))
        if kind is PactKind.TRADE:
            open_trade(game, one, other, by_pact=True)


def catch_up_the_year(game: Game, entry: SeasonsEntry) -> None:
    """The fall roll rests on the harvest, and that on the weather, so neither may be skipped."""
    tables, season = game.tables(LiegeTables), season_of(game.week)
    is_on, regions = game.has_rules_for(Subject.BIRTHS), inhabited_regions(game)
    if entry.weather:
        game.put(
            Weather(row=_past("weather", tables.weather, entry.weather, Season.WINTER, season))
        )
    elif is_on and season is not Season.FALL:
        propose(game, winter_of(game, due=season is Season.WINTER))
    if entry.harvest:
        row = _past("harvest", tables.harvest, entry.harvest, Season.SPRING, season)
        for region in regions:
            set_year(game, region, countryside(game, region).year.with_(harvest=row))
    elif is_on and regions and season in (Season.SPRING, Season.SUMMER):
        propose(game, Harvest(due=season is Season.SPRING).rolled(game, regions))
    if is_on and season is Season.SUMMER:
        open_summer(game)


def _past(key: str, table: Table[SeasonRow], typed: str, comes: Season, now: Season) -> str:
    if list(Season).index(now) < list(Season).index(comes):
        raise Refusal(f"The {key} is rolled in {comes}, and it is only {now}. Leave it out.")
    try:
        return row_meant(table.rows, typed).id
    except Refusal as refusal:
        raise Refusal(f"{key}: {refusal}") from None
