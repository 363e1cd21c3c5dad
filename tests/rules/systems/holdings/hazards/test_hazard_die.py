import pytest

from demesne_rules.campaign.turn import Advance
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.hazards.hazard_die import Discovered
from demesne_rules.systems.holdings.tables import HoldingsTables
from tests.rules.systems.holdings.marches import (
    CLUE,
    EXHAUSTION,
    HOME,
    LOCALITY,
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
        seen.add(realm.fact(Discovered).title)
    assert len(seen) == 20
    assert not realm.matters


def test_every_prompt_can_be_filled_in():
    tables = HoldingsTables.printed()
    texts = [each.text for each in (*tables.threats, *tables.crises, *tables.discoveries)]
    texts += [text for each in tables.finished.values() for text in each]
    filled = {text.format(fort="the fort", place="hex 0101") for text in texts}
    assert len(filled) == len(texts)
    assert all(text[0].isupper() and ". the fort" not in text for text in filled)
