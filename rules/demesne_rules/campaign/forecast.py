"""A domain's prospects. Its money is forecast by playing the turn's own steps in a rehearsal."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from demesne_rules.engine.audience import DomainId, court
from demesne_rules.engine.calendar import MONTH, YEAR, Clock, month_name
from demesne_rules.engine.ledger import Change
from demesne_rules.engine.money import gold, gp, signed_gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, signed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.figures import PROSPECTS
from demesne_rules.realm.books.rehearsal import Rehearsal
from demesne_rules.realm.domains.domains import Domain, vassals_of
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.military.forces import levied
from demesne_rules.realm.military.levies import finish_musters
from demesne_rules.realm.military.wages import pay_troops
from demesne_rules.realm.money.arrears import owed
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.systems.dominion.confidence.checks import check_the_year
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.economy.dues import Tribute, expected_account
from demesne_rules.systems.dominion.economy.government import SetTax, check_rate, tax_items
from demesne_rules.systems.dominion.economy.income import assess
from demesne_rules.systems.dominion.economy.levies import count_levies
from demesne_rules.systems.dominion.economy.statement import close_books
from demesne_rules.systems.dominion.settings import DominionSettings
from demesne_rules.systems.dominion.tables import Band
from demesne_rules.systems.dominion.vassals.lordship import Government, tax_rate
from demesne_rules.systems.encounters.visitors.leases import pay_leases
from demesne_rules.systems.holdings.views.prospects import average_upkeep

HORIZON = 12
UPKEEP = "Forts' maintenance, on average"


class Month(NamedTuple):
    week: int
    """Its last."""
    lines: Sequence[Change]
    """The treasury's."""
    cash: int
    """At its end."""
    services: int
    short: bool
    """A bill went unpaid."""
    band: Band | None
    """In force once it is over."""

    @property
    def net(self) -> int:
        return sum(line.amount for line in self.lines)


def forecast(world: World, domain: Domain, tax: str | None = None) -> Report:
    view = world.seen_by(court(domain.id))
    rate = None if tax is None else _rate(view, tax)
    months = play_ahead(view, domain.id)
    sections = [
        *([] if rate is None else [_other_tax(view, domain.id, rate, months)]),
        *_money(view, domain.id, months),
        *(part for prospects in view.provided(PROSPECTS) for part in prospects(view, domain)),
    ]
    text = (
        "If you give no new orders and nothing befalls you. It knows only what your court knows, "
        "and nothing of the dice to come."
        if any(section.lines for section in sections)
        else "There is nothing to foresee until the domain has land, money, troops or a nation."
    )
    return Report(f"Forecast for {domain.name}", text, sections=sections)


def play_ahead(world: World, domain: DomainId, tax: int | None = None) -> list[Month]:
    """This month and those after it, up to the horizon."""
    game = Rehearsal(world, domain)
    game.put(game.one(DominionSettings).with_(random_growth=False))
    if tax is not None:
        game.put(game.get(Government, domain).with_(tax=tax))
    return [_play_month(game, domain) for _ in range(HORIZON)]


def _play_month(game: Rehearsal, domain: DomainId) -> Month:
    start, weeks = len(game.trail.ledger), MONTH - game.week % MONTH
    last = game.week + weeks - 1
    if weeks > 1 and game.plays("dominion"):
        # Recruits who arrive before the month is out cut its income.
        game.put(game.one(Clock).with_(week=last - 1))
        standing = levied(game, domain)
        finish_musters(game)
        if levied(game, domain) > standing:
            count_levies(game, domain)
    game.put(game.one(Clock).with_(week=last))
    finish_musters(game)
    if game.plays("encounters"):
        pay_leases(game)
    services, band = 0, None
    if game.plays("dominion"):
        account = expected_account(game, domain)
        services = account.services_left
        close_books(game, {domain: account})
    else:
        pay_troops(game, domain)
    upkeep = average_upkeep(game, domain) * weeks // MONTH if game.plays("holdings") else 0
    paid = min(upkeep, game.get(Treasury, domain).cash)
    move_cash(game, domain, -paid, UPKEEP)
    game.put(game.one(Clock).with_(week=last + 1))
    short = paid < upkeep or owed(game, domain, None) > 0
    if game.plays("dominion"):
        if game.week % YEAR == 0:
            check_the_year(game)
        assess(game, domain)
        band = band_of(game, domain)
    lines = [line for line in game.trail.ledger[start:] if line.figure == "treasury"]
    return Month(last, lines, game.get(Treasury, domain).cash, services, short, band)


