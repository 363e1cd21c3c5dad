"""Fall's reckoning: births and deaths, the unrest that follows, and the roll for revolt."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from demesne_rules.engine.audience import EVERYONE, DomainId, court
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.dice import Roll
from demesne_rules.engine.facts import DomainFact, Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.matters import ask_dm
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import odds
from demesne_rules.realm.desk.approvals import is_automatic, note_published
from demesne_rules.realm.land.hexes import Region, hexes_in, holder_of, move_people, people_in
from demesne_rules.systems.liege.regions import inhabited_regions, is_hidden, landholders
from demesne_rules.systems.liege.seasons.plague import Plague, deadliness, markers_on, set_markers
from demesne_rules.systems.liege.seasons.regional_events import Result
from demesne_rules.systems.liege.seasons.weather import Weather, weather_in
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.liege.tables import LiegeTables, PopulationRow, SeasonRow
from demesne_rules.systems.liege.unrest.revolts import (
    RevoltCheck,
    Rising,
    announce_revolts,
    end_revolt,
    revolt_chance,
    roll_revolt,
)
from demesne_rules.systems.liege.unrest.unrest import Countryside, Year, countryside, move_unrest


class PlagueToll(NamedTuple):
    markers: int
    abatement: Roll
    left: int


class RegionCount(NamedTuple):
    """One region's count, as one domain in it may read it: no court counts another's people."""

    region: Region
    row: PopulationRow
    people: int
    """The domain's own, before the count."""
    rolls: Sequence[Roll]
    growth: Sequence[Change] = ()
    harvest: SeasonRow | None = None
    """In fall, the one that set the dice."""
    plague: PlagueToll | None = None
    deaths: Sequence[Change] = ()
    year: Year | None = None
    """This and what follows are for the region's holder alone."""
    unrest: Sequence[Change] = ()
    revolt: RevoltCheck | None = None


Counts = dict[DomainId, RegionCount]


class PeopleCounted(DomainFact):
    regions: Sequence[RegionCount]
    in_fall: bool
    words: str
    """The DM's, if any."""


class FallCame(Fact):
    markers_left: Mapping[str, int]
    """By the name of each known region that had the plague."""


def reckon_the_year(game: Game) -> None:
    stricken = [game.get(Region, plague.region) for plague in game.all(Plague)]
    risings: dict[DomainId | None, list[Result]] = defaultdict(list)
    automatic = is_automatic(game, Rising())
    risen, counted_regions = [], []
    ended = [r for r in game.all(Region) if r.rebels and not people_in(hexes_in(game, r))]
    for region in inhabited_regions(game):
        counts, holder = _reckon(game, region), holder_of(game, region)
        check = roll_revolt(game, region)
        if check.rebels:
            risings[holder].append(check.result(region))
            if automatic:
                risen.append(game.put(region.with_(rebels=check.rebels)))
        elif region.rebels:
            ended.append(region)
        if not automatic and (check.rebels or (check.rolls and not region.rebels)):
            # The same whichever way the die fell, or good news would give away the bad.
            check = RevoltCheck(check.unrest, withheld=True)
        if holder:
            rolls = [*counts[holder].rolls, *check.rolls]
            counts[holder] = counts[holder]._replace(revolt=check, rolls=rolls)
        counted_regions.append(counts)
    for region in stricken:
        if not people_in(hexes_in(game, region)):
            set_markers(game, region, 0)
    forget_the_year(game)

    known = (region for region in stricken if not is_hidden(game, region))
    game.tell(EVERYONE, FallCame({region.name: markers_on(game, region) for region in known}))
    for region in ended:
        end_revolt(game, region)
    announce_revolts(game, risen)
    for results in risings.values():
        renews = tuple(each.region for each in results if game.get(Region, each.region).rebels)
        rising = Rising(due=True, renews=renews).having(game, results)
        if automatic:
            note_published(game, rising)
        else:
            ask_dm(game, rising)
    tell_counts(game, counted_regions, in_fall=True)


def tell_counts(game: Game, regions: Iterable[Counts], *, in_fall: bool, words: str = "") -> None:
    courts: dict[DomainId, list[RegionCount]] = defaultdict(list)
    for counts in regions:
        for domain, count in counts.items():
            courts[domain].append(count)
    for domain, own in courts.items():
        changes = [c for each in own for c in (*each.growth, *each.deaths, *each.unrest)]
        rolls = [roll for each in own for roll in each.rolls]
        fact = PeopleCounted(domain, own, in_fall, words, changes=changes, rolls=rolls)
        game.tell(court(domain), fact)


def forget_the_year(game: Game) -> None:
    game.put(Weather())
    for land in game.all(Countryside):
        game.put(land.with_(year=Year()))


def roll_population(game: Game, region: Region) -> tuple[PopulationRow, Roll]:
    tables, year = game.tables(LiegeTables), countryside(game, region).year
    dice = tables.harvest[year.harvest].next
    return game.roll_on(tables.population, region.id, dice=dice, modifier=year.modifier(game))


