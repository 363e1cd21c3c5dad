"""Every band's effects besides income, at both edges of its row."""

import pytest

from demesne_rules.engine.audience import DM, court
from demesne_rules.realm.desk.answers import form_of
from demesne_rules.realm.land.hexes import Region
from demesne_rules.realm.signals import DisasterStruck, EnemyEntered
from demesne_rules.systems.dominion.confidence.bands import (
    agents_in,
    militia_of,
    set_agents,
)
from demesne_rules.systems.dominion.confidence.checks import ConfidenceChecked
from demesne_rules.systems.dominion.confidence.score import band_of
from demesne_rules.systems.dominion.dm.refereeing import JudgeConfidence, SetClan, SetMilitia
from demesne_rules.systems.dominion.economy.collection import Collect
from demesne_rules.systems.dominion.economy.statement import Statement
from demesne_rules.systems.dominion.events.plans import AddEvent
from tests.harness.realm import ASHFORD, barony
from tests.harness.statements import gold_items

# Letter, name, edges; the chances to find a spy, avert a disaster and lose a clan; the militia.
BANDS = [
    ("A", "Ideal", (450, 500), 75, 25, 0, 0),
    ("B", "Thriving", (400, 449), 75, 25, 0, 0),
    ("C", "Prosperous", (350, 399), 25, 25, 0, 0),
    ("D", "Healthy", (300, 349), 25, 0, 0, 0),
    ("E", "Steady", (270, 299), 25, 0, 0, 0),
    ("F", "Average", (230, 269), 0, 0, 0, 0),
    ("G", "Unsteady", (200, 229), 0, 0, 0, 0),
    ("H", "Defiant", (150, 199), 0, 0, 0, 1500),
    ("I", "Rebellious", (100, 149), 0, 0, 0, 1500),
    ("J", "Belligerent", (50, 99), 0, 0, 50, 1500),
    ("K", "Turbulent", (1, 49), 0, 0, 100, 2850),
]
EDGES = [(score, *band) for band in BANDS for score in band[2]]
CHECK = JudgeConfidence(domain="Ashford", reason="An omen", check=True)


@pytest.mark.parametrize(("score", "letter", "name", "_", "spy", "avert", "clan", "militia"), EDGES)
def test_each_band(dice, score, letter, name, _, spy, avert, clan, militia):
    dice.always["dominion.slump"] = 6
    realm = barony("dominion", dice=dice, confidence=score)
    assert f"Band: {letter}, {name}" in realm.sheet()
    assert militia_of(realm.world, ASHFORD) == militia

    realm.arrange(lambda game: set_agents(game, ASHFORD, 2))
    for title in ("Dwarves", "Elves"):
        realm.give(SetClan(domain="Ashford", name=title))
    dice.script("dominion.spy", *([spy, spy + 1] if spy else []))
    dice.script("dominion.clan", *([50, 51] if clan == 50 else []))
    realm.give(CHECK)
    assert agents_in(realm.world, ASHFORD) == 2 - bool(spy)
    checked = realm.fact(ConfidenceChecked)
    assert checked.spies_found == bool(spy)
    assert "spy d100" not in realm.told()
    assert sum(each.aids_rebels for each in checked.effects.clans) == clan // 50

    for event in ("Earthquake", "Tornado"):
        realm.give(AddEvent(domain="Ashford", event=event, month=1))
    dice.script("dominion.averted", *([25, 26] if avert else []))
    realm.advance()
    assert ("No earthquake in Ashford" in realm.told(DM)) == bool(avert)
    proposed = [matter.question.name for matter in realm.matters]
    disasters = ["Tornado"] if avert else ["Earthquake", "Tornado"]
    assert proposed == ([*disasters, "Lawless roads"] if clan else disasters)
    assert not dice.unused()


@pytest.mark.parametrize(
    ("score", "standard", "resource"),
    [(199, 2000, 600), (149, 1500, 450), (99, 0, 0)],
)
def test_income_with_the_militia_afield(score, standard, resource):
    realm = barony("dominion", "liege", confidence=score)
    realm.give(SetMilitia(domain="Ashford", afield=True))
    realm.advance()
    realm.advance()
    assert gold_items(realm, "services")["Standard"] == standard
    assert gold_items(realm, "cash")["Resources"] == resource


def test_a_turbulent_domain_s_militia_is_always_in_the_field():
    realm = barony("dominion", confidence=49)
    assert "Peasant militia: 2,850 (in the field)" in realm.sheet()
    realm.refuses(SetMilitia(domain="Ashford", afield=False), "stays in the field")


