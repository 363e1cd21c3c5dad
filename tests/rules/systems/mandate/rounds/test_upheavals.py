"""Rounds in which a nation, or the system itself, changes under the players' feet."""

import pytest

from demesne_rules.campaign.configuration import SwitchSystem
from demesne_rules.engine.audience import EVERYONE, Actor, UserId, court
from demesne_rules.engine.calendar import Calendar
from demesne_rules.realm.desk.answers import options_of
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.systems.mandate.actions.dealings import ClientLost
from demesne_rules.systems.mandate.actions.queueing import Unqueue
from demesne_rules.systems.mandate.dm.refereeing import Destroy, SetPatron, SetTraits
from demesne_rules.systems.mandate.events.events import (
    AnswerEvent,
    EventLooms,
    EventWardedOff,
    PickEvent,
)
from demesne_rules.systems.mandate.leaders.charms import UseCharm
from demesne_rules.systems.mandate.leaders.leading import LeadAction
from demesne_rules.systems.mandate.leaders.legitimacy import RecordLeader
from demesne_rules.systems.mandate.nations.creation import CreateNation
from demesne_rules.systems.mandate.nations.dossier import WritePolicy
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from demesne_rules.systems.mandate.switching import RoundResumed
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, VILLE, roll


@pytest.fixture
def hamlet(w):
    w.give(CreateNation(name="Hamlet", sample=TOWN, run_by="background"))
    return w


def test_events_are_asked_again_when_the_system_returns(w):
    for name in (CITY, TOWN):
        w.give(PickEvent(nation=name, event="Corruption"))
    w.give(AnswerEvent(domain=TOWN, refuse=True))
    w.queue(CITY, "Prevent Disaster")
    w.give(SwitchSystem(system="mandate", on=False))
    w.advance("season", 2)
    assert not w.matters
    w.give(SwitchSystem(system="mandate", on=True))
    assert Calendar().date_name(w.fact(RoundResumed, EVERYONE).closes) == "Summer, week 1, year 1"
    assert (len(w.matters), w.prompt().split("\n")[0]) == (1, f"Corruption looms over {CITY}")
    w.give(CreateNation(name="Latecomer"))
    assert len(w.matters) == 1
    w.advance("season")
    assert w.record(EventWardedOff, CITY).event == "Corruption"


def test_a_nation_that_leaves_the_background_is_shown_its_event(hamlet):
    hamlet.configure(event_source="random")
    hamlet.give(SetTraits(nation="Hamlet", background=False))
    assert "looms over Hamlet" in hamlet.prompt()


def test_a_player_who_takes_a_nation_over_is_shown_its_sheet_and_event(hamlet):
    hamlet.configure(event_source="random")
    hamlet.give(CreateNation(name="Hamlet"), Actor(UserId(77)))
    hamlet.answer("approve")
    assert "Military 1, Government 2, Culture 2" in hamlet.heard("Hamlet")
    assert "looms over Hamlet" in hamlet.prompt()


def test_a_break_in_mid_round_shows_what_it_changes(w):
    w.give(PickEvent(nation=CITY, event="Corruption"))
    w.configure(event_source="random")
    w.queue(CITY, "Maintain Peace")
    w.queue(CITY, "Prevent Disaster")
    w.give(UseCharm(charm="Wild Revelry Approach", nation=CITY, successes=1))
    assert len(w.facts(EventLooms, court(domain_id(CITY)))) == 2
    assert [option.id for option in options_of(w.world, w.matters[0])] == ["accept"]
    assert w.queued(CITY).count("will be skipped (The turn has no slot left") == 1
    w.give(AnswerEvent(domain=CITY, refuse=False))


@pytest.mark.parametrize("by_the_clock", [True, False])
def test_a_standing_choice_leaves_an_event_that_was_already_drawn(w, by_the_clock):
    w.give(PickEvent(nation=CITY, event="Corruption"))
    w.give(SetStanding(domain=CITY, events="refuse"))
    w.dice.script("mandate.event", *roll(5, 0))
    if by_the_clock:
        w.advance("week", 12)
    else:
        w.close()
    assert w.has(CITY, "Limit") == 2


def test_points_gained_in_a_round_do_not_fade_in_its_late_turn(hamlet):
    hamlet.set("Hamlet", "External points 1")
    hamlet.queue(CITY, "Open Trade", "Hamlet")
    hamlet.dice.script("mandate.action", *roll(5, 4))  # against 2 + 2
    hamlet.close()
    hamlet.decide("Hamlet stirs", "play")
    assert hamlet.has("Hamlet", "External points") == 2
    hamlet.recover("Hamlet")
    assert hamlet.has("Hamlet", "External points") == 0


