"""What a new player is told to do next, which names nothing of a system that is off."""

import pytest

from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.views.money.projects import building_report
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildSettlement
from demesne_rules.systems.holdings.forts.manning import PostGarrison
from demesne_rules.systems.holdings.settlements.requisition import Requisition
from tests.harness.realm import ASHFORD, plain
from tests.rules.systems.holdings.marches import HOME, LOCALITY, Marches, fort

HELD = {HOME: {"domain": "Ashford", "people": 500}}


def test_a_domain_without_a_fort_is_led_to_its_first_hamlet(dice):
    realm = Marches(dice, [], land=HELD, size=7)
    for page in (realm.sheet(), realm.fort_list()):
        assert "Start with /build fort; /domain deposit" in page
    realm.order(BuildFort())
    assert "Once yours is finished" in realm.sheet()
    realm.refusal(BuildSettlement(), "Its fort must be finished first")

    dice.script("holdings.hazard", LOCALITY + 3)
    realm.advance("week")
    assert "Post troops with /fort garrison" in realm.told()
    assert "None yet" not in realm.sheet()
    realm.refusal(BuildSettlement(), "has 0 of the 10 troops that it needs")
    realm.order(Hire(count=10))
    realm.arrive()
    assert "Build a Hamlet in hex 0707" in realm.warning(BuildSettlement())


@pytest.mark.parametrize("systems", [(), ("dominion",)])
def test_land_is_said_to_pay_only_where_there_is_income(systems):
    sheet = Marches(forts=[], land=HELD, systems=systems, size=7).sheet()
    assert "Held by old right: 0707" in sheet
    assert ("it pays" in sheet) == bool(systems)


@pytest.mark.parametrize(
    ("systems", "revolt", "levy"),
    [((), "/order", "/fort levy"), (("liege",), "/suppress", "/recruit")],
)
def test_the_way_out_is_a_command_that_is_in_play(systems, revolt, levy):
    realm = Marches(land=HELD, systems=systems, size=7)
    realm.refusal(PostGarrison(), levy)
    realm.change(realm.region(HOME), rebels=50)
    for order in (BuildSettlement(), BuildFort()):
        realm.refusal(order, f"in revolt.*{revolt}")


@pytest.mark.parametrize(
    ("kind", "defends"),
    [
        ("wooden fort", "its own hex only\n"),
        ("manorhouse", "its own hex only on foot (1 hex out if half ride)"),
        ("stronghold", "2 hexes out on foot (3 hexes out if half ride)"),
    ],
)
def test_a_quote_says_how_little_a_garrison_on_foot_would_hold(kind, defends):
    assert f"Defends: {defends}" in Marches(size=7).warning(BuildFort(kind=kind, hex="0303"))


@pytest.mark.parametrize(
    ("garrison", "hazard"),
    [
        (10, "+3 (lower is safer: +2 with 25, +1 with 40)"),
        (25, "+2 (lower is safer: +1 with 40)"),
        (40, "+1 (more troops would not lower it)"),
    ],
)
def test_the_hazard_says_what_would_lower_it(garrison, hazard):
    assert f"Hazard: {hazard}" in Marches(forts=[fort(garrison=garrison)], size=7).fort_list()


def test_a_lair_in_the_fort_s_own_hex_is_listed_with_its_cure():
    realm = Marches(size=7)
    realm.alter(HOME, cleared=False)
    assert "Not cleared: 0707 (/fort claim)" in realm.fort_list()


def test_a_requisition_that_can_have_nothing_is_not_told_to_ask_for_less():
    realm = Marches(land={HOME: {"hamlets": 1}}, size=7)
    realm.order(BuildSettlement())
    realm.refusal(Requisition(what="porters", value="1", kind="services"), "No labor is free")
    realm.refusal(Requisition(what="mail", value="1", rarity=2), "D3 comes with 3 Villages")


def test_the_price_list_says_how_long_a_tick_takes():
    world = Marches(size=7).world
    listing = plain(building_report(world, world.get(Domain, ASHFORD)))
    assert "Each tick of a Clock: about 6 weeks" in listing
    assert "Town: 50,000 gp (4-Clock; needs 6 Villages)" in listing


def test_a_lone_village_that_cannot_grow_is_offered_a_hamlet():
    realm = Marches(land={HOME: {"settlement": "village"}}, size=7)
    assert "Build a Hamlet in hex 0707" in realm.warning(BuildSettlement())
    realm.refusal(BuildSettlement(hex=HOME), "needs 6 Villages in range; 0 count. Its range is 1")
