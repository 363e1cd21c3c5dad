"""Visitors who come again."""

import pytest

from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.matters import ask_ruler
from demesne_rules.systems.encounters.draw import Draw, Wish
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.visitors.visitors import roll_visit
from tests.harness.realm import ASHFORD, barony

TABLES = EncounterTables.printed()


def call(realm, kind, week):
    def draw(game):
        game.put(game.one(Clock).with_(week=week))
        wish = Wish(rows={"encounters.civilized": "services", "encounters.services": kind})
        return roll_visit(Draw(game, ASHFORD, wish))

    return realm.arrange(draw)


@pytest.mark.parametrize(
    ("answer", "memories"),
    [("accept", TABLES.last_time.welcomed), ("decline", TABLES.last_time.sent_away)],
)
def test_a_visitor_returns_in_the_same_trade_and_remembers_the_answer(answer, memories):
    realm = barony("encounters", treasury=5000)
    realm.dice.always["phrase"] = 1
    first = call(realm, "bard", 0)
    name = first.slots["name"]
    realm.arrange(lambda game: ask_ruler(game, first))
    realm.answer(answer)

    assert name not in call(realm, "bard", 4).story(realm.world)
    assert name not in call(realm, "sage", 30).story(realm.world)
    story = call(realm, "bard", 30).story(realm.world)
    assert story.startswith(f"{name} is back")
    assert story.endswith(memories)
    assert name not in call(realm, "bard", 31).story(realm.world)


def test_no_name_serves_two_strangers():
    realm = barony("encounters")
    assert len({call(realm, "sage", 0).slots["name"] for _ in range(70)}) == 70
