"""What ends with a war, or with a domain's land."""

from demesne_rules.engine.audience import court
from demesne_rules.realm.diplomacy.relations import is_at_war
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war, end_war
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.military.wages import WagesPaid
from demesne_rules.systems.dominion.economy.statement import Statement
from demesne_rules.systems.dominion.vassals.war import CallToArms
from tests.harness.realm import ASHFORD, barony
from tests.harness.shires import CARROW, DUNMERE
from tests.harness.sieges import Front


def test_a_call_to_arms_ends_with_the_last_peace():
    front = Front().at_war()
    front.arrange(lambda game: act_of_war(game, ASHFORD, DUNMERE))
    front.order(CallToArms())
    front.arrange(lambda game: end_war(game, ASHFORD, CARROW))
    front.refuses(CallToArms(domain="Ashford"), "at war already")
    front.arrange(lambda game: end_war(game, ASHFORD, DUNMERE))
    assert not is_at_war(front.world, ASHFORD)


def test_a_vassal_s_own_peace_leaves_it_under_its_liege_s_call():
    front = Front().at_war()
    front.change(front.world.get(Domain, ASHFORD), overlord=DUNMERE)
    front.order(CallToArms(troops=0), DUNMERE)
    front.order(CallToArms())
    front.arrange(lambda game: end_war(game, ASHFORD, CARROW))
    assert is_at_war(front.world, ASHFORD)


def test_a_domain_that_gave_its_land_away_pays_its_troops_and_has_no_statement():
    realm = barony(
        "dominion", settings={"dominion": {"steward": True}}, steward="Hugh", treasury=500
    )
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Band", Unit(count=10, wages_from=0)))
    realm.arrange(lambda game: transfer_land(game, hexes_of(game, ASHFORD), None, "Given"))
    realm.advance()
    gold = realm.gold()
    realm.advance()
    assert not realm.facts(Statement, court(ASHFORD))
    assert realm.fact(WagesPaid)
    assert realm.gold() == gold - 20
