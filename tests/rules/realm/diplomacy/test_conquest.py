import pytest

from demesne_rules.engine.audience import EVERYONE, REFEREE, court, player
from demesne_rules.engine.matters import waiting
from demesne_rules.realm.desk.answers import ApproveAll
from demesne_rules.realm.diplomacy.conquest import Conquered, Surrender
from demesne_rules.realm.diplomacy.letters import SendLetter
from demesne_rules.realm.diplomacy.peace import OfferPeace, Peace
from demesne_rules.realm.diplomacy.relations import Relation, are_enemies
from demesne_rules.realm.diplomacy.trade import Agreement, open_trade
from demesne_rules.realm.diplomacy.war_and_peace import WarEnded
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.domains import Domain, domain_id, overlord_of
from demesne_rules.realm.domains.ending import DomainIsNoMore, TiesLapsed
from demesne_rules.realm.land.hexes import Hex, hexes_of
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.forces import forces_of, is_engaged
from demesne_rules.realm.military.sieges.orders import AttackWalls
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.npc.choosing import counsel_of
from demesne_rules.realm.npc.rivals.peace import sue_for_peace
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals.lordship import Lordship
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, DUNMERE, PLAYERS
from tests.harness.sieges import Front

EVERYTHING = ("dominion", "liege", "encounters", "holdings")
ALL_ITS_LAND = Battle(winner="Ashford", loser="Carrow", land="The Vale, The Chase")


def swear(front, vassal, liege):
    front.change(front.world.get(Domain, vassal), overlord=liege)


def test_peace_takes_both_and_ends_sieges_and_sends_troops_home():
    front = Front()
    front.refuses(OfferPeace(), "at war with nobody", PLAYERS[ASHFORD])
    front.besieging()
    assert "Offer peace to Ashford?" in front.warning(OfferPeace(), PLAYERS[CARROW])
    front.order(OfferPeace(), CARROW)
    front.settle("offers peace", "decline")
    assert are_enemies(front.world, ASHFORD, CARROW)

    front.order(OfferPeace(), CARROW)
    front.settle("offers peace", "accept")
    assert front.fact(WarEnded, EVERYONE)
    assert not (front.world.all(Relation))
    assert not (front.world.all(Siege))
    assert front.named("Host").route[-1] == "0101"


def test_a_domain_that_surrenders_is_a_vassal_unless_the_victor_annexes_it():
    front = Front().besieging()
    front.order(OfferPeace(), CARROW)
    assert "annex" in front.warning(Surrender(), PLAYERS[CARROW])
    front.order(Surrender(), CARROW)
    assert not (front.world.all(Siege))
    assert not (waiting(front.world, Peace))
    front.advance("week", 2)
    assert overlord_of(front.world, CARROW) == ASHFORD
    assert (front.gold(CARROW), len(hexes_of(front.world, CARROW))) == (1000, 3)

    front = Front().at_war()
    front.order(Surrender(), CARROW)
    front.settle("The fate of Carrow", "annex")
    assert (front.gold(), front.people()) == (2000, 7300)


def test_a_vassal_has_back_its_last_land_and_its_treasury():
    front = Front(at="0101")
    swear(front, ASHFORD, CARROW)
    front.give(Battle(winner="Ashford", loser="Carrow", land="The Vale"))
    assert not waiting(front.world, Conquered)
    front.give(Battle(winner="Ashford", loser="Carrow", land="The Chase"))
    assert (front.gold(), front.gold(CARROW)) == (2000, 0)
    front.settle("The fate of Carrow", "vassal")
    assert (front.gold(), front.gold(CARROW)) == (1000, 1000)
    assert (front.holder("0103"), front.holder("0104")) == (ASHFORD, CARROW)
    assert [overlord_of(front.world, each) for each in (ASHFORD, CARROW)] == [None, ASHFORD]


