"""Reading dominion's monthly statement."""

from decimal import Decimal

from demesne_rules.engine.audience import court
from demesne_rules.engine.money import gp
from demesne_rules.systems.dominion.economy.statement import Statement
from tests.harness.realm import ASHFORD


def items(realm, balance, domain=ASHFORD):
    """The amounts of one balance in the last turn's last statement, by their labels."""
    statement = realm.facts(Statement, court(domain))[-1]
    return {item.why: item.amount for item in getattr(statement, balance).items}


def gold_items(realm, balance, domain=ASHFORD):
    return {why: copper / 100 for why, copper in items(realm, balance, domain).items()}


def statement_faults(report, figure, past, since):
    """What a statement's words get wrong about one figure, by the ledger's lines for it.

    `past` is all of them, and `since` those after the last statement, or None before the first.
    """
    heading, shown = BALANCES[figure]
    (lines,) = (section.lines for section in report.sections if section.heading == heading)
    items = [(line.label, _amount(line.value)) for line in lines if line.label != figure.title()]
    closing = sum(change.amount for change in past)
    opening = closing - sum(amount for _, amount in items)
    if since is None:
        if opening not in {0, *(change.after for change in past)}:
            yield f"the items lead from {opening}, where the {figure} never stood"
    elif closing - opening != sum(change.amount for change in since):
        yield f"the items do not add up to what the {figure} did"
    elif figure == "confidence":
        for why, amount in items:
            if amount != sum(change.amount for change in since if change.why == why):
                yield f"{why} is not {amount} in the ledger"
    if figure == "treasury":
        booked = {(change.why, change.amount) for change in since or past}
        for item in items:
            if item[1] and item not in booked and item[0] != "During the month":
                yield f"{item} is not in the ledger"
    start = shown(opening).removesuffix(" gp")
    ends = f"{start} → {shown(closing)}" if opening != closing else shown(closing)
    totals = [line.plain for line in lines] + report.result.split(" · ")
    for total in totals:
        if total.startswith(f"{figure.title()}: ") and total != f"{figure.title()}: {ends}":
            yield f"{total} should be {ends}"
    way = "rose" if closing > opening else "fell"
    course = f"{way} by {shown(abs(closing - opening))} to" if opening != closing else "stays at"
    headline = f"{figure} {course} {shown(closing)}."
    if figure != "services" and headline not in report.text.lower():
        yield f"“{report.text}” should say “{headline}”"


BALANCES = {
    "treasury": ("Cash", gp),
    "services": ("Services", gp),
    "confidence": ("Confidence", str),
}


def _amount(words):
    number = Decimal(words.removesuffix(" gp").replace(",", "").replace("−", "-"))
    return int(number * 100 if words.endswith(" gp") else number)
