"""The gains and losses that every system shares."""

from fractions import Fraction

import pytest

from demesne_rules.engine.money import GP
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.forms import blanks, filled
from demesne_rules.engine.words.wording import Reader
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.incidents.effects import (
    Belonging,
    Company,
    Cost,
    Gain,
    Loss,
    Reckoning,
    apply_all,
)
from demesne_rules.realm.views.effects import describe, outcome
from tests.harness.realm import ASHFORD, barony


@pytest.fixture
def realm():
    return barony("encounters", treasury=1000)


def applied(realm, *effects):
    return realm.arrange(lambda game: apply_all(game, ASHFORD, "Luck", effects))


def amounts(changes):
    return {change.figure: change.amount for change in changes}


def test_a_gain_returns_each_ledger_line_that_it_wrote(realm):
    changes = applied(realm, Gain(coin=5 * GP, people=7, xp=9, stores=11))
    assert amounts(changes) == {"treasury": 500, "people": 7, "XP": 9, "stores": 11}
    assert changes == realm.ledger[-4:]


def test_a_loss_takes_what_there_is(realm):
    changes = applied(realm, Loss(coin=1200 * GP, troops=50, xp=10, stores=10, services=GP))
    assert amounts(changes) == {"troops in Household": -20, "treasury": -1000 * GP}
    assert changes[-1].working == "all there was, of 1,200 gp"


def test_a_cost_that_cannot_be_paid_is_refused(realm):
    with pytest.raises(Refusal, match="cannot pay 1,001 gp: its treasury holds only 1,000 gp"):
        applied(realm, Cost(coin=1001 * GP))
    assert amounts(applied(realm, Cost(coin=1000 * GP))) == {"treasury": -1000 * GP}


def test_the_form_has_a_box_for_each_amount_that_was_given():
    cost = Cost(troops=0, coin=0)
    boxes = [(blank.label, blank.value) for blank in blanks(cost)]
    assert boxes == [("Troops lost", "0"), ("Coin paid", "0 gp")]
    assert filled(cost, {"coin": "1.5k", "troops": "1,200"}) == Cost(troops=1200, coin=1500 * GP)
    for bad in ("", "-5", "lots"):
        with pytest.raises(Refusal, match="Coin paid"):
            filled(cost, {"coin": bad})


def test_a_share_explains_its_amount_until_the_dm_changes_it(realm):
    loss = Loss.reckoned(people=Reckoning.share(Fraction(3, 100), 3050, "3,050"))
    assert [(c.amount, c.working) for c in applied(realm, loss)] == [(-91, "3% of 3,050")]
    assert [c.working for c in applied(realm, filled(loss, {"people": "4"}))] == [""]


def test_how_effects_read_before_and_after(realm):
    effects = Cost(troops=3, coin=50 * GP), Company(foot=10), Belonging(name="A horn")
    changes = applied(realm, *effects)
    reader = Reader(realm.world, 0)
    assert realm.world.get(Estate, ASHFORD).belongings == ("A horn",)
    assert [line.plain for line in describe(reader, *effects)] == [
        "Troops lost: 3",
        "Coin paid: 50 gp",
        "New company: 10 light foot (on ordinary wages)",
        "Gained: A horn",
    ]
    assert [line.plain for line in outcome(reader, changes, effects)] == [
        "Troops lost: 3",
        "Treasury: 1,000 → 950 gp",
        "New company: 10 light foot (in hex 0101)",
        "Gained: A horn",
    ]
