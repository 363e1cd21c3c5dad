import pytest

from demesne_rules.engine.audience import court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.forces import forces_of, levied, makeup_of
from demesne_rules.realm.military.levies import LevyCalled, LevyScattered
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.liege.policy import SetPolicy
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires, land


def recruits(realm):
    return makeup_of(realm.fact(LevyCalled).muster.units)


def test_3000_people_give_107_foot_after_4_weeks_who_stay_among_the_people():
    realm = Shires()
    realm.unasked(Recruit())
    assert "107 light foot (mustering in hex 0101 until Fall, week 5" in realm.sheet()
    realm.advance("week", 3)
    assert len(forces_of(realm.world, ASHFORD)) == 1
    realm.advance("week")
    assert realm.force(index=1).makeup == "107 light foot"
    assert (levied(realm.world, ASHFORD), realm.people(), realm.gold()) == (107, 3000, 1000)


def test_good_country_adds_horse_and_wagons():
    realm = Shires(hexes=[land("0101", "Vale", "Ashford", 2800, "plains")])
    realm.order(Recruit())
    assert recruits(realm) == "100 light foot, 25 light horse, 5 wagons"
    realm.order(Recruit(count=50))
    assert recruits(realm) == "40 light foot, 10 light horse, 2 wagons"


def test_the_first_levy_is_free_apart_from_the_first_forage():
    realm = Shires()
    realm.order(Forage())
    realm.order(Recruit())
    assert realm.unrest() == 0
    assert "The Downs: +1 unrest" in realm.warning(Recruit())
    realm.order(Recruit())
    assert realm.unrest() == 1
    assert "Fall's population roll: −3 (1 forage and 2 levies)" in realm.told()


def test_the_warning_does_not_give_away_an_enemy_force():
    realm = Shires()
    realm.place("0101", CARROW)
    realm.unasked(Recruit())
    assert realm.unrest() == 1


def test_with_dominion_a_tenth_is_the_limit_and_counts_those_still_mustering():
    realm = Shires(systems=("liege", "dominion"))
    for count in (107, 107, 86):
        realm.order(Recruit())
        assert recruits(realm) == f"{count} light foot"
    with pytest.raises(Refusal, match="10% of your people"):
        realm.order(Recruit())
    realm.advance()
    realm.order(Disband(force="Levy", count=7))
    realm.order(Recruit())
    assert recruits(realm) == "7 light foot"


def test_the_limit_holds_without_dominion():
    realm = Shires()
    for _ in range(3):
        realm.order(Recruit())
    realm.refuses(Recruit(domain="Ashford"), "10% of your people")
    realm.advance()
    assert levied(realm.world, ASHFORD) == 300


def test_it_asks_which_region_and_refuses_a_rival_s():
    realm = Shires()
    with pytest.raises(Refusal, match=r"Which region.*The Vale or The Chase"):
        realm.order(Recruit(), CARROW)
    realm.place("0103")
    with pytest.raises(Refusal, match="no region that you can recruit from"):
        realm.order(Recruit(region="The Vale"))


def test_pressing_recruits_abroad_is_a_setting():
    realm = Shires(recruit_abroad=True)
    realm.place("0103")
    assert "50" not in realm.warning(Recruit(region="The Vale"))
    realm.order(Recruit(region="The Vale"))
    assert recruits(realm) == "50 light foot"
    assert realm.fact(LevyCalled).terms[0].source is None
    assert "Unrest in The Vale: 0 → 1" in realm.told(court(CARROW))


def test_a_muster_scatters_when_its_hex_is_lost():
    realm = Shires()
    realm.order(Recruit())
    realm.give(Battle(winner="Carrow", loser="Ashford", land="0101"))
    assert realm.fact(LevyScattered).muster.name == "Levy"
    realm.advance()
    assert levied(realm.world, ASHFORD) == 0
    with pytest.raises(Refusal, match="no people to recruit"):
        realm.order(Recruit())


def paying():
    realm = Shires()
    realm.order(SetPolicy(text="We pay our way.", paid_forage=True, paid_recruits=True))
    realm.settle("A new policy")
    return realm


def test_paid_recruits_cost_a_month_s_wage_and_spare_the_unrest_but_not_the_roll():
    realm = paying()
    assert "Price: 214 gp" in realm.warning(Recruit())
    for _ in range(2):
        realm.order(Recruit())
    assert (realm.gold(), realm.unrest()) == (1000 - 2 * 214, 0)
    assert "Fall's population roll: −2" in realm.told()


def test_paid_forage_costs_1_gp_a_hundred_and_the_law_can_be_broken():
    realm = paying()
    assert "Supplies: 53,571\nPrice: 535.71 gp" in realm.warning(Forage())
    realm.order(Forage())
    assert realm.gold() == 464.29
    with pytest.raises(Refusal, match=r"costs 535\.71 gp .* set unpaid"):
        realm.order(Forage())
    for unrest in (0, 1):
        realm.order(Forage(unpaid=True))
        assert (realm.gold(), realm.unrest()) == (464.29, unrest)


def test_a_payer_may_buy_only_what_it_needs():
    realm = paying()
    realm.order(Forage(supplies="300"))
    assert (realm.gold(), realm.force().supplies, realm.unrest()) == (997, 300, 0)


def test_abroad_a_payer_buys_only_what_it_carries():
    realm = paying()
    realm.place("0103")
    realm.order(Forage())
    assert (realm.gold(), realm.unrest("0103")) == (997, 0)
    assert "They paid" in realm.told(court(CARROW))


def test_a_policy_waits_for_the_dm_who_can_edit_it():
    realm = Shires()
    realm.order(SetPolicy(text="A republic.", paid_forage=True, paid_recruits=True))
    assert "A republic." not in realm.sheet()
    with pytest.raises(Refusal, match="still on the DM's desk"):
        realm.order(SetPolicy(text="An empire."))
    realm.settle("A republic.", **{"law.paid_forage": "off"})
    assert "A republic.\nForage: taken by right\nRecruits: paid for" in realm.sheet()
    assert "republic" not in realm.sheet(CARROW)


def test_a_policy_can_be_changed_in_part_and_repealed():
    realm = paying()
    realm.order(SetPolicy(paid_recruits=False))
    realm.settle("A new policy")
    assert "We pay our way.\nForage: paid for" in realm.sheet()
    realm.order(SetPolicy(repeal=True))
    realm.settle("A new policy")
    assert "Forage:" not in realm.sheet()
    with pytest.raises(Refusal, match="change nothing"):
        realm.order(SetPolicy(repeal=True))


def test_a_levy_in_a_region_whose_seat_is_another_s_is_never_free_and_its_holder_is_told():
    hexes = [land("0101", "The Downs", "Carrow", 2000), land("0102", "The Downs", "Ashford", 280)]
    realm = Shires(hexes=hexes)
    realm.order(Recruit())
    assert recruits(realm) == "10 light foot"
    assert "has been recruited from.\nUnrest in The Downs: 0 → 1" in realm.told(court(CARROW))
