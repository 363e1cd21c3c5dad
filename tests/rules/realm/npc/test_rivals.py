"""Builders, warlords and schemers."""

import pytest

from demesne_rules.campaign.advice import best_moves, intentions
from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.campaign.views.rulers import ruler_report
from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.matters import Stage, waiting
from demesne_rules.engine.world import HouseRules
from demesne_rules.realm.desk.answers import Answer
from demesne_rules.realm.diplomacy.conquest import Surrender
from demesne_rules.realm.diplomacy.demands import ProposeTribute, StopTribute, TributeOffer
from demesne_rules.realm.diplomacy.offers import OfferAccepted, OfferDeclined
from demesne_rules.realm.diplomacy.peace import OfferPeace, Peace
from demesne_rules.realm.diplomacy.relations import are_enemies, wars
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war, end_war
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.founding import establish
from demesne_rules.realm.land.hexes import Hex, Settlement, hexes_of
from demesne_rules.realm.land.settling import Settle
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.stances import TakeStance
from demesne_rules.realm.military.forces import Unit, at_home, forces_of, raise_force
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.sieges.occupation import LandTaken
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.military.sightings.scouting import look_around
from demesne_rules.realm.military.sightings.sightings import sight
from demesne_rules.realm.military.sightings.spying import Dossier, SendSpy
from demesne_rules.realm.money.payments import Pay
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.npc.choosing import counsel_of, ranked_moves
from demesne_rules.realm.npc.purse import coin_income
from demesne_rules.realm.npc.rivals.hostility import Hostility
from demesne_rules.realm.npc.rivals.lessons import lessons
from demesne_rules.realm.npc.rivals.memory import Lesson, learn, regard_of, remember, sway
from demesne_rules.realm.npc.rivals.tables import Act, RivalTables
from demesne_rules.realm.npc.rivals.warfare import CampaignOver, InvaderBeatable, VassalWanted
from demesne_rules.realm.npc.ruling import RulerActed, Rulers
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.works import add_work, built_in
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.vassals.fealty import OfferFealty, SetDues
from demesne_rules.systems.dominion.vassals.lordship import Government
from demesne_rules.systems.holdings.npc.rivals import RoomToGrow, TradeWanted
from demesne_rules.systems.liege.pacts.offers import PactOffer, ProposePact
from demesne_rules.systems.liege.pacts.pacts import Pact
from tests.harness.realm import ASHFORD, CARROW, CROWN, Realm, kingdom, plain

PHRASES = RivalTables.printed()


def border(temperament, *systems, played=True, ashford=None, fort=None, **carrow):
    """Carrow, which the bot rules, between free land and Ashford's two regions."""
    lands = [("0101", "Ashford", 300), ("0201", "Ashford", 100), ("0301", "Carrow", 900)]
    hexes = [
        {"hex": label, "domain": name, "families": families, "resources": ["animal", "mineral"]}
        for label, name, families in lands
    ]
    hexes[-1] |= {"fort": fort} if fort else {}
    realm = Realm(
        systems=systems or ("dominion", "liege"),
        hexes=[each | {"terrain": "plains"} for each in (*hexes, {"hex": "0401"})],
        domains=[
            {"name": "Ashford", "treasury": 100_000, "confidence": 400} | (ashford or {}),
            {"name": "Carrow", "treasury": 10_000, "confidence": 400, "temperament": temperament}
            | carrow,
        ],
    )
    if played:
        realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=(1,))))
    return realm


def until(realm, kind, months=12):
    """Returns the first matter of that kind."""
    for _ in range(months):
        realm.advance()
        if found := [matter for matter in realm.matters if isinstance(matter.question, kind)]:
            return found[0]
    return None


def show_of_force(realm):
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Host", Unit(count=5000), at="0301"))
    realm.advance("week")


