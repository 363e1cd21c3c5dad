"""How sums at sealing and tribute read."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import MONEY_LIMIT, gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.books.dials import field_dial
from demesne_rules.realm.diplomacy.demands import TributeOffer, TributeStopped, WouldStopTribute
from demesne_rules.realm.diplomacy.treaties import treaties_of
from demesne_rules.realm.diplomacy.tribute import (
    Payment,
    PaymentSealed,
    SumNotPaid,
    Tribute,
    TributePaid,
)
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.domains.rulers import spokesman
from demesne_rules.realm.views.figures.figure import Figure

words = Wording()


def _route(view: World, paid: Payment | Tribute) -> str:
    return f"from {name_of(view, paid.payer)} to {name_of(view, paid.payee)}"


def payment_lines(view: World, payment: Payment | None) -> list[Line]:
    lines = []
    if payment and payment.coin:
        lines.append(Line("At sealing", gp(payment.coin), _route(view, payment)))
    if payment and payment.monthly:
        term = f"{gp(payment.monthly)} a month for {counted(payment.months, 'month')}"
        whole = f"{_route(view, payment)}; {gp(payment.monthly * payment.months)} in all"
        lines.append(Line("Tribute", term, whole))
    return lines


def _left(tribute: Tribute) -> str:
    overdue = f", and {gp(tribute.overdue)} overdue" if tribute.overdue else ""
    return f"{counted(tribute.months, 'month')} to go{overdue}"


def tribute_figures(view: World, domain: DomainId) -> Iterator[Figure]:
    for tribute in treaties_of(view, domain):
        if isinstance(tribute, Tribute):
            way = "to" if tribute.payer == domain else "from"
            basis = "" if tribute.basis == tribute.name else f" ({tribute.basis})"
            yield Figure(
                f"Tribute {way} {name_of(view, tribute.partner_of(domain))}{basis}",
                tribute.monthly,
                "As both courts agreed. It is paid at each month's end, after wages, and bears no "
                "dues. What the treasury cannot pay stays owed. War between you ends it.",
                reads=f"{gp(tribute.monthly)} a month",
                note=_left(tribute),
                money=True,
                dial=field_dial(tribute, "monthly", 0, MONEY_LIMIT),
            )


@words
def _tribute_offer(offer: TributeOffer, reader: Reader) -> Report:
    deed = "demands" if offer.payment.payer == offer.domain else "offers"
    title = f"{spokesman(reader.view, offer.sender)} {deed} tribute"
    return Report(title, offer.words, payment_lines(reader.view, offer.payment))


@words
def _payment_sealed(fact: PaymentSealed, reader: Reader) -> Report:
    lines = [*payment_lines(reader.view, fact.payment), *net_lines(fact.changes)]
    title = f"Payment is agreed {_route(reader.view, fact.payment)}"
    return Report(title, lines=lines, result=" · ".join(line.plain for line in lines))


@words
def _sum_not_paid(fact: SumNotPaid, reader: Reader) -> Report:
    payer, payee = (name_of(reader.view, d) for d in (fact.payment.payer, fact.payment.payee))
    text = f"{payer} has not brought the {gp(fact.payment.coin)}, so nothing is sealed."
    return Report(f"The agreement of {payer} and {payee} falls through", text, tone="bad")


@words
def _tribute_paid(fact: TributePaid, reader: Reader) -> Report:
    tribute = fact.tribute
    lines = [Line("Paid", gp(fact.amount), _left(tribute) if tribute.due else "the last payment")]
    title = f"Tribute {_route(reader.view, tribute)}"
    lines += net_lines(fact.changes)
    return Report(title, lines=lines, tone="bad" if tribute.overdue else "plain")


def _stopped_lines(view: World, tributes: tuple[Tribute, ...]) -> list[Line]:
    return [
        Line(f"Tribute {_route(view, each)}", f"{gp(each.monthly)} a month", _left(each))
        for each in tributes
    ]


@words
def _would_stop(fact: WouldStopTribute, reader: Reader) -> Report:
    text = "You let them off all that is still to pay."
    if fact.tributes[0].payer == fact.domain:
        text = "You break your word, and they are told."
    return Report("Stop the tribute?", text, _stopped_lines(reader.view, fact.tributes), tone="bad")


@words
def _stopped(fact: TributeStopped, reader: Reader) -> Report:
    deed = "will pay no more" if fact.tributes[0].payer == fact.domain else "asks for no more"
    title = f"{name_of(reader.view, fact.domain)} {deed} tribute"
    return Report(title, lines=_stopped_lines(reader.view, fact.tributes), result="It has ended.")