def stir(w):
    w.queue(CITY, "Spread Propaganda", "Hamlet")
    w.dice.script("mandate.action", 2, 2)
    w.close()


def test_a_late_turn_has_the_boost_that_ends_with_it(hamlet):
    hamlet.set("Hamlet", "Culture boost 1")
    hamlet.close(2)
    stir(hamlet)
    hamlet.queue("Hamlet", "Maintain Peace")
    hamlet.dice.script("mandate.action", *roll(5, 0))  # Culture 2 + 1, and Integrity 2
    hamlet.decide("Hamlet stirs", "play")
    assert not hamlet.dice.unused()
    assert hamlet.has("Hamlet", "Culture") == 2


def test_what_a_late_turn_makes_counts_from_its_own_round(hamlet):
    hamlet.relate("Hamlet", NATION, "pact")
    stir(hamlet)
    assert hamlet.bond("pact", "Hamlet", NATION).timer == 4
    hamlet.queue("Hamlet", "Improve Culture")
    hamlet.queue("Hamlet", "Peace Agreement", VILLE)
    hamlet.dice.script("mandate.action", *roll(2, 4), *roll(2, 4))  # against 2, then 1 + 2
    hamlet.decide("Hamlet stirs", "play")
    assert hamlet["Hamlet"].boosts["Culture"].timer == 2
    assert [hamlet.bond("pact", "Hamlet", other).timer for other in (NATION, VILLE)] == [4, 4]
    assert "Chance" in hamlet.preview("Hamlet", "Improve Culture")


@pytest.mark.parametrize("way", ["declined", "left", "switched off"])
def test_a_late_turn_that_is_not_taken_still_runs_the_timers_once(hamlet, way):
    hamlet.set("Hamlet", "Fortifications 1")
    stir(hamlet)
    if way == "declined":
        hamlet.decide("Hamlet stirs", "rest")
    elif way == "switched off":
        hamlet.give(SwitchSystem(system="mandate", on=False))
        hamlet.give(SwitchSystem(system="mandate", on=True))
    hamlet.close()
    assert (hamlet["Hamlet"].boosts["Fortifications"].timer, hamlet.matters) == (6 - 2, [])


@pytest.mark.parametrize(
    "order", [Unqueue(domain=CITY), RecordLeader(domain=CITY, name="Sol", dismiss=True)]
)
def test_a_stunt_leaves_the_desk_with_its_action_or_its_leader(w, order):
    w.sorcerer(CITY)
    w.queue(CITY, "Improve Culture")
    w.give(LeadAction(domain=CITY, stunt="A speech"))
    w.give(Unqueue(domain=CITY, move_to=1))
    assert len(w.matters) == 1
    w.give(order)
    assert not w.matters


def test_a_nation_made_anew_owes_nothing_to_the_one_that_fell(w):
    w.relate(NATION, CITY, "war")
    w.give(WritePolicy(domain=CITY, entry="Motivation", value="Own the river"))
    w.do(CITY, "Request Peace", NATION, roll(5, 6))
    w.do(CITY, "Surrender", NATION, roll(5, 6))
    w.give(Destroy(nation=CITY))
    w.give(CreateNation(name=CITY))
    assert not w.matters
    assert "Own the river" not in w.page(CITY)


def test_a_colony_does_not_take_the_clients_of_its_namesake(w):
    w.give(SetPatron(nation=TOWN, patron="The Realm", dots=2))
    w.do(NATION, "Found Dominion", dice=roll(6, 3), name="The Realm")
    assert TOWN not in w.page("The Realm")


def test_a_patron_hears_that_it_is_replaced(w):
    w.relate(NATION, TOWN, "alliance")
    w.do(NATION, "Adopt Dominion", TOWN, roll(6, 4))  # against 2 + 3 − 1
    assert w.news(ClientLost, POLIS).client == domain_id(TOWN)
    assert NATION not in w.heard(POLIS)


def test_a_patron_is_not_replaced_by_a_client_that_gives_less(w):
    w.give(SetPatron(nation=TOWN, dots=2))
    w.give(SetPatron(nation=NATION, patron=TOWN, dots=2))
    w.relate(NATION, TOWN, "alliance")
    w.do(NATION, "Adopt Dominion", TOWN, roll(6, 4))
    assert "Patron: 2 (Genericopolis)" in w.page(TOWN)
    assert w.has(NATION, "Patron") == 2


def test_independence_from_a_patron_without_a_sheet_names_the_way_out(w):
    w.give(SetPatron(nation=CITY, patron="The Realm", dots=2))
    w.cannot(CITY, "Declare Independence", "", "The Realm, has no sheet.*Ask the DM")
    w.give(CreateNation(name="The Realm", run_by="background"))
    assert "→ The Realm" in w.preview(CITY, "Declare Independence")
