"""Hard choices for a player with no DM."""

import pytest

from demesne_rules.campaign.configuration import Configure, SwitchSystem
from demesne_rules.campaign.house_rules.adoption import SetHouseRules
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.matters import ask_ruler, waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.absence import GoAway
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.dilemmas.casting import Neighbourhood
from demesne_rules.realm.dilemmas.dilemma import Dilemma
from demesne_rules.realm.dilemmas.house_rules import note_unlisted_works
from demesne_rules.realm.dilemmas.pricing import Pricing
from demesne_rules.realm.dilemmas.tables import DilemmaTables, Party
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, Region, hexes_of
from demesne_rules.realm.land.tenure import LandPassed, transfer_land
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.npc.rivals.memory import regard_of, sway
from demesne_rules.realm.projects.works import add_work
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.liege.unrest.unrest import countryside
from tests.harness.realm import ASHFORD, CARROW, CROWN, Realm

CARDS = {card.name: card for card in DilemmaTables.printed().cards}


def three_realms(*systems, dilemmas="always", temperament="builder", treasury=100_000):
    """Ashford, a player's, Carrow and the Crown: a column of four regions each, of 500 families."""
    names = "Ashford", "Carrow", "Crown"
    hexes = [
        {"hex": f"0{x}0{y}", "terrain": "plains", "domain": name, "resources": ["vegetable"]}
        | {"families": 500}
        for x, name in enumerate(names, 1)
        for y in range(1, 5)
    ]
    start = {"treasury": treasury, "confidence": 300, "household": 100, "temperament": temperament}
    realm = Realm(
        systems=systems or ("dominion", "liege"),
        settings={"campaign": {"dilemmas": dilemmas}},
        hexes=hexes,
        domains=[{"name": name} | start for name in names],
    )
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=(1,))))
    return realm


def casts(realm, name):
    return Neighbourhood(realm.world, ASHFORD).casts(CARDS[name])


def put(realm, name):
    """With Carrow as the neighbour."""
    cast = next(each for each in casts(realm, name) if each.parties[:1] in ((), (CARROW,)))
    realm.arrange(lambda game: ask_ruler(game, Pricing(game, ASHFORD, cast).dilemma(CARDS[name])))
    return cast.region


def regard(realm, of=CARROW):
    return regard_of(realm.world, of).get(ASHFORD, 0)


def feel(realm, points):
    realm.arrange(lambda game: sway(game, CARROW, ASHFORD, points))


def ready_for(card):
    realm = three_realms()
    for work in ("mill", "workshop", "shrine"):
        realm.arrange(lambda game, w=work: [add_work(game, ASHFORD, f"010{y}", w) for y in "1234"])
    feel(realm, {Party.FOE: -3, Party.FRIEND: 3}.get(card.party, 0))
    if card.party is Party.AT_WAR:
        realm.arrange(lambda game: act_of_war(game, CARROW, CROWN))
    return realm


@pytest.mark.parametrize("card", CARDS.values(), ids=CARDS)
def test_every_way_can_be_taken_and_silence_leaves_the_books_alone_unless_a_foe_is_behind_it(card):
    realm = ready_for(card)
    put(realm, card.name)
    before, ledger = realm.world, list(realm.ledger)
    assert "{" not in realm.prompt()

    for way in range(len(card.ways)):
        for face in (1, 6):
            realm.world, realm.ledger = before, list(ledger)
            realm.dice.always["dilemma.luck"] = face
            outcome = realm.answer(str(way))
            assert "{" not in realm.told()

    assert card.party is Party.FOE or not outcome.trail.ledger


def test_a_tax_farm_pays_3_gp_a_family_and_stirs_its_region():
    realm = three_realms()
    region = put(realm, "tax farm")
    assert (
        "Take his money: Coin gained 6,000 gp · Unrest +4, which costs 20 confidence"
        in realm.prompt()
    )

    realm.answer("0")

    assert realm.gold() == 106_000
    assert countryside(realm.world, region).unrest == 4
    assert realm.world.get(Confidence, ASHFORD).score == 280
    assert "Confidence: 300 → 280" in realm.told()


@pytest.mark.parametrize(("face", "resources"), [(3, 2), (4, 1)])
def test_a_shaft_is_paid_for_and_finds_ore_on_three_in_six(face, resources):
    realm = three_realms()
    region = put(realm, "prospectors")
    realm.dice.script("dilemma.luck", face)

    realm.answer("0")

    assert realm.gold() == 82_000
    assert len(realm.world.get(Region, region.id).resources) == resources


