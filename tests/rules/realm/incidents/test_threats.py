"""Every system's threats take the one course."""

import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import SwitchSystem
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.engine.matters import Stage
from demesne_rules.realm.desk.answers import Amend
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.rulings import Pending
from demesne_rules.realm.incidents.threats import Response, ThreatReturned, ThreatRuled
from tests.rules.systems.holdings.marches import HOME, Marches

ORDERS = {"lair": "other", "threat": "orders", "crisis": "orders"}
every_kind = pytest.mark.parametrize("kind", ORDERS)


def answered(dice, *kinds):
    realm = Marches(dice, systems=["encounters"], size=7, treasury=100)
    for kind in kinds:
        realm.give(CallEvent(event=kind, hex=HOME))
    for _ in kinds:
        realm.answer("approve")
    for kind in kinds:
        realm.answer(ORDERS[kind], "Ride out.")
    return realm


@every_kind
def test_a_ruling_is_noted_on_the_sheet_and_settles_losses_and_loot(dice, kind):
    realm = answered(dice, kind)
    (matter,) = realm.matters
    assert isinstance(matter.question, Response)
    assert f"Your request {matter.question.incident.aim}" in realm.sheet()

    realm.give(Amend(matter=matter.id, values={"losses": "4", "cost": "130", "loot": "50"}))
    realm.answer("approve")

    fact = realm.fact(ThreatRuled)
    assert (fact.won, fact.place) == (True, HOME)
    assert (realm.gold(), realm.force().troops, realm.world.all(Pending)) == (20, 6, [])


@every_kind
def test_the_dm_s_silence_returns_it_to_the_ruler(dice, kind):
    realm = answered(dice, kind)
    realm.advance("week", 3)
    assert realm.fact(ThreatReturned).threat == realm.matters[0].question
    assert (realm.matters[0].stage, realm.world.all(Pending)) == (Stage.DECISION, [])


@pytest.mark.parametrize(("off", "left"), [("holdings", "encounters"), ("encounters", "holdings")])
def test_a_system_switched_off_takes_only_its_own_rulings(dice, off, left):
    realm = answered(dice, "lair", "crisis")
    realm.give(SwitchSystem(system=off, on=False))
    (matter,), (note,) = realm.matters, realm.world.all(Pending)
    owners = [each.name for each in SYSTEMS if matter.question.belongs_to(each)]
    assert (owners, matter.question.topic) == ([left], note.topic)


def test_a_report_says_where_its_foe_is_and_how_strong(dice):
    realm = Marches(dice, systems=["encounters"], size=7)
    dice.always["encounters.number"] = 2
    realm.give(CallEvent(event="raid", creature="goblin"))
    threat = realm.matters[0].question
    assert (threat.place, threat.foe) == (
        HOME,
        Foe(name="goblin", plural="goblins", count=8, cr=0.25),
    )
