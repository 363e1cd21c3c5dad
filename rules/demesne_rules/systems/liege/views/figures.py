"""This system's figures: the temper of each region, and the food of each force."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import RULING, Dial, Figure, Fix, explained, field_dial
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Region, hexes_in, people_in
from demesne_rules.realm.military.forces import Force, at_home, forces_of
from demesne_rules.realm.military.tables import TroopTables, appetite, days_of_food
from demesne_rules.realm.views.military.figures import per_arm
from demesne_rules.systems.liege.foraging.scars import Scar, show_scar
from demesne_rules.systems.liege.policy import Policy
from demesne_rules.systems.liege.regions import regions_held
from demesne_rules.systems.liege.seasons.plague import deadliness, markers_on, set_markers
from demesne_rules.systems.liege.tables import DEED_NOUNS, Deed, LiegeTables
from demesne_rules.systems.liege.unrest.unrest import countryside, set_year, unrest_figure
from demesne_rules.systems.liege.views.policy import law_lines
from demesne_rules.systems.liege.views.prospects import revolt_causes, revolt_outlooks

_MOST = 1000


def figures(world: World, domain: Domain) -> Iterator[Figure]:
    risks = revolt_outlooks(world, domain.id)
    for region in regions_held(world, domain.id):
        yield from _region(world, domain.id, region, risks[region.id])
        yield _burden(world, region, "forage", "forages")
        yield _burden(world, region, "recruit", "levies")
    for force in forces_of(world, domain.id):
        yield from _rations(world, force)
    for scar in world.where(Scar, "witness", domain.id):
        yield _scar(world, scar)
    if policy := world.find(Policy, domain.id):
        for line in law_lines(world, policy.law):
            rule = "Your own law, which the DM has allowed. What is paid for causes no unrest."
            yield explained(line, rule, name=f"Policy: {line.label}")


def _region(world: World, domain: DomainId, region: Region, risk: Fraction) -> Iterator[Figure]:
    tables, land = world.tables(LiegeTables), countryside(world, region)

    def set_unrest(game: Game, fix: Fix) -> None:
        game.put(land.with_(unrest=fix.to))
        game.record(domain, unrest_figure(region), land.unrest, fix.to, RULING, fix.reason)

    yield Figure(
        f"Unrest in {region.name}",
        land.unrest,
        "It rises with foraging, levies, torching and quarantine, and in fall by a point for each "
        "percent of the people who die. Growth lowers it as much, and putting down a revolt halves "
        "it. A region that you hold securely gives one forage and one levy a year free.",
        [Line(f"A {noun} adds", str(tables.burdens[d].unrest)) for d, noun in DEED_NOUNS.items()],
        label=region.name,
        ledger=unrest_figure(region),
        dial=Dial(set_unrest, 0, _MOST),
    )
    yield Figure(
        f"Chance of revolt in {region.name}",
        percent(risk),
        "In fall the population roll moves unrest, and the region then rises on a d10 at or under "
        "it. This counts every way in which the dice can fall, if nothing else befalls the region. "
        "A revolt that is under way ends unless this roll raises a new one.",
        revolt_causes(world, region),
        label=region.name,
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
        label=region.name,
        dial=Dial(lambda game, fix: set_markers(game, region, fix.to), 0, _MOST),
        minor=not markers,
    )


def _burden(world: World, region: Region, deed: Deed, field: str) -> Figure:
    year, penalty = countryside(world, region).year, world.tables(LiegeTables).burdens[deed].penalty
    return Figure(
        f"{field.title()} this year in {region.name}",
        getattr(year, field),
        f"Each is {signed(-penalty)} on fall's population roll, after which the count restarts.",
        label=region.name,
        dial=Dial(lambda g, fix: set_year(g, region, year.with_(**{field: fix.to})), 0, _MOST),
        minor=not getattr(year, field),
    )


def _rations(world: World, force: Force) -> Iterator[Figure]:
    eats = per_arm(force, world.tables(TroopTables).eats)
    yield Figure(
        f"Days of food for {force.name}",
        days_of_food(world, force),
        "Its supplies divided by what it eats in a day, rounded down. On your land it is fed free.",
        [
            Line("Supplies", f"{force.supplies:,}"),
            Line("Eaten a day", f"{appetite(world, force):,}", eats),
            Line("It is", "at home" if at_home(world, force) else "away", f"in hex {force.hex}"),
        ],
        label=force.name,
    )
    for name, field, rule in (
        ("Days of delay", "delay", "Days owed to foraging and burning pass before it marches."),
        ("Hungry days", "hungry_days", "Days without food, which cost troops at the turn's end."),
    ):
        days, dial = getattr(force, field), field_dial(force, field, 0, _MOST)
        yield Figure(f"{name} for {force.name}", days, rule, dial=dial, minor=not days)


def _scar(world: World, scar: Scar) -> Figure:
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
        dial=Dial(turn, 0, most),
        minor=True,
    )
