"""The order to attack."""

from fractions import Fraction

import pytest

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.matters import waiting
from demesne_rules.realm.diplomacy.relations import Footing, Relation, wars
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan, make_peace
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import FortKind, Terrain
from demesne_rules.realm.military.combat.engagement import Engagement
from demesne_rules.realm.military.field.attacking import Attack, AttackOrdered, targets
from demesne_rules.realm.military.field.campaigning import ForcesAfield
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.field.meeting import NobodyToFight
from demesne_rules.realm.military.field.stances import AttackCalledOff
from demesne_rules.realm.military.forces import Arm, Force, Unit
from demesne_rules.realm.military.sieges.sieges import is_besieged
from demesne_rules.realm.military.sightings.scouting import look_around
from demesne_rules.realm.military.sightings.sightings import sight
from demesne_rules.systems.liege.pacts.offers import ProposePact
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires


@pytest.fixture
def realm():
    """Ashford's 100 foot are a march of four days from Carrow's land, and eight from its seat."""
    realm = Shires()
    realm.place("0102", units=(Unit(count=100),), supplies=1500)
    return realm


def test_an_attack_declares_war_marches_and_fights_with_its_plan(realm):
    order = Attack(target="Carrow", plan="By night, through the reeds.")
    warning = realm.warning(order)
    assert "starts no war" not in warning
    for part in ("means war with Carrow", "0102 → 0103 → 0104", "8 days", "Food", "reeds"):
        assert part in warning
    realm.order(order)
    assert realm.fact(WarBegan, EVERYONE).attacker == ASHFORD
    realm.advance("month")
    (battle,) = waiting(realm.world, Engagement)
    assert (battle.fight.hex, battle.fight.attacker.heads) == ("0104", 100)
    assert dict(battle.plans) == {ASHFORD: order.plan}
    assert realm.force().supplies == 1500 - 8 * 100
    assert not realm.fact(ForcesAfield).short


@pytest.mark.parametrize("target", ["0104", "the chase", "Carrow"])
def test_a_hex_a_region_or_a_domain_can_be_the_target(realm, target):
    realm.order(Attack(target=target))
    assert (realm.force().target.hex, realm.force().target.enemy) == ("0104", CARROW)


def test_the_odds_against_a_sighted_force_are_a_range_that_holds_the_truth(realm):
    realm.alter("0101", terrain=Terrain.PLAINS)
    realm.place("0101", CARROW, units=(Unit(count=100),))
    realm.arrange(look_around)
    sighted = targets(realm.world, realm.world.get(Domain, ASHFORD))[0]
    realm.order(Attack(target=sighted))
    attack = realm.fact(AttackOrdered)
    assert (attack.place, attack.objective.enemy) == ("0101", CARROW)
    assert attack.in_the_field.odds.low <= Fraction(575, 1296) <= attack.in_the_field.odds.high


@pytest.mark.parametrize("target", ["0103", "Carrow"])
def test_a_preview_is_the_same_whatever_is_hidden(realm, target):
    before = realm.warning(Attack(target=target))
    realm.place("0103", CARROW, units=(Unit(count=900),), morale=2)
    assert realm.warning(Attack(target=target)) == before
    assert "Your chance in the field: unknown" in before


def test_unseen_troops_in_the_wild_cannot_be_found_by_aiming_at_them(realm):
    realm.place("0101")
    realm.place("0102", CARROW)
    realm.refuses(Attack(domain="Ashford", target="0102"), "know of nobody to attack")


def test_what_cannot_be_attacked_or_cannot_attack(realm):
    realm.refuses(Attack(domain="Ashford", target="Ashford"), "your own domain")
    realm.refuses(Attack(domain="Ashford", target="0101"), "know of nobody to attack")
    realm.alter("0103", "0104", hidden=True)
    realm.refuses(Attack(domain="Ashford", target="Carrow"), "shows no land of Carrow")
    realm.place("0102", units=(Unit(arm=Arm.WAGONS, count=1),))
    realm.refuses(Attack(domain="Ashford", target="Carrow"), "only wagons")
    assert not wars(realm.world)


def test_the_warning_names_the_treaty_that_the_war_would_end(realm):
    realm.order(ProposePact(partner="Carrow"))
    realm.answer("accept")
    assert "It ends your alliance" in realm.warning(Attack(target="Carrow"))


def test_a_force_that_is_there_attacks_at_once_and_then_takes_no_orders(realm):
    realm.place("0104")
    assert "attacks at once" in realm.warning(Attack(target="Carrow"))
    realm.order(Attack(target="Carrow"))
    assert len(waiting(realm.world, Engagement)) == 1
    for order in (Attack(domain="Ashford", target="Carrow"), Move(domain="Ashford", to="0101")):
        realm.refuses(order, "is in a battle")


def test_an_attack_that_finds_nobody_says_so_once(realm):
    realm.order(Attack(target="The Vale"))
    realm.advance("week")
    assert realm.fact(NobodyToFight).place == "0103"
    assert realm.force().objective is None


def test_a_peace_or_a_new_march_calls_the_attack_off(realm):
    realm.order(Attack(target="Carrow"))
    realm.order(Move(to="0104"))
    assert realm.force().objective is None
    realm.order(Attack(target="Carrow"))
    realm.arrange(lambda game: make_peace(game, ASHFORD, CARROW))
    realm.advance("week")
    assert (realm.force().hex, realm.force().objective) == ("0101", None)


def test_an_alliance_with_the_enemy_calls_the_attack_off(realm):
    realm.order(Attack(target="Carrow"))
    realm.change(Relation(one=ASHFORD, other=CARROW, footing=Footing.ALLIANCE))
    realm.advance("week")
    assert realm.fact(AttackCalledOff).enemy == CARROW
    assert (realm.force().hex, wars(realm.world)) == ("0102", [])


@pytest.mark.parametrize("besiege", [False, True])
def test_at_manned_walls_it_storms_them_or_lays_siege(realm, besiege):
    realm.alter("0103", fort=FortKind.STONE_TOWER)
    realm.place("0103", CARROW)
    order = Attack(target="0103")
    realm.order(order if besiege else order.alternative())
    realm.advance("week")
    assaults = [battle.fight.walls for battle in waiting(realm.world, Engagement)]
    assert (is_besieged(realm.world, "0103"), assaults) == (besiege, [] if besiege else ["stone"])


def test_a_name_that_is_both_means_the_domain_once_the_place_is_your_own(realm):
    realm.change(realm.region("0101"), name="Carrow")
    realm.order(Attack(target="Carrow"))
    assert (realm.force().target.hex, realm.force().target.enemy) == ("0104", CARROW)


def test_a_march_to_a_name_that_is_both_means_the_domain_if_it_stands_at_the_place():
    realm = Shires()
    realm.change(realm.region("0101"), name="Carrow")
    realm.order(Move(to="Carrow"))
    assert realm.force().route[-1] == "0103"


@pytest.mark.parametrize(
    ("hex_id", "named"), [("0103", True), ("0102", True), ("0101", False), ("0104", False)]
)
def test_an_attack_warns_of_enemies_sighted_on_or_beside_its_route(realm, hex_id, named):
    realm.place(hex_id, CARROW, units=(Unit(count=539),))
    realm.arrange(lambda game: sight(game, ASHFORD, game.where(Force, "domain", CARROW)))
    warning = realm.warning(Attack(target="0104"))
    assert ("on or beside the route" in warning) == named
    assert warning.count(f"Troops of Carrow in {hex_id}: about") == (hex_id != "0101")
