"""Where encounters meet the other systems."""

from demesne_rules.systems.encounters.wilderness.lairs import ClearLair
from demesne_rules.systems.holdings.territory.territory import weeks_of_grace
from tests.rules.systems.encounters.scenes import summoned
from tests.rules.systems.holdings.marches import HOME, RING, Marches, fort


def test_a_hex_that_a_fort_loses_to_a_lair_can_be_cleared(dice):
    realm, site = Marches(dice, [fort("stone tower")], systems=["encounters"]), RING[0]
    summoned(realm, "lair", hex=site, creature="troll").answer("approve")
    assert "undefended, and can be lost" in realm.prompt()
    realm.answer("ignore")
    assert site not in realm.territory()
    realm.advance("week", weeks_of_grace(realm.world) + 1)
    assert site not in realm.held()
    assert f"Lair in hex {site}" in realm.sheet()

    realm.give(ClearLair(hex=site, how="Burn it out."))
    assert "no longer theirs" not in realm.prompt()
    realm.answer("approve")

    assert site in realm.held()


def test_a_fort_s_own_hex_is_not_at_stake(dice):
    realm = summoned(Marches(dice, systems=["encounters"]), "lair", hex=HOME)
    assert "can be lost" not in realm.prompt()
