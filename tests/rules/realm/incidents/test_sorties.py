"""Monsters, rebels and militia are fought by the dice, through the real orders."""

import re

import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import Configure, SwitchSystem
from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import REFEREE, court
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.matters import Stage
from demesne_rules.realm.desk.answers import Amend, Answer, ApproveAll
from demesne_rules.realm.desk.stances import SetStance
from demesne_rules.realm.incidents.at_large import dwellers, settle_lair
from demesne_rules.realm.incidents.foes import Foe, side_of_foes
from demesne_rules.realm.incidents.lairs import Lair
from demesne_rules.realm.incidents.sorties import Excuse, odds_against
from demesne_rules.realm.incidents.threats import Response, ThreatIgnored, ThreatMet
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.military.forces import Arm, Engaged, Force, Unit, raise_force
from demesne_rules.systems.dominion.confidence.bands import militia_afield
from demesne_rules.systems.dominion.dm.refereeing import SetMilitia
from demesne_rules.systems.encounters.wilderness.lairs import ClearLair
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.unrest.unrest import countryside
from tests.harness.realm import ASHFORD, barony, plain
from tests.rules.systems.encounters.scenes import alter, ashford, edit, lands, summoned


def troops(realm, count, arm=Arm.LIGHT_FOOT, name="Guard", at=None):
    unit = Unit(arm=arm, count=count)
    return realm.arrange(lambda game: raise_force(game, ASHFORD, name, unit, at=at))


def throw(dice, attack, defence):
    dice.script("war.attack", *attack)
    dice.script("war.defence", *defence)


def lair_of(dice, creature, number, count, arm=Arm.LIGHT_FOOT):
    """A report of a lair, with the ruler."""
    realm = ashford(dice, household=0)
    troops(realm, count, arm)
    summoned(realm, "lair", creature=creature)
    if realm.matters[0].question.foe.count != number:
        edit(realm, {"Number of creatures": str(number)})
    realm.answer("approve")
    return realm


def warning(realm, order):
    with pytest.raises(Unconfirmed) as pause:
        decide(realm.world, order, REFEREE, realm.dice, confirmed=False)
    return plain(pause.value.warning)


def approve_all(realm):
    realm.give(ApproveAll(matters=[matter.id for matter in realm.matters]))


def heads(realm):
    return {force.name: force.troops for force in realm.world.all(Force)}


def test_a_creature_counts_its_experience_over_25():
    world, ratings = barony("liege").world, [0, 1 / 8, 1 / 4, 1 / 2, *range(1, 11), 30]
    each = [side_of_foes(world, [Foe(name="x", count=1, cr=cr)]).strength for cr in ratings]
    assert each == [1, 1, 2, 4, 8, 18, 28, 44, 72, 92, 116, 156, 200, 236, 6200]


@pytest.mark.parametrize(
    ("count", "arm", "chance", "need"),
    [
        (20, Arm.LIGHT_FOOT, "15.9%", "92 more light foot or 46 more heavy foot"),
        (60, Arm.HEAVY_FOOT, "66.4%", None),
    ],
)
def test_worked_example_2(dice, count, arm, chance, need):
    realm = lair_of(dice, "manticore", 2, count, arm)
    assert f"Their chance: {chance}" in realm.prompt()
    assert re.findall("For two chances in three: (.*)", realm.prompt()) == ([need] if need else [])
    realm.answer("ignore")
    assert f"Their chance: {chance}" in warning(realm, ClearLair())


@pytest.mark.parametrize(("attack", "won"), [((3, 3), True), ((3, 2), False)])
def test_monsters_are_gone_or_run_their_course_without_the_dm(dice, attack, won):
    realm = lair_of(dice, "manticore", 2, 60, Arm.HEAVY_FOOT)
    throw(dice, attack, (3, 4))
    realm.answer("troops")
    assert (realm.fact(ThreatMet).won, realm.matters) == (won, [])
    assert realm.world.get(Hex, "0101").cleared == won
    assert heads(realm) == {"Guard": 54 if won else 57}


