"""One levy, whichever command calls it up."""

import pytest

from demesne_rules.campaign.configuration import SwitchSystem
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.forces import forces_of, musters_of
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.levies import LevyCalled, levy_room
from demesne_rules.realm.military.regrouping import Disband, Split
from demesne_rules.systems.dominion.economy.levies import WorkLost
from demesne_rules.systems.dominion.economy.peasant_army import Muster
from demesne_rules.systems.dominion.vassals.war import CallToArms
from demesne_rules.systems.holdings.forts.manning import FortManned, Levy
from demesne_rules.systems.holdings.settings import HoldingsSettings
from demesne_rules.systems.liege.foraging.recruit import Recruit
from tests.harness.realm import ASHFORD
from tests.harness.shires import Shires


def test_every_command_counts_against_one_limit_and_bears_each_system_s_terms():
    realm = Shires(systems=("dominion",))
    realm.give(SwitchSystem(system="holdings", on=True))
    realm.change(HoldingsSettings(levy_percent=5))
    realm.order(CallToArms())
    for order, lost in ((Levy(count=30), 0.01), (Muster(), 0.05)):
        realm.order(order)
        terms = {type(term): term for term in realm.fact(LevyCalled).terms}
        assert terms.keys() == {FortManned, WorkLost}
        assert float(terms[WorkLost].share) == lost
    for order in (Levy(count=1), Muster()):
        realm.refuses(order.with_(domain="Ashford"), "5% of your people")


def test_recruiting_keeps_to_the_same_limit():
    realm = Shires(systems=("liege", "holdings"))
    realm.change(HoldingsSettings(levy_percent=2))
    realm.order(Recruit())
    assert realm.fact(LevyCalled).muster.units[0].count == 60


@pytest.mark.parametrize(
    "order", [Move(force="Levy", to="0102"), Split(force="levy"), Hire(count=1, into="Levy")]
)
def test_an_order_to_a_mustering_levy_says_when_it_will_be_ready(order):
    realm = Shires()
    realm.order(Recruit())
    realm.refuses(order.with_(domain="Ashford"), "Levy is still mustering .* Fall, week 5")


def test_a_muster_keeps_a_name_of_its_own_and_can_be_called_off():
    realm = Shires()
    realm.order(Recruit())
    realm.order(Recruit())
    realm.order(Hire(count=1, name="Levy"))
    realm.order(Disband(force="Levy"))
    realm.order(Disband(force="Levy 2", count=7))
    assert levy_room(realm.world, ASHFORD) == 200
    realm.advance()
    assert not musters_of(realm.world, ASHFORD)
    troops = {force.name: force.troops for force in forces_of(realm.world, ASHFORD)}
    assert troops == {"Household": 20, "Levy 3": 1, "Levy 2": 100}
