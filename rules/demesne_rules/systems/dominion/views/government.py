"""Tax, tithe, the steward, and collection by force."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gold, gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial, Fix
from demesne_rules.realm.domains.domains import Domain, Estate, name_of
from demesne_rules.realm.views.figures.figure import Figure, lines_of
from demesne_rules.systems.dominion.confidence.bands import militia_of
from demesne_rules.systems.dominion.economy.collection import CollectedByForce, Collection
from demesne_rules.systems.dominion.economy.dues import expected_account
from demesne_rules.systems.dominion.economy.government import (
    FruitlessTaxAsked,
    FruitlessWithholdingAsked,
    NeedlessStewardAsked,
    StewardChanged,
    TaxSet,
    TitheSet,
    check_rate,
    needs_steward,
    tax_items,
)
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.wages import steward_wage
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Government, address, tax_rate
from demesne_rules.systems.dominion.vassals.war import troops_of

words = Wording()


def monthly_confidence(points: int) -> Line:
    return Line("Confidence", f"{signed(points)} a month" if points else "not affected")


def government_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    tables, government = world.tables(DominionTables), world.get(Government, domain)
    month, rate = world.get(Assessment, domain), tax_rate(world, domain)

    def set_tax(game: Game, fix: Fix) -> None:
        check_rate(game, fix.to)
        game.put(government.with_(tax=fix.to))

    yield Figure(
        "Tax",
        rate,
        f"What each family pays a month, set with /tax. The normal rate is {gp(tables.normal_tax)}."
        " A new rate counts from the next month.",
        lambda: [
            Line("This month's rate", gp(month.tax_rate)),
            monthly_confidence(sum(tax_items(world, rate))),
        ],
        reads=f"{gp(rate)} a family",
        note=f"{gp(month.tax_rate)} this month" if rate != month.tax_rate else "",
        money=True,
        dial=Dial(set_tax, 0, tables.highest_tax),
    )
    yield Figure(
        "Payment of the tithe",
        "paid" if government.tithe else "withheld",
        "Your standing choice, for each month's end.",
        label="Tithe",
        note="no cleric will serve here" if world.get(Estate, domain).interdict else "",
    )
    yield _steward(world, domain, government.steward)


def _steward(world: World, domain: DomainId, steward: str | None) -> Figure:
    def inputs() -> Iterator[Line]:
        yield Line("Steward", steward or "none")
        income = expected_account(world, domain).all_income
        yield Line("Whole income", gp(income), "services and salt tax included")

    wage, threshold = steward_wage(world, domain), world.tables(DominionTables).steward_threshold
    wanted = "one is needed: /appoint" if not steward and needs_steward(world, domain) else ""
    return Figure(
        "Steward's wage",
        wage,
        "A steward is paid at each month's end. A domain whose whole income is above "
        f"{gp(threshold)} a month loses confidence without one.",
        inputs,
        label="Steward",
        reads=steward or "none",
        note=f"{gp(wage)} a month" if steward else wanted,
        money=True,
        on_sheet=bool(steward or wanted),
    )


def government_report(view: World, domain: Domain) -> Report:
    view.require("dominion")
    return Report(
        f"The government of {domain.name}", lines=lines_of(government_figures(view, domain.id))
    )


@words
def _tax_set(fact: TaxSet, reader: Reader) -> Report:
    view, rate = reader.view, gp(fact.rate)
    basis = f"{fact.families:,} families, before confidence and dues"
    lines = [
        Line("Tax", f"{gold(fact.old)} → {rate} a family", "from next month"),
        Line("Yield", gp(fact.families * fact.rate), basis),
        monthly_confidence(fact.points),
    ]
    text = f"{address(view, fact.domain)}, the criers proclaim a tax of {rate} a family."
    return Report(f"A new tax in {name_of(view, fact.domain)}", text, lines, result=lines[0].plain)


@words
def _fruitless_tax_asked(fact: FruitlessTaxAsked, reader: Reader) -> Report:
    name = name_of(reader.view, fact.tax.domain)
    text = f"Nobody pays tax while {name} is {fact.band.name}, so the rise brings in nothing."
    lines = [monthly_confidence(fact.tax.points)]
    return Report(f"Raise the tax to {gp(fact.tax.rate)} a family?", text, lines, tone="bad")


def _tithe_effect(fact: TitheSet) -> str:
    if fact.pay:
        return "The clerics return once a month's tithe has reached them."
    return (
        f"Each unpaid month is {signed(fact.points)} confidence, "
        "and no cleric will then serve here."
    )


@words
def _tithe_set(fact: TitheSet, reader: Reader) -> Report:
    view, order = reader.view, f"{'paid' if fact.pay else 'withheld'} from next month"
    text = f"{address(view, fact.domain)}, it will be {order}. {_tithe_effect(fact)}"
    return Report(f"The tithe of {name_of(view, fact.domain)}", text, result=order.capitalize())


@words
def _fruitless_withholding_asked(fact: FruitlessWithholdingAsked, reader: Reader) -> Report:
    text = f"With no income, as now, that saves nothing. {_tithe_effect(fact.tithe)}"
    return Report("Withhold the tithe?", text, tone="bad")


@words
def _steward_changed(fact: StewardChanged, reader: Reader) -> Report:
    lines = [Line("Steward", f"{fact.old or 'none'} → {fact.new or 'none'}")]
    if fact.new:
        lines.append(Line("Wage", f"{gp(fact.wage)} a month"))
    elif fact.points:
        lines.append(
            monthly_confidence(fact.points)._replace(working="this domain needs a steward")
        )
    title = f"{'A new' if fact.new else 'No'} steward in {name_of(reader.view, fact.domain)}"
    return Report(title, lines=lines)


@words
def _needless_steward_asked(fact: NeedlessStewardAsked, reader: Reader) -> Report:
    threshold = gp(reader.view.tables(DominionTables).steward_threshold)
    text = f"A steward gains you nothing until your whole income is above {threshold} a month."
    wage = Line("Wage", f"{gp(fact.appointment.wage)} a month")
    return Report(f"Make {fact.appointment.new} your steward?", text, [wage])


@words
def _collection(question: Collection, reader: Reader) -> Report:
    view, domain = reader.view, question.domain
    lines = [
        Line("Troops", f"{troops_of(view, domain):,}"),
        Line("Peasant militia", f"{militia_of(view, domain):,}"),
        Line("Collected", f"{question.percent}% of a normal month"),
        Line("Troops lost", f"{question.losses:,}"),
    ]
    return Report(f"Collection by force in {name_of(view, domain)}", lines=lines)


@words
def _collected_by_force(fact: CollectedByForce, reader: Reader) -> Report:
    lines = [
        Line("Standard", gp(fact.income.standard), "before dues"),
        Line("Resources and tax", gp(fact.income.cash), "before dues, at the month's end"),
        Line("Troops lost", f"{fact.troops_lost:,}"),
    ]
    text = fact.note or reader.aside(["Doors are broken in, and the carts come back under guard."])
    result = " · ".join(f"{line.label}: {line.value}" for line in lines)
    title = f"Collected by force in {name_of(reader.view, fact.domain)}"
    return Report(title, text, lines, result=result)