@pytest.mark.parametrize("systems", [("dominion",), EVERYTHING])
def test_an_annexed_domain_keeps_nothing_and_hears_nothing_more(systems):
    front = Front(at="0101", systems=systems)
    front.arrange(lambda game: move_cash(game, CARROW, 83_854_00, "Savings"))
    front.arrange(lambda game: open_trade(game, CARROW, DUNMERE))
    swear(front, DUNMERE, CARROW)
    front.advance()
    total = front.gold() + front.gold(CARROW)
    front.give(ALL_ITS_LAND)
    front.settle("The fate of Carrow", "annex")

    assert (front.gold(), front.gold(CARROW)) == (total, 0)
    assert front.fact(DomainIsNoMore, player(2)).heir == ASHFORD
    assert front.fact(TiesLapsed, court(DUNMERE))
    assert not (forces_of(front.world, CARROW))
    assert not (front.world.all(Agreement))
    assert overlord_of(front.world, DUNMERE) is None
    for _ in range(5):
        assert not [matter for matter in front.matters if matter.decider == CARROW]
        front.give(ApproveAll(matters=[matter.id for matter in front.matters]))
        front.advance("season")
        assert not front.told(court(CARROW))
        assert "Carrow" not in front.announced()
    assert (front.gold(CARROW), front.services(CARROW)) == (0, 0)


def test_silence_annexes_a_landless_domain():
    front = Front(at="0101")
    assert "last land" in front.warning(ALL_ITS_LAND, REFEREE)
    front.give(ALL_ITS_LAND)
    front.advance("month", 2)
    assert front.world.get(Domain, CARROW).ended
    assert front.gold(CARROW) == 0


def test_its_player_keeps_their_title_and_founds_again():
    front = Front(at="0101")
    front.change(front.world.get(Lordship, CARROW), title=Title.COUNT)
    front.give(ALL_ITS_LAND)
    front.settle("The fate of Carrow", "annex")
    front.refuses(SendLetter(to="Carrow", words="Hello?"), "Carrow is no more", PLAYERS[ASHFORD])
    front.refuses(Found(name="Carrow"), "There was once", PLAYERS[CARROW])
    front.give(Found(name="Exile"), PLAYERS[CARROW])
    front.settle("Exile")
    assert front.world.get(Lordship, domain_id("Exile", 2)).title is Title.COUNT


def test_land_won_back_in_time_saves_it():
    front = Front(at="0101")
    front.give(ALL_ITS_LAND)
    front.give(Battle(winner="Carrow", loser="Ashford", land="The Vale"))
    assert not waiting(front.world, Conquered)


def test_one_driven_out_by_monsters_ends_unless_it_holds_on_and_land_restores_it():
    front = Front(at="0101")
    front.give(Battle(loser="Carrow", land="The Vale, The Chase"))
    front.settle("no land left", "hold-on")
    assert not front.world.get(Domain, CARROW).ended
    front.advance("week", 2)
    assert front.world.get(Domain, CARROW).ended
    front.arrange(lambda game: transfer_land(game, [game.get(Hex, "0103")], CARROW, "Restored"))
    assert not front.world.get(Domain, CARROW).ended


def test_a_battle_on_the_desk_closes_with_the_domain():
    front = Front(host=40)
    front.order(AttackWalls(assault=True))
    front.give(Battle(winner="Dunmere", loser="Carrow", land="The Vale, The Chase"))
    front.settle("The fate of Carrow", "annex")
    assert not front.matters
    assert not is_engaged(front.world, front.named("Host"))


def test_a_domain_that_loses_its_last_land_sues_for_peace_no_more():
    front = Front().at_war()
    front.order(OfferPeace(), CARROW)
    front.give(ALL_ITS_LAND)
    assert waiting(front.world, Conquered)
    assert not waiting(front.world, Peace)
    fallen = front.world.get(Domain, CARROW).with_(players=())
    assert not list(sue_for_peace(counsel_of(front.world, fallen, Temperament.BUILDER)))