def test_a_price_can_be_met_when_the_card_is_dealt_and_is_refused_if_it_no_longer_can():
    assert not casts(three_realms(treasury=35_998), "prospectors")
    realm = three_realms(treasury=36_000)
    put(realm, "prospectors")
    realm.arrange(lambda game: move_cash(game, ASHFORD, -1, "Spent"))
    realm.refuses(Answer(matter=realm.matters[0].id, option="0"), "That answer costs 18,000 gp")


def test_runaways_are_the_neighbours_loss_and_it_remembers():
    realm = three_realms()
    put(realm, "runaways")

    realm.answer("0")

    assert (realm.people(), realm.people(CARROW), regard(realm)) == (10_500, 9_500, -4)
    assert "Regard of Carrow: −4, to −4 (a foe)" in realm.told()
    assert "could not spare" not in realm.told()


def test_land_that_is_bought_passes_in_public_and_its_price_goes_to_the_seller():
    realm = three_realms()
    assert not casts(realm, "land for sale")
    feel(realm, 3)
    region = put(realm, "land for sale")
    assert "passes to Ashford (2,500 people; " in realm.prompt()

    realm.answer("0")

    assert realm.world.get(Hex, region.seat).holder == ASHFORD
    assert (realm.gold(), realm.gold(CARROW)) == (55_000, 145_000)
    assert realm.fact(LandPassed, EVERYONE).taker == ASHFORD


def test_no_card_takes_a_capital_a_hidden_region_or_one_of_the_last_three():
    realm = three_realms()
    (cast, *_) = casts(realm, "defection")
    assert cast.region.seat != "0201"
    realm.arrange(lambda game: [game.put(h.with_(hidden=True)) for h in hexes_of(game, CARROW)[1:]])
    assert not casts(realm, "defection")

    realm = three_realms()
    assert casts(realm, "old claim")
    realm.arrange(lambda game: transfer_land(game, [game.get(Hex, "0104")], None, "Lost"))
    assert not casts(realm, "old claim")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda game: act_of_war(game, CARROW, ASHFORD), "you are at war with Carrow"),
        (lambda game: transfer_land(game, hexes_of(game, ASHFORD), CROWN, "Lost"), "changed hands"),
        (lambda game: game.put(game.get(Domain, CARROW).with_(players=(2,))), "has a new ruler"),
    ],
)
def test_one_that_events_have_overtaken_comes_to_nothing(change, cause):
    realm = three_realms()
    put(realm, "ford")
    realm.arrange(change)

    realm.answer("0")

    assert cause in realm.told()
    assert realm.world.get(Treasury, CARROW).cash == 100_000_00


def test_favours_add_up_cancel_slights_and_fade():
    realm = three_realms(dilemmas="never", temperament="caretaker")
    for points, total in ((-4, -4), (-4, -8), (-4, -10), (5, -5), (9, 4)):
        feel(realm, points)
        assert regard(realm) == total
    realm.advance(times=12)
    assert regard(realm) == 2


def is_dealt(realm):
    realm.dice.always["dilemma.check"] = 5
    realm.advance()
    return bool(waiting(realm.world, Dilemma))


def test_by_default_they_come_only_with_no_dm():
    realm = three_realms(dilemmas="auto")
    assert not is_dealt(realm)
    realm.give(Configure(setting="approval.all_automatic", value="on"))
    assert is_dealt(realm)
    assert [each.domain for each in waiting(realm.world, Dilemma)] == [ASHFORD]


def test_none_comes_to_a_ruler_who_is_away():
    realm = three_realms()
    realm.give(GoAway(domain="Ashford"))
    assert not is_dealt(realm)


def test_a_card_is_dealt_only_where_all_of_it_has_rules_and_its_neighbour_is_a_rival():
    assert not casts(three_realms("dominion"), "tax farm")
    assert casts(three_realms("dominion"), "ford")
    assert not casts(three_realms(temperament="caretaker"), "ford")


def test_no_card_offers_a_slight_that_a_feud_would_make_free():
    realm = three_realms()
    feel(realm, -6)
    assert {cast.parties for cast in casts(realm, "ford")} == {(CROWN,)}
    assert not casts(realm, "quarrel")


def test_no_more_is_gained_from_a_neighbour_than_it_has():
    realm = three_realms()
    put(realm, "ford")
    realm.arrange(lambda game: move_cash(game, CARROW, -99_812_34, "Spent"))

    realm.answer("0")

    assert (realm.gold(), realm.gold(CARROW)) == (100_100, 87.66)
    assert "Carrow could not spare all that you hoped for." in realm.told()


