"""Queues, the clock, initiative, Events, Limit Break, the background and secrecy."""

import pytest

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.systems.mandate.actions.attempts import Attempted, Verdict
from demesne_rules.systems.mandate.actions.queueing import Unqueue
from demesne_rules.systems.mandate.actions.rehearsal import next_actions
from demesne_rules.systems.mandate.dm.refereeing import Destroy, SetPatron, SetTraits
from demesne_rules.systems.mandate.events.events import AnswerEvent, PickEvent
from demesne_rules.systems.mandate.nations.creation import CreateNation
from demesne_rules.systems.mandate.rounds.agendas import NO_SLOT, Round, agenda_of
from demesne_rules.systems.mandate.rounds.rounds import RoundOpened
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from demesne_rules.systems.mandate.rounds.turns import ActionSkipped
from tests.rules.systems.mandate.scenes import (
    CITY,
    NATION,
    POLIS,
    SAMPLES,
    TOWN,
    VILLE,
    Nations,
    roll,
)


def offered(w, name):
    return {entry.name for entry in next_actions(w.world, domain_id(name))}


def events(w, name):
    return [drawn.event for drawn in agenda_of(w.world, domain_id(name)).events]


def test_a_queue_is_checked_as_if_its_earlier_entries_succeed(w):
    w.set(NATION, "Limit 0")
    assert "Attack Military" not in offered(w, NATION)
    w.queue(NATION, "Declare War", CITY)
    assert "Attack Military" in offered(w, NATION)
    assert "Limit: 4 → 6\nWillpower: 6 → 5" in w.preview(NATION, "Attack Military")
    w.queue(NATION, "Attack Military")
    assert "Attack Military" not in offered(w, NATION)

    w.dice.script("mandate.action", *roll(6, 0))
    w.close()
    assert "not at war with Generic City" in w.record(ActionSkipped, NATION).refusal
    assert w.has(NATION, "Limit", "Willpower") == (2, 6)


def test_moving_and_striking_entries(w):
    w.queue(NATION, "Declare War", CITY)
    w.queue(NATION, "Attack Military")
    w.give(Unqueue(domain=NATION, move_to=1))
    assert "it will be skipped (You are not at war" in w.heard(NATION)
    w.refuses(Unqueue(domain=NATION, position=3), "holds 2 actions")
    w.give(Unqueue(domain=NATION, position=1))
    assert "1 of 3 actions queued" in w.heard(NATION)


@pytest.mark.parametrize(
    ("action", "target", "options", "cause"),
    [
        ("Open Trdae", "", {}, "Did you mean Open Trade"),
        ("Corruption", "", {}, "no action called"),
        ("Open Trade", "", {}, "Name a target"),
        ("Open Trade", CITY, {}, "other than your own"),
        ("Open Trade", f"{TOWN}, {POLIS}", {}, "1 target at most"),
        ("Surrender", "", {}, "No nation is open to Surrender"),
        ("Maintain Peace", TOWN, {}, "takes no target"),
        ("Maintain Peace", "", {"traits": "Melee"}, "takes no traits"),
        ("Reorganize Society", "", {"traits": "Melee 1 2"}, "cannot read"),
    ],
)
def test_bad_orders_name_their_cause(w, action, target, options, cause):
    w.cannot(CITY, action, target, cause, **options)


def test_a_yearly_action_waits_four_seasons(w):
    w.set(CITY, "Willpower 1")
    w.do(CITY, "Hold Festival", dice=roll(5, 3))
    w.close(times=3)
    w.cannot(CITY, "Hold Festival", "", "open again in 1 round")
    w.close()
    w.do(CITY, "Hold Festival", dice=roll(5, 0))
    w.cannot(CITY, "Hold Festival", "", "already failed this turn")
    w.close()
    assert "Hold Festival" in offered(w, CITY)


def test_a_long_round_fits_several_uses(w):
    w.configure(round="year", actions=6)
    w.set(NATION, "Culture 5")
    for _ in range(4):
        w.queue(NATION, "Improve Culture")
    w.cannot(NATION, "Improve Culture", "", "once a season")
    w.configure(cooldowns=False)
    w.queue(NATION, "Improve Culture")


