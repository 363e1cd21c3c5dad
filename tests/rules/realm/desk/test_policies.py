import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import Configure, settings_of
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.engine.audience import DM, Actor
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.game import Game
from demesne_rules.engine.matters import Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades.realm.approvals import ENCOUNTERS_ASKED
from demesne_rules.engine.upgrades.step import upgrade_world
from demesne_rules.realm.desk.answers import ApproveAll
from demesne_rules.realm.desk.approvals import (
    ApprovalSettings,
    NotPublished,
    PublishedThisTurn,
    hours_until_automatic,
    propose,
)
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.views.desk import published_report
from demesne_rules.systems.dominion.events.events import roll_event
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.encounters.tables import EncounterTables
from tests.harness.realm import ASHFORD, barony, plain
from tests.harness.shires import COLUMN, Shires
from tests.rules.systems.holdings.marches import EXPIRATION, THREAT, Marches


def under(realm, **policies):
    for kind, value in policies.items():
        realm.give(Configure(setting=f"approval.{kind}", value=value))
    return realm


def wilds(dice, policy):
    return under(Shires(dice, COLUMN[:1], ("encounters",)), encounters=policy)


def stages(realm):
    return [matter.stage for matter in realm.matters]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("Ask", "ask"),
        (" auto ", "automatic"),
        ("24h", "after 24 hours"),
        ("2 Days", "after 48 hours"),
        ("automatic after 1 hour", "after 1 hour"),
        ("after a day", "after 24 hours"),
    ],
)
def test_a_policy_is_read_as_people_type_it(typed, meant):
    realm = barony("liege", settings={"approval": {"weather": "5h"}})
    outcome = realm.give(Configure(setting="approval.weather", value=typed))
    assert outcome.summary == f"approval.weather is now {meant}."


@pytest.mark.parametrize("typed", ["24", "0h", "31 days", "30 minutes", "off", "1.5 days"])
def test_a_policy_that_is_unclear_or_out_of_range_is_refused(typed):
    barony("liege").refuses(Configure(setting="approval.weather", value=typed), "a wait")


def test_only_the_policies_of_the_systems_in_play_are_listed():
    found = settings_of(barony("dominion").world)
    assert {s.field: s.value for s in found if s.group == "approval"} == {
        "all_automatic": "off",
        "attempts_in_6": "3",
        "battles": "ask",
        "npc_battles": "automatic",
        "npc_wars": "ask",
        "npc_events": "automatic",
        "skirmishes": "automatic",
        "dominion_events": "ask",
        "confidence_check": "automatic",
    }


def test_a_scenario_file_sets_policies():
    scenario = read_scenario(b'name = "X"\n[settings.approval]\nEncounters = "2 days"')
    assert scenario.chosen_settings()[0].encounters == "after 48 hours"


def test_an_automatic_encounter_goes_straight_to_the_ruler_and_the_dm_hears_of_it(dice):
    realm = wilds(dice, "auto")
    dice.report(1)
    realm.advance("week")

    assert stages(realm) == [Stage.DECISION]
    assert realm.matters[0].last_turn == realm.world.turn
    assert [each.title for each in realm.fact(PublishedThisTurn, DM).events] == ["Raid on Ashford"]
    assert "Raid" in plain(published_report(realm.world))


@pytest.mark.parametrize(
    ("check", "d100", "waits"),
    [
        *(("report", nature, True) for nature in (1, 56, 76, 88)),
        *(("report", nature, False) for nature in (31, 95)),
        *(("visitor", nature, True) for nature in (46, 61, 76)),
        *(("visitor", nature, False) for nature in (1, 26)),
    ],
)
def test_by_default_only_threats_bargains_and_quests_wait_for_the_dm(dice, check, d100, waits):
    realm = wilds(dice, ApprovalSettings().encounters)
    getattr(dice, check)(d100)
    realm.advance("week")

    assert (Stage.EVENT in stages(realm)) == waits
    assert len(realm.facts(PublishedThisTurn, DM)) == (0 if waits else 1)


def test_a_quest_to_build_a_listed_work_needs_no_dm(dice):
    realm = wilds(dice, "weighty")
    dice.visitor(76)
    dice.script("encounters.quest", 26)
    realm.advance("week")

    assert stages(realm) == [Stage.DECISION]


def test_ask_keeps_a_sighting_and_a_caravan_on_the_desk(dice):
    realm = wilds(dice, "ask")
    dice.report(31)
    dice.visitor(1)
    realm.advance("week")

    assert stages(realm) == [Stage.EVENT, Stage.EVENT]