def reply(realm, order):
    realm.give(order.with_(domain="Ashford"))
    realm.advance("week")
    (answer,) = realm.facts(OfferAccepted | OfferDeclined)
    return answer


def test_a_warlord_demands_in_winter_invades_in_spring_and_is_home_at_peace_by_fall():
    realm = border("warlord")
    demand = until(realm, TributeOffer)
    assert 12 <= realm.world.week < 24
    assert demand.question.words in PHRASES.voices["warlord"]["demand"]

    plot = until(realm, Hostility)
    assert 24 <= realm.world.week < 36
    assert (plot.stage, wars(realm.world)) == (Stage.EVENT, [])
    assert "Make war on Ashford in hex 0201" in plain(plot.present(realm.world))
    realm.give(Answer(matter=plot.id, option="approve"))
    assert are_enemies(realm.world, CARROW, ASHFORD)

    realm.give(Answer(matter=until(realm, Peace).id, option="accept"))
    assert [hex_.id for hex_ in hexes_of(realm.world, ASHFORD)] == ["0101"]
    assert realm.world.week < 48
    assert all(at_home(realm.world, force) for force in forces_of(realm.world, CARROW))
    assert until(realm, Hostility | TributeOffer, 14) is None


def test_tribute_keeps_a_warlord_off():
    realm = border("warlord")
    realm.give(Answer(matter=until(realm, TributeOffer).id, option="agree"))
    assert until(realm, Hostility, 9) is None


def test_a_token_tribute_does_not_and_a_dropped_war_is_not_proposed_again_that_year():
    realm = border("warlord")
    assert isinstance(reply(realm, ProposeTribute(to="Carrow", tribute=100)), OfferAccepted)
    realm.give(Answer(matter=until(realm, Hostility).id, option="veto"))
    assert until(realm, Hostility, 5) is None
    assert not wars(realm.world)


def test_a_war_between_the_bots_rulers_needs_no_desk_and_ends():
    realm = border("warlord", played=False, ashford={"temperament": "builder"})
    realm.advance("month", 6)
    realm.arrange(lambda game: act_of_war(game, CARROW, ASHFORD))
    assert until(realm, Hostility, 7) is None
    assert not wars(realm.world)


def test_a_builder_builds_settles_offers_trade_and_hoards_under_two_years_income():
    realm = border("builder", "dominion", "encounters", "liege", treasury=300_000)
    offer = until(realm, PactOffer).question
    assert (offer.pact.kind, offer.pact.terms) == ("trade agreement", "")
    assert offer.words in PHRASES.voices[Temperament.BUILDER]["friendship"]
    realm.advance("month", 21)
    assert {"mill", "guildhall", "shrine", "stronghold"} <= set(built_in(realm.world, "0301"))
    assert realm.world.get(Hex, "0401").holder == CARROW
    assert realm.world.get(Treasury, CARROW).cash <= 24 * coin_income(realm.world, CARROW)


def test_a_schemer_renounces_a_liege_who_has_lost_land_if_the_dm_agrees():
    realm = border("schemer", overlord="Ashford")
    assert until(realm, Hostility, 2) is None

    def lose_land(game):
        game.tell(EVERYONE, LandTaken(CARROW, ASHFORD, ["0201"], place="0201"))
        remember(game, game.trail.notices)

    realm.arrange(lose_land)
    plot = until(realm, Hostility, 1)
    assert realm.world.get(Domain, CARROW).overlord == ASHFORD
    realm.give(Answer(matter=plot.id, option="approve"))
    assert realm.world.get(Domain, CARROW).overlord is None


def test_gifts_do_not_add_up_and_they_fade():
    realm = border("caretaker")
    realm.give(Pay(domain="Ashford", to="Carrow", amount=100))
    assert regard_of(realm.world, CARROW) == {}
    for _ in range(3):
        realm.give(Pay(domain="Ashford", to="Carrow", amount=10_000_00))
    assert regard_of(realm.world, CARROW) == {ASHFORD: 4}
    report = ruler_report(realm.world, realm.world.get(Domain, CARROW))
    assert "Ashford sent a gift: regard +4" in plain(report)
    realm.advance("season", 2)
    assert regard_of(realm.world, CARROW) == {ASHFORD: 2}
    realm.advance("season", 2)
    assert regard_of(realm.world, CARROW) == {}


