"""Relief (rulers' ruling 9)."""

import pytest

from demesne_rules.realm.domains.domains import Estate, store_supplies
from demesne_rules.realm.land.hexes import Region
from demesne_rules.realm.projects.works import add_work
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.seasons.population import roll_population
from demesne_rules.systems.liege.unrest.relief import GiveRelief
from demesne_rules.systems.liege.unrest.unrest import Year, countryside, set_year
from tests.harness.realm import ASHFORD, Realm, barony


def test_coin_lowers_unrest_by_one_once_a_season():
    realm = barony("liege", families=100, treasury=2500)
    (region,) = realm.world.all(Region)
    realm.refuses(GiveRelief(), "no unrest")
    realm.give(RuleOnRegion(region="0101", unrest=3))
    realm.give(GiveRelief(region="0101"))
    assert (realm.gold(), countryside(realm.world, region).unrest) == (1500, 2)
    realm.refuses(GiveRelief(), "this season")
    realm.advance("season")
    realm.give(GiveRelief())
    assert (realm.gold(), countryside(realm.world, region).unrest) == (500, 1)


@pytest.mark.parametrize(("work", "row"), [("shrine", "stable"), ("granary", "growth")])
def test_the_stores_add_two_to_a_bad_year_s_roll_or_four_with_a_granary(work, row):
    realm = barony("liege", families=100)
    (region,) = realm.world.all(Region)
    realm.arrange(lambda game: add_work(game, ASHFORD, "0101", work))
    realm.refuses(GiveRelief(stores=True), "after a bad harvest")
    realm.arrange(lambda game: set_year(game, region, Year(harvest="poor")))
    realm.refuses(GiveRelief(stores=True), "needs 14,000 supplies")
    realm.arrange(lambda game: store_supplies(game, ASHFORD, 14_000, "Forage"))
    realm.give(GiveRelief(stores=True))
    assert realm.world.get(Estate, ASHFORD).stores == 0
    realm.dice.script("liege.population", 3)
    assert realm.arrange(lambda game: roll_population(game, region))[0].id == row


def shared_with_a_rival(people):
    downs = {"terrain": "plains", "region": "The Downs"}
    realm = Realm(
        systems=["liege"],
        hexes=[
            downs | {"hex": "0101", "domain": "Ashford", "people": people},
            downs | {"hex": "0102", "domain": "Carrow", "people": 250},
        ],
        domains=[{"name": "Ashford", "treasury": 2500}, {"name": "Carrow"}],
    )
    realm.give(RuleOnRegion(region="0101", unrest=3))
    return realm


def test_relief_counts_none_of_a_rival_s_people():
    realm = shared_with_a_rival(500)
    (region,) = realm.world.all(Region)
    realm.arrange(lambda game: set_year(game, region, Year(harvest="poor")))
    realm.refuses(GiveRelief(domain="Ashford", stores=True), "needs 14,000 supplies")
    realm.give(GiveRelief(domain="Ashford"))
    assert realm.gold() == 1500


def test_relief_is_not_free_where_only_a_rival_s_people_live():
    realm = shared_with_a_rival(0)
    realm.refuses(GiveRelief(domain="Ashford"), "None of your people")
