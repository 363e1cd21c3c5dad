"""How deposits, withdrawals and payments read."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.realm.desk.approvals import has_no_dm
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.money.payments import (
    DepositAccepted,
    Depositing,
    PaymentMade,
    Withdrew,
    WouldPay,
    WouldWithdraw,
)

words = Wording()


@words
def _depositing(request: Depositing, reader: Reader) -> Report:
    title = f"A deposit in {name_of(reader.view, request.domain)}"
    text = request.source or "Its ruler brings coin from their own purse."
    return Report(title, text, [Line("Amount", gp(request.amount))])


@words
def _deposit_accepted(fact: DepositAccepted, reader: Reader) -> Report:
    lines = [change.line("spendable at once") for change in fact.changes]
    return Report("Deposit accepted", fact.note, lines, tone="good")


@words
def _would_withdraw(fact: WouldWithdraw, reader: Reader) -> Report:
    lines = [change.line() for change in fact.changes]
    text = "Only the DM can approve putting it back."
    if has_no_dm(reader.view):
        text = "With no DM it can never be put back, and your own purse buys nothing here."
    return Report("Withdraw?", text, lines)


@words
def _withdrew(fact: Withdrew, reader: Reader) -> Report:
    text = f"The ruler of {name_of(reader.view, fact.domain)} withdrew {gp(fact.amount)}."
    return Report("Withdrawal", text, [change.line() for change in fact.changes])


@words
def _would_pay(fact: WouldPay, reader: Reader) -> Report:
    title = f"Pay {name_of(reader.view, fact.payee)} {gp(fact.amount)}?"
    return Report(title, fact.note, [change.line() for change in fact.changes])


@words
def _payment_made(fact: PaymentMade, reader: Reader) -> Report:
    payer, payee = (name_of(reader.view, each) for each in (fact.domain, fact.payee))
    return Report(
        f"{payer} pays {payee} {gp(fact.amount)}",
        fact.note,
        [change.line() for change in (*fact.changes, *fact.debts)],
        tone="good" if reader.audience == court(fact.payee) else "plain",
    )
