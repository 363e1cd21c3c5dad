import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import DM, Actor, court
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.land.hexes import Hex, Terrain
from demesne_rules.systems.encounters.quests.quests import (
    ClaimQuest,
    FinishQuest,
    QuestDone,
    QuestLost,
    QuestsDueSoon,
    quests_of,
)
from demesne_rules.systems.encounters.visitors.belongings import UseBelonging
from tests.harness.realm import ASHFORD
from tests.rules.systems.encounters.scenes import (
    alter,
    ashford,
    edit,
    hand_over,
    lands,
    script,
    summoned,
    visited,
)

FINISH = FinishQuest(domain="ashford")


def on_a_quest(dice, realm=None, **scripts):
    """To host a festival, by default for 600 gp."""
    scripts = scripts or {"reward": [1], "amount": [1, 2, 3]}
    realm = visited(dice, 76, realm, quest=[71], choice=[1], **scripts)
    realm.answer("accept")
    return realm


def targets(realm, kind):
    for _ in range(30):
        summoned(realm, kind, hex="0101")
    return {matter.question.commission.target for matter in realm.matters}


@pytest.mark.parametrize(
    ("edges", "verbs"),
    [
        ((1, 25), ["Defend"]),
        ((26, 43), ["Build"]),
        ((44, 58), ["Recover"]),
        ((59, 70), ["Take"]),
        ((71, 82), ["Host"]),
        ((83, 92), ["Open", "Break"]),
        ((93, 100), ["Sabotage"]),
    ],
)
def test_scenarios(dice, edges, verbs):
    for d100 in edges:
        prompt = visited(dice, 76, quest=[d100]).prompt()
        assert any(f"Quest: {verb} " in prompt for verb in verbs)


@pytest.mark.parametrize(
    ("creature", "faces", "foe"),
    [
        ("goblin", [6, 6, 2, 1], "seven goblins"),
        ("ogre", [1, 2], "a lone ogre"),
        ("troll", [1], "a lone troll"),
    ],
)
def test_an_antagonist_is_halved_rounding_down_to_no_less_than_one(dice, creature, faces, foe):
    script(dice, number=faces)
    assert f"from {foe} (" in summoned(ashford(dice), "defend", creature=creature).prompt()


def test_an_antagonist_is_of_cr_5_at_most(dice):
    realm = lands(dice, ("0101", "mountains", "Ashford"))
    for _ in range(80):
        summoned(realm, "defend")
    assert max(matter.question.commission.foe.creature.cr for matter in realm.matters) == 5


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("conquer", {"hex 0102", "hex 0201 in Carrow"}),
        ("recover", {"hex 0102"}),
        ("sabotage", {"Carrow"}),
        ("trade route", {"Carrow"}),
        ("defend", {"hex 0101"}),
    ],
)
def test_blanks_come_from_the_map_and_never_from_what_is_hidden(dice, kind, expected):
    realm = lands(
        dice,
        ("0101", "hills", "Ashford"),
        ("0102", "forest", None),
        ("0201", "plains", "Carrow"),
        ("0100", "plains", "Shadow"),
        ("0200", "swamp", None),
    )
    for label in ("0100", "0200"):
        alter(realm, Hex, label, hidden=True)
    assert targets(realm, kind) == expected


def test_rivals_are_the_three_nearest_and_a_claim_reaches_them_if_no_land_adjoins(dice):
    far = [(f"{column:02}01", "plains", f"Realm {column}") for column in (9, 3, 5, 7)]
    near = ("0101", "hills", "Ashford"), ("0102", "water", None)
    assert targets(lands(dice, *near, *far), "sabotage") == {"Realm 3", "Realm 5", "Realm 7"}
    claims = targets(lands(dice, *near, far[0]), "conquer")
    assert claims == {"hex 0901 in Realm 9"}


@pytest.mark.parametrize("kind", ["conquer", "trade route", "sabotage"])
def test_the_dm_fills_a_blank_that_the_campaign_cannot(dice, kind):
    realm = summoned(ashford(dice), kind)
    assert "Edit to name one" in realm.prompt()

    edit(realm, {"The place, rival or thing": "Gloom {keep}"})

    assert "Edit to name one" not in realm.prompt()
    realm.answer("approve")
    assert realm.prompt().count("Gloom {keep}") == 2