@pytest.mark.parametrize("temperament", ["caretaker", "builder", "warlord", "schemer"])
def test_a_demand_is_paid_only_to_troops_in_sight_and_only_once(temperament):
    realm, demand = border(temperament), ProposeTribute(to="Carrow", coin=500_00, they_pay=True)
    realm.give(Pay(domain="Ashford", to="Carrow", amount=10_000_00))
    assert isinstance(reply(realm, demand), OfferDeclined)
    show_of_force(realm)
    assert reply(realm, demand.with_(coin=90_000_00)).words in PHRASES.replies["too_dear"]
    assert reply(realm, demand).words in PHRASES.replies["afraid"]
    for _ in range(3):
        realm.give(Pay(domain="Ashford", to="Carrow", amount=100_00))
        assert reply(realm, demand).words in PHRASES.replies["paid_before"]
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    realm.give(OfferPeace(domain="Ashford", coin=500_00, they_pay=True))
    realm.advance("week")
    assert realm.fact(OfferDeclined).words in PHRASES.replies["paid_before"]


@pytest.mark.parametrize(
    ("temperament", "terms", "answer"),
    [
        ("builder", {}, OfferAccepted),
        ("builder", {"coin": 100, "they_pay": True}, OfferDeclined),
        ("caretaker", {"coin": 50_000_00}, OfferDeclined),
        ("warlord", {}, OfferDeclined),
        ("warlord", {"tribute": 50_000_00}, OfferDeclined),
        ("warlord", {"coin": 50_000_00}, OfferAccepted),
    ],
)
def test_a_marriage_is_weighed_by_temperament_and_dowry(temperament, terms, answer):
    offer = ProposePact(partner="Carrow", kind="marriage", **terms)
    assert isinstance(reply(border(temperament), offer), answer)


@pytest.mark.parametrize("temperament", ["builder", "warlord", "schemer"])
def test_what_its_court_cannot_see_changes_no_choice(temperament):
    realm = border(temperament, "dominion", "encounters", "liege")

    def choices():
        carrow = realm.world.get(Domain, CARROW)
        moves = list(ranked_moves(counsel_of(realm.world, carrow, Temperament(temperament))))
        return moves, [advice.move for advice in intentions(realm.world, carrow)]

    def arm_in_secret(game):
        raise_force(game, ASHFORD, "Ambush", Unit(count=50_000), at="0201")
        move_cash(game, ASHFORD, 10**9, "A hoard")

    made = 0
    for _ in range(9):
        plain_world, ledger, before = realm.world, list(realm.ledger), choices()
        realm.arrange(arm_in_secret)
        assert list(realm.world.seen_by(court(CARROW))) == list(plain_world.seen_by(court(CARROW)))
        assert choices() == before
        made += len(before[0])
        realm.world, realm.ledger = plain_world, ledger
        realm.advance()
    assert made


def reasons(realm):
    acted = realm.facts(RulerActed, court(CARROW))
    return [type(deed.reason) for each in acted for deed in each.deeds]


def at_war_in_spring(realm):
    realm.advance("month", 5)
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    return realm


def test_with_every_approval_automatic_a_war_on_a_player_just_begins():
    realm = border("warlord")
    realm.give(Configure(setting="approval.all_automatic", value="on"))
    assert until(realm, Hostility, 7) is None
    assert are_enemies(realm.world, CARROW, ASHFORD)


