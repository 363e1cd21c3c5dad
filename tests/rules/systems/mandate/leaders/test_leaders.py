"""Savants, sorcerers and Charms."""

import pytest

from demesne_rules.engine.audience import DM, Actor
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.systems.mandate.actions.attempts import Attempted
from demesne_rules.systems.mandate.events.events import EventCancelled, PickEvent
from demesne_rules.systems.mandate.leaders.charms import LiftCharm, UseCharm
from demesne_rules.systems.mandate.leaders.leading import JudgeScene, LeadAction
from demesne_rules.systems.mandate.leaders.legitimacy import (
    GrantLegitimacy,
    Guard,
    LegitimacyRolled,
    RecordLeader,
)
from demesne_rules.systems.mandate.rounds.agendas import Lead, agenda_of
from demesne_rules.systems.mandate.rounds.rounds import ResolveRound
from demesne_rules.systems.mandate.rounds.turns import ActionMislaid, ActionSkipped, CharmMissed
from demesne_rules.systems.mandate.views.overview import overview
from tests.harness.realm import plain
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, roll


def lead(**terms):
    return LeadAction(domain=CITY, **terms)


def charm(name, **terms):
    return UseCharm(charm=name, nation=CITY, **terms)


def test_backgrounds_make_the_rank(w):
    record = RecordLeader(domain=CITY, name="Wren", traits="Backing 4, Allies 3, Cult 3")
    w.refuses(record, "A savant has 8 dots")
    w.give(record.with_(traits="Backing 5, Allies 3, Cult 2"))
    assert "Wren: savant" in w.page(CITY)
    w.refuses(GrantLegitimacy(nation=CITY), "Only a sorcerer")
    w.give(record.with_(traits="Cult 3"))
    assert "Wren: sorcerer (Backing 5, Allies 3, Cult 3)" in w.page(CITY)


def test_a_savant_leads_once_at_a_penalty_and_a_sorcerer_twice_without(w):
    w.give(RecordLeader(domain=CITY, name="Wren", traits="Backing 4, Allies 4, War 2, Presence 5"))
    w.sorcerer(CITY, "Integrity 5, Socialize 4")
    w.queue(CITY, "Declare War", TOWN)
    shown = w.warning(lead(leader="Wren"))
    assert "Pool: 4 dice" in shown
    assert "Difficulty: 4" in shown
    w.give(lead(leader="Wren"))
    w.queue(CITY, "Maintain Peace")
    w.refuses(lead(leader="Wren"), "leads 1 action a turn")
    assert "Pool: 6 dice (Culture +2, Sol's Integrity +4)\nDifficulty: 2" in w.warning(
        lead(leader="Sol")
    )
    w.give(lead(leader="Sol"))
    w.give(lead(leader="Sol", position=1))
    w.queue(CITY, "Maintain Peace")
    w.refuses(lead(leader="Sol"), "leads 2 actions a turn")


def test_a_stunt_swaps_the_ability_only_once_it_is_approved(w):
    w.sorcerer(CITY, "Lore 4, Socialize 4")
    w.queue(CITY, "Maintain Peace")
    w.refuses(lead(ability="Lore"), "needs a stunt")
    w.give(lead(ability="Lore", stunt="A lecture on the old peace"))
    assert "Pool: 2 dice" in w.queued(CITY)
    w.answer("approve")
    assert "Pool: 7 dice" in w.queued(CITY)


@pytest.mark.parametrize(
    ("result", "pool", "successes", "limit"),
    [
        ("won", 2, 2, 3),
        ("won, and the action cannot fail", 2, 0, 3),
        ("lost, and the stunt adds nothing", 2, 2, 4),
        ("lost, and the action fails", 2, 4, 4),
    ],
)
def test_a_stunt_played_as_a_scene(w, result, pool, successes, limit):
    w.sorcerer(CITY)
    w.queue(CITY, "Maintain Peace")
    w.refuses(JudgeScene(nation=CITY, result=result), "no approved stunt")
    w.give(lead(stunt="A speech"))
    w.answer("approve")
    w.give(JudgeScene(nation=CITY, result=result))
    w.play(CITY, roll(pool, successes))
    assert w.has(CITY, "Limit") == limit