def test_ten_archers_cannot_beat_a_dragon(dice):
    realm = lair_of(dice, "young green dragon", 1, 10, Arm.ARCHERS)
    assert "Their chance: 0.0%" in realm.prompt()
    realm.refuses(Answer(matter=realm.matters[0].id, option="troops"), "could not win")
    realm.answer("ignore")
    throw(dice, (6, 6), (1, 1))
    realm.give(ClearLair())
    assert len(dwellers(realm.world, "0101")) == 1
    realm.give(ClearLair(how="Shoot it."))
    approve_all(realm)
    assert (len(realm.matters), len(dwellers(realm.world, "0101"))) == (1, 1)


@pytest.mark.parametrize("answer", ["troops", "capture", "other"])
def test_approve_all_leaves_a_ruling_on_a_fight_even_an_old_one(dice, answer):
    realm = lair_of(dice, "young green dragon", 1, 10, Arm.ARCHERS)
    (matter,) = realm.matters
    ruling = Response(
        domain=ASHFORD, topic="t", incident=matter.question, answer=answer, orders="Go"
    )
    realm.arrange(lambda game: (game.remove(matter), ruling.send(game)))
    approve_all(realm)
    assert "Their chance: 0.0%" in realm.prompt()


@pytest.mark.parametrize(
    ("attack", "rebels", "unrest", "dead"), [((3, 2), 0, 2, 26), ((2, 2), 248, 5, 13)]
)
def test_worked_example_4(dice, attack, rebels, unrest, dead):
    realm = barony("liege", dice=dice, household=100)
    realm.give(RuleOnRegion(region="0101", rebels=261, unrest=5))
    assert "76.1% (strength 100 against 130.5, +3 for morale)" in warning(realm, Suppress())
    throw(dice, attack, (3, 4))
    realm.give(Suppress())
    (region,) = realm.world.all(Region)
    assert (region.rebels, countryside(realm.world, region).unrest) == (rebels, unrest)
    assert realm.people() == 3000 - dead
    assert not realm.matters


@pytest.mark.parametrize(("attack", "afield"), [((6, 6), False), ((1, 1), True)])
def test_a_beaten_militia_leaves_the_field(dice, attack, afield):
    realm = barony("dominion", dice=dice, confidence=160, household=750)
    realm.refuses(Suppress(), "No region")
    realm.give(SetMilitia(domain="Ashford", afield=True))
    assert "strength 750 against 750" in warning(realm, Suppress())
    throw(dice, attack, (3, 4))
    realm.give(Suppress())
    assert militia_afield(realm.world, ASHFORD) == afield
    # Of 1,500, the loser by 8 loses 20% and the winner 5%.
    assert realm.people() == 3000 - (75 if afield else 300)


def test_rebels_who_are_scattered_go_home_alive(dice):
    realm = barony("liege", dice=dice, household=100)
    realm.give(RuleOnRegion(region="0101", rebels=20))
    realm.give(Suppress())
    assert (realm.world.all(Region)[0].rebels, realm.people()) == (0, 3000)


def test_only_those_who_can_get_there_fight_and_lose(dice):
    realm = lands(dice, *((f"010{row}", "plains", "Ashford") for row in range(1, 7)))
    (household,) = realm.world.all(Force)
    alter(realm, Force, household.id, hex="0105")
    near = troops(realm, 100, name="Near", at="0104")
    ogres = Foe(name="ogre", plural="ogres", count=4, cr=2)
    realm.arrange(lambda game: settle_lair(game, ASHFORD, "0101", ogres))

    odds = odds_against(realm.world.seen_by(court(ASHFORD)), Lair(domain=ASHFORD, hex="0101"))
    assert [(force.name, days) for force, days in odds.going] == [("Near", 12)]
    assert [why for _, why in odds.staying] == [Excuse.TOO_FAR]

    throw(dice, (1, 1), (6, 6))
    realm.give(ClearLair())
    assert heads(realm)["Household"] == 20
    assert heads(realm)["Near"] <= 80
    assert realm.world.get(Force, near.id).delay == 24
    realm.refuses(ClearLair(), "no troops are free and within 14 days")


