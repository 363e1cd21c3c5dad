from random import Random

import pytest

from demesne_rules.campaign.configuration import Configure, settings_of
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Stage
from demesne_rules.realm.desk.answers import Answer, ApproveAll
from demesne_rules.realm.desk.approvals import ASK, AUTOMATIC, holding_up_the_turn
from demesne_rules.realm.desk.stances import SetStance, answers_to, customs_of
from demesne_rules.realm.desk.standing import default_of
from demesne_rules.realm.domains.domains import Domain
from tests.harness.shires import Shires


@pytest.mark.parametrize("seed", range(6))
def test_two_years_run_under_any_policies_and_standing_orders(seed):
    chance = Random(seed)
    realm = Shires(SecretDice(str(seed)), systems=("dominion", "encounters", "liege"))
    realm.give(Configure(setting="dominion.events", value="weighted"))
    for setting in settings_of(realm.world):
        if setting.group == "approval" and setting.value in (ASK, AUTOMATIC):
            realm.give(Configure(setting=setting.name, value=chance.choice((ASK, AUTOMATIC))))
    for domain in realm.world.all(Domain):
        for custom in customs_of(realm.world):
            answer = chance.choice(answers_to(custom, npc=False))
            realm.give(SetStance(domain=domain.name, decision=custom.name, answer=answer))

    while realm.world.week < 96:
        realm.advance(chance.choice(["month", "season"]))
        for matter in realm.matters:
            view = realm.world.seen_by(matter.audience)
            if matter.stage is Stage.DECISION:
                assert default_of(view, matter.question) == default_of(realm.world, matter.question)
        realm.give(ApproveAll(matters=tuple(m.id for m in realm.matters if chance.random() < 0.6)))
        for matter in holding_up_the_turn(realm.world):
            realm.give(Answer(matter=matter.id, option="veto"))