def _money(view: World, domain: DomainId, months: list[Month]) -> Iterator[Section]:
    cash = view.get(Treasury, domain).cash
    if not (cash or hexes_of(view, domain) or any(m.lines or m.short for m in months)):
        return
    for heading, month in zip(("This month", "Next month"), months, strict=False):
        yield Section(f"{heading}: {month_name(month.week)}", list(_statement(month)))
    lines = [_runs_out(months), Line(f"Treasury in {HORIZON} months", gp(months[-1].cash))]
    if view.plays("dominion"):
        lines += _change_of_band(view, domain, months)
        lines.append(Line("Holidays, guests and events are not counted."))
        tribute = view.find(Tribute, domain)
        if set(vassals_of(view, domain)) - set(tribute.received if tribute else ()):
            lines.append(Line("A vassal's salt tax is counted once it has been paid for a month."))
    yield Section("Money", lines)


def _statement(month: Month) -> Iterator[Line]:
    totals: Counter[str] = Counter()
    for line in month.lines:
        totals[line.why] += line.amount
    yield from (Line(why, signed_gp(amount)) for why, amount in totals.items())
    if month.lines:
        yield Line("Treasury at its end", gp(month.cash), signed_gp(month.net))
    if month.services:
        yield Line("Services, after dues", gp(month.services))


def _runs_out(months: list[Month]) -> Line:
    for number, month in enumerate(months, 1):
        if month.short:
            when = "this month" if number == 1 else f"in {counted(number, 'month')}"
            return Line("The money runs out", when, f"bills go unpaid in {month_name(month.week)}")
    last = months[-1]
    if last.net < 0:
        left, rate = HORIZON + last.cash // -last.net + 1, f"at {signed_gp(last.net)} a month"
        if left > 10 * HORIZON:
            return Line("The money lasts", "over ten years", rate)
        return Line("The money runs out", f"in about {counted(left, 'month')}", rate)
    return Line(
        "The money lasts",
        working="it does not fall"
        if any(month.lines for month in months)
        else "nothing comes in or goes out",
    )


def _change_of_band(view: World, domain: DomainId, months: list[Month]) -> list[Line]:
    now = band_of(view, domain)
    changed = (month for month in months if month.band != now)
    return [
        Line("Confidence band", f"{now} → {month.band}", f"after {month_name(month.week)}")
        for month in changed
    ][:1]


def _rate(view: World, typed: str) -> int:
    view.require("dominion")
    rate = SetTax(rate=typed).rate
    check_rate(view, rate)
    return rate


def _other_tax(view: World, domain: DomainId, rate: int, months: list[Month]) -> Section:
    other, old = play_ahead(view, domain, rate), tax_rate(view, domain)

    def compared(label: str, before: int, after: int) -> Line:
        return Line(label, f"{gold(before)} → {gp(after)}", signed_gp(after - before))

    mood = " → ".join(signed(sum(tax_items(view, each))) for each in (old, rate))
    lines = [
        compared("Next month's net coin", months[1].net, other[1].net),
        Line("Confidence a month", mood),
        *_change_of_band(view, domain, other),
        compared(f"Treasury in {HORIZON} months", months[-1].cash, other[-1].cash),
        _runs_out(other),
        Line("Nothing is changed until you order it with /tax."),
    ]
    return Section(f"With a tax of {gp(rate)} in place of {gp(old)}", lines)