def change_population(
    game: Game, region: Region, row: PopulationRow, rolls: Sequence[Roll]
) -> Counts:
    """One row's effect on people and unrest alone."""
    counts = _follow(game, region, row, rolls)
    if row.percent < 0 or (row.percent and countryside(game, region).unrest):
        unrest = move_unrest(game, region, -row.percent, row.name.lower())
        if holder := holder_of(game, region):
            counts[holder] = counts[holder]._replace(unrest=unrest)
    return counts


def _reckon(game: Game, region: Region) -> Counts:
    land, markers = countryside(game, region), markers_on(game, region)
    harvest = game.tables(LiegeTables).harvest[land.year.harvest]
    row, roll = roll_population(game, region)
    # Every landholder's ledger gets this, so it leaves out the burdens that only the holder knows.
    dice = f"; {harvest.name.lower()}: rolled {roll.total} on {harvest.next}"
    counts = _follow(game, region, row, [roll], dice)
    counts = {domain: count._replace(harvest=harvest) for domain, count in counts.items()}
    if markers:
        counts = _suffer_plague(game, region, markers, counts)
    unrest = _settle_unrest(game, region, row, markers)
    if land.holder:
        counts[land.holder] = counts[land.holder]._replace(year=land.year, unrest=unrest)
    return counts


def _follow(
    game: Game, region: Region, row: PopulationRow, rolls: Sequence[Roll], dice: str = ""
) -> Counts:
    before = {each: people_in(hexes_in(game, region, each)) for each in landholders(game, region)}
    growth = _move_by(game, region, row.percent, row.name, f"{signed(row.percent)}%{dice}")
    return {
        domain: RegionCount(region, row, people, rolls, [c for c in growth if c.domain == domain])
        for domain, people in before.items()
    }


def _move_by(game: Game, region: Region, percent: int, why: str, working: str) -> list[Change]:
    hexes = hexes_in(game, region)
    if not (amount := int(Fraction(people_in(hexes) * percent, 100))):
        return []
    changes = move_people(game, hexes, amount, f"{why} in {region.name}", working)
    return [change for change in changes.values() if change.amount]


def _suffer_plague(game: Game, region: Region, markers: int, counts: Counts) -> Counts:
    percent = deadliness(game, markers)
    working = f"−{percent}% for {counted(markers, 'marker')}"
    deaths = _move_by(game, region, -percent, "Plague", working)
    roll = game.roll(game.tables(LiegeTables).sickness.abates, "liege.abatement", region.id)
    set_markers(game, region, markers - roll.total)
    toll = PlagueToll(markers, roll, markers_on(game, region))
    return {
        domain: count._replace(
            plague=toll,
            deaths=[change for change in deaths if change.domain == domain],
            rolls=[*count.rolls, roll],
        )
        for domain, count in counts.items()
    }


def _causes(world: World, land: Countryside, row: PopulationRow, markers: int) -> dict[str, int]:
    """What moves unrest in fall. They are summed before the floor of 0 applies."""
    settings = world.one(LiegeSettings)
    causes = {
        row.name.lower(): -row.percent,
        "plague": deadliness(world, markers) if settings.plague_unrest else 0,
    }
    if land.year.quiet and land.unrest and sum(causes.values()) <= 0:
        causes["a quiet year"] = -settings.unrest_decay
    return {cause: points for cause, points in causes.items() if points}


def _settle_unrest(game: Game, region: Region, row: PopulationRow, markers: int) -> list[Change]:
    land = countryside(game, region)
    causes = _causes(game, land, row, markers)
    if (not land.unrest and all(points < 0 for points in causes.values())) or not causes:
        return []
    why = ", ".join(f"{cause} {signed(points)}" for cause, points in causes.items())
    return move_unrest(game, region, sum(causes.values()), why)


def harvests_ahead(world: World, region: Region) -> dict[str, Fraction]:
    """The chance of each harvest before next fall. From spring it is known."""
    tables, season = world.tables(LiegeTables), season_of(world.week)
    if season is Season.FALL:
        winters = odds(tables.weather, tables.weather.dice)
    elif season is Season.WINTER:
        winters = [(weather_in(world, region), Fraction(1))]
    else:
        return {countryside(world, region).year.harvest: Fraction(1)}
    chances = {row.id: Fraction() for row in tables.harvest.rows}
    for weather, likelihood in winters:
        for harvest, chance in odds(tables.harvest, weather.next):
            chances[harvest.id] += likelihood * chance
    return chances


def revolt_odds(world: World, region: Region) -> Fraction:
    """The exact chance of a revolt next fall, if only weather and harvest befall the region."""
    tables, total = world.tables(LiegeTables), Fraction()
    if not people_in(hexes_in(world, region)):
        return total
    now, markers = countryside(world, region), markers_on(world, region)
    for harvest, likelihood in harvests_ahead(world, region).items():
        land = now.with_(year=now.year.with_(harvest=harvest))
        dice = tables.harvest[harvest].next
        for row, chance in odds(tables.population, dice, land.year.modifier(world)):
            unrest = land.unrest + sum(_causes(world, land, row, markers).values())
            total += likelihood * chance * revolt_chance(unrest)
    return total
