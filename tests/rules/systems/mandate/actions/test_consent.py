"""Diplomatic actions to which the target has already agreed."""

import pytest

from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.systems.mandate.actions.agreeing import Agree, ConsentGiven
from demesne_rules.systems.mandate.actions.attempts import Attempted, Targeted, Verdict
from demesne_rules.systems.mandate.actions.consent import Consent
from demesne_rules.systems.mandate.dm.refereeing import Destroy
from demesne_rules.systems.mandate.rounds.agendas import Round
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, roll

AGREE = Agree(domain=NATION, nation=CITY)


def test_agreed_peace_has_difficulty_one_and_needs_no_answer(war):
    war.give(AGREE)
    assert war.news(ConsentGiven, CITY).difficulty == 1
    assert "Chance: 92.2%" in war.preview(CITY, "Request Peace")  # 1 − 0.6^5
    assert "agrees" not in war.page(TOWN)
    war.do(CITY, "Request Peace", NATION, roll(5, 1))
    assert (war.bond("war", NATION, CITY), war.matters) == (None, [])


@pytest.mark.parametrize(
    "action", ["Peace Agreement", "Form Alliance", "Sponsor Games", "Export Culture"]
)
def test_agreement_serves_one_success_of_one_nation(w, action):
    if action == "Form Alliance":
        w.relate(NATION, CITY, "pact")
        w.relate(NATION, POLIS, "pact")
    w.configure(treaty_consent=True)
    w.give(AGREE.with_(action=action))
    assert "Difficulty: their" in w.preview(POLIS, action, NATION)
    w.dice.always["mandate.action"] = 7
    w.do(CITY, action, NATION)
    assert (w.rolled().contest.difficulty, w.rolled().contest.agreed) == (1, True)
    assert (w.world.all(Consent), w.matters) == ([], [])


def test_a_standing_choice_agrees_in_secret_and_only_to_offers(war):
    before = war.preview(CITY, "Request Peace")
    war.give(SetStanding(domain=NATION, offers="accept"))
    assert war.preview(CITY, "Request Peace") == before
    war.do(CITY, "Request Peace", NATION, roll(5, 1))
    assert not war.bond("war", NATION, CITY)
    war.do(CITY, "Export Culture", NATION, roll(2, 4))
    assert war.has(NATION, "Culture") == 3


@pytest.mark.parametrize("dice", [roll(6, 1), roll(6, 0) + roll(5, 1)])
def test_nations_that_both_ask_for_peace_have_agreed(war, dice):
    order = tuple(map(domain_id, (NATION, CITY)))
    war.arrange(lambda game: game.put(Round(order=order)))
    war.queue(NATION, "Request Peace")
    war.queue(CITY, "Request Peace")
    war.dice.script("mandate.action", *dice)
    war.close()
    assert not war.bond("war", NATION, CITY)


def test_last_rounds_request_is_no_agreement(war):
    war.queue(NATION, "Request Peace")
    war.dice.script("mandate.action", *roll(6, 4))
    war.close()
    assert war.record(Targeted, CITY).could_agree
    assert "/mandate agree would give" in war.heard(CITY)
    war.do(CITY, "Request Peace", NATION, roll(5, 5))
    assert war.record(Attempted, CITY).verdict is Verdict.FAILED


def test_a_setting_keeps_the_full_difficulty(war):
    war.configure(easy_agreement=False)
    war.give(AGREE)
    war.do(CITY, "Request Peace", NATION, roll(5, 5))
    assert war.rolled().contest.difficulty == 6


@pytest.mark.parametrize("end", ["withdrawn", "peace", "fall"])
def test_agreement_ends(war, end):
    war.give(AGREE)
    war.refuses(AGREE, "already agreed")
    if end == "peace":
        war.relate(NATION, CITY, "peace")
    else:
        war.give(AGREE.with_(withdraw=True) if end == "withdrawn" else Destroy(nation=CITY))
    assert not war.world.all(Consent)


def test_bad_agreements_name_their_cause(w):
    w.refuses(AGREE, "not at war with Generic City")
    w.refuses(AGREE.with_(action="Crush Dominion"), "no Diplomatic action")
    w.refuses(AGREE.with_(nation=NATION), "other than your own")
    w.refuses(AGREE.with_(withdraw=True), "have not agreed")
