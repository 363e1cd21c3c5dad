"""Reading dominion's monthly statement."""

from demesne_rules.engine.audience import court
from demesne_rules.systems.dominion.economy.statement import Statement
from tests.harness.realm import ASHFORD


def items(realm, balance, domain=ASHFORD):
    """The amounts of one balance in the last turn's last statement, by their labels."""
    statement = realm.facts(Statement, court(domain))[-1]
    return {item.why: item.amount for item in getattr(statement, balance).items}


def gold_items(realm, balance, domain=ASHFORD):
    return {why: copper / 100 for why, copper in items(realm, balance, domain).items()}
