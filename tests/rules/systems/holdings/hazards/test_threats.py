import pytest

from demesne_rules.engine.audience import DM
from demesne_rules.realm.incidents.at_large import dwellers
from demesne_rules.realm.incidents.threats import ThreatIgnored
from tests.rules.systems.holdings.marches import (
    HOME,
    THREAT,
    Marches,
)


def threatened(dice, prompt):
    realm = Marches(dice, land={HOME: {"people": 200}})
    dice.script("holdings.threat", prompt)
    realm.span(THREAT)
    assert (realm.told(), realm.matters[0].audience) == ("", DM)
    realm.answer("approve")
    return realm


@pytest.mark.parametrize(
    ("prompt", "foe", "cleared", "repairs", "people"),
    [(1, "a monster", False, 0, 200), (9, None, True, 50, 200), (15, "invaders", True, 0, 190)],
)
def test_a_threat_that_is_not_met_does_its_harm(dice, prompt, foe, cleared, repairs, people):
    realm = threatened(dice, prompt)
    realm.advance("week", 2)
    fact = realm.fact(ThreatIgnored)
    assert (fact.place, fact.threat.foe and fact.threat.foe.name) == (HOME, foe)
    assert (realm.hex().cleared, not dwellers(realm.world, HOME)) == (cleared, cleared)
    assert sum(c.amount for c in fact.changes if c.figure == "treasury") == -repairs * 100
    assert (realm.gold(), realm.people()) == (2_000_000 - repairs, people)


@pytest.mark.parametrize(("verdict", "people"), [("approve", 200), ("veto", 190)])
def test_the_dm_rules_on_a_sally(dice, verdict, people):
    realm = threatened(dice, 15)
    realm.answer("sally")
    realm.settle("Ruling", verdict, losses="4", cost="10")
    assert (realm.people(), realm.force().troops, realm.gold()) == (people, 6, 1_999_990)