def test_a_scene_can_give_the_slot_back(w):
    w.sorcerer(CITY)
    for _ in range(3):
        w.queue(CITY, "Maintain Peace")
    w.give(lead(stunt="A speech"))
    w.answer("approve")
    w.give(JudgeScene(nation=CITY, result="won, cannot fail and takes no slot"))
    w.queue(CITY, "Prevent Disaster")
    w.close()
    assert w[CITY].warded


def test_excellencies_commit_motes_for_the_round(w):
    w.sorcerer(CITY, "Integrity 3, Socialize 3, Charisma 5, Motes 10", "Integrity, Charisma, Wits")
    w.queue(CITY, "Maintain Peace")
    w.refuses(lead(dice=2, successes=1, motes=3), "takes 4 motes, not 3")
    w.refuses(lead(excellency="Charisma", dice=3, motes=3), "It adds 2 at most")
    w.refuses(lead(excellency="Wits", dice=1, motes=1), "cannot aid Culture")
    w.refuses(lead(excellency="Melee", dice=1, motes=1), "no Melee Excellency")
    w.give(lead(dice=4, successes=1))
    w.play(CITY, roll(9, 3))
    assert (w.has(CITY, "Limit"), w.leader(CITY).committed) == (2, 6)
    assert w.record(Attempted, CITY).motes == {"Sol": 6}
    assert "Sol commits: 6 motes" in w.told(DM)
    w.queue(CITY, "Maintain Peace")
    w.refuses(lead(dice=5, motes=5), "only 4 motes free")
    w.close()
    assert w.leader(CITY).committed == 0


def test_excellencies_raise_limiters_and_an_artifact_is_an_arsenal(w):
    w.sorcerer(CITY, "Melee 4, War 4, Artifact 5, Motes 9", "War, Sail")
    w.relate(CITY, NATION, "war")
    w.queue(CITY, "Attack Military", NATION)
    assert "Pool: 2 dice" in w.warning(lead())
    shown = w.warning(lead(limiters="War 3", motes=6, artifact=True))
    assert "Pool: 5 dice" in shown
    assert "Automatic successes: 3" in shown
    w.set(CITY, "Sail 0")
    w.refuses(lead(limiters="Sail 1", motes=2), "no Sail for an Excellency to build on")


def test_the_best_margin_holds_the_mandate_for_a_round(w):
    for name in ("Luna", "Sol"):
        w.dice.script("mandate.legitimacy", *roll(8, 0))
        traits = "Backing 5, Allies 5, Cult 1, Appearance 5, Conviction 3"
        w.give(RecordLeader(domain=CITY, name=name, traits=traits))
    w.dice.script("mandate.legitimacy", *roll(8, 3), *roll(8, 4))  # against Magnitude 3
    w.close()
    assert [w.leader(CITY, name).legitimate for name in ("Luna", "Sol")] == [False, True]
    w.dice.script("mandate.legitimacy", *roll(8, 2), *roll(8, 0))
    w.close()
    assert w.news(LegitimacyRolled, CITY).holder is None
    w.refuses(Guard(domain=CITY), "has none this round")


@pytest.mark.parametrize(("setting", "needed"), [(False, 3), (True, 9)])
def test_a_setting_adds_willpower_to_the_test_of_legitimacy(w, setting, needed):
    w.configure(legitimacy_willpower=setting)
    w.dice.script("mandate.legitimacy", *roll(8, 3))
    traits = "Backing 5, Allies 5, Cult 1, Appearance 5, Conviction 3"
    w.give(RecordLeader(domain=CITY, name="Sol", traits=traits))
    assert w.news(LegitimacyRolled, CITY).needed == needed
    assert w.leader(CITY).legitimate != setting


def test_granted_legitimacy_lasts_until_it_is_withdrawn(w):
    w.sorcerer(CITY)
    w.configure(legitimacy_roll=True)
    w.dice.always["mandate.legitimacy"] = 2
    w.close(times=2)
    assert w.leader(CITY).legitimate
    w.give(GrantLegitimacy(nation=CITY, revoke=True))
    w.close()
    assert not w.leader(CITY).legitimate
    assert w.news(LegitimacyRolled, CITY).holder is None


