import pytest

from demesne_rules.core.answers import options_of
from demesne_rules.core.land import Terrain
from demesne_rules.core.refusal import Refusal
from demesne_rules.encounters.tables import EncounterTables
from tests.harness.realm import barony


def reported(dice, d100, *systems, **options):
    """A report, approved, with 4% and 300 gp for a raid's damage and 200 gp for its price."""
    realm = barony("encounters", *systems, dice=dice, **{"treasury": 10_000} | options)
    dice.report(d100)
    # The first creature of the hills is the bandit.
    dice.always |= {"encounters.deaths_percent": 4, "encounters.plunder": 3, "encounters.price": 2}
    dice.always.setdefault("encounters.creature", 1)
    realm.advance("week")
    realm.answer("approve")
    return realm


@pytest.mark.parametrize(("die", "reports"), [(17, 0), (18, 1)])
def test_a_check_is_positive_from_18(dice, die, reports):
    realm = barony("encounters", dice=dice)
    dice.script("encounters.wilderness_check", die)
    realm.advance("week")
    assert len(realm.matters) == reports


@pytest.mark.parametrize(
    ("nature", "edges"),
    [
        ("raid", (1, 30)),
        ("sighting", (31, 55)),
        ("lair", (56, 75)),
        ("migration", (76, 87)),
        ("parlay", (88, 94)),
        ("lost", (95, 100)),
    ],
)
def test_natures(dice, nature, edges):
    assert [reported(dice, d100).matters[0].question.nature for d100 in edges] == [nature] * 2


@pytest.mark.parametrize(
    ("d100", "treasury", "people", "gold"),
    [
        (1, 10_000, 2880, 9700),
        (1, 1000, 2880, 900),
        (76, 10_000, 2940, 9850),
        (95, 10_000, 3000, 10_000),
    ],
)
def test_what_ignoring_costs(dice, d100, treasury, people, gold):
    realm = reported(dice, d100, treasury=treasury)
    realm.answer("ignore")
    assert (realm.people(), realm.gold(), realm.matters) == (people, gold, [])


@pytest.mark.parametrize(
    ("d100", "die", "raid"), [(31, 2, True), (31, 3, False), (88, 3, True), (88, 4, False)]
)
def test_an_ignored_sighting_or_parlay_may_become_a_raid_for_the_dm(dice, d100, die, raid):
    realm = reported(dice, d100)
    dice.script("encounters.worse", die)
    realm.answer("ignore")
    assert [(m.stage, m.question.nature) for m in realm.matters] == [("event", "raid")] * raid
    assert "Raid" not in realm.told()


def test_an_ignored_lair_leaves_the_hex_uncleared_and_costs_confidence(dice):
    realm = reported(dice, 56, "dominion")
    realm.answer("ignore")
    assert "Confidence: 250 → 245" in realm.told()
    assert "a lair in 0101" in realm.sheet()


def test_paying_ends_it_if_it_can_be_afforded(dice):
    realm = reported(dice, 88)
    realm.answer("pay")
    assert (realm.gold(), realm.matters) == (9800, [])
    with pytest.raises(Refusal, match="costs 200 gp and you can spend 199 gp"):
        reported(dice, 88, treasury=199).answer("pay")


def test_a_watch_puts_the_decision_off_once(dice):
    realm = reported(dice, 31)
    realm.answer("watch")
    with pytest.raises(Refusal, match="no longer open"):
        realm.answer("watch")


@pytest.mark.parametrize(("verdict", "people"), [("approve", 3000), ("veto", 2880)])
def test_the_dm_rules_on_troops(dice, verdict, people):
    realm = reported(dice, 1, "dominion")
    realm.answer("troops")
    realm.answer(verdict)
    assert realm.people() == people
    assert "Confidence: 250" in realm.sheet()


def test_only_creatures_that_talk_parley(dice):
    creatures = [c for c in EncounterTables.printed().creatures if "hills" in c.terrains]
    dice.always["encounters.creature"] = 1 + [c.name for c in creatures].index("wolf")
    realm = reported(dice, 1)
    assert [o.id for o in options_of(realm.world, realm.matters[0])] == [
        "troops",
        "watch",
        "ignore",
        "other",
    ]


@pytest.mark.parametrize(
    ("name", "count"),
    [("goblin", 8), ("bugbear", 4), ("ogre", 4), ("manticore", 2), ("troll", 2), ("chimera", 1)],
)
def test_number_appearing_goes_by_challenge(dice, name, count):
    creatures = [c.name for c in EncounterTables.printed().creatures if "hills" in c.terrains]
    dice.always |= {"encounters.creature": 1 + creatures.index(name), "encounters.number": 2}
    assert reported(dice, 1).matters[0].question.count == count


@pytest.mark.parametrize("terrain", Terrain)
def test_every_terrain_has_creatures_for_every_need_at_the_lowest_ceiling(terrain):
    local = [c for c in EncounterTables.printed().creatures if terrain in c.terrains]
    assert len(local) >= 15
    assert any(c.talks and c.hires and c.cr <= 1 for c in local)
