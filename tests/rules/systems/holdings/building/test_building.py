import pytest

from demesne_rules.maps.editing import EditHexes
from demesne_rules.realm.land.grid import Place, read_place
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.projects.ending import Abandoned, CancelProject
from demesne_rules.realm.projects.projects import Cause, Setback
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.dm.refereeing import RuleOnLand
from demesne_rules.systems.holdings.forts.maintenance import MaintenanceDue
from demesne_rules.systems.holdings.settlements.trading import EndTrade, OfferTrade
from demesne_rules.systems.holdings.territory.zones import zone_of
from demesne_rules.systems.holdings.views.marks import zone_overlay
from tests.harness.realm import ASHFORD, Realm
from tests.harness.shires import CARROW
from tests.rules.systems.holdings.marches import (
    EXHAUSTION,
    HOME,
    LOCALITY,
    REPRIEVE,
    RING,
    Marches,
    fort,
)

CASTLE = [fort("major castle", 750, mounted=True)]
TOWN = BuildSettlement(kind="town", hex=HOME)


def settled(kind, *labels, **cells):
    return {label: {"settlement": kind, **cells} for label in labels}


def test_a_village_at_d1_costs_12400_and_earns_as_much_xp_when_it_is_finished(dice):
    realm = Marches(dice, land={HOME: {"hamlets": 3, "people": 150}})
    quote = realm.warning(BuildSettlement())
    assert "Outside labor: 2,400 gp (80 laborers" in quote
    assert "Time: 2-Clock (about 12 weeks" in quote

    realm.order(BuildSettlement(name="Elmford"))
    realm.work(1)
    realm.span(REPRIEVE - 1)
    assert (realm.gold(), realm.xp(), realm.level()) == (2_000_000 - 12_400, 0, 1)
    realm.work(1)
    assert (realm.xp(), realm.level(), realm.people()) == (12_400, 2, 500)
    assert (realm.hex().settlement, realm.hex().hamlets, realm.hex().name) == (
        "village",
        3,
        "Elmford",
    )


def test_a_hex_holds_three_hamlets_each_of_fifty_people(dice):
    realm = Marches(dice)
    for _ in range(3):
        realm.order(BuildSettlement())
    realm.refusal(BuildSettlement(kind="hamlet"), "a hex holds 3 Hamlets")
    realm.refusal(BuildSettlement(), "needs 3 finished Hamlets in that hex, and it has 0")
    realm.work(1)
    assert (realm.hex().hamlets, realm.people(), realm.xp()) == (3, 150, 7800)
    assert realm.gold() == 2_000_000 - 3 * 2600


@pytest.mark.parametrize(
    ("lower", "kind", "needed", "price", "clock"),
    [
        ("village", "town", 6, 50_000, 4),
        ("town", "city", 12, 250_000, 6),
        ("city", "metropolis", 15, 1_250_000, 8),
    ],
)
def test_each_upgrade_needs_so_many_others_and_converts_in_place(
    dice, lower, kind, needed, price, clock
):
    home = read_place(HOME)
    *near, last = (place.id for place in sorted(home.within(2), key=home.steps_to)[: needed + 1])
    realm = Marches(dice, CASTLE, land=settled(lower, *near))
    order = BuildSettlement(kind=kind, hex=HOME)
    realm.refusal(order, f"needs {needed} .* in range; {needed - 1} count")

    realm.give(EditHexes(hexes=last, cells={"settlement": lower}))
    realm.order(order)
    realm.work(clock - 1)
    assert (realm.hex().settlement, realm.gold()) == (lower, 2_000_000 - price)
    realm.work(1)
    assert (realm.hex().settlement, realm.xp()) == (kind, price)