def test_a_monthly_check_lists_the_band_s_effects_only_when_they_are_new():
    realm = barony("dominion", confidence=106)
    realm.advance()
    checked = realm.fact(ConfidenceChecked)
    assert (checked.score, checked.new.id, checked.effects) == (101, "I", None)
    realm.advance()
    assert "Standard and resource income: 25% of normal\nTax income: none" in realm.told()


def test_only_a_defiant_domain_has_a_militia():
    barony("dominion").refuses(SetMilitia(domain="Ashford", afield=True), "has no militia")


@pytest.mark.parametrize(("revolt", "rebels"), [(200, 1500), (1600, 1600)])
def test_rebels_are_the_larger_of_militia_and_revolt(revolt, rebels):
    realm = barony("dominion", confidence=160)
    realm.arrange(lambda game: game.put(game.all(Region)[0].with_(rebels=revolt)))
    realm.give(CHECK)
    assert realm.world.all(Region)[0].rebels == rebels


@pytest.mark.parametrize(("score", "lost"), [(99, 1), (49, 2)])
def test_lawless_roads_cost_troops_and_twice_as_many_when_turbulent(dice, score, lost):
    realm = barony("dominion", dice=dice, confidence=score)
    dice.script("dominion.losses_percent", 5)
    realm.advance()
    assert len(form_of(realm.world, realm.matters[0])) <= 5
    realm.answer("approve")
    assert f"Household: {20 - lost} light foot" in realm.sheet()
    assert [
        c.amount for c in realm.ledger if c.why == "Lawless roads" and "troops" in c.figure
    ] == [-lost]


def test_a_turbulent_domain_pays_only_what_is_taken_by_force():
    realm = barony("dominion", "liege", confidence=40, household=30)
    realm.give(Collect())
    assert "Collected: 50% of a normal month" in realm.prompt()
    realm.answer("approve")
    realm.refuses(Collect(), "already collected")
    assert realm.services() == 2700
    realm.advance()
    assert (realm.gold(), realm.xp()) == (1080, 1200)
    realm.advance()
    assert realm.gold() == 1080
    barony("dominion", confidence=50).refuses(Collect(), "only from a Turbulent domain")


@pytest.mark.parametrize(
    ("signal", "score"),
    [(EnemyEntered(ASHFORD, at_war=True), 260), (DisasterStruck(ASHFORD, "Plague"), 250)],
)
def test_an_enemy_or_a_disaster_triggers_a_check(signal, score):
    realm = barony("dominion", confidence=270)
    realm.give(JudgeConfidence(domain="Ashford", reason="Rumours", points=-10))
    assert band_of(realm.world, ASHFORD).id == "E"
    realm.arrange(lambda game: game.signal(signal))
    checked = realm.fact(ConfidenceChecked)
    assert (checked.score, checked.old.id, checked.new.id) == (score, "E", "F")


def test_the_dm_passes_the_caps_only_on_purpose():
    realm = barony("dominion")
    realm.refuses(JudgeConfidence(domain="Ashford", reason="A miracle", points=80), "past_caps")
    realm.give(JudgeConfidence(domain="Ashford", reason="A miracle", points=80, past_caps=True))
    for _ in range(6):
        realm.give(JudgeConfidence(domain="Ashford", reason="Alms", points=10))
    realm.advance()
    items = [("A miracle", 80, ""), ("Alms", 50, "+60, before limits")]
    assert realm.fact(Statement).confidence == (250, items, 380)


def test_monthly_checks_can_be_switched_off():
    realm = barony("dominion", confidence=104, settings={"dominion": {"monthly_checks": False}})
    realm.advance()
    assert "Band: I" in realm.sheet()


def test_the_ledger_shows_the_die_of_an_ambush(dice):
    realm = barony("dominion", dice=dice, confidence=99)
    dice.script("dominion.losses_percent", 5)
    realm.advance()
    realm.answer("approve")
    assert "5% of 20; losses percent 1d6: 5" in [change.working for change in realm.ledger]


def test_a_disasters_check_shows_what_the_disaster_cost():
    realm = barony("dominion", confidence=270)
    realm.arrange(lambda game: game.signal(DisasterStruck(ASHFORD, "Plague")))
    assert "Confidence: 270 → 260 (plague)\nScore checked: 260" in realm.told(court(ASHFORD))


def test_a_judgement_that_moves_nothing_shows_no_arrow():
    realm = barony("dominion", confidence=1)
    judged = realm.give(JudgeConfidence(domain="Ashford", reason="Tolls", points=-5))
    assert judged.summary == "Ashford: confidence stays at 1."
