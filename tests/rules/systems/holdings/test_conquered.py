"""Land that changes hands in war."""

from demesne_rules.realm.diplomacy.conquest import VASSAL
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.land.hexes import families_of, hexes_of
from demesne_rules.realm.land.tenure import transfer_land
from tests.harness.realm import ASHFORD, CARROW
from tests.rules.realm.npc.test_rivals import border


def test_a_conquered_vassal_has_its_old_rights_back_with_its_land():
    realm = border("none", "dominion", "holdings")
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    land = hexes_of(realm.world, CARROW)
    realm.arrange(lambda game: transfer_land(game, land, ASHFORD, "Taken", conquest=True))
    realm.answer(VASSAL.id)
    assert families_of(realm.world, CARROW) == 900
