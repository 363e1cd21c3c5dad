"""This system's figures: the temper of each region, and the food of each force."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from functools import cache, partial

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import Season, season_of
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import capital, counted, listed, signed, with_article
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix, field_dial
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.land.hexes import Region, hexes_in, holder_of, people_in
from demesne_rules.realm.military.forces import Force, at_home
from demesne_rules.realm.military.tables import TroopTables, appetite, days_of_food
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.military.figures import per_arm
from demesne_rules.realm.views.military.roster import food_for
from demesne_rules.systems.liege.foraging.scars import Scar, show_scar
from demesne_rules.systems.liege.regions import regions_held
from demesne_rules.systems.liege.seasons.plague import Plague, deadliness, markers_on, set_markers
from demesne_rules.systems.liege.seasons.population import revolt_odds
from demesne_rules.systems.liege.seasons.weather import weather_in
from demesne_rules.systems.liege.tables import DEED_NOUNS, Deed, LiegeTables
from demesne_rules.systems.liege.unrest.security import insecurity
from demesne_rules.systems.liege.unrest.unrest import (
    Countryside,
    countryside,
    set_year,
    unrest_figure,
)
from demesne_rules.systems.liege.views.prospects import revolt_causes, revolt_outlooks

_MOST = 1000


def region_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    risks = cache(partial(revolt_outlooks, world, domain))

    def beside(region: Region) -> Iterator[Figure]:
        return _within(world, region, risks()[region.id])

    return (region_figure(world, r, partial(beside, r)) for r in regions_held(world, domain))


def region_figure(
    world: World, region: Region, beside: Callable[[], Iterable[Figure]] = tuple
) -> Figure:
    tables, land = world.tables(LiegeTables), countryside(world, region)

    def set_unrest(game: Game, fix: Fix) -> None:
        game.put(land.with_(unrest=fix.to))
        if holder := holder_of(game, region):
            game.record(holder, unrest_figure(region), land.unrest, fix.to, RULING, fix.reason)

    return Figure(
        f"Unrest in {region.name}",
        land.unrest,
        "It rises with foraging, levies, torching and quarantine, and in fall by a point for each "
        "percent of the people who die. Growth lowers it as much, and putting down a revolt halves "
        "it. A region that you hold securely gives one forage and one levy a year free.",
        lambda: (
            Line(f"{capital(with_article(noun))} adds", str(tables.burdens[d].unrest))
            for d, noun in DEED_NOUNS.items()
        ),
        label=region.name,
        reads=f"unrest {land.unrest}",
        note=_state(world, region, land),
        beside=beside,
        ledger=unrest_figure(region),
        dial=Dial(set_unrest, 0, _MOST),
    )


def _state(view: World, region: Region, land: Countryside) -> str:
    season, notes = season_of(view.week), []
    if season is Season.WINTER:
        notes.append(weather_in(view, region).name.lower())
    elif season is not Season.FALL:
        notes.append(view.tables(LiegeTables).harvest[land.year.harvest].name.lower())
        if not region.rebels:
            notes.append(f"{percent(revolt_odds(view, region))} chance of revolt in fall")
    if plague := view.find(Plague, region.id):
        markers = counted(plague.markers, "plague marker")
        notes.append(f"{markers}, quarantined" if plague.quarantined else markers)
    if land.year.burdens:
        notes.append(f"{listed(land.year.burdens)} this year")
    if land.holder and (cause := insecurity(view, region, land.holder)):
        notes.append(f"not held securely: {cause}")
    elif land.holder and land.year.free:
        free = (f"one {DEED_NOUNS[deed]}" for deed in land.year.free)
        notes.append(f"{listed(free)} can be had without unrest")
    return "; ".join(notes)


def _within(world: World, region: Region, risk: Fraction) -> Iterator[Figure]:
    tables = world.tables(LiegeTables)
    yield Figure(
        f"Chance of revolt in {region.name}",
        percent(risk),
        "In fall the population roll moves unrest, and the region then rises on a d10 at or under "
        "it. This counts every way in which the dice can fall, if nothing else befalls the region. "
        "A revolt that is under way ends unless this roll raises a new one.",
        lambda: revolt_causes(world, region),
        minor=not people_in(hexes_in(world, region)),
    )
    markers = markers_on(world, region)
    yield Figure(
        f"Plague markers in {region.name}",
        markers,
        "One for each outbreak in winter, and for each time that plague has spread here. In fall "
        f"each kills {tables.sickness.percent_per_marker}% of the people, and then "
        f"{tables.sickness.abates} are removed.",
        [Line("Deaths in fall", f"{deadliness(world, markers)}%")],
        dial=Dial(lambda game, fix: set_markers(game, region, fix.to), 0, _MOST),
        minor=not markers,
    )
    yield _burden(world, region, "forage", "forages")
    yield _burden(world, region, "recruit", "levies")


def _burden(world: World, region: Region, deed: Deed, field: str) -> Figure:
    year, penalty = countryside(world, region).year, world.tables(LiegeTables).burdens[deed].penalty
    return Figure(
        f"{field.title()} this year in {region.name}",
        getattr(year, field),
        f"Each is {signed(-penalty)} on fall's population roll, after which the count restarts.",
        dial=Dial(lambda g, fix: set_year(g, region, year.with_(**{field: fix.to})), 0, _MOST),
        minor=not getattr(year, field),
    )


def food_figure(world: World, force: Force) -> Figure:
    days, home = days_of_food(world, force), at_home(world, force)

    def inputs() -> Iterator[Line]:
        eats = per_arm(force, world.tables(TroopTables).eats)
        yield Line("Supplies", f"{force.supplies:,}")
        yield Line("Eaten a day", f"{appetite(world, force):,}", eats)
        yield Line("It is", "at home" if home else "away", f"in hex {force.hex}")

    return Figure(
        f"Days of food for {force.name}",
        days,
        "Its supplies divided by what it eats in a day, rounded down. On your land it is fed free.",
        inputs,
        label=force.name,
        reads=food_for(days),
        beside=lambda: _days_lost(force),
        on_sheet=bool(force.route) or not home,
    )


def _days_lost(force: Force) -> Iterator[Figure]:
    for name, field, rule in (
        ("Days of delay", "delay", "Days owed to its last errand pass before it marches."),
        ("Hungry days", "hungry_days", "Days since its last meal. Each costs morale."),
    ):
        days, dial = getattr(force, field), field_dial(force, field, 0, _MOST)
        yield Figure(f"{name} for {force.name}", days, rule, dial=dial, minor=not days)


def scar_figure(world: World, scar: Scar) -> Figure:
    most = world.tables(LiegeTables).forages_per_hex

    def turn(game: Game, fix: Fix) -> None:
        truth = game.find(Scar, scar.with_(witness=None).key) or scar
        show_scar(game, truth.with_(forages=fix.to), [scar.witness])

    return Figure(
        f"Forages of hex {scar.hex}",
        scar.forages,
        f"As you last saw it. A hex can be foraged {most} times, and not at all once it is "
        "torched. It recovers in spring.",
        label=f"Hex {scar.hex}",
        reads="torched" if scar.torched else f"foraged {scar.forages} of {most} times",
        dial=Dial(turn, 0, most),
        minor=True,
    )
