import pytest

from demesne_rules.engine.audience import DM, EVERYONE, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.diplomacy.offers import OfferDeclined, OfferWithdrawn
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.military.field.borders import BorderCrossed
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.pacts.offers import EndPact, PactEnded, ProposePact
from demesne_rules.systems.liege.pacts.pacts import Pact, PactProclaimed, RetinueArrived
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, COLUMN, DUNMERE, PLAYERS, Shires, land


def agree(realm, kind="alliance", **options):
    realm.order(ProposePact(partner="carrow", kind=kind, **options))
    realm.answer("accept", actor=PLAYERS[CARROW])


def routes(realm):
    return [realm.world.get(Estate, domain).trade_routes for domain in (ASHFORD, CARROW)]


def test_a_pact_is_agreed_in_winter_visited_in_spring_and_sealed_in_summer():
    realm = Shires(hexes=(*COLUMN, land("0105", "The Fen", "Dunmere", 100)))
    realm.advance("season")
    agree(realm, "trade agreement", terms="Wool for grain.")
    assert not realm.told(EVERYONE)

    realm.advance("season")
    assert realm.fact(RetinueArrived, court(CARROW)).pact.sides == (ASHFORD, CARROW)
    assert "Carrow" not in realm.announced()
    assert "trade" not in realm.told(EVERYONE)
    assert routes(realm) == [0, 0]

    realm.advance("season")
    assert realm.fact(PactProclaimed, EVERYONE).kind == "trade agreement"
    assert "Wool" in realm.told(court(CARROW))
    assert "Wool" not in realm.told(EVERYONE)
    assert not realm.world.seen_by(court(DUNMERE)).all(Pact)
    realm.advance("season", 4)
    assert routes(realm) == [1, 1]

    assert "Everyone will hear" in realm.warning(EndPact(), PLAYERS[CARROW])
    realm.order(EndPact(), CARROW)
    assert realm.fact(PactEnded, EVERYONE).sides == (CARROW, ASHFORD)
    assert [(c.before, c.after) for c in realm.fact(PactEnded).changes] == [(1, 0)]
    assert routes(realm) == [0, 0]


@pytest.mark.parametrize(("seasons", "wait"), [(0, 3), (2, 1), (3, 4)])
def test_agreed_out_of_season_it_waits_for_a_spring_visit_and_a_summer(seasons, wait):
    realm = Shires()
    realm.advance("season", seasons)
    agree(realm, "marriage")
    realm.advance("season", wait - 1)
    assert "a retinue is visiting" in realm.sheet()
    realm.advance("season")
    assert "Marriage with Carrow: sealed in Summer, week 1" in realm.sheet()


def test_both_sides_can_break_with_custom():
    realm = Shires()
    agree(realm, "trade agreement", terms="Wool.")
    with pytest.raises(Refusal, match="set at_once"):
        agree(realm, "trade agreement")
    agree(realm, "trade agreement", at_once=True)
    assert "Wool." in realm.told()
    with pytest.raises(Refusal, match="already have a trade agreement"):
        realm.order(ProposePact(partner="Ashford", kind="trade agreement"), CARROW)
    realm.advance("season", 3)
    assert routes(realm) == [1, 1]


def test_only_the_partner_answers_and_silence_declines():
    realm = Shires()
    realm.order(ProposePact(partner="Carrow"))
    with pytest.raises(Refusal, match="Only the rulers of Carrow"):
        realm.answer("accept", actor=PLAYERS[ASHFORD])
    with pytest.raises(Refusal, match="already waiting"):
        realm.order(ProposePact(partner="Ashford"), CARROW)
    with pytest.raises(Refusal, match="other than Ashford"):
        realm.order(ProposePact(partner="Ashford"))
    realm.advance("week", 2)
    assert realm.fact(OfferDeclined).offer.pact.kind == "alliance"
    assert not realm.world.all(Pact)


def test_ending_an_unsealed_pact_is_private_and_needs_to_know_which():
    realm = Shires()
    agree(realm, "marriage")
    agree(realm, "trade agreement")
    with pytest.raises(Refusal, match="Which pact"):
        realm.order(EndPact())
    realm.order(EndPact(kind="trade agreement"))
    assert not realm.fact(PactEnded, court(CARROW)).was_sealed
    assert not realm.told(EVERYONE)
    assert [pact.kind for pact in realm.world.all(Pact)] == ["marriage"]


@pytest.mark.parametrize(
    ("kind", "trespass"), [("alliance", False), ("marriage", False), ("trade agreement", True)]
)
def test_allies_and_kin_pass_freely(kind, trespass):
    realm = Shires()
    agree(realm, kind, at_once=True)
    realm.order(Forage())
    realm.order(Move(to="0104"))
    realm.advance("week", 2)
    assert realm.force().hex == "0104"
    assert bool(realm.facts(BorderCrossed, court(CARROW))) is trespass


def test_raiding_a_partner_is_warned_of_and_reported_to_the_dm():
    realm = Shires()
    agree(realm)
    realm.place("0103")
    assert "goes against your alliance with Carrow" in realm.warning(Torch())
    realm.order(Torch())
    assert "Ashford has torched The Vale, despite its pact with Carrow" in realm.told(DM)


def test_an_offer_can_be_taken_back_by_its_proposer_alone():
    realm = Shires()
    realm.order(ProposePact(partner="Carrow"))
    realm.refuses(EndPact(domain="Carrow"), "no such pact")
    realm.unasked(EndPact(partner="Carrow"))
    assert realm.fact(OfferWithdrawn, court(CARROW)).sender == ASHFORD
    assert not realm.matters


def test_an_offer_to_hasten_a_pact_ends_with_the_pact():
    realm = Shires()
    agree(realm)
    realm.order(ProposePact(partner="Carrow", at_once=True))
    realm.order(EndPact())
    assert (realm.matters, list(realm.world.all(Pact))) == ([], [])
