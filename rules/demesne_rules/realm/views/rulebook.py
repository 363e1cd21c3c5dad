"""Pages of the rules as a campaign plays them, and those that belong to no one system.

A page keeps its numbers in its lines, each under a label that no house rule changes, so that it can
be compared line by line with the printed one.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

from demesne_rules.engine.calendar import MONTH, SEASON, YEAR
from demesne_rules.engine.dice import read_dice
from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.tables.shapes import Row, Table
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import FAMILY
from demesne_rules.realm.military.levies import levy_percent
from demesne_rules.realm.military.tables import TroopTables, needs_food
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.subjects import Subject


class Page(NamedTuple):
    name: str
    text: str = ""
    lines: Sequence[Line] = ()
    sections: Sequence[Section] = ()
    secret: bool = False
    """Only the DM may read it."""
    indexed: bool = True
    """False if another page lists it."""


PAGES = Slot[Callable[[World], Iterable[Page]]]()
"""A system's chapter of the rules."""


def dice(expression: str, unit: str = "") -> str:
    return f"{expression.replace('x', '×')} {unit}".strip()


def share(part: Fraction) -> str:
    return f"{float(part) * 100:.4g}%"


def spoken(row: Row) -> str:
    return capital(row.id.replace("-", " "))


def totals(row: Row) -> str:
    return "–".join(dict.fromkeys(f"{end:,}".replace("-", "−") for end in row.span))


def rolled(table: Table[Any], row: Row) -> str:
    """When a row comes up, on a table that is rolled with its own dice and nothing added."""
    least, most = read_dice(table.dice).span
    if row.span[0] > most or row.span[1] < least:
        return "never"
    within = row.with_(span=(max(least, row.span[0]), min(most, row.span[1])))
    return f"{totals(within)} on {dice(table.dice)}"


def notes(*parts: str) -> str:
    """Those that are not empty."""
    return "; ".join(filter(None, parts))


def names(things: Iterable[str]) -> str:
    return ", ".join(things) or "none"


def pages(world: World) -> Iterator[Page]:
    country, troops = world.tables(Country), world.tables(TroopTables)
    settings = world.one(CampaignSettings)
    yield Page(
        "Time and turns",
        "The year starts in fall. Orders take effect at once, and the world moves when a turn is "
        "played. A decision waits at least one whole turn for you, and then takes its default.",
        [
            Line("A month", counted(MONTH, "week")),
            Line("A season", counted(SEASON, "week")),
            Line("A year", counted(YEAR, "week")),
        ],
    )
    families = [
        Line(capital(place), dice(roll)) for place, roll in country.starting_families.items()
    ]
    terrains = [Line(spoken(row), rolled(country.terrain, row)) for row in country.terrain.rows]
    yield Page(
        "Founding a domain",
        "Ask with /domain found, and the DM approves. A new domain takes one region. Where forts "
        "are the only rules, it starts in empty wilderness with the price of a Hamlet instead.",
        [
            Line("Treasury", gp(settings.starting_treasury)),
            Line("Household troops", f"{settings.household:,}", "they draw no wages"),
            Line("A family", f"{FAMILY} people"),
            Line("A hex", f"{counted(settings.hex_miles, 'mile')} across"),
        ],
        [Section("Starting families", families), Section("Terrain, on a blank map", terrains)],
    )
    kinds = [
        Line(capital(kind), f"{gp(worth)} a family a month", rolled(table, table[kind]))
        for table in [country.resource_kind]
        for kind, worth in country.resource_yield.items()
    ]
    found = [
        Line(capital(terrain), working=names(name for each in by_kind.values() for name in each))
        for terrain, by_kind in country.resources.items()
    ]
    unpaid = "" if world.has_rules_for(Subject.INCOME) else " No rules in play pay that yield."
    yield Page(
        "Resources",
        f"A resource's kind sets what it yields, and the land sets what it is.{unpaid}",
        kinds,
        [Section("What each terrain has", found)],
    )
    wages = [Line(capital(arm), gp(wage)) for arm, wage in country.wages.items()]
    supplies = [
        Line(capital(arm), f"eats {eats:,} a day", f"carries {getattr(troops.carries, arm):,}")
        for arm, eats in troops.eats
    ]
    yield Page(
        "Troops and wages",
        "Hiring with /force hire costs a month's wage in advance. "
        "Wages then fall due at each month's end, also for troops dismissed after serving part of "
        "it, and what cannot be paid is owed.",
        [
            Line("Hirelings arrive after", counted(troops.hiring.weeks, "week")),
            Line(
                "Hirelings in a month",
                f"1 for each {troops.hiring.people_for_one:,} people",
                f"or {troops.hiring.at_least:,} if that is more",
            ),
            Line("Buying a wagon", gp(troops.wagon_price)),
            Line("Levies, at most", f"{levy_percent(world)}% of your people"),
        ],
        [
            Section("A month's wage", wages),
            Section("Supplies, for each head or wagon", supplies if needs_food(world) else []),
        ],
    )
    yield _marching(world, troops)


def _marching(world: World, troops: TroopTables) -> Page:
    lines = [
        Line("By road", f"{counted(troops.road_pace, 'mile')} a day"),
        Line("Off the road", f"{counted(troops.field_pace, 'mile')} a day"),
    ]
    food = "In this campaign troops need no supplies."
    if needs_food(world):
        food = (
            "It is fed free on its own land, and fills its packs when it leaves. Abroad it forages "
            "enemy or unclaimed land when low, or else turns for home once its march is over."
        )
        lines.append(Line("What the stores lack", f"1 gp for {troops.supplies_per_gp:,} supplies"))
        lines.append(Line("A hungry week's morale check", dice(troops.hunger)))
    return Page(
        "Marching and supply",
        "/force move sends a force by the quickest way over land, and /force attack sends it to "
        "fight. All forces march together, day by day, and no border stops them. Enemies that "
        "meet fight that day. /force stance says whether a force holds, engages or avoids. One "
        f"that waits for the DM neither moves nor eats. {food}",
        lines,
    )
