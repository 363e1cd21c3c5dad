"""Settling free land (rulers' ruling 10)."""

import pytest

from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.land.settling import Settle
from demesne_rules.realm.money.payments import Withdraw
from tests.harness.realm import ASHFORD, Realm


def frontier(*systems, families=200):
    return Realm(
        systems=systems or ("dominion",),
        hexes=[
            {"hex": "0101", "terrain": "hills", "domain": "Ashford", "families": families},
            {"hex": "0102", "terrain": "plains"},
            {"hex": "0103", "terrain": "plains"},
            {"hex": "0201", "terrain": "water"},
        ],
        domains=[{"name": "Ashford", "treasury": 10_000, "confidence": 250}],
    )


def test_a_ruler_s_own_families_claim_the_land_at_50_gp_each():
    realm = frontier()
    realm.give(Settle(families=40))
    realm.answer("approve")
    land = realm.world.get(Hex, "0102")
    assert (land.holder, land.people, realm.people(), realm.gold()) == (ASHFORD, 200, 1000, 8000)
    assert realm.world.get(Region, land.region).resources


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (Settle(families=9), "from 10 to 100"),
        (Settle(families=101), "from 10 to 100"),
        (Settle(families=60), "can spare 50"),
        (Settle(region="0103"), "does not touch"),
        (Settle(region="0201"), "open water"),
        (Settle(region="0101"), "not unclaimed"),
    ],
)
def test_what_cannot_be_settled(order, cause):
    frontier(families=60).refuses(order, cause)


def test_neither_a_lair_nor_a_land_of_forts_is_settled():
    realm = frontier()
    realm.arrange(lambda game: game.put(game.get(Hex, "0102").with_(cleared=False)))
    realm.refuses(Settle(region="0102"), "not been cleared")
    frontier("holdings").refuses(Settle(), "forts claim the land")


def test_the_coin_must_still_be_there_when_the_dm_agrees():
    realm = frontier("liege")
    realm.give(Settle())
    realm.give(Withdraw(amount="9600"))
    with pytest.raises(Refusal, match="costs 500 gp"):
        realm.answer("approve")
