"""LIEGE while the DM switches it off and on, or redraws the map under it."""

import pytest

from demesne_rules.campaign.configuration import SwitchSystem
from demesne_rules.campaign.map_import import ImportMap
from demesne_rules.engine.audience import DM, court
from demesne_rules.maps.editing import EditHexes, EditRegion
from demesne_rules.maps.formats.plots import Plot, Survey
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.forces import forces_of, musters_of
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.liege.foraging.scars import map_marks
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.liege.seasons.quarantine import Quarantine
from demesne_rules.systems.liege.unrest.unrest import Countryside
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, DUNMERE, Shires, land

OFF, ON = (SwitchSystem(system="liege", on=on) for on in (False, True))


def test_a_revolt_that_nobody_can_suppress_costs_no_income_and_returns_with_the_rules():
    realm = Shires(systems=("liege", "dominion"))
    realm.give(RuleOnRegion(region="0101", rebels=50))
    realm.give(OFF)
    realm.advance()
    assert realm.world.get(Assessment, ASHFORD).paying > 0
    realm.give(ON)
    assert realm.region("0101").rebels == 50


def test_a_levy_is_not_left_mustering_for_ever():
    realm = Shires()
    realm.order(Recruit())
    realm.give(OFF)
    realm.advance()
    assert not musters_of(realm.world, ASHFORD)
    assert [force.troops for force in forces_of(realm.world, ASHFORD)] == [20, 107]


def test_land_taken_while_the_rules_were_off_brings_its_unrest_and_ends_its_quarantine():
    realm = Shires()
    realm.give(RuleOnRegion(region="0101", unrest=4, plague=1))
    realm.order(Quarantine())
    realm.give(OFF)
    realm.give(Battle(winner="Carrow", loser="Ashford", land="0101"))
    realm.give(ON)
    assert "The Downs: unrest 5 (1 plague marker;" in realm.sheet(CARROW)
    assert not realm.world.seen_by(court(ASHFORD)).all(Countryside)


@pytest.mark.parametrize(
    ("seasons", "scarred", "burdened"), [(1, True, True), (2, False, True), (4, False, False)]
)
def test_marks_and_counts_expire_while_the_rules_are_off(seasons, scarred, burdened):
    realm = Shires()
    realm.order(Torch())
    realm.give(OFF)
    realm.advance("season", seasons)
    realm.give(ON)
    assert ("Hex 0101: torched" in realm.sheet()) == scarred
    assert ("torching this year" in realm.sheet()) == burdened
    assert realm.unrest() == 2


@pytest.mark.parametrize("seasons_on", [1, 4])
def test_a_winter_that_was_missed_is_average_whatever_the_last_one_was(dice, seasons_on):
    realm = Shires(dice)
    dice.script("liege.weather", 1, 1)
    realm.advance("season", seasons_on)
    realm.give(OFF)
    realm.advance("season", 5 - seasons_on)
    realm.give(ON)
    realm.advance("season")
    assert "harvest 2d6:" in realm.told()


def test_a_domain_that_an_import_founds_reads_the_unrest_of_its_land():
    realm = Shires()
    realm.give(RuleOnRegion(region="0103", unrest=4))
    realm.give(ImportMap(survey=Survey(plots=(Plot("0103", domain="Dunmere"),)), overwrite=True))
    assert "The Vale: unrest 4" in realm.sheet(DUNMERE)


def test_a_neighbour_s_troops_on_its_own_side_of_a_split_region_are_no_threat():
    hexes = [land("0101", "Vale", "Ashford", 1000), land("0102", "Vale", "Carrow", 1000)]
    realm = Shires(hexes=hexes)
    realm.order(Recruit())
    assert realm.unrest() == 0
    assert "hostile" not in realm.told()


def test_a_quarantine_ends_when_the_seat_moves_to_another_s_hex():
    hexes = [land("0101", "Vale", "Ashford", 1000), land("0102", "Vale", "Carrow", 1000)]
    realm = Shires(hexes=hexes)
    realm.give(RuleOnRegion(region="Vale", plague=1))
    realm.order(Quarantine())
    realm.give(EditRegion(region="Vale", seat="0102", cells={}))
    assert not realm.world.all(Plague)[0].quarantined


def test_a_dissolved_region_is_neither_marked_nor_in_the_news(dice):
    realm = Shires(dice)
    dice.script("liege.plague", 1, 6, 1)
    realm.advance("season")
    realm.give(RuleOnRegion(region="The Vale", unrest=3))
    realm.give(EditHexes(hexes="0103", cells={"region": "The Chase"}))
    assert not list(map_marks(realm.world))
    dice.always["liege.plague_spread"] = 6
    realm.advance("season", 3)
    assert "The Vale" not in realm.announced() + realm.told(DM)
