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
    [(1, "monster", False, 0, 200), (9, None, True, 50, 200), (15, "invader", True, 0, 190)],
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
def test_the_dm_rules_on_a_ruler_s_own_orders(dice, verdict, people):
    realm = threatened(dice, 15)
    realm.answer("orders", "Ambush them.")
    realm.settle("Ruling", verdict, losses="4", cost="10")
    assert (realm.people(), realm.force().troops, realm.gold()) == (people, 6, 1_999_990)


@pytest.mark.parametrize(("defence", "people"), [(1, 200), (6, 190)])
def test_a_sally_is_fought_with_dice(dice, defence, people):
    realm = threatened(dice, 15)
    assert "Their chance: 33.6% (strength 10 against 15" in realm.prompt()
    dice.always |= {"war.attack": 4, "war.defence": defence}
    realm.answer("sally")
    assert (realm.people(), realm.matters) == (people, [])


@pytest.mark.parametrize(("d6", "repairs"), [(4, 0), (5, 50)])
def test_a_garrison_saves_its_fort_from_a_flood_4_times_in_6(dice, d6, repairs):
    realm = threatened(dice, 9)
    dice.script("holdings.disaster", d6)
    realm.answer("sally")
    assert (realm.gold(), realm.matters) == (2_000_000 - repairs, [])
