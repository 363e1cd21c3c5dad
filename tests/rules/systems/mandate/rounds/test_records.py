"""What each reader learns of a round, and the books that it is read from."""

import pytest

from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.facts import DomainFact
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.systems.mandate.actions.attempts import (
    Attempted,
    Targeted,
    TargetedCovertly,
    Verdict,
)
from demesne_rules.systems.mandate.actions.contests import total
from demesne_rules.systems.mandate.actions.results import (
    NoRoomForTribute,
    Result,
    TooLittleToTax,
    TreatyRefused,
)
from demesne_rules.systems.mandate.dm.refereeing import Destroy
from demesne_rules.systems.mandate.events.events import PickEvent
from demesne_rules.systems.mandate.leaders.charms import CHARMS, UseCharm
from demesne_rules.systems.mandate.nations.relations import Tie
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from demesne_rules.systems.mandate.views import rulings
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, roll


def inbox_line(w, name):
    (news,) = [each for each in w.notices if each.audience == court(domain_id(name))]
    return news.report.result


def test_an_attacker_is_told_its_pool_and_its_own_changes_alone(war):
    war.do(NATION, "Attack Military", CITY, roll(6, 4))
    own, truth = war.record(Attempted, NATION), war.record(Attempted)
    assert (own.roll, total(own.pool), truth.roll.margin) == (None, 6, 0)
    assert {change.domain for change in own.changes} == {domain_id(NATION)}
    assert sorted(truth.changes) == sorted([*own.changes, *war.record(Targeted, CITY).changes])


def test_a_covert_victim_is_told_only_what_moved(w):
    w.relate(NATION, CITY, spies=1)
    w.do(NATION, "Incite Discontent", CITY, roll(6, 5))  # against 2 + 2 − 1
    felt = w.record(DomainFact, CITY)
    assert felt == TargetedCovertly(domain_id(CITY), changes=felt.changes)
    assert [(each.figure, each.before, each.after) for each in felt.changes] == [("Limit", 4, 7)]


def test_the_inbox_line_gives_each_verdict_and_the_net_changes(w):
    w.set(CITY, "Limit 4")
    w.queue(CITY, "Levy Taxes")
    w.dice.script("mandate.action", *roll(5, 2))
    w.close()
    assert w.record(Attempted, CITY).result == TooLittleToTax(1)
    limit = w.has(CITY, "Limit")
    assert inbox_line(w, CITY) == f"Levy Taxes: gained nothing · Limit: 4 → {limit}"


def test_the_limit_that_a_warning_quotes_is_what_the_round_takes(war):
    war.set(NATION, "Limit 9")
    assert "Limit: 9 → 10 (this brings Limit Break)" in war.preview(NATION, "Attack Military")
    war.do(NATION, "Attack Military", CITY, roll(6, 0))
    assert "Limit: 9 → 10\nLimit Break" in war.heard(NATION)


def test_each_partner_hears_only_of_its_own_treaty(w):
    for partner in (CITY, TOWN):
        w.relate(NATION, partner, "pact")
    w.do(NATION, "Cancel Treaty", f"{CITY}, {TOWN}", roll(6, 12))
    assert f"its pact with {CITY} and pact with {TOWN}." in w.heard(NATION)
    assert "notice on its pact with you." in w.heard(CITY)
    assert len(w.record(Targeted, CITY).result.treaties) == 1


def test_a_secret_charm_is_told_to_the_dm_alone(w):
    foul = "Foul Air of Argument Technique"
    w.give(UseCharm(charm=foul, nation=CITY, successes=99, amount=2))
    assert [news.audience for news in w.notices] == [DM]
    assert "loses 2 successes" in w.told(DM)


def test_every_charm_has_its_own_sentence():
    assert rulings.CHARM_NEWS.keys() == CHARMS.keys()


@pytest.mark.parametrize("fallen", [NATION, CITY])
def test_a_question_goes_with_either_of_its_nations(war, fallen):
    war.do(CITY, "Request Peace", NATION, roll(5, 6))
    war.do(CITY, "Surrender", NATION, roll(5, 6))
    war.give(PickEvent(nation=POLIS, event="Corruption"))
    war.give(Destroy(nation=fallen))
    assert [matter.decider for matter in war.matters] == [domain_id(POLIS)]


def test_a_refused_offer_gains_nothing(war):
    war.give(SetStanding(domain=CITY, offers="refuse"))
    war.do(NATION, "Request Peace", CITY, roll(6, 5))
    told = war.record(Attempted, NATION)
    assert (told.verdict, told.result) == (Verdict.IN_VAIN, TreatyRefused(Tie.WAR))


def test_a_payer_of_tribute_does_not_learn_that_it_was_of_no_use(w):
    w.set(NATION, "Culture boost 3")
    w.set(CITY, "Culture boost 1")
    w.do(NATION, "Demand Tribute", CITY, roll(6, 4))  # Arsenal 1, against 2 + 3
    assert w.record(Attempted, NATION).result == NoRoomForTribute()
    assert w.record(Targeted, CITY).result == Result()


def test_corruption_with_nothing_to_take_does_no_harm(w):
    w.set(CITY, "Internal points 0, Patron points 0")
    w.suffer(CITY, "Corruption", roll(5, 10))
    assert w.record(Attempted, CITY).verdict is Verdict.IN_VAIN


def test_a_client_may_throw_its_patron_off(w):
    w.set(CITY, "Martial Arts 3")
    w.do(CITY, "Declare Independence", dice=roll(5, 9))  # against 3 + 4
    assert (w.record(Attempted, CITY).result, w.has(CITY, "Patron")) == (Result(), 0)