@pytest.mark.parametrize(
    ("settings", "seasons"),
    [
        ({}, 1),
        ({"round": "year"}, 4),
        ({"round": "year", "five_seasons": True}, 5),
        ({"round": "decade"}, 40),
        ({"round": "decade", "brisk": True}, 1),
    ],
)
def test_rounds_close_on_the_calendar(settings, seasons):
    w = Nations(**settings)
    w.advance("season", seasons - 1)
    w.advance("month", 2)
    assert w.world.one(Round).number == 1
    w.advance("month")
    assert w.fact(RoundOpened, EVERYONE).number == 2


def test_initiative_ties_go_to_temperance_and_then_to_a_reroll(w):
    w.close()
    w.dice.script(
        "mandate.initiative",
        *(*roll(4, 1), *roll(6, 0), *roll(6, 1), *roll(4, 1), *roll(3, 5)),
        *(*roll(4, 0), *roll(4, 2)),
    )
    w.close()
    assert w.fact(RoundOpened, EVERYONE).order == tuple(
        map(domain_id, (VILLE, POLIS, TOWN, CITY, NATION))
    )


def test_turns_follow_initiative(w):
    order = tuple(map(domain_id, (NATION, CITY, TOWN, VILLE, POLIS)))
    w.arrange(lambda game: game.put(Round(order=order)))
    w.relate(NATION, CITY, "war")
    w.queue(CITY, "Attack Military", NATION)
    w.queue(NATION, "Request Peace", CITY)
    w.dice.script("mandate.action", *roll(6, 10))
    w.close()
    assert "not at war with Genericia" in w.record(ActionSkipped, CITY).refusal


def test_the_previous_nation_picks_the_event(w):
    w.configure(event_source="rivals")
    w.close()
    w.give(SetStanding(domain=TOWN, inflict="reduce military"))
    w.dice.always["mandate.draw"] = 1
    w.close()
    order = w.world.one(Round).order
    victim = w.world.get(Domain, order[(order.index(domain_id(TOWN)) + 1) % 5]).name
    assert {name: events(w, name) for name in SAMPLES} == {
        name: ["Reduce Military" if name == victim else "Oppress Population"] for name in SAMPLES
    }
    assert len(w.matters) == 5


def test_an_event_is_answered_before_the_round_and_paid_for_in_it(w):
    w.give(PickEvent(nation=CITY, event="Corruption"))
    assert "If you refuse: Limit +2" in w.prompt()
    w.answer("accept")
    w.give(AnswerEvent(domain=CITY, refuse=True))
    assert w.has(CITY, "Limit") == 4
    w.close()
    assert w.has(CITY, "Limit") == 5


def test_silence_accepts_an_event_unless_a_standing_choice_refuses(w):
    w.give(SetStanding(domain=TOWN, events="refuse"))
    for name in (CITY, TOWN):
        w.give(PickEvent(nation=name, event="Corruption"))
    assert len(w.matters) == 1
    w.dice.script("mandate.event", *roll(5, 0))
    w.advance("season")
    assert (w.has(CITY, "Limit"), w.has(TOWN, "Limit"), w.matters) == (2, 5, [])


def test_the_first_event_follows_the_third_action(w):
    w.configure(actions=4)
    w.give(PickEvent(nation=CITY, event="Corruption"))
    for _ in range(3):
        w.queue(CITY, "Maintain Peace")
    w.queue(CITY, "Prevent Disaster")
    w.close()
    assert w[CITY].warded


def test_a_break_before_its_turn_swaps_the_slots_and_waives_limit(w):
    w.configure(event_source="random")
    for action in ("Improve Culture", "Prevent Disaster"):
        w.queue(CITY, action)
    w.set(CITY, "Limit 10")
    w.dice.always["mandate.event"] = 2
    w.dice.script("mandate.action", *roll(5, 2))
    w.close()
    verdicts = [attempt.verdict for attempt in w.records(Attempted, CITY)]
    assert verdicts == [Verdict.FAILED] * 3 + [Verdict.SUCCEEDED]
    assert w.record(ActionSkipped, CITY).refusal == NO_SLOT
    assert w.has(CITY, "Culture", "Limit", "Willpower") == (3, 0, 9)


def test_events_in_a_break_cannot_be_refused(w):
    w.give(PickEvent(nation=CITY, event="Corruption"))
    w.answer("refuse")
    w.set(CITY, "Limit 10")
    w.refuses(AnswerEvent(domain=CITY, refuse=True), "cannot be refused")
    w.dice.script("mandate.event", *roll(5, 4))
    w.close()
    struck = w.record(Attempted, CITY)
    assert (struck.plan.action, struck.verdict) == ("Corruption", Verdict.SUCCEEDED)