def test_a_siege_that_has_not_ended_is_lifted_before_fall():
    realm = border("warlord", "dominion", ashford={"household": 100})
    realm.arrange(lambda game: transfer_land(game, [game.get(Hex, "0201")], CARROW, "Ceded"))
    realm.arrange(
        lambda game: game.put(game.get(Hex, "0101").with_(settlement=Settlement.METROPOLIS))
    )
    realm.advance("month", 9)
    for matter in realm.matters:
        realm.give(Answer(matter=matter.id, option="veto"))
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    realm.advance("month", 2)
    assert realm.world.find(Siege, "0101")
    realm.advance()
    assert realm.world.find(Siege, "0101") is None
    assert CampaignOver in reasons(realm)
    assert realm.world.get(Hex, "0101").holder == ASHFORD


def test_a_builder_drives_out_an_invader_that_it_can_beat():
    realm = at_war_in_spring(border("builder"))
    realm.arrange(lambda game: game.put(game.get(Hex, "0401").with_(holder=CARROW)))
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Raiders", Unit(count=9), at="0401"))
    realm.arrange(look_around)
    realm.advance("week")
    assert InvaderBeatable in reasons(realm)


def test_a_ruler_makes_a_vassal_of_a_domain_that_surrenders():
    realm = at_war_in_spring(border("warlord"))
    realm.give(Surrender(domain="Ashford"))
    realm.advance("week")
    assert VassalWanted in reasons(realm)
    assert realm.world.get(Domain, ASHFORD).overlord == CARROW


def test_a_ruler_spares_a_domain_whose_treasury_is_more_than_it_would_ever_spend():
    realm = at_war_in_spring(border("schemer", ashford={"treasury": 900_000}))

    def overrun(game):
        transfer_land(game, hexes_of(game, ASHFORD), CARROW, "Conquest", conquest=True)

    realm.arrange(overrun)
    realm.advance("week")
    assert realm.world.get(Domain, ASHFORD).overlord == CARROW


def test_under_holdings_a_builder_builds_settlements_and_offers_trade():
    realm = border("builder", "holdings", treasury=50_000, fort="wooden fort")
    seen = set()
    for _ in range(5):
        realm.advance()
        seen.update(reasons(realm))
    assert {RoomToGrow, TradeWanted} <= seen


def proposed(realm, domain, temperament):
    counsel = counsel_of(realm.world, realm.world.get(Domain, domain), temperament)
    return [move.order for move in ranked_moves(counsel)]


def test_savings_go_on_walls_for_each_region():
    builder = {"temperament": "builder", "treasury": 30_000}
    realm = border("none", "dominion", "encounters", played=False, ashford=builder)
    realm.arrange(lambda game: add_work(game, ASHFORD, "0101", "palisade"))

    assert Build(project="palisade", hex="0201", domain="Ashford") in proposed(
        realm, ASHFORD, Temperament.BUILDER
    )


def test_a_house_rule_changes_what_a_move_is_worth():
    realm = border("warlord")
    assert Hire in map(type, proposed(realm, CARROW, Temperament.WARLORD))

    text = check_house_rules("[rulers.moves]\nrecruit = { arms = 0 }")
    realm.arrange(lambda game: game.put(HouseRules(text=text)))

    assert Hire not in map(type, proposed(realm, CARROW, Temperament.WARLORD))


def find_out(realm, treasury):
    """Carrow has a field army, and an agent's count of Ashford."""

    def arrange(game):
        raise_force(game, CARROW, "Field army", Unit(count=400))
        game.put(Dossier(domain=CARROW, host=ASHFORD, agent=True, treasury=treasury))
        game.put(game.one(Clock).with_(week=12))

    realm.arrange(arrange)
    return realm


def demands(realm):
    orders = proposed(realm, CARROW, Temperament.WARLORD)
    return [order.tribute for order in orders if isinstance(order, ProposeTribute)]


def teach(realm, act, other=ASHFORD):
    realm.arrange(lambda game: learn(game, Lesson(CARROW, other, act), game.week))