def test_a_hex_that_is_not_on_the_court_s_map_is_out_of_reach(dice):
    odds = odds_against(ashford(dice).world, Lair(domain=ASHFORD, hex="0909"))
    assert (odds.going, odds.chance) == ([], 0)


def test_the_report_of_a_rising_says_what_it_would_take(dice):
    realm = barony("liege", dice=dice)
    realm.give(CallEvent(event="revolt", domain="Ashford"))
    realm.answer("approve")
    assert "For two chances in three" in realm.told()


def test_so_does_the_fall_s_report_of_one(dice):
    realm = barony("liege", dice=dice, settings={"approval": {"revolts": "automatic"}})
    realm.advance("season", 3)
    realm.give(RuleOnRegion(region="0101", unrest=20))
    realm.advance("season")
    assert "For two chances in three" in realm.told()


def test_a_lair_that_holds_out_keeps_its_losses(dice):
    realm = lair_of(dice, "bandit", 40, 40)
    throw(dice, (3, 3), (3, 4))
    realm.answer("troops")
    assert [band.foe.count for band in dwellers(realm.world, "0101")] == [36]
    throw(dice, (1, 1), (6, 6))
    realm.give(ClearLair())
    assert [band.foe.count for band in dwellers(realm.world, "0101")] == [35]


@pytest.mark.parametrize(("count", "kind"), [(600, ThreatMet), (5, ThreatIgnored)])
def test_a_standing_order_sends_troops_unless_they_cannot_win(dice, count, kind):
    realm = lair_of(dice, "manticore", 2, count)
    realm.give(SetStance(decision="raiders", answer="send troops"))
    realm.advance("week", 2)
    assert (len(realm.facts(kind)), realm.matters) == (1, [])


@pytest.fixture
def left_to_the_dm(dice):
    realm = lair_of(dice, "manticore", 2, 20)
    realm.give(Configure(setting="campaign.battle_dice", value="off"))
    realm.answer("troops")
    approve_all(realm)
    return realm


def test_without_dice_the_dm_names_the_winner(left_to_the_dm):
    realm = left_to_the_dm
    realm.give(Amend(matter=realm.matters[0].id, values={"winner": "attacker"}))
    realm.answer("approve")
    assert realm.fact(ThreatMet).won


def test_no_fight_returns_the_threat_to_its_ruler(left_to_the_dm):
    left_to_the_dm.answer("veto")
    assert [matter.stage for matter in left_to_the_dm.matters] == [Stage.DECISION]


def test_a_waiting_fight_goes_with_its_system(dice):
    realm = ashford(dice, "liege")
    realm.give(Configure(setting="approval.skirmishes", value="ask"))
    summoned(realm, "lair").answer("approve")
    realm.answer("troops")
    realm.give(SwitchSystem(system="encounters", on=False))
    assert (realm.matters, realm.world.all(Engaged)) == ([], [])


@pytest.mark.parametrize(("count", "reserve_goes"), [(279, True), (280, False)])
def test_no_more_go_than_would_scatter_the_foe(dice, count, reserve_goes):
    realm = lair_of(dice, "manticore", 2, count, Arm.HEAVY_FOOT)
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Reserve", Unit(count=50)))
    assert ("50 light foot" in realm.prompt()) == reserve_goes


def test_scattering_monsters_raises_no_morale(dice):
    realm = lair_of(dice, "manticore", 2, 280, Arm.HEAVY_FOOT)
    realm.answer("troops")
    assert "scattered" in realm.told()
    assert {force.morale for force in realm.world.all(Force)} == {9}
