import pytest

from demesne_rules.engine.audience import EVERYONE, REFEREE, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.signals import LandChanged
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires, overhear


def strengths(realm, domain=ASHFORD):
    return {force.name: force.strength for force in forces_of(realm.world, domain)}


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
    assert [(unit.count, unit.wages_from) for unit in realm.force().units] == [(20, None), (10, 4)]
    assert "Wages: 20 gp a month (from next month)" in realm.told()


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Hire(count=501), "costs 1,002 gp and you can spend 1,000 gp"),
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
    assert len(strengths(realm)) == 50
    with pytest.raises(Refusal, match="at most 50 forces"):
        realm.order(Split(force="Household"))


def test_a_split_shares_supplies_by_what_each_can_carry_and_a_merge_undoes_it():
    realm = Shires()
    realm.order(Hire(count=4, arm="light horse", into="Household"))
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


@pytest.mark.parametrize("system", ["liege", "dominion"])
def test_forces_must_stand_together_to_merge_only_where_they_can_march(system):
    realm = Shires(systems=(system,))
    realm.order(Split())
    realm.place("0102")
    order = Merge(force="Detachment", into="Household")
    if system == "liege":
        with pytest.raises(Refusal, match="Detachment is not in hex 0102"):
            realm.order(order)
    else:
        realm.order(order)
        assert strengths(realm) == {"Household": "20 light foot"}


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


@pytest.mark.parametrize("system", ["liege", "dominion", "encounters"])
def test_a_battle_records_losses_and_land_and_tells_each_side_only_its_own(system):
    realm = Shires(systems=(system,))
    battle = Battle(winner="ashford", loser="carrow", winner_losses=3, loser_losses=11, land="0103")
    assert "Troops of Carrow: 20 → 9" in realm.warning(battle, REFEREE)
    realm.give(battle)

    assert (realm.force().troops, realm.force(CARROW).troops) == (17, 9)
    assert (realm.people(), realm.people(CARROW), realm.region("0103").taken) == (4400, 2800, 0)
    assert "Ashford has beaten Carrow in the field.\nLand taken: 1 hex" in realm.told(EVERYONE)
    assert "20 → 17" in realm.told()
    assert "20 → 9" in realm.told(court(CARROW))
    assert "20 → 9" not in realm.told() + realm.told(EVERYONE)


@pytest.mark.parametrize(
    "typed", ["0103 0104", "103, 104,", "the vale; The Chase", "Hex 0103,0104"]
)
def test_land_is_read_as_it_is_typed_and_taken_as_a_conquest(typed, monkeypatch):
    heard = overhear(monkeypatch, LandChanged)
    Shires().give(Battle(winner="Ashford", loser="Carrow", land=typed))
    assert heard == [(ASHFORD, (CARROW,), ("0103", "0104"), True)]


def test_losses_fall_on_the_force_that_faces_the_enemy():
    realm = Shires()
    realm.order(Split())
    realm.change(realm.force(index=1), hex="0104")
    realm.give(Battle(winner="Carrow", loser="Ashford", loser_losses=10))
    assert strengths(realm) == {"Household": "10 light foot"}


def test_monsters_can_take_land_and_a_hidden_hex_is_not_published():
    realm = Shires()
    realm.alter("0103", hidden=True)
    realm.give(Battle(loser="Carrow", land="0103", words="Giants came down."))
    assert realm.world.get(Hex, "0103").holder is None
    assert realm.told(EVERYONE) == "A battle is fought\nGiants came down."


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "Name the winner, the loser or both"),
        ({"winner": "Ashford", "loser": "ashford"}, "different domains"),
        ({"winner": "Ashford", "winner_losses": 21}, "20 soldiers in this battle"),
        ({"winner": "Ashford", "loser_losses": 2}, "Name the loser"),
        ({"winner": "Ashford", "land": "0103"}, "whoever holds 0103"),
        ({"winner": "Ashford", "loser": "Carrow", "land": "0102"}, "Carrow does not hold 0102"),
    ],
)
def test_a_battle_that_cannot_have_been_is_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        Shires().give(Battle(**options))


def test_only_the_dm_records_a_battle():
    with pytest.raises(Refusal, match="Only a DM"):
        Shires().order(Battle(winner="Ashford", loser="Carrow"))