def test_a_warlord_spies_and_demands_a_fiftieth_of_a_hoard_each_month():
    realm = border("warlord")
    assert SendSpy in map(type, proposed(realm, CARROW, Temperament.WARLORD))
    assert demands(find_out(realm, 300_000_00)) == [6000_00]


def test_a_rich_vassal_is_preyed_on_only_while_it_is_weakly_guarded():
    realm = find_out(border("warlord", ashford={"overlord": "Carrow"}), 100_000_00)
    assert demands(realm) == [2000_00]

    def arm(game):
        sight(game, CARROW, [raise_force(game, ASHFORD, "Guard", Unit(count=200))])

    realm.arrange(arm)
    assert demands(realm) == []


def test_a_ruler_spares_a_house_that_it_has_agreed_to_marry():
    realm = find_out(border("warlord"), 300_000_00)
    realm.arrange(lambda game: game.put(Pact(proposer=CARROW, partner=ASHFORD, kind="marriage")))
    assert demands(realm) == []


@pytest.mark.parametrize(("week", "invades"), [(28, False), (32, True)])
def test_a_demand_at_winters_end_leaves_a_season_to_hire(week, invades):
    realm = find_out(border("warlord"), 0)
    realm.arrange(lambda game: game.put(game.one(Clock).with_(week=20)))
    teach(realm, Act.THREATENED)
    teach(realm, Act.DEFIANCE)
    realm.arrange(lambda game: game.put(game.one(Clock).with_(week=week)))
    assert (Attack in map(type, proposed(realm, CARROW, Temperament.WARLORD))) == invades


@pytest.mark.parametrize(("weeks", "answer"), [(8, OfferDeclined), (48, OfferAccepted)])
def test_nothing_is_paid_to_one_who_breaks_a_peace_within_the_year(weeks, answer):
    realm = border("caretaker")
    teach(realm, Act.PEACE)
    realm.arrange(lambda game: game.put(game.one(Clock).with_(week=weeks)))
    show_of_force(realm)

    def declare(game):
        act_of_war(game, ASHFORD, CARROW)
        remember(game, game.trail.notices)

    realm.arrange(declare)
    assert isinstance(reply(realm, OfferPeace(coin=500_00, they_pay=True)), answer)


@pytest.mark.parametrize("temperament", [Temperament.BUILDER, Temperament.WARLORD])
def test_a_shrine_comes_before_a_mill(temperament):
    orders = proposed(border(temperament), CARROW, temperament)
    works = [order.project for order in orders if isinstance(order, Build)]
    assert works.index("shrine") < works.index("mill")


def test_no_hoard_tempts_a_ruler_to_break_a_peace_that_it_made():
    realm = find_out(border("warlord"), 300_000_00)
    teach(realm, Act.PEACE)
    assert demands(realm) == []


def test_a_warlord_takes_no_tribute_that_covers_only_spring_or_comes_from_a_defaulter():
    realm, offer = border("warlord"), ProposeTribute(to="Carrow", tribute=900_00)
    assert isinstance(reply(realm, offer.with_(months=3)), OfferDeclined)
    assert isinstance(reply(realm, offer), OfferAccepted)
    realm.give(StopTribute(domain="Ashford", partner="Carrow"))
    assert reply(realm, offer).words in PHRASES.replies["grudge"]


@pytest.mark.parametrize(("weeks", "wanted"), [(24, False), (48, True)])
def test_a_war_declared_on_a_warlord_in_fall_is_not_over_by_spring(weeks, wanted):
    realm = border("warlord")

    def declare(game):
        act_of_war(game, ASHFORD, CARROW)
        remember(game, game.trail.notices)
        game.put(game.one(Clock).with_(week=weeks))

    realm.arrange(declare)
    assert (OfferPeace in map(type, proposed(realm, CARROW, Temperament.WARLORD))) == wanted


