"""This system's figures, as the domain sheet sets them out."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial, field_dial
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.realm.land.hexes import HAMLET_LIMIT, Hex, Terrain, hexes_of, people_in
from demesne_rules.realm.military.levies import called_up, levy_room
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import OFF_THE_SHEET, Figure, Part
from demesne_rules.systems.holdings.forts.forts import (
    Holding,
)
from demesne_rules.systems.holdings.forts.retirees import Retreat, is_retired
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.settlements.development import (
    CLASSES,
    at_least,
    census,
    level_of,
    market_class,
    so_many,
)
from demesne_rules.systems.holdings.settlements.requisition import goods_ceiling, taxpayers
from demesne_rules.systems.holdings.tables import HoldingsTables, Level
from demesne_rules.systems.holdings.territory.zones import trading_with
from demesne_rules.systems.holdings.views.building import under_way
from demesne_rules.systems.holdings.views.figures.fort_figures import forts_in_brief, land_figures
from demesne_rules.systems.holdings.views.settlements import labor_figure


def sheet(world: World, domain: Domain) -> Iterator[Part]:
    yield Part("Development", [*_development(world, domain.id), *land_figures(world, domain.id)])
    yield Part("Forts", forts_in_brief(world, domain.id))
    yield Part("Building", under_way(world, domain))
    yield Part(OFF_THE_SHEET, _minor(world, domain.id))


def _development(world: World, domain: DomainId) -> Iterator[Figure]:
    levels, level = world.tables(HoldingsTables).levels, level_of(world, domain)
    found, outlook = census(hexes_of(world, domain)), ""
    for after in levels[level.number + 1 :][:1]:
        count, kind = after.needs
        outlook = f"{after} takes {so_many(count, kind)}, and you have {at_least(found, kind)}"
    yield Figure(
        "Level",
        f"{level}, {level.land}",
        "The highest level whose settlements you have. A larger one counts for a smaller.",
        lambda: (Line(str(each), so_many(*each.needs), each.land) for each in levels[1:]),
        note=outlook,
    )
    if is_retired(world, domain):
        retirees = listed(world.get(Retreat, domain).retirees)
        yield Figure(
            "Ruled in retirement by", retirees, "Those who retired here with /fort retire."
        )
    if level.number:
        sizes = (so_many(found[kind], kind) for kind in reversed(CLASSES) if found[kind])
        yield Figure("Settlements", ", ".join(sizes), "Those in the hexes that you hold.")
    yield labor_figure(world, domain)
    if level.number:
        rule = f"A domain of level {levels[1]} or higher keeps its rulers."
        yield Figure("The party's living costs", "none while it lives here", rule)
    yield from (_requisition(world, domain, level, n + 1) for n in range(len(level.odds)))
    if not world.has_rules_for(Subject.RECRUITING):
        yield _levy(world, domain)
    if partners := sorted(trading_with(world, domain) - {domain}):
        names = listed(name_of(world, partner) for partner in partners)
        yield Figure(
            "Trades with", names, "Your partners in trade, whose settlements support yours."
        )


def _requisition(world: World, domain: DomainId, level: Level, rarity: int) -> Figure:
    def production() -> Iterator[Line]:
        for kind, count in taxpayers(world, domain).items():
            if market_class(kind) >= rarity:
                each = world.tables(HoldingsTables).settlements[kind].production
                yield Line(so_many(count, kind), gp(in_copper(world, count * each)))

    return Figure(
        f"Requisition, rarity {rarity}",
        f"{level.odds[rarity - 1]} in 6",
        f"The chance is that of level {level}. Goods can be worth a tenth of what your "
        f"settlements of market class {rarity} or higher produce in a Span. "
        "A settlement gives its tenth once in a Span, whatever the rarities.",
        production,
        note=f"goods up to {gp(goods_ceiling(world, domain, rarity))}",
    )


def _levy(world: World, domain: DomainId) -> Figure:
    room, share = levy_room(world, domain), world.one(HoldingsSettings).levy_percent
    return Figure(
        "Can levy",
        room,
        f"{share}% of your people, less those already under arms.",
        lambda: [
            Line("People", f"{people_in(hexes_of(world, domain)):,}"),
            Line("Under arms", f"{called_up(world, domain):,}"),
        ],
        on_sheet=room > 0,
    )


def _minor(world: World, domain: DomainId) -> Iterator[Figure]:
    holding, highest = world.get(Holding, domain), world.tables(HoldingsTables).levels[-1].number
    yield Figure(
        "Highest level reached",
        holding.highest_level,
        "Migrants come only the first time that a domain reaches a level.",
        dial=field_dial(holding, "highest_level", holding.level, highest),
        minor=True,
    )
    yield from (_hamlets(h) for h in hexes_of(world, domain) if h.terrain is not Terrain.WATER)


def _hamlets(hex_: Hex) -> Figure:
    return Figure(
        f"Hamlets in hex {hex_.id}",
        hex_.hamlets,
        f"A hex holds up to {HAMLET_LIMIT}, besides a larger settlement.",
        dial=Dial(lambda game, fix: game.put(hex_.with_hamlets(fix.to)), 0, HAMLET_LIMIT),
        minor=True,
    )
