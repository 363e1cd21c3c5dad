"""This system's pages of the rules."""

from collections.abc import Iterator

from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.world import World
from demesne_rules.realm.land.hexes import FortKind
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.rulebook import Page, dice, names, notes, spoken, totals
from demesne_rules.systems.holdings.forts.garrisons import needs_of
from demesne_rules.systems.holdings.settings import HoldingsSettings, in_copper
from demesne_rules.systems.holdings.settlements.development import so_many
from demesne_rules.systems.holdings.tables import FortPlan, HoldingsTables, Level
from demesne_rules.systems.holdings.views.prices import priced, road_prices, settlement_price

_HAZARDS = {
    "threat": "something attacks, and you give orders",
    "exhaustion": "−1 Influence until maintenance is paid",
    "expiration": "a crisis halts the settlements in its Influence",
    "locality": "the projects in its Influence tick",
    "clue": "a discovery",
    "reprieve": "nothing happens",
}


def pages(world: World) -> Iterator[Page]:
    tables, settings = world.tables(HoldingsTables), world.one(HoldingsSettings)

    def worth(d: int) -> str:
        return gp(in_copper(world, d))

    def fort_line(kind: FortKind, plan: FortPlan) -> Line:
        least, _, most = needs_of(world, kind)
        garrison = f"garrison {least:,} to {most:,}"
        return priced(world, kind, plan, f"Influence {plan.influence}", garrison)

    def level_line(level: Level) -> Line:
        remarks = notes(
            level.land,
            f"{level.people:,} people" if level.people else "",
            f"labor {worth(level.labor)}" if level.labor else "",
            f"requisitions {names(map(str, level.odds))}" if level.odds else "",
        )
        return Line(str(level), so_many(*level.needs) if level.needs[0] else "", remarks)

    yield Page(
        "Forts",
        "Build on a dry, cleared hex that is yours or unclaimed. Enlarging a fort costs the "
        "difference in price. Its garrison is all your troops in its hex.",
        [fort_line(*fort) for fort in tables.forts.items()],
    )
    yield Page(
        "Influence and territory",
        "A fort spends its Influence to reach across the map, but not into water or another's "
        "land. Each cleared hex that it reaches and defends is your territory. A mounted garrison "
        "defends all of it, one on foot a hex less far, and one below its least nothing. Nor does "
        "a fort below 0 Influence defend, and no project can begin where only such forts reach.",
        [
            Line("An ordinary hex", "1 Influence"),
            Line("A difficult hex", "2 Influence", names(tables.difficult)),
            Line(
                "Undefended land is lost after",
                counted(settings.lapse_spans, "Span"),
                "and a whole turn's warning",
            ),
            Line("A Span", counted(settings.span_weeks, "week")),
        ],
    )
    towns = [
        settlement_price(
            world,
            kind,
            f"zone {counted(plan.zone, 'hex')}" if plan.zone else "",
            f"makes {worth(plan.production)} a Span",
        )
        for kind, plan in tables.settlements.items()
    ]
    steady = settings.steady_spans
    ticks = f"every {counted(steady, 'Span')}" if steady else "on each Locality of the Hazard Die"
    yield Page(
        "Settlements and roads",
        "Pay in full at the start; cancelling returns half. An N-Clock takes N ticks, and "
        "finishing earns 1 XP for each d paid, outside labor included. "
        "A larger settlement needs smaller ones in its economic zone, which "
        "reaches twice as far by road. Those of another domain count under a trade agreement, and "
        "none supports two.",
        [
            Line("A clock ticks", ticks),
            Line(
                "An outside laborer",
                worth(settings.laborer_fee),
                f"for each {worth(tables.laborer_works)} beyond your own labor",
            ),
            Line("A new Hamlet brings", counted(tables.hamlet_people, "person")),
        ],
        [
            Section("Settlements", towns),
            Section("Roads, for each hex", road_prices(world)),
        ],
    )
    yield Page(
        "Development and requisitions",
        "A domain has the highest level whose settlements it holds, and first reaching one tops up "
        "its people. Taxes come in kind: /requisition has one try a Span for each rarity, and the "
        "chances are in 6, from rarity 1 up. Goods are worth at most a tenth of what is made, and "
        "a settlement gives its tenth once in a Span. Services come out of free labor. From D1 the "
        "party pays no Upkeep while it lives there. Its forts still need maintenance.",
        list(map(level_line, tables.levels)),
    )
    results = [Line(spoken(row), totals(row), _HAZARDS[row.id]) for row in tables.hazard.rows]
    penalties = [
        Line(capital(land), names(map(str, grades))) for land, grades in tables.penalties.items()
    ]
    costs = [
        Line("The die", dice(tables.hazard.dice)),
        Line("Maintenance for an Exhaustion", f"{tables.maintenance_percent}% of the fort's price"),
        Line("An unmet invasion takes", f"{tables.raid_deaths_percent}% of a hex's people"),
        Line(
            "A garrison stops a disaster on",
            f"{tables.garrison_saves_in_6} in 6",
            f"{tables.short_garrison_saves_in_6} in 6 if it is below the least",
        ),
    ]
    if settings.crisis_spans:
        costs.append(Line("A crisis blows over in", counted(settings.crisis_spans, "Span")))
    yield Page(
        "The Hazard Die",
        "Each fort rolls every Span, less its penalty. A lower total reads the first row.",
        costs,
        [
            Section("Results", results),
            Section(
                "Penalty with the least garrison, half and the most",
                [*penalties, Line("Below the least", str(tables.worst_penalty))],
            ),
        ],
    )
    limits = [Line("A character can retire from", f"level {tables.retirement_level}")]
    if not world.has_rules_for(Subject.RECRUITING):
        limits.append(Line("Most who can be levied", f"{settings.levy_percent}% of the people"))
    yield Page(
        "Vassals and retirement",
        "/fort entrust gives a fort, with its land and garrison, to a vassal. With /fort retire a "
        "character takes one as a domain of their own, which rolls no hazards.",
        limits,
    )
    decks = {"Crises": tables.crises, "Discoveries": tables.discoveries}
    yield Page(
        "Threats, crises and discoveries",
        "Each is dealt like a deck, so a domain sees no repeat until it has seen them all.",
        sections=[
            Section("Threats", [Line(card.title, working=card.kind) for card in tables.threats]),
            *(Section(name, [Line(card.title) for card in deck]) for name, deck in decks.items()),
        ],
        secret=True,
    )
