import pytest

from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.military.hiring import Hire, TroopsHired
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires


def strengths(realm, domain=ASHFORD):
    return {force.name: force.makeup for force in forces_of(realm.world, domain)}


@pytest.mark.parametrize(
    ("arm", "price"),
    [
        ("peasants", 1),
        ("light foot", 2),
        ("heavy foot", 3),
        ("archers", 5),
        ("light horse", 10),
        ("heavy horse", 20),
        ("wagons", 100),
    ],
)
def test_hiring_costs_a_month_s_wage_in_advance(arm, price):
    realm = Shires()
    realm.unasked(Hire(count="10", arm=arm.title(), name="Ravens"))
    realm.advance()
    assert realm.gold() == 1000 - 10 * price
    assert strengths(realm)["Ravens"] == f"10 {arm}"


def test_the_month_paid_in_advance_is_not_owed_again():
    realm = Shires(systems=("dominion",))
    realm.order(Hire(count=10, into="household"))
    assert realm.fact(TroopsHired).wages == 20_00
    realm.advance("week", 2)
    assert [(unit.count, unit.wages_from) for unit in realm.force().units] == [(20, None), (10, 4)]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Hire(count=51, arm="heavy horse"), "costs 1,020 gp and you can spend 1,000 gp"),
        (Hire(count=0), "at least 1"),
        (Hire(count=1, into="Household"), "is away"),
        (Split(count=21), "has 20 light foot, so 21 troops cannot leave"),
        (Split(count=20), "leave nobody"),
        (Split(arm="archers"), "cannot leave"),
        (Merge(), "you have only Household"),
        (Disband(force="Housecarls"), "no force of yours"),
    ],
)
def test_refusals(order, cause):
    realm = Shires()
    realm.place("0102")
    with pytest.raises(Refusal, match=cause):
        realm.order(order)


def test_forces_that_cannot_merge():
    realm = Shires()
    realm.order(Split())
    realm.place("0102")
    realm.refuses(Merge(domain="Ashford"), "two forces in one hex")
    realm.refuses(Merge(domain="Ashford", force="Household", into="Household"), "join itself")


def test_a_domain_has_at_most_50_forces_and_long_names_are_still_numbered():
    realm = Shires()
    for _ in range(49):
        realm.order(Hire(count=1, name="A" * 60))
    realm.arrive()
    assert len(strengths(realm)) == 50
    with pytest.raises(Refusal, match="at most 50 forces"):
        realm.order(Split(force="Household"))


def test_a_split_shares_supplies_by_what_each_can_carry_and_a_merge_undoes_it():
    realm = Shires()
    realm.order(Hire(count=4, arm="light horse", into="Household"))
    realm.arrive()
    realm.place("0102", supplies=500, delay=1)
    whole = realm.force()

    realm.order(Split(arm="light horse", name="Scouts"))
    assert strengths(realm) == {"Household": "20 light foot", "Scouts": "4 light horse"}
    scouts = realm.force(index=1)
    assert (scouts.hex, scouts.supplies, scouts.delay) == ("0102", 250, 1)
    realm.order(Split(force="Household"))
    assert strengths(realm)["Detachment"] == "10 light foot"

    realm.order(Merge())
    assert forces_of(realm.world, ASHFORD) == [whole]


@pytest.mark.parametrize(
    ("system", "where", "merged"),
    [("liege", "0103", False), ("dominion", "0103", True), ("dominion", "0101", False)],
)
def test_forces_apart_merge_only_on_their_own_land_under_rules_without_food(system, where, merged):
    realm = Shires(systems=(system,))
    realm.order(Split(), CARROW)
    realm.place(where, CARROW)
    order = Merge(domain="Carrow", force="Detachment", into="Household")
    if merged:
        realm.give(order)
        assert strengths(realm, CARROW) == {"Household": "20 light foot"}
    else:
        realm.refuses(order, f"Detachment is not in hex {where}")


@pytest.mark.parametrize(("where", "stored"), [("0101", 300), ("0102", 0)])
def test_disbanding_asks_first_and_saves_the_supplies_only_at_home(where, stored):
    realm = Shires()
    realm.place(where, supplies=300)
    assert "Dismissed: 5 light foot" in realm.warning(Disband(count=5))
    realm.order(Disband(count=5))
    assert (realm.force().troops, realm.force().supplies) == (15, 225)
    realm.order(Disband())
    assert not strengths(realm)
    assert realm.world.get(Estate, ASHFORD).stores == stored