@pytest.fixture
def conquest(war):
    war.sorcerer(CITY, "Strength 3, War 4, Motes 50", "War")
    war.queue(CITY, "Crush Dominion", NATION)
    return war


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"successes": 20, "motes": 1}, "adds 7 at most.*Strength 3 . War 4"),
        ({"successes": 4}, "adds 7 at most"),
        ({"dice": 2, "successes": 3}, "adds 7 at most"),
        ({"successes": 3, "motes": 1}, "takes 6 motes, not 1"),
        ({"limiters": "War 8"}, "raises War by 7 at most"),
        ({"limiters": "War 4", "dice": 1, "motes": 1}, "takes 5 motes, not 1"),
    ],
)
def test_an_excellency_has_a_cap_and_a_price(conquest, terms, cause):
    conquest.refuses(lead(**terms), cause)


def test_the_dm_sees_an_excellency_before_the_round(conquest):
    ruler = Actor(conquest.world.get(Domain, domain_id(CITY)).players[0])
    conquest.give(lead(dice=1, successes=3, limiters="War 2"), ruler)
    seen = "1 die and 3 successes from War, War +2 as a limiter (9 motes)"
    assert seen in conquest.told(DM)
    assert seen in plain(overview(conquest.world))
    assert seen in conquest.warning(ResolveRound())


def test_a_stored_excellency_past_the_cap_is_skipped(conquest):
    def overreach(game):
        agenda = agenda_of(game, domain_id(CITY))
        stored = Lead(leader="Sol", excellency="War", successes=20, motes=1)
        game.put(agenda.replacing(agenda.plans[0].with_(lead=stored)))

    conquest.arrange(overreach)
    conquest.close()
    assert conquest.record(ActionSkipped, CITY).plan.action == "Crush Dominion"
    assert conquest.has(NATION, "Willpower") == 7


def test_a_sorcerers_virtue_eases_an_internal_action_once(w):
    w.sorcerer(CITY, "Conviction 1", curse="Conviction")
    w.set(CITY, "Willpower 5")
    shown = w.preview(CITY, "Hold Festival", own_virtue=True)
    assert "Limit: 4 → 6" in shown
    assert "if it succeeds" not in shown
    w.queue(CITY, "Hold Festival", own_virtue=True)
    w.cannot(CITY, "Maintain Peace", "", "only once a turn", own_virtue=True)
    w.play(CITY, roll(5, 1))
    assert w.rolled(CITY).contest.difficulty == 1
    assert (w.has(CITY, "Limit"), w.leader(CITY).limit) == (6, 1)


def test_a_sorcerers_virtue_guards_against_one_attack(w):
    w.sorcerer(CITY, "Valor 5")
    w.give(Guard(domain=CITY))
    w.do(NATION, "Open Trade", CITY, roll(6, 0))
    w.do(NATION, "Plant Spies", CITY, roll(6, 6))
    assert w.rolled().contest.difficulty == 7
    w.do(POLIS, "Plant Spies", CITY, roll(3, 0))
    assert w.rolled().contest.difficulty == 5
    assert w.has(CITY, "Limit") == 4


def test_motes_pay_for_willpower(w):
    w.sorcerer(CITY, "Motes 12", "Bureaucracy")
    w.set(CITY, "Willpower 0")
    w.cannot(CITY, "Peace Agreement", TOWN, "takes 2 Willpower")
    w.cannot(CITY, "Open Trade", TOWN, "Socialize, Charisma or Manipulation", motes=True)
    w.do(CITY, "Peace Agreement", TOWN, roll(5, 5), motes=True)
    assert w.bond("pact", CITY, TOWN)
    assert w.leader(CITY).committed == 10
    w.cannot(CITY, "Prevent Disaster", "", "only once a turn", motes=True)


def test_motes_calm_the_nation(w):
    w.cannot(CITY, "Calm the Nation", "", "needs a legitimate sorcerer")
    w.sorcerer(CITY, "Motes 17", "Performance")
    w.cannot(CITY, "Calm the Nation", "", "takes 20 motes", amount=4)
    w.do(CITY, "Calm the Nation")
    assert (w.has(CITY, "Limit"), w.leader(CITY).committed) == (1, 15)
    w.close()
    w.set(CITY, "Limit 5")
    w.do(CITY, "Calm the Nation", amount=1)
    assert w.has(CITY, "Limit") == 4


def test_bureau_rectifying_method(w):
    w.give(PickEvent(nation=CITY, event="Corruption"))
    w.give(charm("Bureau-Rectifying Method"))
    assert not w.matters
    w.close()
    assert w.record(EventCancelled, CITY).event == "Corruption"
    assert w.has(CITY, "Limit") == 3


