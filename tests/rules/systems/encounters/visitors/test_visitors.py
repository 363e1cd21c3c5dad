import pytest

from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.editing import EditHexes
from demesne_rules.realm.desk.answers import form_of
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.systems.encounters.visitors.leases import LeaseEnded, LeasePaid
from demesne_rules.systems.encounters.visitors.visitors import VisitAccepted
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from tests.harness.realm import ASHFORD
from tests.rules.systems.encounters.scenes import (
    alter,
    ashford,
    edit,
    hand_over,
    lands,
    logged,
    script,
    summoned,
    visited,
    wary,
)

CARAVAN, CITIZENS, MARKET, SERVICES, QUEST = 1, 26, 46, 61, 76


@pytest.mark.parametrize(
    ("second_roll", "edges"),
    [
        ("coin 2d6×100", (1, 25)),
        ("people 2d4×100", (26, 45)),
        ("market d3", (46, 60)),
        ("service d6", (61, 75)),
        ("quest d100", (76, 100)),
    ],
)
def test_the_worked_example_of_the_civilized_table(dice, second_roll, edges):
    for d100 in edges:
        realm = visited(dice, d100, wary(ashford(dice)))
        assert f"visitor d100: {d100}\n{second_roll}: " in realm.prompt()


def test_the_worked_example_of_the_healer(dice):
    realm = visited(dice, SERVICES, services=[2], amount=[3, 4])
    assert "New people: 700\nPrice: 700 gp" in realm.prompt()
    realm.answer("accept")
    assert (realm.people(), realm.gold()) == (3700, 9300)
    moved = [(change.figure, change.amount) for change in realm.fact(VisitAccepted).changes]
    assert moved == [("treasury", -700_00), ("people", 700)]


@pytest.mark.parametrize(("d100", "gold", "people"), [(25, 10_700, 3000), (26, 10_000, 3700)])
def test_caravans_and_settlers_are_accepted_by_default(dice, d100, gold, people):
    realm = visited(dice, d100, amount=(3, 4))
    realm.advance("week", 2)
    assert (realm.gold(), realm.people()) == (gold, people)


@pytest.mark.parametrize(
    ("d100", "scripts"),
    [(MARKET, {"market": [n]}) for n in (1, 2, 3)]
    + [(SERVICES, {"services": [n]}) for n in range(1, 7)]
    + [(QUEST, {})],
)
def test_offers_and_quests_are_declined_by_default(dice, d100, scripts):
    realm = visited(dice, d100, **scripts)
    realm.advance("week", 2)
    assert realm.sheet() == ashford(dice).sheet()


@pytest.mark.parametrize(
    ("d100", "scripts", "price", "on_sheet"),
    [
        (46, {"market": [1], "treasure_table": [1], "item": [1]}, 200, "Dust of Disappearance"),
        (46, {"market": [1], "treasure_table": [1], "item": [13]}, 2000, "Bead of Force"),
        (46, {"market": [1], "treasure_table": [2], "item": [1]}, 400, "Bag of Holding"),
        (46, {"market": [2], "price": [3], "creature": [1]}, 300, "(bandits): 30 light foot"),
        (61, {"services": [1], "price": [2, 3], "item": [1]}, 500, "Map to the Amulet of the Pl"),
        (61, {"services": [3], "price": [1, 1]}, 200, "Bard: ×1"),
        (61, {"services": [4], "price": [6, 6]}, 1200, "Diplomat: ×1"),
        (61, {"services": [5], "amount": [1], "spell": [1]}, 300, "Clairvoyance, level 3"),
        (61, {"services": [5], "amount": [2], "spell": [1]}, 400, "Arcane Eye, level 4"),
        (61, {"services": [6]}, 0, "of the DM's choosing"),
    ],
)
def test_offers(dice, d100, scripts, price, on_sheet):
    realm = visited(dice, d100, **scripts)
    realm.answer("accept")
    assert realm.gold() == 10_000 - price
    assert on_sheet in realm.sheet()


def test_an_offer_that_cannot_be_afforded_stays_open_at_its_price(dice):
    realm = visited(dice, SERVICES, ashford(dice, treasury=100), services=[3], price=[1, 1])
    with pytest.raises(Refusal, match="The bard's epic costs 200 gp and you can spend 100 gp"):
        realm.answer("accept")
    assert "Price: 200 gp" in realm.prompt()


@pytest.mark.parametrize(("settings", "weeks"), [({}, 12), ({"mercenary_months": 1}, 4)])
def test_mercenaries_draw_wages_once_the_contract_has_run(dice, settings, weeks):
    realm = visited(dice, MARKET, ashford(dice, settings=settings), market=[2])
    realm.answer("accept")
    (unit,) = forces_of(realm.world, ASHFORD)[-1].units
    assert (unit.wages_from, unit.levy) == (realm.world.week + weeks, False)


@pytest.mark.parametrize(
    ("price", "settings", "monthly"),
    [((1, 1), {}, 200), ((6, 6), {}, 600), ((1, 1), {"lease_return": 6}, 400)],
)
def test_resource_access_pays_its_usual_yield_up_to_three_times_its_price(
    dice, price, settings, monthly
):
    # 600 families at a vegetable's 1 gp each.
    dice.script("land.resource", 4)
    realm = visited(dice, MARKET, ashford(dice, settings=settings), market=[3], price=price)
    realm.answer("accept")
    realm.advance(times=5)
    assert realm.gold() == 10_000 - 100 * sum(price) + 3 * monthly


