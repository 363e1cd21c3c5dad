import pytest

from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.land.hexes import Terrain
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.encounters.wilderness.bestiary import (
    AddCreature,
    RemoveCreature,
    creatures_of,
)
from tests.rules.systems.encounters.scenes import ashford, lands, summoned

TABLES = EncounterTables.printed()


def bands(realm, kind="report"):
    for _ in range(120):
        summoned(realm, kind)
    return [matter.question.threat.band for matter in realm.matters]


@pytest.mark.parametrize("terrain", Terrain)
def test_every_terrain_has_15_creatures_and_one_for_every_need_at_the_lowest_ceiling(terrain):
    local = [c for c in TABLES.creatures if terrain in c.terrains and c.cr <= 10]
    assert len(local) >= 15
    assert any(c.talks and c.hires and c.cr <= 1 for c in local)


@pytest.mark.parametrize(
    ("table", "values"),
    [("minor", {50, 200, 400}), ("E", {200, 2000}), ("F", {400}), ("G", {4000}), ("H", {40_000})],
)
def test_every_treasure_table_has_20_items_of_its_rarities(table, values):
    hoards = [hoard for hoard in TABLES.treasure if table in hoard.tables]
    assert len({item for hoard in hoards for item in hoard.items}) >= 20
    assert {hoard.value // 100 for hoard in hoards} == values


@pytest.mark.parametrize(
    ("name", "count"),
    [("goblin", 8), ("bugbear", 4), ("ogre", 4), ("manticore", 2), ("troll", 2), ("chimera", 1)],
)
def test_number_appearing_goes_by_challenge(dice, name, count):
    dice.always["encounters.number"] = 2
    realm = summoned(ashford(dice), "raid", creature=name)
    assert realm.matters[0].question.threat.band.count == count


def test_nothing_is_rolled_above_the_ceiling(dice):
    assert max(band.creature.cr for band in bands(ashford(dice, settings={"highest_cr": 2}))) == 2


def test_only_creatures_that_talk_come_with_terms(dice):
    assert all(band.creature.talks for band in bands(ashford(dice), "parlay"))


def test_the_dm_s_creatures_are_rolled_and_struck_ones_are_not(dice):
    realm = lands(dice, ("0101", "swamp", "Ashford"))
    realm.give(AddCreature(name="bog ox", plural="bog oxen", cr="CR 1/2", terrains="Swamp & hills"))
    realm.give(RemoveCreature(name="Stirge"))

    plurals = {band.creature.plural for band in bands(realm)}

    assert "bog oxen" in plurals
    assert "stirges" not in plurals


def test_adding_a_creature_replaces_one_of_the_same_name(dice):
    realm = ashford(dice)
    for cr in ("3", "12"):
        summary = realm.give(AddCreature(name="Ogre", cr=cr, terrains="all")).summary
    assert [c.cr for c in creatures_of(realm.world) if c.name.lower() == "ogre"] == [12]
    assert "while encounters.highest_cr is 10" in summary


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"cr": "1/0"}, "a challenge rating is"),
        ({"cr": "31"}, "a challenge rating is"),
        ({"cr": "nan"}, "a challenge rating is"),
        ({"terrains": "moon"}, "or some of plains, forest"),
        ({"terrains": " "}, "or some of plains, forest"),
        ({"name": "x" * 31}, "at most 30 characters"),
    ],
)
def test_a_bad_creature_is_refused(dice, fields, cause):
    with pytest.raises(Refusal, match=cause):
        ashford(dice).give(AddCreature(**{"name": "imp", "cr": "1", "terrains": "hills"} | fields))


def test_no_terrain_can_be_left_without_a_creature_for_some_draw(dice):
    realm = ashford(dice)
    realm.give(RemoveCreature(name="sahuagin"))
    with pytest.raises(Refusal, match=r"can be hired in: water\. Add another first"):
        realm.give(RemoveCreature(name="bandit"))
