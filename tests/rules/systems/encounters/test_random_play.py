"""Every order and answer at random, while land comes and goes. The harness checks the ledgers."""

from contextlib import suppress
from random import Random

import pytest

from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Answer, form_of, options_of
from demesne_rules.realm.incidents.rulings import Errand, Pending
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.systems.encounters.quests.quests import ClaimQuest, FinishQuest
from demesne_rules.systems.encounters.visitors.belongings import UseBelonging
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair
from tests.harness.realm import ASHFORD
from tests.rules.systems.encounters.scenes import ashford, hand_over

ORDERS = [
    Build(project="mill"),
    Build(project="granary"),
    CancelProject(),
    ClearLair(),
    ClaimQuest(),
    UseBelonging(),
    FinishQuest(domain="Ashford"),
]


@pytest.mark.parametrize("seed", range(3))
def test_no_turn_is_refused_and_the_sheet_matches_the_desk(seed):
    random = Random(seed)
    realm = ashford(SecretDice(str(seed)), settings={"positive_from": 8})
    for _ in range(25):
        realm.advance(random.choice(["week", "month"]))
        hand_over(realm, to=ASHFORD if random.random() < 0.8 else None)
        for _ in range(12):
            order = random.choice(ORDERS)
            if realm.matters and random.random() < 0.8:
                matter = random.choice(realm.matters)
                assert matter.present(realm.world).title
                assert matter.stage is Stage.DECISION or len(form_of(realm.world, matter)) <= 5
                option = random.choice(options_of(realm.world, matter))
                order = Answer(
                    matter=matter.id, option=option.id, words="Go." if option.needs_words else ""
                )
            with suppress(Refusal):
                realm.give(order)
        errands = [m.question.topic for m in realm.matters if isinstance(m.question, Errand)]
        assert sorted(errands) == sorted(each.topic for each in realm.world.all(Pending))
        assert realm.sheet().count("Your request") == len(errands)