@pytest.mark.parametrize("stored", [{}, {"": {"encounters": "automatic"}}])
def test_a_campaign_of_format_1_keeps_its_policy_for_encounters(stored):
    world, _ = upgrade_world([ENCOUNTERS_ASKED], {"approval.settings": stored}, [])

    assert world["approval.settings"] == (stored or {"": {"encounters": "ask"}})


def test_a_timed_event_waits_and_only_the_clock_s_approval_is_recorded(dice):
    realm = wilds(dice, "2 days")
    dice.report(1)
    dice.visitor(1)
    realm.advance("week")
    raid, caravan = realm.matters
    assert hours_until_automatic(realm.world, raid) == 48

    realm.give(ApproveAll(matters=(raid.id,)))
    realm.give(ApproveAll(matters=(caravan.id,)), Actor(9, is_dm=True))

    assert hours_until_automatic(realm.world, realm.matters[0]) is None
    assert len(published_report(realm.world).sections[0].lines) == 1


@pytest.mark.parametrize("policy", ["auto", "1h"])
def test_an_event_with_a_blank_is_never_automatic(dice, policy):
    realm = wilds(dice, policy)
    dice.script("encounters.civilized_check", 18)
    services = next(
        r for r in realm.world.tables(EncounterTables).civilized.rows if r.id == "services"
    )
    dice.script("encounters.civilized", services.span[0])
    dice.script("encounters.services", 6)
    realm.advance("week")

    assert stages(realm) == [Stage.EVENT]
    assert hours_until_automatic(realm.world, realm.matters[0]) is None


def test_a_summoned_or_rerolled_event_comes_to_the_desk_whatever_the_policy(dice):
    realm = wilds(dice, "auto")
    realm.give(CallEvent(event="raid"))
    realm.answer("reroll")
    assert stages(realm) == [Stage.EVENT]


@pytest.mark.parametrize(("kind", "total"), [("threats", THREAT), ("crises", EXPIRATION)])
def test_threats_and_crises_can_be_automatic(dice, kind, total):
    realm = under(Marches(dice), **{kind: "auto"})
    realm.span(total)
    assert stages(realm) == [Stage.DECISION]


def test_hunger_can_be_automatic(dice):
    realm = under(Shires(dice), hunger="auto")
    realm.place("0104", supplies=0)
    dice.script("liege.hunger", 6, 6)
    realm.advance("week")
    assert realm.force().troops < 20
    assert not realm.matters


def spies_that_show(game):
    row = game.tables(DominionTables).event("Spy ring")
    return roll_event(game, ASHFORD, row).with_(points=-5)


def test_an_automatic_event_that_is_refused_comes_to_the_desk_and_leaves_no_trace():
    realm = under(barony("dominion"), dominion_events="auto")
    realm.arrange(lambda game: propose(game, spies_that_show(game)))

    assert stages(realm) == [Stage.EVENT]
    assert "would give the spies away" in realm.fact(NotPublished, DM).refusal.cause
    assert not published_report(realm.world).sections


def test_approving_all_leaves_a_refused_one_untouched_and_names_it():
    realm = barony("dominion")
    realm.arrange(lambda game: propose(game, spies_that_show(game)))
    realm.give(CallEvent(event="comet"))
    spies, comet = realm.matters

    outcome = realm.give(ApproveAll(matters=(comet.id, "gone", spies.id, comet.id)))

    assert outcome.summary.startswith("Approved 1 matter. “Spy ring in Ashford” still waits: A ch")
    assert outcome.trail.verdicts == {comet.id: "Approved"}
    assert realm.matters[0] == spies
    assert not [edit for edit in outcome.edits if "sp" in edit.kind.tag]
    realm.refuses(ApproveAll(matters=()), "Only a DM", Actor(1))


def test_a_savepoint_takes_back_only_what_was_done_within_it(dice):
    realm = barony()

    def doomed(game: Game):
        with game.attempt():
            move_cash(game, ASHFORD, 500, "Lost")
            game.tell(DM, Fact())
            raise Refusal(str(game.roll("d1000", "test").total))

    def play(game):
        move_cash(game, ASHFORD, 100, "Kept")
        with pytest.raises(Refusal) as refusal:
            doomed(game)
        assert refusal.match(f"^{game.roll('d1000', 'test').total}$")
        move_cash(game, ASHFORD, 100, "Kept")

    before = realm.world
    realm.arrange(play)

    assert (realm.gold(), realm.notices) == (2, [])
    realm.world = before
    assert realm.gold() == 0