@pytest.mark.parametrize("temperament", [Temperament.BUILDER, Temperament.WARLORD])
def test_land_that_another_domain_touches_is_settled_without_waiting_for_spring(temperament):
    realm = border(temperament)
    assert Settle not in map(type, proposed(realm, CARROW, temperament))

    def surround(game):
        transfer_land(game, [game.get(Hex, "0201")], None, "Abandoned")
        game.put(game.get(Hex, "0201").with_(people=0))

    realm.arrange(surround)
    orders = proposed(realm, CARROW, temperament)
    assert [order.region for order in orders if isinstance(order, Settle)] == ["0201"]


def test_a_schemer_asks_a_tenth_of_a_hoard_as_a_dowry():
    orders = proposed(find_out(border("schemer"), 100_000_00), CARROW, Temperament.SCHEMER)
    (match,) = [o for o in orders if isinstance(o, ProposePact) and o.kind == "marriage"]
    assert (match.coin, match.they_pay) == (10_000_00, True)


def test_a_threatened_builder_pays_for_an_alliance_but_not_with_whoever_threatens_it():
    def subsidies(bully):
        realm = find_out(border("builder"), 0)
        realm.arrange(lambda game: establish(game, Domain(id=CROWN, name="Crown"), 0))
        teach(realm, Act.DEMAND, bully)
        orders = proposed(realm, CARROW, Temperament.BUILDER)
        pacts = (order for order in orders if isinstance(order, ProposePact))
        share = coin_income(realm.world, CARROW) // 1000 * 100
        return [pact.tribute == share for pact in pacts if pact.kind == "alliance"]

    assert (subsidies(CROWN), subsidies(ASHFORD)) == ([True], [])


@pytest.mark.parametrize(("temperament", "sworn_to"), [("builder", ASHFORD), ("warlord", None)])
def test_homage_is_done_only_to_overwhelming_force(temperament, sworn_to):
    realm, demand = border(temperament), OfferFealty(vassal="Carrow")
    assert isinstance(reply(realm, demand), OfferDeclined)
    show_of_force(realm)
    reply(realm, demand)
    assert realm.world.get(Domain, CARROW).overlord == sworn_to


def test_a_liege_takes_troops_for_salt_tax_only_while_its_war_lasts():
    realm, troops = kingdom(carrow={"temperament": "builder"}), SetDues(how="troops")
    assert isinstance(reply(realm, troops), OfferDeclined)
    realm.arrange(lambda game: act_of_war(game, CROWN, CARROW))
    assert isinstance(reply(realm, troops), OfferAccepted)
    realm.arrange(lambda game: end_war(game, CROWN, CARROW))
    teach(realm, Act.PEACE, CROWN)
    realm.advance("month", 2)
    assert realm.world.get(Government, ASHFORD).dues == "coin"


def test_a_vassal_with_a_temperament_makes_its_two_visits():
    realm = border("builder", "dominion", overlord="Ashford")
    realm.advance("month", 11)
    assert realm.world.get(Government, CARROW).duty_visits == 2


@pytest.mark.parametrize(("confidence", "held"), [(209, True), (210, False)])
def test_a_tournament_is_held_within_ten_points_of_defiance(confidence, held):
    orders = proposed(border("builder", confidence=confidence), CARROW, Temperament.BUILDER)
    assert (HoldTournament in map(type, orders)) == held


def test_idle_coin_buys_a_tournament_at_the_least_price():
    orders = proposed(border("builder", treasury=500_000), CARROW, Temperament.BUILDER)
    assert HoldTournament(domain="Carrow") in orders


def test_idle_coin_buys_a_tournament_in_mid_season_only_while_nothing_is_being_built():
    realm = border("builder", treasury=500_000)
    realm.arrange(lambda game: game.put(game.one(Clock).with_(week=4)))
    assert HoldTournament in map(type, proposed(realm, CARROW, Temperament.BUILDER))
    realm.give(Build(domain="Carrow", project="mill"))
    assert HoldTournament not in map(type, proposed(realm, CARROW, Temperament.BUILDER))


