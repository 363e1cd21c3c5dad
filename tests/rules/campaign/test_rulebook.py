import re

import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.house_rules.adoption import SetHouseRules
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.views.rulebook import rules_report, topics_like
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.refusal import Refusal
from tests.harness.realm import barony, plain


@pytest.fixture
def realm():
    return barony(*(system.name for system in SYSTEMS))


def read(realm, topic=None):
    return plain(rules_report(realm.world.seen_by(EVERYONE), topic, for_dm=False))


def test_every_topic_reads_as_plain_words(realm):
    topics = topics_like(realm.world, "", for_dm=True)
    assert len(set(topics)) == len(topics) > 40
    for topic in topics:
        page = plain(rules_report(realm.world, topic, for_dm=True))
        assert page.startswith(f"{topic}\n")
        assert not re.search(r"[{}\[\]_=<>]|None|True|False|house rule", page), page


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("forage", "Supplies: 500 for each 28 people"),
        ("/recruit", "They muster in: 4 weeks"),
        ("TITHE", "Tithe: 10%"),
        ("confidnce", "Most in a month: ±50"),
        ("stone towr", "Stone Tower: 50,000 gp (2-Clock; Influence 2; garrison 20 to 50)"),
        ("comet", "Comet: 30%"),
        ("influence", "A difficult hex: 2 Influence (swamp, jungle, mountains)"),
    ],
)
def test_a_topic_is_found_by_any_word_or_a_near_miss(realm, typed, found):
    assert found in read(realm, typed)


def test_only_the_systems_in_play_are_there():
    realm = barony("dominion")

    assert "Confidence" in read(realm)
    assert "Foraging" not in read(realm)
    assert "Each point of unrest" not in read(realm, "Confidence")
    with pytest.raises(Refusal, match="nothing on “markers”"):
        read(realm, "markers")


def test_house_rules_are_applied_and_marked(realm):
    text = """
    dominion.tithe = "1/8"
    dominion.natural.Comet.remove = true
    dominion.natural.Fog = { chance = 9, news = ["Fog."] }
    mandate.entries.Surrender.summary = "It is over."
    """
    realm.give(SetHouseRules(text=text))

    dues = (
        "Salt tax: 20% (to your liege)\nTithe: 12.5% (to the church; house rule, in place of 10%)"
    )
    assert dues in read(realm, "dues")
    assert "Fog: 9% (house rule)\nGone by house rule (Comet)" in read(realm, "Natural events")
    assert "It is over. (This wording is a house rule.)" in read(realm, "Surrender")
    assert "Fealty and dues · Natural events · Surrender" in read(realm)


def test_settings_are_applied(realm):
    realm.give(Configure(setting="holdings.coin", value="1 sp"))
    realm.give(Configure(setting="holdings.squad", value="12"))

    assert "Wooden Fort: 500 gp (1-Clock; Influence 0; garrison 12 to 48)" in read(realm, "Forts")


def test_the_dm_s_creatures_and_threats_stay_secret(realm):
    text = """
    encounters.creatures.zorblax = { plural = "zorblaxes", cr = 1, terrains = ["hills"] }
    holdings.crises.Zorblax.text = "It wakes."
    """
    realm.give(SetHouseRules(text=text))

    assert len(topics_like(realm.world, "zorblax", for_dm=True)) == 2
    assert topics_like(realm.world, "zorblax", for_dm=False) == []
    assert "Creatures" not in read(realm)


@pytest.mark.parametrize(
    ("topic", "line"),
    [
        ("Confidence", "Breaking a marriage: −10 (and a check)"),
        ("The Hazard Die", "A garrison stops a disaster on: 4 in 6 (2 in 6 if"),
        ("Rolls and difficulty", "Each dot of the target's Fortifications: −1 success"),
    ],
)
def test_a_page_gives_the_figures_that_the_manual_leaves_to_it(realm, topic, line):
    assert line in read(realm, topic)
