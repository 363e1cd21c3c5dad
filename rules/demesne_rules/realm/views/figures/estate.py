"""The figures that a domain has under any rules: money, stores, land, people and allies."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import chain

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import MONEY_LIMIT, gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import COUNT_LIMIT, counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import RULING, Dial, Fix, field_dial
from demesne_rules.realm.diplomacy.relations import allies_of, enemies_of
from demesne_rules.realm.diplomacy.trade import trading_partners
from demesne_rules.realm.domains.domains import Domain, Estate, gain_xp, name_of, store_supplies
from demesne_rules.realm.land.hexes import (
    FAMILY,
    Hex,
    Region,
    RegionId,
    Terrain,
    families_in,
    hexes_in,
    hexes_of,
    move_people,
    people_in,
    resources_in_words,
)
from demesne_rules.realm.money.treasury import Treasury, move_cash, move_services
from demesne_rules.realm.views.figures.figure import Figure, Part
from demesne_rules.realm.views.money.tribute import tribute_figures

XP_SOURCES = Slot[Line]()
"""What earns experience under a system."""
SERVICES_RULE = Slot[Callable[[World], str]]()
"""How a system gives work in kind, and what becomes of it."""

_MOST_INPUTS = 15


def estate_parts(world: World, domain: Domain) -> Iterator[Part]:
    own = domain.id
    hexes, held = hexes_of(world, own), defaultdict[RegionId, list[Hex]](list)
    for hex_ in hexes:
        held[hex_.region].append(hex_)
    regions = [world.get(Region, key) for key in sorted(held)]
    means = chain([_people(world, own, hexes, regions)], _money(world, own), _estate(world, own))
    has_any = hexes or world.get(Treasury, own).cash or world.get(Estate, own).xp
    yield Part("", means if has_any else (replace(each, on_sheet=False) for each in means))
    yield Part("Land", (_region(world, region, held[region.id]) for region in regions))
    yield Part("War and alliance", chain(_relations(world, own), tribute_figures(world, own)))


def _money(world: World, domain: DomainId) -> Iterator[Figure]:
    treasury = world.get(Treasury, domain)
    tied = [Line("Tied up", gp(treasury.reserved)), Line("Can be spent", gp(treasury.spendable))]
    yield Figure(
        "Treasury",
        treasury.cash,
        "The domain's coin: all that has come in, less all that has gone out.",
        tied if treasury.reserved else (),
        note=f"{gp(treasury.spendable)} can be spent this month" if treasury.reserved else "",
        money=True,
        ledger="treasury",
        dial=Dial(lambda g, fix: move_cash(g, domain, fix.by, RULING, fix.reason), 0, MONEY_LIMIT),
    )
    rules = [rule(world) for rule in world.provided(SERVICES_RULE)]
    if rules or treasury.services:
        yield Figure(
            "Services",
            treasury.services,
            " ".join(rules) or "Work in kind that is owed to you.",
            note="work in kind, until the month ends",
            money=True,
            ledger="services",
            dial=Dial(
                lambda g, f: move_services(g, domain, f.by, RULING, f.reason), 0, MONEY_LIMIT
            ),
            on_sheet=treasury.services > 0,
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
        reads=counted(estate.stores, "supply"),
        ledger="stores",
        dial=Dial(lambda game, fix: store_supplies(game, domain, fix.by, RULING, fix.reason)),
        on_sheet=estate.stores > 0,
        minor=not estate.stores,
    )

    def set_routes(game: Game, fix: Fix) -> None:
        game.put(estate.with_(trade_routes=fix.to))
        game.record(domain, "trade routes", estate.trade_routes, fix.to, RULING, fix.reason)

    yield Figure(
        "Trade routes",
        estate.trade_routes,
        "One for each trade agreement, with those that events have opened or closed.",
        lambda: (
            Line("Agreement with", name_of(world, d)) for d in trading_partners(world, domain)
        ),
        ledger="trade routes",
        dial=Dial(set_routes, 0, 1000),
        on_sheet=estate.trade_routes > 0,
        minor=not estate.trade_routes,
    )


def _people(world: World, domain: DomainId, hexes: list[Hex], regions: list[Region]) -> Figure:
    counts = [(region.name, families_in(world, region, domain)) for region in regions]
    count = sum(families for _, families in counts)
    families = Figure(
        "Families",
        count,
        f"In each region, the people whom you govern divided by {FAMILY}, rounded down.",
        lambda: _largest(dict(counts)),
        minor=not hexes,
    )
    return Figure(
        "People",
        people_in(hexes),
        "All who live in the hexes that you hold, levies included.",
        lambda: _largest({r.name: people_in(hexes_in(world, r, domain)) for r in regions}),
        note=counted(count, "family"),
        beside=lambda: [families],
        ledger="people",
        dial=_census(hexes),
        minor=not hexes,
    )


def _region(world: World, region: Region, hexes: list[Hex]) -> Figure:
    people = people_in(hexes)
    return Figure(
        f"People in {region.name}",
        people,
        "Those who live in your hexes of the region. "
        "The ledger counts the whole domain's people together.",
        lambda: _largest({f"Hex {hex_.id}": hex_.people for hex_ in hexes}),
        label=region.name,
        reads=counted(people, "person"),
        note="; ".join(_described(region, hexes)),
        beside=lambda: _within(world, region, hexes),
        ledger="people",
        dial=_census(hexes),
    )


def _described(region: Region, hexes: Sequence[Hex]) -> Iterator[str]:
    extent = f"hex {hexes[0].id}" if len(hexes) == 1 else f"{len(hexes)} hexes"
    terrain = ", ".join(dict.fromkeys(hex_.terrain for hex_ in hexes))
    extent = "" if extent == region.name.lower() else f"{extent}, "
    yield f"{extent}{terrain}, {region.location}"
    if region.resources:
        yield resources_in_words(region.resources)
    yield from (f"a lair in {hex_.id}" for hex_ in hexes if not hex_.cleared)
    if region.rebels:
        yield f"in revolt, with {counted(region.rebels, 'rebel')}"


def _within(world: World, region: Region, hexes: Sequence[Hex]) -> Iterator[Figure]:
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
        dial=field_dial(region, "rebels", 0, people_in(hexes_in(world, region))),
        minor=not region.rebels,
    )


def _relations(world: World, domain: DomainId) -> Iterator[Figure]:
    for name, others, rule in (
        ("At war with", enemies_of(world, domain), "A war lasts until peace is made."),
        ("Allied with", allies_of(world, domain), "An alliance lasts until it is ended or broken."),
    ):
        if others:
            yield Figure(name, listed(name_of(world, other) for other in others), rule)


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
