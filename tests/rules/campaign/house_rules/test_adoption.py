import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.house_rules.adoption import HouseRulesChanged, SetHouseRules
from demesne_rules.engine.audience import EVERYONE, REFEREE, Actor
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.world import HouseRules
from demesne_rules.realm.land.hexes import hexes_of
from demesne_rules.realm.projects.building import Build
from demesne_rules.systems.dominion.events.plans import AddEvent, Plan
from demesne_rules.systems.encounters.dm.encounters import Summon
from demesne_rules.systems.encounters.wilderness.bestiary import (
    AddCreature,
    RemoveCreature,
    creatures_of,
)
from tests.harness.realm import ASHFORD, Realm, barony, plain

NO_COMET = SetHouseRules(text="dominion.natural.Comet.remove = true")
HAUNTING = """
[encounters.wilderness.rows]
lost.span = [95, 99]
haunting = { span = [100, 100], title = "Dread in {domain}", news = ["{The}!"], ignored = ["Hush"] }
"""


def preview(realm, order):
    with pytest.raises(Unconfirmed) as pause:
        decide(realm.world, order, REFEREE, realm.dice, confirmed=False)
    return plain(pause.value.warning)


def test_a_month_is_paid_by_the_house_rules():
    realm = barony("dominion")
    realm.give(SetHouseRules(text='dominion.tithe = "1/4"'))
    assert realm.facts(HouseRulesChanged, EVERYONE)
    assert "tithe" not in realm.told(EVERYONE).lower()

    realm.advance()

    # 600 families pay 1 gp of tax and 3 of resources, and the church takes a quarter.
    assert realm.gold() == 1800


def test_the_preview_compares_with_the_rules_now_in_force():
    realm = barony("dominion")
    realm.give(SetHouseRules(text="[dominion]\nstandard_income = 8\nduty_visits = 1"))
    text = "dominion.standard_income = 6.5\nliege.weather.rows.good.next = '3d6'"

    shown = preview(realm, SetHouseRules(text=text))

    assert "Standard income: 8 gp → 6.50 gp\nDuty visits: 1 → 2" in shown
    assert "Weather, good, next: 2d6+2 → 3d6" in shown
    assert "The changes to liege wait" in shown


def test_what_would_change_nothing_is_refused():
    realm = barony("dominion")
    realm.refuses(SetHouseRules(), "There are no house rules")
    realm.refuses(SetHouseRules(text="dominion.standard_income = 10"), "changes nothing")
    realm.refuses(NO_COMET, "Only a DM", Actor(user=1))
    realm.give(NO_COMET)
    realm.refuses(NO_COMET, "already in force")


def test_a_planned_event_that_is_removed_is_called_off():
    realm = barony("dominion")
    for event in ("Comet", "Storm"):
        realm.give(AddEvent(domain="Ashford", event=event, month=2))
    assert "called off: Comet in Ashford" in preview(realm, NO_COMET)

    realm.give(NO_COMET)

    assert [plan.name for plan in realm.world.all(Plan)] == ["Storm"]
    realm.advance()
    assert "Storm" in realm.prompt()


def test_an_event_on_the_desk_must_be_settled_before_it_is_removed():
    realm = barony("dominion")
    realm.give(AddEvent(domain="Ashford", event="Comet"))
    realm.refuses(NO_COMET, "“Comet”. Settle it first")

    realm.answer("approve")
    realm.give(NO_COMET)

    assert "Comet" in realm.prompt()
    realm.advance(times=3)
    assert not realm.matters


def test_an_added_report_is_rolled_and_cannot_be_dropped_while_it_is_watched(dice):
    realm = barony("encounters", dice=dice)
    realm.give(SetHouseRules(text=HAUNTING))
    dice.report(100)
    realm.advance("week")
    assert "Dread in Ashford" in realm.prompt()
    realm.answer("approve")
    realm.answer("watch")
    realm.refuses(SetHouseRules(), "“haunting”")

    realm.advance("week", 4)
    realm.answer("ignore")

    assert "Hush" in realm.told()
    realm.give(SetHouseRules())
    assert realm.world.find(HouseRules) is None


def test_a_project_and_a_creature_outlast_their_rows():
    realm = barony("encounters", treasury=5000)
    realm.give(Build(project="mill"))
    realm.give(Summon(domain="Ashford", kind="lair", creature="ogre"))

    realm.give(
        SetHouseRules(text="[encounters]\nprojects.mill.remove=true\ncreatures.ogre.remove=true")
    )

    assert "ogre" in realm.prompt()
    realm.advance()
    assert "Mill in hex 0101: finished" in realm.told()


def test_house_rules_and_the_bestiary_cannot_leave_a_terrain_bare_between_them():
    realm = barony("encounters")
    for name in ("cultist", "goblin"):
        realm.give(RemoveCreature(name=name))

    realm.refuses(SetHouseRules(text="encounters.creatures.lizardfolk.cr = 2"), "in: jungle")


def test_the_bestiary_s_creature_replaces_one_of_the_house_rules():
    realm = barony("encounters")
    realm.give(AddCreature(name="drake", cr="2", terrains="hills"))
    drake = 'encounters.creatures.drake = { plural = "drakes", cr = 9, terrains = ["swamp"] }'

    realm.give(SetHouseRules(text=drake))

    assert [c.cr for c in creatures_of(realm.world) if c.name == "drake"] == [2]


def test_territory_follows_a_fort_s_new_influence_at_once():
    hexes = [{"hex": f"010{row}", "terrain": "plains"} for row in range(1, 6)]
    hexes[0]["domain"] = "Ashford"
    forts = [{"kind": "manorhouse", "hex": "0101", "mounted": True}]
    realm = Realm(systems=["holdings"], hexes=hexes, domains=[{"name": "Ashford", "forts": forts}])
    assert len(hexes_of(realm.world, ASHFORD)) == 2

    realm.give(SetHouseRules(text="holdings.forts.manorhouse.influence = 3"))

    assert len(hexes_of(realm.world, ASHFORD)) == 4


def test_stored_rules_that_no_longer_pass_can_be_cleared():
    realm = barony("dominion")
    realm.arrange(lambda game: game.put(HouseRules(text="dominion.retired_entry = 1")))

    realm.give(SetHouseRules())

    realm.advance()
    assert realm.gold() == 2160
