"""Approving in bulk, editing, rerolling, and orders that change nothing."""

import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import Configure
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.realm.desk.absence import GoAway
from demesne_rules.realm.desk.answers import Amend, ApproveAll
from demesne_rules.realm.desk.stances import SetNpcStance, SetStance
from demesne_rules.realm.military.battles import Battle
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from tests.harness.shires import Shires

ALL = ("liege", "dominion", "encounters")


def called(event, dice=None, **options):
    realm = Shires(dice, systems=ALL)
    realm.give(CallEvent(event=event, domain="Ashford", **options))
    return realm


def amend(realm, **values):
    paths = {path.replace("__", "."): value for path, value in values.items()}
    realm.give(Amend(matter=realm.matters[0].id, values=paths))
    return realm.matters[0].question.told(realm.world)


def test_an_event_with_a_blank_waits_under_approve_all():
    realm = called("Services", roll=6)
    outcome = realm.give(ApproveAll(matters=[realm.matters[0].id]))
    assert outcome.idle
    assert "Nothing was approved." in outcome.summary
    assert "yours to invent" in outcome.summary

    amend(realm, boon__name="A new well")
    assert realm.give(ApproveAll(matters=[realm.matters[0].id])).summary == "Approved 1 matter."


@pytest.mark.parametrize("event", ["Revolt", "Plague", "Earthquake"])
def test_the_dm_s_words_reach_both_the_court_and_the_chronicle(event):
    realm = called(event)
    amend(realm, words="The bells ring backwards.")
    realm.answer("approve")
    assert "The bells ring backwards." in realm.told()
    assert "The bells ring backwards." in realm.told(EVERYONE)


def test_the_dm_s_words_on_the_year_s_harvest_reach_the_courts_too():
    realm = Shires()
    realm.give(Configure(setting="approval.harvest", value="ask"))
    realm.advance("season", 2)
    amend(realm, words="Rye to the rafters.")
    realm.answer("approve")
    assert "Rye to the rafters." in realm.told()
    assert "Rye to the rafters." in realm.told(EVERYONE)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Three goblins took the bell.", "40 goblins took the bell."),
        ("In 3 days, 3 goblins came.", "In 3 days, 40 goblins came."),
        ("3 hungry, vicious goblins came.", "40 hungry, vicious goblins came."),
        ("Three grey goblins came.", "40 grey goblins came."),
        ("3 days later goblins came.", "3 days later goblins came."),
        ("They fear 13 goblins.", "They fear 13 goblins."),
        ("Three goblins lead 40 goblins.", "Three goblins lead 40 goblins."),
    ],
)
@pytest.mark.parametrize("together", [True, False])
def test_the_dm_s_words_follow_an_edited_number(typed, read, together):
    realm = called("Raid", creature="goblin")
    amend(realm, threat__band__count="3")
    if not together:
        amend(realm, words=typed)
    assert amend(realm, words=typed, threat__band__count="40") == read


def test_a_stock_story_that_the_dm_adds_to_follows_the_number():
    realm = called("Raid", creature="goblin")
    one = amend(realm, threat__band__count="1")
    words = amend(realm, words=f"{one} It rains.", threat__band__count="40")
    assert words == f"{realm.matters[0].question.story(realm.world)} It rains."
    assert "40 goblins" in words


def test_the_dm_s_words_follow_a_price_and_a_count_of_rebels():
    realm = called("Raid")
    amend(realm, threat__tribute="777", words="They want 777 gp.")
    assert amend(realm, threat__tribute="50") == "They want 50 gp."
    realm = called("Revolt")
    amend(realm, changes="120", words="120 rebels hold the mill.")
    assert amend(realm, changes="45") == "45 rebels hold the mill."


@pytest.mark.parametrize("event", ["Flood", "Plague", "Revolt", "Raid", "Bard", "Harvest"])
def test_a_reroll_keeps_the_kind_that_the_dm_called_for(dice, event):
    realm = called(event, dice)
    title = realm.matters[0].title(realm.world)
    for _ in range(4):
        realm.answer("reroll")
        assert realm.matters[0].title(realm.world) == title


def test_a_reroll_of_any_event_changes_its_kind():
    realm = called("Any event")
    title = realm.matters[0].title(realm.world)
    realm.answer("reroll")
    assert realm.matters[0].title(realm.world) != title


@pytest.mark.parametrize(
    "order",
    [
        Configure(setting="liege.fewest_rebels", value="10"),
        Configure(setting="approval.weather", value="auto"),
        ApproveAll(matters=["00000099"]),
        SetStance(domain="Ashford", decision="visitors", answer="default"),
        SetNpcStance(decision="visitors", answer="default"),
        RuleOnRegion(region="0101", unrest=0, plague=0, rebels=0, secure="by the rules"),
    ],
    ids=lambda order: order.tag,
)
def test_an_order_for_what_is_so_by_default_leaves_no_trace(order):
    outcome = Shires(systems=ALL).give(order)
    assert outcome.idle
    assert not any([outcome.edits, outcome.news, outcome.trail.activity])


@pytest.mark.parametrize(
    "order",
    [GoAway(domain="Ashford"), SetStance(domain="Ashford", decision="visitors", answer="accept")],
    ids=lambda order: order.tag,
)
def test_an_order_given_again_leaves_no_trace(order):
    realm = Shires(systems=ALL)
    assert [realm.give(order).idle for _ in range(2)] == [False, True]
    assert not realm.notices


def test_a_bloodless_battle_is_still_news():
    realm = Shires()
    assert not realm.give(Battle(winner="Ashford", loser="Carrow")).idle
    assert realm.notices
