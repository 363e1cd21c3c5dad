import pytest

from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import DM
from demesne_rules.engine.matters import Stage
from demesne_rules.systems.holdings.building.orders import BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.dm.refereeing import RuleOnFort
from demesne_rules.systems.holdings.forts.forts import crisis_at
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.tables import HoldingsTables
from tests.rules.systems.holdings.marches import (
    CLUE,
    EXHAUSTION,
    EXPIRATION,
    HOME,
    LOCALITY,
    THREAT,
    Marches,
    fort,
)


@pytest.mark.parametrize(
    ("settlement", "garrison", "results"),
    [("", 10, "TTTTEEXXLLCC"), ("", 25, "TTTEEXXLLCCR"), ("town", 40, "TEEXXLLCCRRR")],
)
def test_every_face_of_the_hazard_die(dice, settlement, garrison, results):
    names = dict(
        zip(
            "TEXLCR",
            ["threat", "exhaustion", "expiration", "locality", "clue", "reprieve"],
            strict=True,
        )
    )
    realm = Marches(
        dice, [fort(garrison=garrison)], land={HOME: {"settlement": settlement}}, size=7
    )
    dice.script("holdings.hazard", *range(1, 13))

    lookups = realm.give(Advance(length="season")).trail.lookups
    assert [row for _, row in lookups] == [names[letter] for letter in results]


def test_exhaustion_is_paid_at_once_and_stacks_when_it_cannot_be(dice):
    realm = Marches(dice, treasury=70)
    realm.span(EXHAUSTION)
    assert "Treasury: 70 → 20 gp" in realm.told()
    assert "hazard d12-3: 5−3 = 2" in realm.told()

    realm.span(EXHAUSTION)
    realm.span(EXHAUSTION)
    assert "owed: 100 gp" in realm.sheet()
    realm.refusal(Maintain(), "costs 50 gp and the treasury holds 20 gp")


def test_locality_ticks_every_project_in_its_fort_s_influence(dice):
    realm = Marches(dice, [fort("stone tower", 20), fort("stone tower", 20, "0709")])
    for label in ("0706", "0708", "0710"):
        realm.order(BuildSettlement(hex=label))
    realm.span(CLUE, LOCALITY)
    assert [project.hex for project in realm.projects()] == ["0706"]


def test_discoveries_go_in_the_digest_and_do_not_repeat(dice):
    realm, seen = Marches(dice, size=7), set()
    for _ in range(20):
        realm.span(CLUE)
        seen.add(realm.told())
    assert len(seen) == 20
    assert not realm.matters


def test_every_prompt_can_be_filled_in():
    tables = HoldingsTables.printed()
    texts = [each.text for each in (*tables.threats, *tables.crises, *tables.discoveries)]
    texts += [text for each in tables.finished.values() for text in each]
    filled = {text.format(fort="the fort", place="hex 0101") for text in texts}
    assert len(filled) == len(texts)
    assert all(text[0].isupper() and ". the fort" not in text for text in filled)


def threatened(dice, prompt):
    realm = Marches(dice, land={HOME: {"people": 200}})
    dice.script("holdings.threat", prompt)
    realm.span(THREAT)
    assert (realm.told(), realm.matters[0].audience) == ("", DM)
    realm.answer("approve")
    return realm


@pytest.mark.parametrize(
    ("prompt", "harm"),
    [
        (1, "Hex 0707: no longer cleared"),
        (9, "50 gp for the Wooden Fort"),
        (15, "People: 200 → 190"),
    ],
)
def test_a_threat_that_is_not_met_does_its_harm(dice, prompt, harm):
    realm = threatened(dice, prompt)
    realm.advance("week", 2)
    assert harm in realm.told()


@pytest.mark.parametrize(("verdict", "people"), [("approve", 200), ("veto", 190)])
def test_the_dm_rules_on_a_sally(dice, verdict, people):
    realm = threatened(dice, 15)
    realm.answer("sally")
    realm.settle("Ruling", verdict, losses="4", cost="10")
    assert (realm.people(), realm.force().troops, realm.gold()) == (people, 6, 1_999_990)


def in_crisis(dice, **settings):
    realm = Marches(dice, **settings)
    realm.order(BuildSettlement())
    realm.span(EXPIRATION)
    realm.span(EXPIRATION)
    assert (len(realm.matters), crisis_at(realm.world, realm.fort()), realm.told()) == (1, None, "")
    realm.answer("approve")
    return realm


def test_a_crisis_stops_settlements_but_not_roads_until_the_dm_closes_it(dice):
    realm = in_crisis(dice)
    realm.refusal(BuildSettlement(), "must wait until the crisis at Wooden Fort")
    realm.order(BuildRoad())
    realm.work(1)
    assert (realm.hex().road, realm.hex().hamlets) == (True, 0)

    realm.answer("orders", "Hang the miller.")
    realm.settle("Hang the miller", "veto")
    assert (realm.matters[0].stage, realm.hex().hamlets) == (Stage.DECISION, 0)
    realm.answer("in-person")
    realm.answer("approve")
    assert (crisis_at(realm.world, realm.fort()), realm.hex().hamlets) == (None, 1)


@pytest.mark.parametrize(("spans", "open_"), [(0, True), (3, False)])
def test_a_crisis_expires_only_if_the_setting_says_so(dice, spans, open_):
    realm = in_crisis(dice, crisis_spans=spans)
    realm.advance("week", 8)
    assert (bool(crisis_at(realm.world, realm.fort())), bool(realm.matters)) == (open_, open_)


def test_the_dm_can_close_a_crisis_outright(dice):
    realm = in_crisis(dice)
    realm.give(RuleOnFort(hex=HOME, end_crisis=True))
    assert (crisis_at(realm.world, realm.fort()), realm.matters) == (None, [])


def test_a_crisis_whose_fort_is_gone_ends_quietly(dice):
    realm = in_crisis(dice)
    realm.give(RuleOnFort(hex=HOME, kind="none"))
    assert "has been lost" in realm.prompt()
    realm.advance("week", 2)
    assert not realm.matters
