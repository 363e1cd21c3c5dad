"""What format 1 stored of projects, warnings and blank maps."""

import pytest

from demesne_rules.engine.upgrades.step import upgrade_world
from demesne_rules.engine.upgrades.systems.holdings import HOLDINGS_STEPS
from demesne_rules.systems.holdings.forts.forts import Holding
from tests.harness.realm import ASHFORD
from tests.rules.systems.holdings.marches import HOME, Marches, fort


def upgraded(world):
    return upgrade_world(HOLDINGS_STEPS, world, [])[0]


@pytest.mark.parametrize("settings", [{}, {"coin": 10}, {"laborer_fee": 7}])
def test_a_project_under_way_keeps_what_its_laborers_were_paid(settings):
    village = {"work": "village", "price": 10_000, "labor": 2000, "paid": 1_240_000}
    project = village | {"domain": "a", "hex": "0101"}
    world = upgraded({"holdings.project": {"1": project}, "holdings.settings": {"": settings}})
    assert world["holdings.project"]["1"] == project | {"fees": 2400, "on_free_land": False}


@pytest.mark.parametrize(("holder", "free"), [(None, True), ("b", True), ("a", False)])
def test_a_fort_begun_outside_its_domain_can_be_refunded(holder, free):
    tower = {"work": "stone tower", "price": 50_000, "labor": 0, "paid": 6_500_000}
    projects = {"1": tower | {"domain": "a", "hex": "0101"}}
    world = upgraded({"holdings.project": projects, "hex": {"0101": {"holder": holder}}})
    assert world["holdings.project"]["1"]["on_free_land"] is free


def test_a_warning_already_given_is_dated():
    holdings = {"a": {"slipping": {"0101": 3, "0102": 0}}}
    world = upgraded({"holdings.holding": holdings, "clock": {"": {"turn": 5}}})
    assert world["holdings.holding"]["a"]["warned"] == {"0101": 4, "0102": 5}


def test_territory_from_the_old_rules_is_surveyed_in_the_first_week(dice):
    realm = Marches(dice, [fort(garrison=0)], size=7)
    realm.change(realm.world.get(Holding, ASHFORD), territory=(HOME,), needs_survey=True)
    realm.advance("week")
    assert (realm.territory(), realm.held()) == (set(), {HOME})
    assert "No longer defended, but still yours: 0707" in realm.told()


@pytest.mark.parametrize(("plots", "growing"), [([], ["0404", "1104"]), ([["0404"]], [])])
def test_only_a_map_that_nobody_drew_grows(plots, growing):
    world = {
        "region": {"0404": {}, "1104": {}, "0101": {}},
        "charter": {"": {"systems": ["holdings"]}},
        "map.last-import": {"": {"plots": plots}},
    }
    assert [key for key, body in upgraded(world)["region"].items() if body.get("grows")] == growing
