"""The figures that a domain has under any rules: money, stores, land and people."""

from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import MONEY_LIMIT, gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import COUNT_LIMIT, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import RULING, Dial, Figure, Fix, field_dial
from demesne_rules.realm.diplomacy.trade import trading_partners
from demesne_rules.realm.domains.domains import Domain, Estate, gain_xp, name_of, store_supplies
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Hex,
    Region,
    Terrain,
    families_in,
    families_of,
    hexes_in,
    hexes_of,
    move_people,
    people_in,
    regions_of,
)
from demesne_rules.realm.money.treasury import Treasury, move_cash

XP_SOURCES = Slot[Line]()
"""What earns experience under a system."""

_MOST_INPUTS = 15


def estate_figures(world: World, domain: Domain) -> Iterator[Figure]:
    yield from _money(world, domain.id)
    yield from _estate(world, domain.id)
    yield from _people(world, domain.id)
    for region in regions_of(world, domain.id):
        yield from _region(world, domain.id, region)


def _money(world: World, domain: DomainId) -> Iterator[Figure]:
    treasury = world.get(Treasury, domain)
    tied = [Line("Tied up", gp(treasury.reserved)), Line("Can be spent", gp(treasury.spendable))]
    yield Figure(
        "Treasury",
        treasury.cash,
        "The domain's coin: all that has come in, less all that has gone out.",
        tied if treasury.reserved else (),
        money=True,
        ledger="treasury",
        dial=Dial(lambda g, fix: move_cash(g, domain, fix.by, RULING, fix.reason), 0, MONEY_LIMIT),
    )


def _estate(world: World, domain: DomainId) -> Iterator[Figure]:
    estate = world.get(Estate, domain)
    yield Figure(
        "XP",
        estate.xp,
        "Experience that the ruler has earned by ruling.",
        world.provided(XP_SOURCES),
        ledger="XP",
        dial=Dial(lambda game, fix: gain_xp(game, domain, fix.by, RULING, fix.reason)),
    )
    yield Figure(
        "Stores",
        estate.stores,
        "Supplies kept at home. Forage that no force can carry goes in, "
        "and a force fills its packs from them as it marches through your land.",
        ledger="stores",
        dial=Dial(lambda game, fix: store_supplies(game, domain, fix.by, RULING, fix.reason)),
        minor=not estate.stores,
    )

    def set_routes(game: Game, fix: Fix) -> None:
        game.put(estate.with_(trade_routes=fix.to))
        game.record(domain, "trade routes", estate.trade_routes, fix.to, RULING, fix.reason)

    yield Figure(
        "Trade routes",
        estate.trade_routes,
        "One for each trade agreement, with those that events have opened or closed.",
        [Line("Agreement with", name_of(world, each)) for each in trading_partners(world, domain)],
        ledger="trade routes",
        dial=Dial(set_routes, 0, 1000),
        minor=not estate.trade_routes,
    )


def _people(world: World, domain: DomainId) -> Iterator[Figure]:
    hexes, regions = hexes_of(world, domain), regions_of(world, domain)
    yield Figure(
        "People",
        people_in(hexes),
        "All who live in the hexes that you hold, levies included.",
        _largest({r.name: people_in(hexes_in(world, r, domain)) for r in regions}),
        ledger="people",
        dial=_census(hexes),
        minor=not hexes,
    )
    yield Figure(
        "Families",
        families_of(world, domain),
        f"In each region, the people whom you govern divided by {FAMILY}, rounded down.",
        _largest({region.name: families_in(world, region, domain) for region in regions}),
        label="People",
        minor=not hexes,
    )


def _region(world: World, domain: DomainId, region: Region) -> Iterator[Figure]:
    hexes = hexes_in(world, region, domain)
    yield Figure(
        f"People in {region.name}",
        people_in(hexes),
        f"Those who live in your {counted(len(hexes), 'hex', 'hexes')} of the region. "
        "The ledger counts the whole domain's people together.",
        _largest({f"Hex {hex_.id}": hex_.people for hex_ in hexes}),
        label=region.name,
        ledger="people",
        dial=_census(hexes),
    )
    for hex_ in hexes if len(hexes) > 1 else ():
        rule = "A change in a region's people is shared among its hexes by their size."
        yield Figure(
            f"People in hex {hex_.id}", hex_.people, rule, dial=_census([hex_]), minor=True
        )
    yield Figure(
        f"Rebels in {region.name}",
        region.rebels,
        "Those who rose in a revolt, or the peasant militia if it has joined them and is larger. "
        "A region in revolt gives half its income and no recruits, and its building stops.",
        label=region.name,
        dial=field_dial(region, "rebels", 0, people_in(hexes_in(world, region))),
        minor=not region.rebels,
    )


def _largest(parts: dict[str, int]) -> list[Line]:
    ranked = sorted(parts.items(), key=lambda part: -part[1])
    if rest := ranked[_MOST_INPUTS:]:
        ranked[_MOST_INPUTS:] = [(f"{len(rest):,} more", sum(count for _, count in rest))]
    return [Line(name, f"{count:,}") for name, count in ranked]


def _census(hexes: Sequence[Hex]) -> Dial:
    homes = [hex_ for hex_ in hexes if hex_.people or hex_.terrain is not Terrain.WATER]

    def turn(game: Game, fix: Fix) -> None:
        move_people(game, homes, fix.by, RULING, fix.reason)
        for region in (game.get(Region, key) for key in {hex_.region for hex_ in homes}):
            if region.rebels > (people := people_in(hexes_in(game, region))):
                game.put(region.with_(rebels=people))

    return Dial(turn, 0, COUNT_LIMIT if homes else 0)
