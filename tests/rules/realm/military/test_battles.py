import pytest

from demesne_rules.engine.audience import EVERYONE, REFEREE, court
from demesne_rules.engine.ledger import net_changes
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.battles import Battle, BattleFought, BattleSuffered
from demesne_rules.realm.military.forces import Unit, forces_of
from demesne_rules.realm.military.regrouping import Split
from demesne_rules.realm.signals import LandChanged
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires, overhear


def moves(fact):
    return net_changes(fact.changes)


@pytest.mark.parametrize("system", ["liege", "dominion", "encounters"])
def test_a_battle_records_losses_and_land_and_tells_each_side_only_its_own(system):
    realm = Shires(systems=(system,))
    battle = Battle(winner="ashford", loser="carrow", winner_losses=3, loser_losses=11, land="0103")
    assert "Troops of Carrow: 20 → 9" in realm.warning(battle, REFEREE)
    realm.give(battle)

    assert (realm.force().troops, realm.force(CARROW).troops) == (17, 9)
    assert (realm.people(), realm.people(CARROW), realm.region("0103").taken) == (4400, 2800, 0)
    assert realm.fact(BattleFought, EVERYONE) == BattleFought(
        ASHFORD, CARROW, ["0103"], place="0103"
    )
    assert moves(realm.fact(BattleSuffered)) == {
        ASHFORD: {"people": (3000, 4400), "troops in Household": (20, 17)}
    }
    assert moves(realm.fact(BattleSuffered, court(CARROW))) == {
        CARROW: {"people": (4200, 2800), "troops in Household": (20, 9)}
    }


@pytest.mark.parametrize(("taken", "people"), [("0103", 4350), ("", 2950)])
def test_a_victor_s_people_leave_out_its_dead_levies(taken, people):
    realm = Shires()
    realm.place("0101", units=(Unit(count=100, levy=True),))
    realm.give(Battle(winner="Ashford", loser="Carrow", winner_losses=50, land=taken))
    assert moves(realm.fact(BattleSuffered))[ASHFORD]["people"] == (3000, people)
    assert realm.people() == people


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
    assert [(f.name, f.troops) for f in forces_of(realm.world, ASHFORD)] == [("Household", 10)]


def test_monsters_can_take_land_and_a_hidden_hex_is_not_published():
    realm = Shires()
    realm.alter("0103", hidden=True)
    realm.give(Battle(loser="Carrow", land="0103", words="Giants came down."))
    assert realm.world.get(Hex, "0103").holder is None
    assert realm.told(EVERYONE) == (
        "A battle is fought\nCarrow has been beaten in the field.\n\nGiants came down."
    )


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
