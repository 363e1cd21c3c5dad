"""This system's figures of money and government."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.game import Game
from demesne_rules.engine.money import MONEY_LIMIT, gp, signed_gp
from demesne_rules.engine.words.reports import Line
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import RULING, Dial, Figure, Fix, field_dial
from demesne_rules.realm.domains.domains import Domain, name_of, vassals_of
from demesne_rules.realm.money.arrears import Arrears, arrears_figure
from demesne_rules.realm.money.treasury import Treasury, move_services
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.arrears import debt_figure
from demesne_rules.realm.views.military.wages import wages_figure
from demesne_rules.systems.dominion.confidence.bands import percent
from demesne_rules.systems.dominion.economy.dues import Streams, expected_account
from demesne_rules.systems.dominion.economy.government import check_rate, tax_items
from demesne_rules.systems.dominion.economy.income import Assessment, trends_of
from demesne_rules.systems.dominion.economy.month_end import per_family, resource_working, wage_bill
from demesne_rules.systems.dominion.economy.wages import steward_wage
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.dominion.vassals.lordship import Government, Lordship, tax_rate
from demesne_rules.systems.dominion.views.confidence_figures import confidence_figures
from demesne_rules.systems.dominion.views.government import monthly_confidence


def figures(world: World, domain: Domain) -> Iterator[Figure]:
    for part in (_income, _purses, _government, _debts, _trends, confidence_figures):
        yield from part(world, domain.id)


def _income(world: World, domain: DomainId) -> Iterator[Figure]:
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


def _purses(world: World, domain: DomainId) -> Iterator[Figure]:
    treasury, settings = world.get(Treasury, domain), world.one(DominionSettings)
    projects = world.has_rules_for(Subject.VISITORS)
    uses = "holidays, guests and projects" if projects else "holidays and guests"
    left = "is lost" if settings.services_expire else "is carried over"
    yield Figure(
        "Services",
        treasury.services,
        "The month's standard income after dues, less what has been spent on "
        f"{uses}. What is left at the month's end {left}.",
        money=True,
        ledger="services",
        dial=Dial(lambda g, f: move_services(g, domain, f.by, RULING, f.reason), 0, MONEY_LIMIT),
    )
    yield Figure(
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


def _government(world: World, domain: DomainId) -> Iterator[Figure]:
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
        [
            Line("This month's rate", gp(month.tax_rate)),
            monthly_confidence(sum(tax_items(world, rate))),
        ],
        money=True,
        dial=Dial(set_tax, 0, tables.highest_tax),
    )
    yield Figure(
        "Steward's wage",
        steward_wage(world, domain),
        f"A steward is paid at each month's end. A domain whose whole income is above "
        f"{gp(tables.steward_threshold)} a month loses confidence without one.",
        [
            Line("Steward", government.steward or "none"),
            Line(
                "Whole income",
                gp(expected_account(world, domain).all_income),
                "services and salt tax included",
            ),
        ],
        label="Steward",
        money=True,
    )
    yield Figure(
        "Duty visits",
        government.duty_visits,
        f"A vassal owes their liege {tables.duty_visits} visits a year, counted from fall.",
        dial=field_dial(government, "duty_visits", 0, 100),
        minor=month.liege is None,
    )
    lordship = world.get(Lordship, domain)
    yield Figure(
        "Gains that have earned a title",
        lordship.gains_spent,
        "A dominion that you gain counts toward one new title, and never toward a second.",
        [Line("Gained in all", str(len(lordship.gains)))],
        dial=field_dial(lordship, "gains_spent", 0, len(lordship.gains)),
        minor=True,
    )


def _debts(world: World, domain: DomainId) -> Iterator[Figure]:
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


def _trends(world: World, domain: DomainId) -> Iterator[Figure]:
    trends = trends_of(world, domain)
    yield Figure(
        "Months of doubled growth",
        trends.boom_months,
        "After a boom, the monthly growth of every region is doubled for a time.",
        label="Growth",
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
            dial=Dial(turn, -100, 1000),
        )