def test_the_note_about_a_blank_never_reaches_the_players(dice):
    realm = summoned(ashford(dice), "sabotage")
    realm.answer("approve")
    assert "a rival house" in realm.prompt()
    assert "Edit" not in realm.prompt()


@pytest.mark.parametrize(
    ("scripts", "on_sheet"),
    [
        ({"reward": [1], "amount": [1, 2, 3]}, "Treasury: 10,600 gp"),
        ({"reward": [2]}, "Recruits: 10 light foot"),
        ({"reward": [3], "amount": [4, 4]}, "People: 3,800"),
        ({"reward": [4], "item": [1]}, "Bag of Holding"),
        ({"reward": [5]}, "Trade access: ×1"),
        ({"reward": [6], "item": [1]}, "Map to the Amulet of Health"),
    ],
)
def test_rewards_are_paid_when_the_quest_is_done(dice, scripts, on_sheet):
    realm = on_a_quest(dice, **scripts)
    assert on_sheet not in realm.sheet()
    realm.give(FINISH)
    assert on_sheet in realm.sheet()
    with pytest.raises(Refusal, match="no quest at present"):
        realm.give(FINISH)


@pytest.mark.parametrize(
    ("outcome", "gold", "confidence"), [("done", 10_600, 255), ("Failed", 10_000, 250)]
)
def test_only_a_quest_done_pays_and_raises_confidence(dice, outcome, gold, confidence):
    realm = on_a_quest(dice, ashford(dice, "dominion"))
    realm.give(FinishQuest(domain="Ashford", outcome=outcome, words="It rained."))
    assert "It rained." in realm.told()
    assert (realm.gold(), quests_of(realm.world, ASHFORD)) == (gold, [])
    assert f"Confidence: {confidence}" in realm.sheet()


def test_a_landless_domain_forfeits_a_reward_that_needs_land(dice):
    realm = on_a_quest(dice, reward=[2])
    hand_over(realm)
    realm.give(FINISH)
    assert realm.fact(QuestDone).forfeit


@pytest.mark.parametrize(("settings", "weeks"), [({}, 12), ({"quest_weeks": 6}, 6)])
def test_a_quest_runs_out_after_its_weeks_with_a_month_s_warning(dice, settings, weeks):
    realm = on_a_quest(dice, ashford(dice, settings=settings))
    realm.advance("week", weeks - 4)
    assert len(realm.facts(QuestsDueSoon)) == 1
    assert "Host a festival (4 weeks left" in realm.sheet()
    realm.advance("week", 3)
    assert not realm.told()
    realm.advance("week")
    assert realm.fact(QuestLost).expired
    assert not quests_of(realm.world, ASHFORD)


def test_two_quests_with_the_same_words_can_be_told_apart(dice):
    realm = on_a_quest(dice, on_a_quest(dice), reward=[5])
    with pytest.raises(Refusal, match=r"quest: “Host a festival” or “Host a festival \(2\)”"):
        realm.give(FINISH)
    realm.give(FinishQuest(domain="Ashford", quest="host a festival (2)"))
    assert "Trade access" in realm.told()
    assert [quest.name for quest in quests_of(realm.world, ASHFORD)] == ["Host a festival"]


def test_long_quests_have_names_that_discord_can_suggest_whole(dice):
    realm = ashford(dice)
    for _ in range(2):
        edit(summoned(realm, "host"), {"A different task instead (optional)": "x" * 200})
        realm.answer("approve")
        realm.answer("accept")
    names = {quest.name for quest in quests_of(realm.world, ASHFORD)}
    assert [len(name) <= 100 for name in names] == [True, True]


@pytest.mark.parametrize(("verdict", "gold", "left"), [("approve", 10_600, 0), ("veto", 10_000, 1)])
def test_a_ruler_reports_a_quest_done_and_the_dm_rules(dice, verdict, gold, left):
    realm = on_a_quest(dice)
    realm.give(ClaimQuest(how="Three days of dancing."))
    assert "Three days of dancing." in realm.prompt()
    realm.answer(verdict)
    assert (realm.gold(), len(quests_of(realm.world, ASHFORD))) == (gold, left)


def test_with_no_dm_the_news_of_a_venture_names_its_quest_once(dice):
    realm = on_a_quest(dice)
    realm.give(Configure(setting="approval.all_automatic", value="on"))
    (quest,) = quests_of(realm.world, ASHFORD)
    realm.give(ClaimQuest())
    assert realm.told(court(ASHFORD)).count(quest.task) == 1


