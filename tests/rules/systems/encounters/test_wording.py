import re

import pytest

from demesne_rules.systems.encounters.dm.encounters import encounter_kinds
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.wilderness.bestiary import Band
from demesne_rules.systems.encounters.wording import fill
from tests.rules.systems.encounters.scenes import ashford, summoned, wary

TABLES = EncounterTables.printed()
OGRE = next(creature for creature in TABLES.creatures if creature.name == "ogre")
SCENE = dict.fromkeys(("place", "direction", "folk", "holding", "den", "target", "name"), "x")

ABOUT_CREATURES = [
    *(
        row.news + extra
        for row in TABLES.wilderness.rows
        for extra in (row.of_talkers, row.of_beasts)
    ),
    *(row.ignored for row in TABLES.wilderness.rows),
    *dict(TABLES.sequels).values(),
    *(wordings for each in TABLES.outcomes.values() for wordings in (each.won, each.lost)),
    TABLES.quest["defend"].news,
]

SINGULAR = "is|was|has|does|goes"
PLURAL = "are|were|have|do|go"


@pytest.mark.parametrize(
    ("count", "subject", "wrong"), [(1, "ogre|it", PLURAL), (3, "ogres", SINGULAR)]
)
def test_every_wording_reads_right_for_one_creature_and_for_many(count, subject, wrong):
    band = Band(creature=OGRE, count=count)
    for wordings in ABOUT_CREATURES:
        assert len(wordings) >= 3
        for wording in wordings:
            text = fill(wording, band.slots | SCENE, many=band.many)
            assert not re.search(r"[{}\[\]|]|(^|\. )[a-z]", text), text
            assert not re.search(rf"(?<!of )\b({subject}) ({wrong})\b", text, re.IGNORECASE), text


def test_a_wording_agrees_with_its_band():
    wording = "{Creatures} [has|have] left {their} den, and {they} [wants|want] yours."
    bands = Band(creature=OGRE, count=1), Band(creature=OGRE, count=21)
    assert [fill(wording, band.slots, many=band.many) for band in bands] == [
        "A lone ogre has left its den, and it wants yours.",
        "Twenty-one ogres have left their den, and they want yours.",
    ]


def test_every_visitor_s_wordings_can_be_filled_and_there_are_several(dice):
    realm = wary(ashford(dice, treasury=1_000_000))
    rows = [*TABLES.civilized.rows, *TABLES.market.rows, *TABLES.services.rows, *TABLES.quest.rows]
    pools = {row.id.replace("-", " "): row.news for row in rows if row.news}
    assert set(pools) <= {kind.name for kind in encounter_kinds(realm.world)}
    for kind, news in pools.items():
        used = set()
        for _ in news:
            question = summoned(realm, kind).matters[0].question
            used.add(getattr(question, "commission", question).wording)
            realm.answer("approve")
            prompt = realm.prompt()
            realm.answer("accept")
            assert not re.search(r"[{}\[\]|]|(^|\. )[a-z]", prompt + realm.told()), prompt
        assert len(used) == len(news) >= 3


def test_no_wording_comes_round_again_until_the_others_have_been_used(dice):
    realm, pool = ashford(dice), len(TABLES.civilized["caravan"].news)
    for _ in range(2 * pool):
        summoned(realm, "caravan")
    wordings = [matter.question.wording for matter in realm.matters]
    assert all(len(set(wordings[start : start + pool])) == pool for start in range(pool))
