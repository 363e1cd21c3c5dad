"""The monthly statement, and debts."""

from collections.abc import Callable, Iterable, Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.ledger import moved, net_lines
from demesne_rules.engine.money import gp, signed_gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import signed
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.money.arrears import Arrears
from demesne_rules.realm.views.military.wages import WAGES_OWED
from demesne_rules.systems.dominion.economy.arrears import DebtForgiven, ForgivenessAsked
from demesne_rules.systems.dominion.economy.balances import Balance, Entry
from demesne_rules.systems.dominion.economy.statement import Statement
from demesne_rules.systems.dominion.vassals.lordship import address

words = Wording()


def entry_lines(entries: Iterable[Entry], shown: Callable[[int], str] = signed) -> list[Line]:
    return [Line(why, shown(amount), working) for why, amount, working in entries]


def arrears_lines(view: World, domain: DomainId, debts: Iterable[Arrears]) -> Iterator[Line]:
    """Between domains."""
    for debt in debts:
        if debt.debtor != domain:
            yield Line(f"Owed by {name_of(view, debt.debtor)}", gp(debt.amount))
        elif debt.creditor:
            yield Line(f"Owed to {name_of(view, debt.creditor)}", gp(debt.amount))


@words
def _statement(fact: Statement, reader: Reader) -> Report:
    view, domain = reader.view, fact.domain
    cash, score = _ends("treasury", fact.cash), _ends("confidence", fact.confidence)
    unpaid = [gp(debt.amount) for debt in fact.debts if debt.creditor is None]
    wages = [Line(WAGES_OWED, amount) for amount in unpaid]
    news = [
        f"{address(view, domain)}, the treasury {_course(fact.cash, gp)}.",
        *(f"Wages of {amount} are unpaid." for amount in unpaid),
        f"Confidence {_course(fact.confidence, str)}.",
    ]
    if not fact.band.income:
        news.append("Nobody will pay unless you /collect by force.")
    services, items = (
        entry_lines(fact.services.items, signed_gp),
        entry_lines(fact.confidence.items),
    )
    if fact.services.opening or fact.services.closing:
        services.append(_ends("services", fact.services))
    ruler_and_people = [
        *(change.line("resources and tax") for change in fact.changes if change.figure == "XP"),
        *entry_lines(fact.growth, lambda people: f"{signed(people)} people"),
        *net_lines(change for change in fact.changes if change.figure == "people"),
    ]
    sections = [
        Section("Cash", [*entry_lines(fact.cash.items, signed_gp), cash]),
        Section("Services", services),
        Section("Arrears", [*wages, *arrears_lines(view, domain, fact.debts)]),
        Section("Ruler and people", ruler_and_people),
        Section("Confidence", [*items, score] if items else []),
    ]
    title = (
        f"Statement of {name_of(view, domain)} for {reader.view.calendar.month_name(reader.week)}"
    )
    result = " · ".join(line.plain for line in (cash, *wages, score))
    return Report(title, " ".join(news), sections=sections, result=result)


def _ends(figure: str, balance: Balance) -> Line:
    return moved(figure, balance.opening, balance.closing)


def _course(balance: Balance, shown: Callable[[int], str]) -> str:
    before, _, after = balance
    if before == after:
        return f"stays at {shown(after)}"
    way = "rose" if after > before else "fell"
    return f"{way} by {shown(abs(after - before))} to {shown(after)}"


@words
def _forgiveness_asked(fact: ForgivenessAsked, reader: Reader) -> Report:
    debtor = name_of(reader.view, fact.forgiven.debtor)
    return Report(f"Forgive {debtor} its arrears of {gp(fact.forgiven.amount)}?")


@words
def _debt_forgiven(fact: DebtForgiven, reader: Reader) -> Report:
    liege, debtor = name_of(reader.view, fact.domain), name_of(reader.view, fact.debtor)
    text = f"{liege} forgave {debtor} its arrears of {gp(fact.amount)}."
    return Report("A debt forgiven", text, net_lines(fact.changes))
