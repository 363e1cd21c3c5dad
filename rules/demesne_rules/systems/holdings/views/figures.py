"""This system's figures: development, territory, forts and building."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import Dial, Figure, Fix, explained, field_dial
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import HexId
from demesne_rules.realm.land.hexes import HAMLET_LIMIT, Hex, Terrain, hexes_of, people_in
from demesne_rules.realm.military.levies import called_up, levy_room
from demesne_rules.realm.projects.projects import Project
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.rulebook import totals
from demesne_rules.systems.holdings.building.projects import Clock, clocks_of
from demesne_rules.systems.holdings.forts.forts import Fort, Holding, forts_of
from demesne_rules.systems.holdings.forts.garrisons import forces_in, needs_of
from demesne_rules.systems.holdings.forts.maintenance import maintenance_of
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.settlements.development import level_of, market_class, so_many
from demesne_rules.systems.holdings.settlements.labor import labor_free
from demesne_rules.systems.holdings.settlements.requisition import taxpayers
from demesne_rules.systems.holdings.tables import HoldingsTables
from demesne_rules.systems.holdings.territory.influence import influence_left
from demesne_rules.systems.holdings.territory.territory import weeks_of_grace
from demesne_rules.systems.holdings.views.building import project_line
from demesne_rules.systems.holdings.views.garrisons import garrison_lines
from demesne_rules.systems.holdings.views.settlements import labor_line
from demesne_rules.systems.holdings.views.sheet import (
    development_lines,
    land_lines,
    maintenance_line,
    monthly_cost,
    rolling_forts,
)

_LAND_RULES = {
    "Territory": "The hexes that lie within a fort's Influence and that its garrison defends.",
    "Held by old right": "Land that you had before you had a fort. It needs no defending.",
    "Undefended": "Former territory that no garrison now defends. It is lost unless one does.",
    "Outside your territory": "Land that you hold, but that no fort of yours defends.",
}


def figures(world: World, domain: Domain) -> Iterator[Figure]:
    yield from _development(world, domain)
    yield from _land(world, domain)
    for fort in forts_of(world, domain.id):
        yield from _fort(world, fort)
    if rolling := rolling_forts(world, domain.id):
        rule = "The average: each Exhaustion on a fort's Hazard Die costs a share of its price."
        costs = [Line(fort.name, gp(monthly_cost(world, fort))) for fort in rolling]
        yield explained(maintenance_line(world, rolling), rule, costs)
    for project in clocks_of(world, domain.id):
        yield from _project(world, project)
    for hex_ in hexes_of(world, domain.id):
        if hex_.terrain is not Terrain.WATER:
            yield _hamlets(hex_)


def _development(world: World, domain: Domain) -> Iterator[Figure]:
    tables, level = world.tables(HoldingsTables), level_of(world, domain.id)
    lines = {line.label: line for line in development_lines(world, domain)}
    steps = [Line(str(each), so_many(*each.needs), each.land) for each in tables.levels[1:]]
    rule = "The highest level whose settlements you have. A larger one counts for a smaller."
    yield explained(lines["Level"], rule, steps)
    if level.number:
        yield explained(lines["Settlements"], "Those in the hexes that you hold.")
    yield _labor(world, domain.id)
    for rarity in range(1, len(level.odds) + 1):
        made = [
            Line(so_many(n, kind), gp(in_copper(world, n * tables.settlements[kind].production)))
            for kind, n in taxpayers(world, domain.id).items()
            if market_class(kind) >= rarity
        ]
        rule = (
            f"The chance is that of level {level}. Goods can be worth a tenth of what your "
            f"settlements of market class {rarity} or higher produce in a Span. "
            "A settlement gives its tenth once in a Span, whatever the rarities."
        )
        yield explained(lines[f"Requisition, rarity {rarity}"], rule, made)
    if not world.has_rules_for(Subject.RECRUITING):
        yield Figure(
            "Can levy",
            levy_room(world, domain.id),
            f"{world.one(HoldingsSettings).levy_percent}% of your people, less "
            "those already under arms.",
            [
                Line("People", f"{people_in(hexes_of(world, domain.id)):,}"),
                Line("Under arms", f"{called_up(world, domain.id):,}"),
            ],
        )
    holding = world.get(Holding, domain.id)
    yield Figure(
        "Highest level reached",
        holding.highest_level,
        "Migrants come only the first time that a domain reaches a level.",
        dial=field_dial(holding, "highest_level", holding.level, tables.levels[-1].number),
        minor=True,
    )


def _labor(world: World, domain: DomainId) -> Figure:
    level, projects = level_of(world, domain), clocks_of(world, domain)
    taken = {project.name: project.terms.labor for project in projects}
    rest = level.labor - sum(taken.values()) - labor_free(world, domain)
    taken["Services requisitioned"] = max(0, rest)
    inputs = [Line(f"Level {level} gives", gp(in_copper(world, level.labor)))]
    inputs += [Line(name, gp(-in_copper(world, d))) for name, d in taken.items() if d]
    rule = "Your level's labor, less what projects and requisitioned services take up."
    return explained(labor_line(world, domain), rule, inputs)


def _land(world: World, domain: Domain) -> Iterator[Figure]:
    reach = [
        Line(fort.name, f"defends {len(fort.defended)}", f"of {len(fort.influence)} in Influence")
        for fort in forts_of(world, domain.id)
    ]
    for line in land_lines(world, domain):
        yield explained(line, _LAND_RULES[line.label], reach)
    holding, grace = world.get(Holding, domain.id), weeks_of_grace(world)
    for key, weeks in holding.slipping.items():

        def turn(game: Game, fix: Fix, key: HexId = key) -> None:
            game.put(holding.with_(slipping={**holding.slipping, key: fix.to}))

        rule = (
            f"It is lost after {counted(grace, 'week')}, once you have had a whole turn's warning."
        )
        dial = Dial(turn, 0, grace)
        yield Figure(f"Weeks undefended of hex {key}", weeks, rule, dial=dial, minor=True)


def _fort(world: World, fort: Fort) -> Iterator[Figure]:
    tables, plan = world.tables(HoldingsTables), fort.plan(world)
    garrison, hazard = garrison_lines(world, fort)
    needs = needs_of(world, fort.kind)
    yield Figure(
        f"Influence of {fort.name}",
        influence_left(world, fort),
        "How many hexes it reaches: that of its kind, less 1 for each Exhaustion. Difficult "
        "ground shortens the way, and water and rivals' land stop it. Below 0 it defends nothing.",
        [Line(fort.kind.title(), str(plan.influence)), Line("Exhaustion", str(fort.exhaustion))],
        label=fort.name,
    )
    forces = [Line(force.name, force.makeup) for force in forces_in(world, fort)]
    yield Figure(
        f"Garrison of {fort.name}",
        garrison.value,
        "All your troops in its hex. Unless half are mounted, they patrol one hex less far.",
        [
            *forces,
            Line("Needed", f"{needs.least:,}", f"half is {needs.half:,}, most {needs.most:,}"),
        ],
        label=fort.name,
    )
    faces = (Line(row.id.title(), totals(row)) for row in tables.hazard.rows)
    land = level_of(world, fort.domain).land
    sizes = zip(needs, tables.penalties[land], strict=True)
    grades = f"{land}: " + ", ".join(f"+{penalty} with {size:,}" for size, penalty in sizes)
    yield Figure(
        f"Hazard of {fort.name}",
        hazard.value,
        f"It is taken from the fort's {tables.hazard.dice} each Span, and is set by your level and "
        f"the garrison. With less than the least garrison it is +{tables.worst_penalty}.",
        [Line("Garrison", garrison.value, grades), *faces],
        label=fort.name,
    )
    cost, price = maintenance_of(world, fort.kind), gp(in_copper(world, plan.price))
    yield Figure(
        f"Exhaustion of {fort.name}",
        fort.exhaustion,
        "One for each Exhaustion on its Hazard Die that has not been paid off.",
        [
            Line("Each costs", gp(cost), f"{tables.maintenance_percent}% of {price}"),
            Line("Owed", gp(fort.exhaustion * cost)),
        ],
        label=fort.name,
        dial=field_dial(fort, "exhaustion", 0, 1000),
    )


def _project(world: World, project: Project[Clock]) -> Iterator[Figure]:
    settings, terms = world.one(HoldingsSettings), project.terms

    def dial(field: str, least: int, most: int) -> Dial:
        return Dial(lambda game, fix: game.put(project.with_terms(**{field: fix.to})), least, most)

    when = (
        f"every {counted(settings.steady_spans, 'Span')}"
        if settings.steady_spans
        else "each time that a fort whose Influence reaches it rolls Locality"
    )
    yield Figure(
        f"Progress of {project.name}",
        terms.ticks,
        f"Its clock ticks {when}, and the tick that fills it finishes the work.",
        [Line("Clock", f"{terms.ticks} of {terms.clock}", project_line(world, project).working)],
        label=project.name,
        dial=dial("ticks", 0, terms.clock - 1),
    )
    yield Figure(
        f"Clock of {project.name}",
        terms.clock,
        "The ticks that the work takes, set by its kind when it was begun.",
        dial=dial("clock", terms.ticks + 1, 100),
        minor=True,
    )
    yield Figure(
        f"Labor in d of {project.name}",
        terms.labor,
        "The part of your own labor that it takes up until it is finished.",
        dial=dial("labor", 0, terms.price),
        minor=True,
    )


def _hamlets(hex_: Hex) -> Figure:
    return Figure(
        f"Hamlets in hex {hex_.id}",
        hex_.hamlets,
        f"A hex holds up to {HAMLET_LIMIT}, besides a larger settlement.",
        dial=Dial(lambda game, fix: game.put(hex_.with_hamlets(fix.to)), 0, HAMLET_LIMIT),
        minor=True,
    )
