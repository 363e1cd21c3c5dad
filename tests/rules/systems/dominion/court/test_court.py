"""Guests, expected holidays and tournaments."""

import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.engine.audience import court
from demesne_rules.engine.ledger import net_changes
from demesne_rules.realm.money.payments import Withdraw
from demesne_rules.realm.money.treasury import Treasury, move_services
from demesne_rules.systems.dominion.confidence.checks import ConfidenceChecked
from demesne_rules.systems.dominion.court.holidays import (
    DeclareHoliday,
    HolidayObserved,
    HolidaySkipped,
)
from demesne_rules.systems.dominion.court.tournaments import HoldTournament, TournamentHeld
from demesne_rules.systems.dominion.court.visits import (
    DutyVisitsMissed,
    Entertain,
    PayVisit,
    VisitAnswered,
)
from tests.harness.realm import ASHFORD, CARROW, CROWN, barony, kingdom

HOLIDAYS = {"dominion": {"first_church_month": 3, "second_church_month": 9, "kings_month": 6}}


@pytest.mark.parametrize(
    ("party", "cost"),
    [
        ({"title": "baron"}, 100),
        ({"title": "viscount"}, 150),
        ({"title": "count"}, 300),
        ({"title": "marquis"}, 400),
        ({"title": "duke"}, 600),
        ({"title": "archduke"}, 700),
        ({"title": "king"}, 1000),
        ({"title": "emperor"}, 1500),
        ({"title": "prince"}, 200),
        ({"title": "count", "prince": True}, 400),
        ({"title": "duke", "retinue": 2, "days": 3}, 2100),
    ],
)
def test_what_guests_cost(party, cost):
    realm = barony("dominion")
    realm.give(Entertain(**party))
    assert realm.services() == 5400 - cost


def test_the_host_pays_for_a_ruler_who_is_received():
    realm = kingdom()
    realm.give(PayVisit(domain="Carrow", host="Ashford", days=2, retinue=1))
    realm.refuses(PayVisit(domain="Carrow", host="Ashford"), "already at the gate")
    realm.answer("receive")
    assert (realm.services(), realm.services(CARROW)) == (4200 - 700, 21_840)


def test_a_silent_host_s_coin_is_safe_from_guests():
    realm = kingdom(ashford={"treasury": 100_000})
    realm.give(PayVisit(domain="Crown", host="Ashford", days=5))
    realm.advance("week", 2)
    assert not realm.fact(VisitAnswered, court(CROWN)).received


@pytest.mark.parametrize(("visits", "missed"), [(0, True), (1, True), (2, False)])
def test_missed_duty_visits_are_reported_to_the_overlord(visits, missed):
    realm = kingdom()
    for _ in range(visits):
        realm.give(PayVisit(domain="Ashford"))
        realm.answer("receive")
    realm.advance("season", 4)
    reported = [f.made for f in realm.facts(DutyVisitsMissed, court(CARROW)) if f.domain == ASHFORD]
    assert reported == ([visits] if missed else [])
    assert "Duty visits: 0 of 2" in realm.sheet()


def test_the_church_has_two_holidays_and_the_king_one_for_his_vassals():
    realms = (
        kingdom(settings=HOLIDAYS, systems=("dominion", "liege")),
        barony("dominion", "liege", settings=HOLIDAYS),
    )
    asked = [], []
    for realm, log in zip(realms, asked, strict=True):
        for month in range(1, 13):
            own = [m.question for m in realm.matters if "Ashford" in m.present(realm.world).title]
            log += [(month, question.name, question.cost // 100, "asked") for question in own]
            realm.advance()
            kept = [each for each in realm.facts(HolidayObserved) if not own]
            log += [(month + 1, each.name, each.cost // 100, "kept") for each in kept]

    first, second = ((month, "The church's holiday", 3000, "kept") for month in (3, 9))
    assert asked[0] == [first, (6, "The King's holiday", 6000, "asked"), second]
    assert asked[1] == [first, second]


def test_an_expected_holiday_is_observed_by_default_from_that_month_s_services():
    realm = barony("dominion", "liege", settings=HOLIDAYS)
    realm.advance(times=3)
    assert net_changes(realm.fact(HolidayObserved).changes) == {
        ASHFORD: {"services": (5400_00, 2400_00)}
    }
    assert "Confidence: 250" in realm.sheet()


def test_one_that_is_skipped_or_cannot_be_afforded_costs_10_and_a_check():
    realm = barony("dominion", "liege", settings=HOLIDAYS, confidence=270, resources=[])
    realm.give(Configure(setting="dominion.services_expire", value="off"))
    realm.advance(times=2)
    realm.give(Withdraw(amount=realm.world.get(Treasury, ASHFORD).spendable))
    realm.arrange(lambda g: move_services(g, ASHFORD, -g.get(Treasury, ASHFORD).services, "Spent"))
    realm.advance()
    assert net_changes(realm.fact(HolidaySkipped).changes) == {ASHFORD: {"confidence": (270, 260)}}
    assert realm.fact(ConfidenceChecked).new.id == "F"


def test_a_tournament_costs_coin_and_its_guests_services():
    realm = barony("dominion", treasury=8000)
    realm.refuses(HoldTournament(cost="2,999"), "costs 3,000 gp or more")
    realm.refuses(HoldTournament(cost="4,001"), "you can spend 4,000 gp")
    realm.give(HoldTournament(guest="duke", retinue=2, days=3))
    assert (realm.gold(), realm.services()) == (5000, 3300)
    realm.give(DeclareHoliday(name="Feast"))
    assert "Tournament: +10\nHoliday: Feast: +5" in realm.sheet()


@pytest.mark.parametrize(("score", "come"), [(100, True), (99, False), (1, False)])
def test_no_foreign_guest_comes_to_a_belligerent_domain(score, come):
    realm = barony("dominion", treasury=8000, confidence=score)
    if come:
        realm.give(HoldTournament(guest="baron"))
        assert realm.fact(TournamentHeld).guests.cost(realm.world) == 100_00
    else:
        realm.refuses(HoldTournament(guest="baron"), "No foreign guest will come")


def test_a_visitor_cannot_crowd_out_a_silent_host_s_holiday():
    realm = kingdom(settings=HOLIDAYS, systems=("dominion", "liege"))
    realm.advance()
    realm.give(PayVisit(domain="Crown", host="Ashford", days=4))
    realm.advance(times=2)
    assert realm.facts(HolidayObserved)


def test_the_inbox_gives_what_guests_cost():
    realm = kingdom()
    realm.give(PayVisit(domain="Crown", host="Carrow", days=20))
    realm.answer("receive")
    (news,) = (each for each in realm.notices if each.audience == court(CARROW))
    assert news.report.result == "Their keep cost 20,000 gp"