@pytest.mark.parametrize(
    ("kind", "plain", "by_road"),
    [("village", 0, 0), ("town", 1, 2), ("city", 6, 12), ("metropolis", 16, 32)],
)
@pytest.mark.parametrize("going", ["plain", "road", "swamp"])
def test_each_economic_zone(kind, plain, by_road, going):
    cells = {"terrain": "swamp" if going == "swamp" else "plains", "road": going == "road"}
    strip = [{"hex": Place(1, row).id, "domain": "Ashford"} | cells for row in range(1, 40)]
    world = Realm(systems=["holdings"], hexes=strip, domains=[{"name": "Ashford"}]).world

    zone = zone_of(world, ASHFORD, world.get(Hex, "0101"), kind)
    assert len(zone) - 1 == {"plain": plain, "road": by_road, "swamp": plain // 2}[going]


def test_no_settlement_supports_two_and_a_cancelled_project_frees_its_own(dice):
    second = [place.id for place in read_place("0709").neighbours()]
    land = settled("village", HOME, *RING, "0709", *second)
    land["0708"]["name"], land[HOME]["name"] = "Elmford", "Carrow"
    realm = Marches(dice, CASTLE, land=land)
    realm.order(TOWN)
    rival = BuildSettlement(kind="town", hex="0709")
    cause = r"needs 6 Villages in range; 5 count, and Elmford \(0708\) already supports Carrow"
    realm.refusal(rival, cause)

    realm.order(CancelProject())
    assert (realm.gold(), realm.xp()) == (2_000_000 - 25_000, 0)
    realm.order(TOWN)
    realm.work(4)
    realm.refusal(rival, cause)
    realm.alter("0706", settlement=None)
    assert realm.hex().settlement == "town"


def test_a_foreign_village_counts_only_under_an_agreement_that_both_have_made(dice):
    land = settled("village", HOME, *RING) | settled("village", "0706", domain="Carrow")
    realm = Marches(dice, CASTLE, [], land)
    realm.order(OfferTrade(partner="Carrow"))
    realm.refusal(TOWN, "5 count, and hex 0706 needs a trade agreement with Carrow")

    realm.settle("offers Carrow trade", "agree")
    assert "Supported by: 6 Villages" in realm.warning(TOWN)
    assert "Trade routes: 1" in realm.sheet(CARROW)
    realm.order(EndTrade(partner="Ashford"), CARROW)
    realm.refusal(TOWN, "needs a trade agreement")


@pytest.mark.parametrize("link", ["road", "passage"])
def test_separate_territories_need_a_road_or_safe_passage(link):
    others = [place.id for place in read_place("0711").within(2)][:12]
    land = settled("town", HOME, *others)
    realm = Marches(forts=[fort(), fort("stone tower", 20, "0711", mounted=True)], land=land)
    city = BuildSettlement(kind="city", hex=HOME)
    realm.refusal(city, "0 count, and hex .* is out of range without a road or safe passage")

    if link == "road":
        realm.alter(HOME, "0708", road=True)
    else:
        realm.give(RuleOnLand(hex="0708", safe_passage=True))
    assert len(realm.quote(city).projects[0].terms.support) == 12
    assert set(others) <= zone_overlay(realm.world, "707").shades[1].hexes


@pytest.mark.parametrize(
    ("cells", "price", "clock"),
    [
        ({}, 1000, 1),
        ({"terrain": "water"}, 2000, 2),
        ({"river": "yes"}, 2000, 2),
        ({"terrain": "mountains"}, 2000, 2),
    ],
)
def test_each_kind_of_road(dice, cells, price, clock):
    realm = Marches(dice, CASTLE, land={"0706": cells, HOME: {"hamlets": 1}})
    realm.order(BuildRoad(hex="0706"))
    realm.work(clock - 1)
    assert not realm.hex("0706").road
    realm.work(1)
    assert (realm.hex("0706").road, realm.gold(), realm.xp()) == (True, 2_000_000 - price, price)


def test_a_line_of_road_shares_the_labor_and_stays_within_influence():
    realm = Marches(forts=[fort("stronghold")], land={HOME: {"hamlets": 1, "road": "yes"}})
    realm.refusal(BuildRoad(to="0703"), "0703 is outside every fort's Influence")
    realm.order(BuildRoad(to="0704"))
    assert (len(realm.projects()), realm.gold()) == (3, 2_000_000 - 3000 - 300)
    realm.refusal(BuildRoad(to="0704"), "a road there already")


@pytest.mark.parametrize(
    ("kind", "price", "clock"),
    [
        ("wooden fort", 5000, 1),
        ("manorhouse", 25_000, 2),
        ("stone tower", 50_000, 2),
        ("stronghold", 100_000, 4),
        ("minor castle", 250_000, 8),
        ("major castle", 1_000_000, 16),
    ],
)
def test_a_first_fort_s_site_rolls_its_own_die_at_plus_three(dice, kind, price, clock):
    realm = Marches(dice, [], land={HOME: {"domain": "Ashford"}}, size=7)
    realm.order(BuildFort(kind=kind, hex="0202"))
    dice.script("holdings.hazard", 8, *[LOCALITY + 3] * clock)
    realm.advance("week", clock)
    assert realm.hex("0202").holder is None
    realm.advance("week")
    assert (realm.fort("0202").kind, realm.xp()) == (kind, price * 13 // 10)
    assert realm.gold() == 2_000_000 - price * 13 // 10


def test_a_larger_fort_costs_the_difference_and_the_full_clock(dice):
    realm = Marches(dice, [fort("manorhouse", 20)])
    realm.refusal(BuildFort(kind="wooden fort"), "Choose a Stone Tower or larger")
    realm.order(BuildFort(name="High Keep"))
    realm.refusal(BuildFort(kind="stronghold"), "already being built")
    realm.work(2)
    assert (realm.fort().name, realm.xp(), len(realm.territory())) == (
        "High Keep (0707)",
        32_500,
        7,
    )


def test_work_is_paid_in_full_first_and_only_inside_the_territory():
    realm = Marches(forts=[fort("manorhouse")], treasury=2599)
    realm.refusal(
        BuildSettlement(), "with 20 laborers from outside costs 2,600 gp and you can spend 2,599"
    )
    realm.refusal(BuildSettlement(hex="0706"), "garrison of Manorhouse .* does not reach it")
    realm.refusal(BuildSettlement(hex="0101"), "outside every fort's Influence")
    realm.refusal(BuildSettlement(kind="city"), "needs a Town there to grow from")


def test_work_on_land_that_is_lost_is_abandoned(dice):
    realm = Marches(dice, CASTLE, [fort(hex="0101")])
    realm.order(BuildSettlement(hex="0706"))
    realm.give(EditHexes(hexes="0706", cells={"domain": "Carrow"}))
    realm.advance("week")
    assert realm.fact(Abandoned).setback == Setback(Cause.LAND_LOST, CARROW, refunded=False)
    assert (realm.projects(), realm.xp()) == ([], 0)


def test_a_steady_tick_a_longer_span_and_another_coin_are_settings(dice):
    realm = Marches(dice, steady_spans=2, span_weeks=2, coin="1 sp")
    realm.order(BuildSettlement())
    realm.advance("week", 3)
    assert realm.xp() == 0
    realm.advance("week")
    assert (realm.xp(), realm.gold()) == (2600, 2_000_000 - 260)


def test_the_quote_and_the_sheet_give_the_maintenance_that_is_taken(dice):
    realm = Marches(dice, [fort("manorhouse", 20)], land={HOME: {"hamlets": 1}})
    # 1% of the price, on 2 faces of a d12, in each of a month's four Spans.
    quote = realm.warning(BuildFort(kind="stone tower"))
    assert "Maintenance: 500 gp for each Exhaustion (about 333.33 gp a month" in quote
    assert "Maintenance: about 166.66 gp a month (250 gp for each Exhaustion)" in realm.sheet()
    assert "Upkeep" not in realm.sheet()
    realm.span(EXHAUSTION)
    assert [change.amount for change in realm.fact(MaintenanceDue).changes] == [-250_00]