def test_no_second_wall_is_begun_where_one_is_rising():
    realm = border("builder", treasury=2_000_000)
    realm.give(Build(domain="Carrow", project="stronghold"))
    orders = proposed(realm, CARROW, Temperament.BUILDER)
    assert not {"castle", "stone tower"} & {o.project for o in orders if isinstance(o, Build)}


@pytest.mark.parametrize(("confidence", "held"), [(280, True), (279, False), (300, False)])
def test_a_holiday_is_declared_when_four_of_them_would_reach_a_richer_band(confidence, held):
    orders = proposed(border("builder", confidence=confidence), CARROW, Temperament.BUILDER)
    assert (DeclareHoliday in map(type, orders)) == held


def test_the_council_suggests_land_works_and_troops_in_any_week():
    realm = border("none")
    realm.arrange(lambda game: game.put(game.get(Domain, CARROW).with_(players=(2,))))
    realm.advance("week")
    advice = best_moves(realm.world, realm.world.get(Domain, CARROW), 4)
    assert [type(each.move.order) for each in advice] == [Settle, Build, Hire]


@pytest.mark.parametrize(("slight", "invades"), [(-5, False), (-8, True)])
def test_in_a_feud_a_ruler_needs_only_to_be_the_stronger_and_does_not_rest(slight, invades):
    realm = find_out(border("warlord"), 0)

    def arrange(game):
        game.put(game.one(Clock).with_(week=24))
        sight(game, CARROW, [raise_force(game, ASHFORD, "Host", Unit(count=300))])
        learn(game, Lesson(CARROW, CROWN, Act.PEACE), game.week)
        sway(game, CARROW, ASHFORD, slight)

    realm.arrange(arrange)
    assert (Attack in map(type, proposed(realm, CARROW, Temperament.WARLORD))) == invades


@pytest.mark.parametrize(("other_hexes", "regard"), [(1, -2), (3, 0)])
def test_a_neighbour_envies_whoever_grows_to_half_as_much_again_as_its_land(other_hexes, regard):
    lands = [("0101", "Ashford"), ("0102", "Ashford"), ("0103", None)]
    lands += [(f"050{y + 1}", "Carrow") for y in range(other_hexes)]
    realm = Realm(
        systems=("dominion",),
        hexes=[
            {"hex": label, "terrain": "plains"} | ({"domain": name, "families": 99} if name else {})
            for label, name in lands
        ],
        domains=[
            {"name": "Ashford", "treasury": 5000},
            {"name": "Carrow", "temperament": "builder"},
        ],
    )
    realm.give(Settle(domain="Ashford", region="0103"))
    realm.answer("approve")
    assert regard_of(realm.world, CARROW).get(ASHFORD, 0) == regard


def test_an_agent_reports_a_rivals_regard():
    realm = border("builder")
    realm.arrange(lambda game: game.put(Dossier(domain=ASHFORD, host=CARROW, agent=True)))
    realm.arrange(lambda game: sway(game, CARROW, ASHFORD, -4))
    realm.advance()
    assert "Regard for you: −4 (a foe)" in realm.told()


def at_war_with_a_host(temperament, foot, week):
    """Carrow has a field army of 400, and has seen Ashford's host in 0101."""
    realm = border(temperament)

    def arrange(game):
        game.put(game.one(Clock).with_(week=week))
        raise_force(game, CARROW, "Field army", Unit(count=400))
        sight(game, CARROW, [raise_force(game, ASHFORD, "Host", Unit(count=foot), at="0101")])
        act_of_war(game, ASHFORD, CARROW)
        learn(game, Lesson(CARROW, ASHFORD, Act.WAR), week)

    realm.arrange(arrange)
    return realm


