"""Who is told what when coin moves."""

from demesne_rules.engine.audience import court
from demesne_rules.realm.money.payments import (
    Deposit,
    DepositAccepted,
    Pay,
    PaymentMade,
    Withdraw,
    Withdrew,
)
from tests.harness.realm import ASHFORD, CARROW, kingdom


def moves(fact):
    return [(change.domain, change.before, change.after) for change in fact.changes]


def test_each_side_of_a_payment_reads_only_its_own_treasury():
    realm = kingdom(ashford={"treasury": 100}, carrow={"treasury": 7})
    realm.give(Pay(domain="Ashford", to="Carrow", amount="30"))
    assert moves(realm.fact(PaymentMade)) == [(ASHFORD, 10_000, 7_000)]
    assert moves(realm.fact(PaymentMade, court(CARROW))) == [(CARROW, 700, 3_700)]


def test_a_deposit_and_a_withdrawal_carry_their_ledger_lines():
    realm = kingdom()
    realm.give(Deposit(domain="Ashford", amount="50"))
    realm.answer("approve")
    assert moves(realm.fact(DepositAccepted)) == [(ASHFORD, 0, 5_000)]
    realm.give(Withdraw(domain="Ashford", amount="20"))
    assert moves(realm.fact(Withdrew)) == [(ASHFORD, 5_000, 3_000)]
