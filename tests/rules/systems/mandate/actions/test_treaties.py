"""Ending wars, and making and breaking treaties. A comment gives the difficulty."""

import pytest

from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.mandate.actions.attempts import Targeted
from demesne_rules.systems.mandate.rounds.recovery import TreatyRanOut
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from tests.rules.systems.mandate.scenes import CITY, NATION, TOWN, VILLE, roll


def test_request_peace_needs_consent_below_a_margin_of_five(war):
    war.do(NATION, "Request Peace", CITY, roll(6, 9))  # against 2 + 3
    assert war.bond("war", NATION, CITY)
    war.decide("Genericia offers peace", "agree")
    assert not war.bond("war", NATION, CITY)


def test_silence_declines_peace(war):
    war.do(NATION, "Request Peace", CITY, roll(6, 5))
    war.advance(times=2)
    assert "Generic City declines peace" in war.heard(NATION)
    assert war.bond("war", NATION, CITY)


def test_a_margin_of_five_forces_peace(war):
    war.give(SetStanding(domain=CITY, offers="refuse"))
    war.do(NATION, "Request Peace", CITY, roll(6, 10))
    assert not war.bond("war", NATION, CITY)


def test_surrender_allows_a_free_and_easier_plunder(war):
    war.do(CITY, "Surrender", NATION, roll(5, 6))  # against 3 + 3
    assert not war.bond("war", NATION, CITY)
    assert war.has(CITY, "Limit", "Willpower") == (8, 3)
    war.dice.script("mandate.action", *roll(3, 4))  # Arsenal 1, against 2 + 3 − 2
    war.decide("Generic City surrenders", "plunder")
    assert war.has(NATION, "External points", "Limit", "Willpower") == (2, 5, 7)


def test_peace_agreement_bars_war_for_five_turns(w):
    w.do(NATION, "Peace Agreement", CITY, roll(6, 5))  # against 2 + 3
    assert w.has(NATION, "Limit", "Willpower") == (7, 5)
    w.recover(NATION, times=4)
    w.cannot(CITY, "Declare War", NATION, "pact with Genericia forbids it")
    w.recover(NATION)
    assert w.record(TreatyRanOut, CITY).treaty.tie == "pact"
    assert not w.bond("pact", NATION, CITY)


def test_a_setting_makes_a_treaty_wait_for_consent(w):
    w.configure(treaty_consent=True)
    w.do(NATION, "Peace Agreement", CITY, roll(6, 5))
    assert not w.bond("pact", NATION, CITY)
    w.decide("offers a pact", "agree")
    assert w.bond("pact", NATION, CITY).timer == 5


def test_form_alliance_holds_the_pact_until_it_ends(w):
    w.cannot(NATION, "Form Alliance", CITY, "stands on a pact")
    w.relate(NATION, CITY, "pact", turns=1)
    w.do(NATION, "Form Alliance", CITY, roll(6, 5))  # against 2 + 3
    assert "ally −1" in w.preview(CITY, "Open Trade", NATION)
    w.cannot(CITY, "Spread Propaganda", NATION, "is your ally")
    w.recover(NATION, times=5)
    assert not w.bond("alliance", NATION, CITY)
    assert w.bond("pact", NATION, CITY).timer == 5


def test_cancel_treaty(w):
    for partner in (CITY, TOWN, VILLE):
        w.relate(NATION, partner, "pact")
    w.do(NATION, "Cancel Treaty", f"{CITY}, {TOWN}, {VILLE}", roll(6, 6))  # against 3 + 3 − 2
    assert [w.bond("pact", NATION, partner).timer for partner in (CITY, TOWN, VILLE)] == [1, 1, 5]


@pytest.mark.parametrize(("successes", "timer"), [(5, 2), (6, 5)])
def test_renew_treaty_needs_a_margin(w, successes, timer):
    w.relate(NATION, CITY, "pact", turns=2)
    w.do(NATION, "Renew Treaty", CITY, roll(6, successes))  # against 2 + 3
    assert w.bond("pact", NATION, CITY).timer == timer


def test_violate_treaty_sours_diplomacy_for_five_turns(w):
    w.relate(NATION, CITY, "alliance")
    w.do(NATION, "Violate Treaty", CITY, roll(6, 5))  # against 3 + 3 − 2
    assert not w.bond("pact", NATION, CITY)
    torn = w.record(Targeted, CITY).result.treaties
    assert [treaty.tie for treaty in torn] == ["alliance", "pact"]
    w.recover(NATION, times=4)
    assert "broken treaties +2" in w.preview(NATION, "Export Culture", CITY)
    assert "broken" not in w.preview(NATION, "Open Trade", CITY)
    w.recover(NATION)
    assert "broken" not in w.preview(NATION, "Export Culture", CITY)


def test_an_alliance_can_be_broken_and_its_pact_kept(w):
    w.relate(NATION, CITY, "alliance")
    w.do(NATION, "Violate Treaty", CITY, roll(6, 9), amount=1)
    assert (w.bond("alliance", NATION, CITY), w.bond("pact", NATION, CITY).timer) == (None, 5)


def test_declaring_war_calls_the_foe_s_allies(w):
    ally = next(each.name for each in w.world.all(Domain) if each.name not in (CITY, NATION))
    w.relate(ally, CITY, "alliance")
    w.dice.always["mandate.action"] = 10
    w.do(NATION, "Declare War", CITY)
    w.answer("join")
    assert w.bond("war", ally, NATION)