@pytest.mark.parametrize(("foot", "hires"), [(100, False), (2000, True)])
def test_a_builder_at_war_arms_beyond_its_habit_only_against_a_stronger_enemy(foot, hires):
    realm = at_war_with_a_host("builder", foot, 0)
    assert (Hire in map(type, proposed(realm, CARROW, Temperament.BUILDER))) == hires


@pytest.mark.parametrize(("foot", "targets"), [(100, ["0201"]), (2000, [])])
def test_lost_land_is_retaken_even_in_winter_unless_stronger_troops_are_by_it(foot, targets):
    realm = at_war_with_a_host("builder", foot, 16)

    def lose(game):
        for holder in (CARROW, ASHFORD):
            transfer_land(game, [game.get(Hex, "0201")], holder, "Conquest")
        learn(game, Lesson(CARROW, ASHFORD, Act.LAND_TAKEN), game.week)

    realm.arrange(lose)
    orders = proposed(realm, CARROW, Temperament.BUILDER)
    assert [order.target for order in orders if isinstance(order, Attack)] == targets


@pytest.mark.parametrize(("is_busy", "joins"), [(True, True), (False, False)])
def test_a_builder_turns_on_a_conqueror_while_it_has_another_war(is_busy, joins):
    realm = kingdom(ashford={"overlord": None}, carrow={"overlord": None, "temperament": "builder"})

    def arrange(game):
        game.put(game.one(Clock).with_(week=28))
        raise_force(game, CARROW, "Field army", Unit(count=400))
        learn(game, Lesson(CARROW, ASHFORD, Act.MENACE), game.week)
        if is_busy:
            act_of_war(game, ASHFORD, CROWN)

    realm.arrange(arrange)
    assert (Attack in map(type, proposed(realm, CARROW, Temperament.BUILDER))) == joins


def test_a_conqueror_frightens_a_smaller_neighbour_unless_it_has_beaten_a_greater_power():
    realm = kingdom(ashford={"temperament": "builder"}, crown={"temperament": "builder"})
    for victor, loser, fearful in ((CARROW, CROWN, {ASHFORD, CROWN}), (CROWN, CARROW, set())):
        learned = lessons(realm.world, LandTaken(victor, loser, ["0301"], place="0301"))
        assert {each.domain for each in learned if each.act is Act.MENACE} == fearful


def test_coin_that_is_offered_for_peace_is_kept_until_the_answer():
    realm = border("builder")
    show_of_force(realm)
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    realm.arrange(lambda game: Rulers(game).act())
    (offer,) = waiting(realm.world, Peace)
    assert 0 < offer.payment.coin <= realm.world.get(Treasury, CARROW).spendable


def test_the_fall_of_a_domain_turns_a_dwarfed_ruler_on_its_conqueror_even_in_winter():
    realm = kingdom(ashford={"overlord": None}, carrow={"overlord": None, "temperament": "builder"})

    def arrange(game):
        game.put(game.one(Clock).with_(week=16))
        transfer_land(game, [game.get(Hex, "0202")], ASHFORD, "A gift")
        raise_force(game, CARROW, "Field army", Unit(count=400))
        act_of_war(game, ASHFORD, CROWN)

    realm.arrange(arrange)
    assert Attack not in map(type, proposed(realm, CARROW, Temperament.BUILDER))

    realm.give(Surrender(domain="Crown"))

    assert regard_of(realm.world, CARROW) == {ASHFORD: -6}
    assert Attack in map(type, proposed(realm, CARROW, Temperament.BUILDER))


@pytest.mark.parametrize(("foot", "stances"), [(500, ["engage"]), (2000, [])])
def test_an_army_keeps_the_field_unless_it_is_outmatched(foot, stances):
    orders = proposed(at_war_with_a_host("builder", foot, 0), CARROW, Temperament.BUILDER)
    assert [order.stance for order in orders if isinstance(order, TakeStance)] == stances
