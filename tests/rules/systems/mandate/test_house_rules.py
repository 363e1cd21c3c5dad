from demesne_rules.campaign.house_rules.adoption import SetHouseRules
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.systems.mandate.actions.rehearsal import rehearsal
from demesne_rules.systems.mandate.tables import MandateTables
from tests.rules.systems.mandate.scenes import CITY, Nations


def test_a_queue_is_rehearsed_by_the_house_rules():
    realm = Nations()
    realm.give(SetHouseRules(text='mandate.entries."Attack Military".limit = 3'))
    stage = rehearsal(realm.world, domain_id(CITY))
    assert stage.tables(MandateTables).entry("Attack Military").limit == 3