def test_a_small_neighbour_is_asked_for_less_and_a_very_small_one_is_in_no_card():
    realm = three_realms()
    realm.arrange(lambda game: transfer_land(game, hexes_of(game, CARROW)[2:], CROWN, "Lost"))
    put(realm, "ford")
    assert "Coin gained 3,000 gp (from Carrow" in realm.prompt()

    realm.arrange(lambda game: transfer_land(game, hexes_of(game, CARROW)[1:], CROWN, "Lost"))
    assert {cast.parties for cast in casts(realm, "ford")} == {(CROWN,)}


def test_a_reprisal_is_not_escaped_by_making_war():
    realm = three_realms()
    feel(realm, -4)
    region = put(realm, "agitators")
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))

    realm.answer("2")

    assert countryside(realm.world, region).unrest == 4


def test_a_foe_is_behind_it_on_two_in_six():
    realm = three_realms()
    feel(realm, -4)
    realm.dice.script("dilemma.reprisal", 2)
    assert is_dealt(realm)
    reprisals = [c.title.format(other="Carrow") for c in CARDS.values() if c.party is Party.FOE]
    assert waiting(realm.world, Dilemma)[0].title in reprisals


def test_a_house_rules_card_that_moves_a_neighbour_must_have_one():
    with pytest.raises(Refusal, match="needs a party"):
        check_house_rules('[dilemmas.cards.ford]\nparty = "nobody"')


@pytest.mark.parametrize(
    ("card", "system", "stays"),
    [("tax farm", "liege", False), ("ford", "liege", True), ("ford", "dominion", False)],
)
def test_one_is_closed_with_the_rules_that_would_charge_for_it(card, system, stays):
    realm = three_realms()
    put(realm, card)
    realm.give(SwitchSystem(system=system, on=False))
    assert bool(waiting(realm.world, Dilemma)) == stays


def own_card(way, silence="", heading=""):
    return f"""
        [dilemmas.cards.bridge]
        title = "A bridge"
        story = "It is down."
        party = "any"
        {heading}
        ways = [{{ {way} }}, {{ name = "Wait" {silence} }}]
    """


def with_own_card(text):
    realm = three_realms()
    realm.give(SetHouseRules(text=text))
    return realm, realm.world.tables(DilemmaTables).cards[-1]


@pytest.mark.parametrize(
    ("way", "cause"),
    [
        ('name = "Bet", won = { coin = 1 }', "ways.Bet: a gamble needs in_six"),
        ('name = "Bet", in_six = 3, coin = 1', "it needs won or lost"),
        ('name = "Bet", land = true, in_six = 3, won = { land = true }', "cannot pass it again"),
        ('name = "wait", coin = 1', "two of its ways have the same name"),
        ('name = "Levy", troops = -5', "troops: it must be at least 0"),
    ],
)
def test_a_way_that_would_not_do_what_it_says_is_refused(way, cause):
    with pytest.raises(Refusal, match=cause):
        check_house_rules(own_card(way))


def test_a_cards_work_is_found_in_any_case_and_an_unlisted_one_is_pointed_out():
    realm, card = with_own_card(own_card('name = "Pay"', heading='work = "Mill"'))
    realm.arrange(lambda game: add_work(game, ASHFORD, "0101", "mill"))
    assert Neighbourhood(realm.world, ASHFORD).casts(card)
    assert not list(note_unlisted_works(realm.world, realm.world))

    realm, _ = with_own_card(own_card('name = "Pay"', heading='work = "mil"'))
    (note,) = note_unlisted_works(realm.world, realm.world)
    assert note.detail == "bridge needs “mil”"


def test_a_dms_card_may_gamble_with_nothing_to_lose_and_take_land_on_silence():
    bet = 'name = "Bet", in_six = 3, won = { coin = 1 }'
    realm, card = with_own_card(own_card(bet, ", land = true", 'ground = "border"'))
    (cast,) = Neighbourhood(realm.world, ASHFORD).casts(card)
    realm.arrange(lambda game: ask_ruler(game, Pricing(game, ASHFORD, cast).dilemma(card)))
    before = realm.world
    realm.dice.script("dilemma.luck", 6)
    realm.answer("0")
    assert realm.gold() == 100_000

    realm.world = before
    realm.advance(times=2)
    assert realm.world.get(Hex, cast.region.seat).holder == CARROW
