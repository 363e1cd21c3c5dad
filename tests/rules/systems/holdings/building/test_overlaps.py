"""Two forts over one hex, two domains on one site, and two rarities from one settlement."""

import pytest

from demesne_rules.engine.audience import court
from demesne_rules.engine.matters import ask_dm
from demesne_rules.maps.editing import EditHexes
from demesne_rules.realm.projects.ending import Abandoned, CancelProject
from demesne_rules.realm.projects.projects import Cause, Setback
from demesne_rules.realm.projects.starting import WorkBegun
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.hazards.threats import roll_threat
from demesne_rules.systems.holdings.settlements.requisition import Requisition, Requisitioned
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW
from tests.rules.systems.holdings.marches import (
    CLUE,
    EXPIRATION,
    HOME,
    LOCALITY,
    RING,
    Marches,
    fort,
)

OUTPOST = "0709"


def castle_and_outpost(dice, **settings):
    forts = [fort("minor castle"), fort(hex=OUTPOST)]
    return Marches(dice, forts, land={OUTPOST: {"hamlets": 3}}, **settings)


@pytest.mark.parametrize(
    ("totals", "steady", "progress"),
    [
        ((LOCALITY, CLUE), 0, (1, 2, "tick")),
        ((CLUE, LOCALITY), 0, (1, 2, "tick")),
        ((LOCALITY, LOCALITY), 1, (1, 2, "tick")),
        ((LOCALITY, LOCALITY), 0, None),
    ],
)
def test_each_fort_that_reaches_a_project_ticks_it(dice, totals, steady, progress):
    realm = castle_and_outpost(dice, steady_spans=steady)
    realm.order(BuildSettlement(hex=OUTPOST))
    assert steady or realm.fact(WorkBegun).quote.weeks == 6
    realm.span(*totals)
    assert [each.terms.progress(realm.world) for each in realm.projects()] == (
        [progress] if progress else []
    )


def test_a_crisis_reaches_hexes_that_are_nearer_another_fort(dice):
    realm = castle_and_outpost(dice)
    realm.order(BuildSettlement(hex=OUTPOST))
    realm.span(EXPIRATION, CLUE)
    realm.answer("approve")
    realm.span(LOCALITY, LOCALITY)
    assert "clock 2 of 2 (cannot finish during the crisis at Minor Castle" in realm.sheet()
    realm.refusal(BuildSettlement(hex=OUTPOST), "the crisis at Minor Castle")


@pytest.mark.parametrize(("first", "second"), [(ASHFORD, CARROW), (CARROW, ASHFORD)])
@pytest.mark.parametrize("kind", ["wooden fort", "stone tower"])
def test_the_loser_of_a_free_hex_is_repaid_and_told_who_took_it(dice, first, second, kind):
    realm = Marches(dice, carrow=[fort(hex="0101")], size=7, steady_spans=1)
    dice.always["holdings.hazard"] = 12
    realm.order(BuildFort(kind=kind, hex="0404"), second if kind == "stone tower" else first)
    realm.order(BuildFort(hex="0404"), first if kind == "stone tower" else second)
    realm.advance("week")
    assert (realm.hex("0404").holder, realm.gold(second)) == (first, 2_000_000)
    assert realm.fact(Abandoned, court(second)).setback == Setback(Cause.LAND_LOST, first, True)
    assert (realm.xp(second), realm.projects(second)) == (0, [])


def test_a_threat_to_a_building_site_goes_when_a_rival_takes_the_hex(dice):
    realm = Marches(dice, carrow=[fort(hex="0101")], size=7, steady_spans=1)
    dice.always["holdings.hazard"] = 12
    for domain in (ASHFORD, CARROW):
        realm.order(BuildFort(hex="0404"), domain)
        realm.arrange(lambda game, d=domain: ask_dm(game, roll_threat(game, d, "0404", ())))
    realm.advance("week")
    assert [matter.decider for matter in realm.matters] == [ASHFORD]


@pytest.mark.parametrize("length", ["week", "month", "season", None])
def test_a_road_on_free_land_that_a_rival_takes_is_repaid(dice, length):
    realm = Marches(dice, [fort("manorhouse")], [fort(hex="0101")], size=7)
    dice.always["holdings.hazard"] = 12
    realm.order(BuildRoad(hex="0706"))
    realm.give(EditHexes(hexes="0706", cells={"domain": "Carrow"}))
    if length:
        realm.advance(length)
    else:
        realm.order(CancelProject())
    assert "Carrow has taken the site" in realm.told()
    assert (realm.gold(), realm.projects()) == (2_000_000, [])


def three_villages(dice):
    """Their tenth is 300 gp, and that of the one Hamlet is 20."""
    land = {label: {"settlement": "village"} for label in RING[:3]} | {HOME: {"hamlets": 1}}
    dice.always["holdings.requisition"] = 1
    return Marches(dice, [fort("stone tower")], land=land, size=9)


def goods(value, rarity, turn="week"):
    return Requisition(what="arms", value=str(value), rarity=rarity, turn=turn)


@pytest.mark.parametrize(("first", "rarity", "left"), [((300, 2), 1, 20), ((120, 1), 2, 200)])
def test_a_settlement_gives_its_tenth_once_in_a_span(dice, first, rarity, left):
    realm = three_villages(dice)
    realm.order(goods(*first))
    realm.refusal(goods(left + 1, rarity), f"is {left} gp a Span")
    realm.order(goods(left, rarity))
    assert realm.fact(Requisitioned).found


def test_a_try_that_fails_takes_none_of_the_tenth(dice):
    realm = three_villages(dice)
    dice.script("holdings.requisition", 6)
    realm.order(goods(300, 2))
    realm.order(goods(320, 1))
    assert realm.fact(Requisitioned).found


@pytest.mark.parametrize(("turn", "spans"), [("week", 1), ("month", 4), ("season", 12)])
def test_a_turn_has_one_tenth_for_each_of_its_spans(dice, turn, spans):
    realm = three_villages(dice)
    for number in range(spans):
        realm.order(goods(300, 1 + number % 2, turn))
    for rarity in (1, 2):
        realm.refusal(goods(21, rarity, turn), "is 20 gp a Span|one try for each Span")
