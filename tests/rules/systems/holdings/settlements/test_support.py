"""Two trading partners who count on one Village: 0708 lies between 0707 and 0709."""

import pytest

from demesne_rules.engine.audience import court
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from demesne_rules.systems.holdings.settlements.support import SupportLost
from demesne_rules.systems.holdings.settlements.trading import EndTrade, OfferTrade
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, PLAYERS
from tests.rules.systems.holdings.marches import CLUE, HOME, LOCALITY, RING, Marches, fort

OTHER = "0709"
OURS, THEIRS = (BuildSettlement(kind="town", hex=label) for label in (HOME, OTHER))


def neighbours(dice, holder="Ashford"):
    ring = [place.id for place in read_place(OTHER).neighbours()]
    land = {label: {"settlement": "village", "domain": "Ashford"} for label in (HOME, *RING)}
    land |= {label: {"settlement": "village", "domain": "Carrow"} for label in (OTHER, *ring)}
    land["0708"]["domain"] = holder
    realm = Marches(dice, [fort()], [fort(hex=OTHER)], land, size=10)
    realm.order(OfferTrade(partner="Carrow"))
    realm.settle("offers Carrow trade", "agree")
    return realm


def carrow_works(realm):
    for _ in range(4):
        realm.span(CLUE, LOCALITY)


def ashford_works(realm, spans):
    for _ in range(spans):
        realm.span(LOCALITY, CLUE)


def outrun(dice):
    realm = neighbours(dice)
    realm.order(OURS)
    realm.order(THEIRS, CARROW)
    carrow_works(realm)
    return realm


@pytest.mark.parametrize("holder", ["Ashford", "Carrow"])
def test_a_partner_s_project_changes_nothing_that_a_court_sees(dice, holder):
    realm = neighbours(dice, holder)
    before = realm.warning(OURS), realm.sheet()
    realm.order(THEIRS, CARROW)
    assert (realm.warning(OURS), realm.sheet()) == before
    assert "finishes first may take" in before[0]


def test_a_partner_s_finished_town_keeps_its_villages_unless_it_is_hidden(dice):
    realm = neighbours(dice)
    realm.order(THEIRS, CARROW)
    carrow_works(realm)
    realm.refusal(OURS, "5 count, and hex 0708 already supports a larger neighbour")
    realm.alter(OTHER, hidden=True)
    assert "Supported by: 6 Villages" in realm.warning(OURS)


def test_the_second_to_finish_waits_for_another_village(dice):
    realm = outrun(dice)
    assert realm.fact(SupportLost).taken == {"0708"}
    ashford_works(realm, 4)
    assert (realm.hex().settlement, realm.hex(OTHER).settlement) == ("village", "town")
    assert "clock 4 of 4 (cannot finish until it finds 1 Village more" in realm.sheet()

    realm.alter(HOME, "0706", road=True)
    realm.alter("0705", road=True, settlement=realm.hex().settlement, holder=ASHFORD)
    realm.span(CLUE, CLUE)
    assert realm.hex().settlement == "town"


def test_the_second_to_finish_can_have_all_its_money_back(dice):
    realm = outrun(dice)
    realm.order(CancelProject())
    assert realm.gold() == 2_000_000


def test_a_spare_village_is_taken_up_without_a_word(dice):
    realm = neighbours(dice)
    realm.alter(HOME, "0706", road=True)
    realm.alter("0705", road=True, settlement=realm.hex().settlement, holder=ASHFORD)
    realm.alter("0708", road=True)
    realm.order(OURS)
    assert "0708" in realm.projects()[0].terms.support
    realm.order(THEIRS, CARROW)
    carrow_works(realm)
    assert not realm.facts(SupportLost)
    ashford_works(realm, 4)
    assert realm.hex().settlement == "town"


@pytest.mark.parametrize(("players", "posts"), [((), 1), ((PLAYERS[CARROW].user,), 2)])
def test_trade_between_two_domains_without_players_is_told_once(dice, players, posts):
    realm = neighbours(dice)
    realm.change(realm.world.get(Domain, ASHFORD), players=())
    realm.change(realm.world.get(Domain, CARROW), players=players)
    realm.give(EndTrade(domain="Ashford", partner="Carrow"))
    assert [n.audience for n in realm.notices] == [court(ASHFORD), court(CARROW)][:posts]