@pytest.mark.parametrize(("traits", "needed"), [("Might 0", 2), ("Might 1", 3)])
def test_foul_air_is_resisted_by_the_officials(w, traits, needed):
    w.set(CITY, traits)
    foul = charm("Foul Air of Argument Technique")
    w.refuses(foul, f"resists with {needed}")
    assert "fails" in w.give(foul.with_(successes=needed - 1)).summary
    w.give(foul.with_(successes=needed + 2))
    assert w.heard(CITY) == ""
    assert "sabotage" not in w.preview(CITY, "Improve Culture")
    w.do(CITY, "Improve Culture", dice=roll(5, 3))
    assert ("sabotage", -2) in w.rolled(CITY).contest.bonus
    assert w.has(CITY, "Culture") == 2


def test_indolent_official_wastes_an_action_but_not_the_last(w):
    w.sorcerer(CITY, "Intelligence 4, Bureaucracy 5")
    w.refuses(charm("Indolent Official Charm"), "resists with 5")
    w.refuses(charm("Indolent Official Charm", successes=5, amount=3), "last cannot be wasted")
    w.give(charm("Indolent Official Charm", successes=5))
    w.queue(CITY, "Prevent Disaster")
    w.queue(CITY, "Maintain Peace")
    w.close()
    assert w.record(ActionMislaid, CITY).plan.action == "Prevent Disaster"
    assert (w[CITY].warded, w.has(CITY, "Willpower")) == (False, 6)


@pytest.mark.parametrize("limit", [4, 10])
def test_indolent_official_spares_an_action_that_turns_out_to_be_the_last(w, limit):
    w.give(charm("Indolent Official Charm", successes=5))
    w.queue(CITY, "Prevent Disaster")
    if limit == 10:
        w.queue(CITY, "Improve Culture")
    w.set(CITY, f"Limit {limit}")
    w.close()
    assert w[CITY].warded
    assert w.record(CharmMissed).slots == [1]
    assert not w.records(CharmMissed, CITY)


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("Foul Air of Argument Technique", {"successes": 4}),
        ("Indolent Official Charm", {"successes": 4}),
        ("Taboo-Inflicting Diatribe", {"successes": 4, "subject": "Send Aid"}),
        ("Wild Revelry Approach", {"successes": 4}),
        ("Wise-Eyed Courtier Method", {"successes": 4, "subject": "The river is a god"}),
        ("Wyld Cauldron Technology", {}),
        ("Immanent Solar Glory", {"amount": 10}),
    ],
)
def test_a_charm_that_could_add_nothing_is_refused(w, name, terms):
    w.sorcerer(CITY, "MDV 2")
    w.give(charm(name, **terms))
    w.refuses(charm(name, **terms), "already")


def test_a_taboo_bans_an_action_or_ousts_a_leader(w):
    w.give(charm("Taboo-Inflicting Diatribe", successes=1, subject="declare war"))
    w.cannot(CITY, "Declare War", TOWN, "is taboo")
    w.give(LiftCharm(nation=CITY, subject="Declare War"))
    w.queue(CITY, "Declare War", TOWN)
    w.sorcerer(CITY, "MDV 6")
    w.give(lead())
    w.refuses(charm("Taboo-Inflicting Diatribe", subject="Sol"), "resists with 6")
    w.give(charm("Taboo-Inflicting Diatribe", successes=6, subject="Sol"))
    assert "Sol" not in w.page(CITY) + w.queued(CITY)


def test_revelry_beliefs_and_the_wyld(w):
    w.give(charm("Wild Revelry Approach", successes=1))
    w.give(charm("Wise-Eyed Courtier Method", successes=1, subject="The river is a god"))
    w.give(charm("Wyld Cauldron Technology", amount=2))
    w.set(CITY, "Wealth 0")
    w.give(charm("Wyld-Shaping Technique", successes=4))
    assert w.has(CITY, "Limit", "Might", "Wealth") == (10, 2, 2)
    assert "The river is a god" in w.page(CITY)


def test_immanent_solar_glory_fills_after_a_led_action(w):
    w.sorcerer(CITY)
    w.give(charm("Immanent Solar Glory", amount=10))
    assert "0 of 10 motes" in w.page(CITY)
    w.queue(CITY, "Maintain Peace")
    w.give(lead())
    w.play(CITY, roll(2, 0))
    assert "10 of 10 motes" in w.page(CITY)