def test_a_quest_reported_in_time_waits_for_the_dm(dice):
    realm = on_a_quest(dice)
    realm.advance("week", 11)
    realm.give(ClaimQuest())
    realm.advance("week", 2)
    realm.answer("approve")
    assert realm.gold() == 10_600


def test_marking_a_quest_done_closes_its_claim_so_that_it_pays_once(dice):
    realm = on_a_quest(dice)
    realm.give(ClaimQuest())
    realm.give(FINISH)
    assert (realm.gold(), realm.matters) == (10_600, [])
    assert "festival" not in realm.sheet()


def test_a_map_is_followed_and_becomes_its_treasure(dice):
    realm = ashford(dice)
    alter(realm, Estate, ASHFORD, belongings=("Map to the Sun Blade",))
    realm.give(UseBelonging())
    with pytest.raises(Refusal, match="An expedition has that map"):
        realm.give(UseBelonging(discard=True))
    realm.answer("veto")
    assert realm.world.get(Estate, ASHFORD).belongings == ("Map to the Sun Blade",)

    realm.give(UseBelonging())
    realm.answer("approve")
    assert realm.world.get(Estate, ASHFORD).belongings == ("Sun Blade",)


def test_using_an_item_is_confirmed_and_crosses_off_one(dice):
    realm = ashford(dice)
    alter(realm, Estate, ASHFORD, belongings=("Potion", "Rope", "Potion"))
    with pytest.raises(Refusal, match="item: “Potion” or “Rope”"):
        realm.give(UseBelonging())
    order = UseBelonging(item="potion")
    with pytest.raises(Unconfirmed):
        decide(realm.world, order, Actor(1, is_dm=True), dice, confirmed=False)
    realm.give(order)
    assert realm.world.get(Estate, ASHFORD).belongings == ("Rope", "Potion")
    assert "Crossed off: Potion" in realm.told()
    assert not realm.told(DM), "a domain without players has the desk for its court"


def test_nothing_is_to_be_recovered_from_open_water(dice):
    realm = lands(dice, ("0101", "hills", "Ashford"), ("0102", "water", None))
    assert "hex 0101" in summoned(realm, "recover").prompt()
    alter(realm, Hex, "0101", terrain=Terrain.WATER)
    assert len(summoned(realm, "recover").matters) == 2


def test_a_quest_outlasts_a_season_long_turn_so_that_it_can_be_claimed(dice):
    realm = ashford(dice)
    summoned(realm, "recover").answer("approve")
    realm.answer("accept")
    realm.advance("season")
    assert "quest" not in realm.told()
    assert "lost when this turn ends" in realm.sheet()
    realm.advance("season")
    assert realm.fact(QuestLost).expired


def test_quests_that_fall_due_together_share_one_reminder(dice):
    realm = ashford(dice)
    for kind in ("host", "recover"):
        summoned(realm, kind).answer("approve")
        realm.answer("accept")
    realm.advance("week", 8)
    told = realm.told()
    assert "A month is left for 2 quests" in told
    assert (told.count("Quest: "), told.count("/domain quest-done")) == (2, 1)


@pytest.mark.parametrize(("kind", "way"), [("conquer", "/dm hex"), ("trade route", "/dm adjust")])
def test_the_dm_is_told_how_to_record_what_a_quest_won(dice, kind, way):
    realm = summoned(ashford(dice), kind)
    realm.answer("approve")
    realm.answer("accept")
    realm.give(ClaimQuest())
    assert way in realm.prompt()
    realm.give(FINISH)
    assert way in realm.told(DM)


@pytest.mark.parametrize(("systems", "levy"), [((), False), (("liege",), True)])
def test_recruits_speak_of_a_levy_only_where_there_can_be_one(dice, systems, levy):
    script(dice, reward=[2])
    prompt = summoned(ashford(dice, *systems), "host").prompt()
    assert ("Reward: 10 light foot" in prompt, "levy" in prompt) == (True, levy)


@pytest.mark.parametrize("name", ["Map to Excalibur", "a treasure map to the excalibur"])
def test_a_map_that_the_dm_names_is_followed_like_any_other(dice, name):
    realm = ashford(dice)
    alter(realm, Estate, ASHFORD, belongings=(name,))
    realm.give(UseBelonging())
    realm.answer("approve")
    assert realm.world.get(Estate, ASHFORD).belongings == ("Excalibur",)
