"""This system's figures of money."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import gp, signed_gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import Dial, Fix, field_dial
from demesne_rules.realm.domains.domains import Domain, name_of, vassals_of
from demesne_rules.realm.money.arrears import Arrears, arrears_figure
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.military.wages import wages_figure
from demesne_rules.realm.views.money.arrears import debt_figure
from demesne_rules.systems.dominion.confidence.bands import percent
from demesne_rules.systems.dominion.economy.dues import Streams, expected_account
from demesne_rules.systems.dominion.economy.income import Assessment, trends_of
from demesne_rules.systems.dominion.economy.month_end import per_family, resource_working, wage_bill
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables


def income_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    tables, month = world.tables(DominionTables), world.get(Assessment, domain)
    account = expected_account(world, domain)
    standard = per_family(month, tables.standard_income, month.factor)
    tax = per_family(month, month.tax_rate, month.tax_factor)
    yield Figure(
        "Income",
        sum(account.income),
        "It is fixed on the month's first day by your families, tax rate and confidence band, "
        "and cut by the largest share of the people under arms during the month. "
        "Services can be spent at once, and the coin comes at the month's end.",
        [
            Line("Standard, in services", gp(account.income.standard), standard),
            Line("Resources", gp(account.income.resource), resource_working(month)),
            Line("Tax", gp(account.income.tax), tax),
        ],
        money=True,
    )
    basis = [Line("Your own income", gp(sum(account.income)))] + [
        Line(f"Salt tax from {name_of(world, vassal)}", gp(streams.total), "if as last month")
        for vassal, streams in account.received.items()
    ]

    def due(name: str, paid: Streams, rule: str, *more: Line) -> Figure:
        kinds = [Line("Paid in services", gp(paid.services)), Line("Paid in coin", gp(paid.cash))]
        return Figure(name, paid.total, rule, [*basis, *more, *kinds], money=True)

    whole = "of this month's income and of your vassals' salt tax"
    if month.liege is not None:
        relief = {"Troops' wages in its place": month.troop_credit, "Withheld": account.withheld}
        lines = (Line(why, signed_gp(-amount)) for why, amount in relief.items() if amount)
        rule = f"{percent(tables.salt_tax)} {whole}, owed to {name_of(world, month.liege)}."
        yield due("Salt tax", account.salt_tax, rule, *lines)
    withheld = [] if month.tithe else [Line("You are withholding it this month.")]
    yield due("Tithe", account.tithe, f"{percent(tables.tithe)} {whole}.", *withheld)
    wages, at_war = wage_bill(world, domain)
    war = [Line("At war", f"×{world.one(DominionSettings).war_wages}")] if at_war else []
    yield wages_figure(world, domain, wages, *war)
    yield _tied_up(world, domain)


def services_rule(world: World) -> str:
    projects = world.has_rules_for(Subject.VISITORS)
    uses = "holidays, guests and projects" if projects else "holidays and guests"
    left = "is lost" if world.one(DominionSettings).services_expire else "is carried over"
    return (
        "The month's standard income after dues, less what has been spent on "
        f"{uses}. What is left at the month's end {left}."
    )


def _tied_up(world: World, domain: DomainId) -> Figure:
    treasury, settings = world.get(Treasury, domain), world.one(DominionSettings)
    return Figure(
        "Treasury tied up",
        treasury.reserved,
        f"A month may spend {settings.spendable_percent}% of the treasury with which it opened, "
        "and all that comes in during it. Only bills that fall due can touch the rest.",
        [
            Line("The month opened with", gp(world.get(Assessment, domain).opening_cash)),
            Line("Can be spent now", gp(treasury.spendable)),
        ],
        money=True,
        dial=field_dial(treasury, "reserved", 0, treasury.cash),
    )


def debt_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    """Those that stand, and those that the DM might want to begin."""
    rule = "Salt tax that was withheld, less what has since been paid or forgiven."
    creditors = [world.get(Domain, domain).overlord]
    creditors += [debt.creditor for debt in world.where(Arrears, "debtor", domain)]
    for creditor in filter(None, dict.fromkeys(creditors)):
        name, ledger = f"Owed to {name_of(world, creditor)}", arrears_figure(world, creditor)
        yield debt_figure(world, name, rule, domain, creditor, ledger)
    debtors = [debt.debtor for debt in world.where(Arrears, "creditor", domain)]
    for debtor in dict.fromkeys((*vassals_of(world, domain), *debtors)):
        yield debt_figure(world, f"Owed by {name_of(world, debtor)}", rule, debtor, domain, "")


def trend_figures(world: World, domain: DomainId) -> Iterator[Figure]:
    trends = trends_of(world, domain)
    yield Figure(
        "Months of doubled growth",
        trends.boom_months,
        "After a boom, the monthly growth of every region is doubled for a time.",
        label="Growth",
        reads="doubled",
        note=f"for {counted(trends.boom_months, 'more month')}" if trends.boom_months else "",
        on_sheet=trends.boom_months > 0,
        dial=field_dial(trends, "boom_months", 0, 120),
        minor=not trends.boom_months,
    )
    for index, swing in enumerate(trends.swings):

        def turn(game: Game, fix: Fix, index: int = index) -> None:
            swings = list(trends.swings)
            swings[index] = swings[index]._replace(percent=fix.to)
            game.put(trends.with_(swings=tuple(each for each in swings if each.percent)))

        yield Figure(
            f"Percent change in {swing.resource}",
            swing.percent,
            "A glut or a shortage changes what one resource of one region yields next month.",
            label=f"Income from {swing.resource}",
            reads=f"{signed(swing.percent)}%",
            note="next month",
            dial=Dial(turn, -100, 1000),
        )