@pytest.fixture
def hamlet(w):
    w.give(CreateNation(name="Hamlet", sample=TOWN, run_by="background"))
    w.set("Hamlet", "Fortifications 1")
    return w


def test_a_background_nation_acts_only_when_targeted(hamlet):
    hamlet.queue("Hamlet", "Prevent Disaster")
    hamlet.close()
    assert (hamlet["Hamlet"].warded, hamlet.has("Hamlet", "Limit")) == (False, 4)
    assert hamlet["Hamlet"].boosts["Fortifications"].timer == 5
    hamlet.queue(CITY, "Open Trade", "Hamlet")
    hamlet.close()
    assert (hamlet["Hamlet"].warded, hamlet.has("Hamlet", "Limit")) == (True, 3)


def test_the_dm_is_offered_the_turn_of_a_targeted_background_nation(hamlet):
    hamlet.queue(CITY, "Open Trade", "Hamlet")
    hamlet.close()
    hamlet.queue("Hamlet", "Prevent Disaster")
    hamlet.decide("Hamlet stirs", "play")
    assert hamlet["Hamlet"].warded
    assert hamlet["Hamlet"].boosts["Fortifications"].timer == 5


def test_late_answers_and_orders_find_the_world_changed(w):
    w.relate(NATION, CITY, "war")
    w.do(CITY, "Request Peace", NATION, roll(5, 6))
    w.do(CITY, "Surrender", NATION, roll(5, 6))
    w.queue(TOWN, "Open Trade", CITY)
    w.refuses(Answer(matter=w.matters[0].id, option="agree"), "Things have changed")
    w.give(Destroy(nation=CITY))
    w.advance("month", 3)
    assert w.record(ActionSkipped, TOWN).refusal == "Generic City has fallen."
    assert not w.matters


def _all_that_the_attacker_sees(secrets, patron):
    w = Nations()
    w.relate(NATION, TOWN, "war")
    w.relate(NATION, TOWN, spies=1)
    w.set(TOWN, secrets)
    w.give(SetPatron(nation=TOWN, dots=patron))
    w.relate(TOWN, NATION, spies=patron)
    actions = sorted(offered(w, NATION))
    seen = [actions, w.page(NATION)]
    seen += [
        w.preview(NATION, a, TOWN) for a in ("Crush Dominion", "Steal Resources", "Uncover Agents")
    ]
    w.do(NATION, "Attack Military", TOWN, roll(6, 12))
    return [*seen, w.heard(NATION), w.told(EVERYONE)]


def test_nothing_that_an_attacker_sees_depends_on_the_targets_secrets():
    weak = _all_that_the_attacker_sees("Military 1, Willpower 0", 0)
    strong = _all_that_the_attacker_sees("Military 3, Valor 4, Arsenal 2, Fortifications 2", 3)
    assert weak == strong


def test_a_target_learns_its_losses_and_nothing_of_the_attacker(w):
    w.relate(NATION, CITY, "war")
    w.do(NATION, "Attack Military", CITY, roll(6, 4))
    assert w.heard(CITY).endswith("beaten in the field.\nMilitary: 2 → 1")
    assert w.heard(TOWN) == ""


def test_the_dm_can_override_boosts_and_cooldowns(w):
    w.set(CITY, "Willpower 1")
    w.do(CITY, "Hold Festival", dice=roll(5, 3))
    w.refuses(SetTraits(nation=CITY, traits="Limit +1"), "not a change")
    w.refuses(SetTraits(nation=CITY, traits="Culture boost 3"), "from 0 to 2")
    w.give(SetTraits(nation=CITY, traits="Culture boost 2", refresh=True))
    assert w.has(CITY, "Culture") == 4
    assert "Hold Festival" in offered(w, CITY)


def test_a_full_queue_is_offered_nothing(w):
    w.configure(actions=1)
    w.queue(CITY, "Maintain Peace")
    assert offered(w, CITY) == set()


def test_a_victims_ledger_does_not_name_a_covert_action(w):
    w.relate(NATION, CITY, spies=1)
    w.do(NATION, "Incite Discontent", CITY, roll(6, 5))
    causes = {change.domain: change.why for change in w.ledger}
    assert causes[domain_id(NATION)] == "Incite Discontent"
    assert causes[domain_id(CITY)] == "Work in the shadows"
