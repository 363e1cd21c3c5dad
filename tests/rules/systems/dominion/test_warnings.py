"""An order that costs something for no gain says so first."""

import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.court.visits import Entertain
from demesne_rules.systems.dominion.dm.refereeing import JudgeConfidence
from demesne_rules.systems.dominion.economy.government import AppointSteward, SetTax, SetTithe
from tests.harness.realm import barony

FEAST = DeclareHoliday(name="Feast")
TO_THE_CAP = [JudgeConfidence(domain="Ashford", reason="Alms", points=10)] * 5
OSRIC = AppointSteward(name="Osric")


def give_unconfirmed(scene, before, order):
    realm = barony("dominion", treasury=20_000, settings={"dominion": {"steward": True}}, **scene)
    for each in before:
        realm.give(each)
    return decide(realm.world, order, REFEREE, realm.dice, confirmed=False)


@pytest.mark.parametrize(
    ("scene", "before", "order", "warning"),
    [
        ({}, [FEAST], FEAST, "costs 3,000 gp and adds no confidence"),
        ({}, TO_THE_CAP, HoldTournament(), "paid for in full, and adds no confidence"),
        ({"confidence": 500}, [], HoldTournament(), "paid for in full, and adds no confidence"),
        ({}, [], HoldTournament(cost="4000"), "beyond 3,000 gp adds no confidence"),
        ({}, [], Entertain(title="duke"), "adds no confidence"),
        ({"families": 35}, [], OSRIC, "gains you nothing"),
        ({"confidence": 199}, [], SetTax(rate="2"), "brings in nothing"),
        ({"confidence": 49}, [], SetTithe(pay=False), "saves nothing"),
    ],
)
def test_it_asks_first(scene, before, order, warning):
    with pytest.raises(Unconfirmed) as asked:
        give_unconfirmed(scene, before, order)
    assert warning in asked.value.warning.text


@pytest.mark.parametrize(
    ("before", "order"),
    [
        ([], FEAST),
        (TO_THE_CAP, FEAST),
        ([], OSRIC),
        ([], SetTax(rate="2")),
        ([], SetTithe(pay=False)),
    ],
)
def test_a_season_s_first_holiday_and_what_gains_something_are_not_asked_about(before, order):
    assert give_unconfirmed({}, before, order).edits