@pytest.mark.parametrize("length", ["week", "month", "season"])
@pytest.mark.parametrize("start", range(4))
def test_a_lease_pays_three_times_whenever_it_begins(dice, start, length):
    realm = ashford(dice)
    realm.advance("week", start)
    summoned(realm, "resource access").answer("approve")
    realm.answer("accept")
    while realm.world.week < 20:
        realm.advance(length)
    assert len([change for change in realm.ledger if change.why.startswith("Trade in")]) == 3


def test_a_lease_ends_with_the_land(dice):
    realm = visited(dice, MARKET, market=[3], price=[1, 1])
    realm.answer("accept")
    hand_over(realm)
    realm.advance()
    assert realm.fact(LeaseEnded).place == "0101"
    assert realm.gold() == 9800


def test_a_lease_outlasts_a_redrawing_of_its_region(dice):
    realm = lands(dice, ("0101", "hills", "Ashford"), ("0102", "hills", "Ashford"))
    summoned(realm, "resource access", hex="0101").answer("approve")
    realm.answer("accept")
    realm.give(EditHexes(hexes="0101", cells={"region": "Hex 0102"}))
    realm.advance()
    assert [change.working for change in realm.fact(LeasePaid).changes] == ["2 payments to come"]
    assert not realm.facts(LeaseEnded)


def test_a_lease_pays_half_in_a_month_of_revolt(dice):
    realm = ashford(dice, "liege")
    script(dice, price=[1, 1], lease=[6])
    summoned(realm, "resource access").answer("approve")
    realm.answer("accept")
    realm.give(RuleOnRegion(region="0101", rebels=10))
    realm.advance()
    assert realm.fact(LeasePaid).in_revolt
    realm.give(RuleOnRegion(region="0101", rebels=0))
    realm.advance(times=3)
    assert realm.gold() == 10_000 - 200 + 2 * 200 + 100


def test_windfalls_bring_no_dues_or_xp_under_dominion(dice):
    plain, lucky = ashford(dice, "dominion"), ashford(dice, "dominion")
    visited(dice, CARAVAN, lucky, amount=[3, 4])
    plain.advance()
    lucky.advance()
    assert (lucky.gold() - plain.gold(), lucky.xp()) == (700, plain.xp())


@pytest.mark.parametrize(("percent", "people"), [(0, 3800), (10, 3300), (50, 3800)])
def test_the_cap_on_arrivals(dice, percent, people):
    realm = ashford(dice, settings={"arrivals_percent": percent})
    visited(dice, CITIZENS, realm, amount=[4, 4])
    assert (realm.people(), realm.matters) == (people, [])


def test_the_healer_charges_only_for_those_whom_the_cap_lets_in(dice):
    realm = ashford(dice, settings={"arrivals_percent": 10})
    visited(dice, SERVICES, realm, services=[2], amount=[3, 4]).answer("accept")
    assert (realm.people(), realm.gold()) == (3300, 9700)


def test_no_healer_serves_under_an_interdict(dice):
    realm = visited(dice, SERVICES, ashford(dice, "dominion"), services=[2], amount=[3, 4])
    alter(realm, Estate, ASHFORD, interdict=True)
    assert "no cleric will serve" in realm.prompt()
    with pytest.raises(Refusal, match="the tithe is unpaid"):
        realm.answer("accept")

    alter(realm, Estate, ASHFORD, interdict=False)
    realm.answer("accept")
    assert realm.people() == 3700


def test_the_dm_says_whether_another_service_needs_a_cleric(dice):
    plain = summoned(ashford(dice), "spellcaster")
    assert "cleric" not in str(form_of(plain.world, plain.matters[0]))
    realm = summoned(ashford(dice, "dominion"), "spellcaster")
    alter(realm, Estate, ASHFORD, interdict=True)
    assert "no cleric" not in realm.prompt()
    edit(realm, {"Needs a cleric (on or off)": "on"})
    realm.answer("approve")
    with pytest.raises(Refusal, match="no cleric will serve"):
        realm.answer("accept")


def test_the_dm_is_asked_to_invent_the_sixth_service(dice):
    realm = summoned(ashford(dice), "specialist")
    assert "yours to invent" in realm.prompt()
    edit(realm, {"What the domain gains": "A survey for ore", "Price": "250"})
    assert "yours to invent" not in realm.prompt()
    realm.answer("approve")
    realm.answer("accept")
    assert "A survey for ore" in realm.sheet()
    assert realm.gold() == 9750


@pytest.mark.parametrize("kind", ["citizens", "healer", "mercenaries", "resource access"])
def test_a_landless_domain_cannot_accept_what_needs_land(dice, kind):
    realm = summoned(wary(ashford(dice)), kind)
    realm.answer("approve")
    hand_over(realm)
    with pytest.raises(Refusal, match="land"):
        realm.answer("accept")
    realm.advance("week", 2)
    assert (realm.matters, realm.gold()) == ([], 10_000)


def test_the_log_holds_a_visit_only_once_it_is_published(dice):
    dice.always["encounters.amount"] = 3
    realm = summoned(summoned(ashford(dice), "caravan"), "caravan")
    assert logged(realm.answer("veto")) == []
    assert logged(realm.answer("approve")) == ["The caravan pays. Treasury: 10,000 → 10,600 gp."]
    assert not realm.matters


@pytest.mark.parametrize(("die", "paid"), [(1, 60), (3, 150), (4, 300), (6, 600)])
def test_resource_access_is_a_gamble_whose_odds_are_shown(dice, die, paid):
    realm = ashford(dice)
    script(dice, price=[1, 1], lease=[die])
    summoned(realm, "resource access").answer("approve")
    assert "at even odds, 60 gp, 90 gp, 150 gp, 300 gp, 450 gp or 600 gp" in realm.prompt()
    realm.answer("accept")
    realm.advance(times=4)
    assert realm.gold() == 10_000 - 200 + paid
