import pytest

from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.incidents.at_large import (
    LairSettled,
    State,
    at_large,
    dwellers,
    settle_lair,
)
from demesne_rules.realm.incidents.threats import (
    ThreatIgnored,
)
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair, LairAssaulted
from tests.harness.realm import ASHFORD
from tests.rules.systems.encounters.scenes import (
    alter,
    lands,
    reported,
)

LAIR = 56


def test_a_sixth_band_drives_the_oldest_from_a_lair(dice):
    realm = reported(dice, LAIR)
    realm.answer("ignore")
    (band,) = dwellers(realm.world, "0101")
    for count in range(1, 6):
        realm.arrange(
            lambda game, n=count: settle_lair(game, ASHFORD, "0101", band.foe.with_(count=n))
        )
    assert [band.foe.count for band in dwellers(realm.world, "0101")] == [1, 2, 3, 4, 5]


def test_an_ignored_lair_stays_until_it_is_cleared(dice):
    realm = reported(dice, LAIR)
    realm.answer("ignore")
    assert realm.fact(ThreatIgnored).further == [LairSettled(ASHFORD, place="0101")]
    assert "Lair in hex 0101: eight bandits" in realm.sheet()

    realm.give(ClearLair(how="Starve them out."))
    with pytest.raises(Refusal, match="still on the DM's desk"):
        realm.give(ClearLair(hex="101", how="Again."))
    assert "Against: eight bandits (CR 1/8)" in realm.prompt()
    realm.answer("veto")
    assert not realm.fact(LairAssaulted).won
    assert not realm.world.get(Hex, "0101").cleared

    realm.give(ClearLair(how="Smoke them out."))
    realm.answer("approve")
    assert realm.world.get(Hex, "0101").cleared
    assert not at_large(realm.world, State.LAIR)
    with pytest.raises(Refusal, match="no lair in Ashford"):
        realm.give(ClearLair())


def test_of_several_uncleared_hexes_one_must_be_named(dice):
    realm = lands(dice, ("0101", "hills", "Ashford"), ("0102", "hills", "Ashford"))
    for label in ("0101", "0102"):
        alter(realm, Hex, label, cleared=False)
    with pytest.raises(Refusal, match="hex: 0101 or 0102"):
        realm.give(ClearLair())
    with pytest.raises(Refusal, match="does not hold hex 0909"):
        realm.give(ClearLair(hex="0909"))
