"""A caretaker reacts, within its purse, and does nothing else."""

import pytest

from demesne_rules.campaign.advice import best_moves, intentions
from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.campaign.views.home import at_a_glance
from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Stage, ask_ruler
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.wording import Reader
from demesne_rules.realm.desk.absence import GoAway
from demesne_rules.realm.desk.answers import StanceNotFollowed
from demesne_rules.realm.desk.stances import SetStance
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.incidents.at_large import settle_lair
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.land.hexes import Hex, hexes_of, move_people
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.npc.appointing import SetTemperament
from demesne_rules.realm.npc.choosing import counsel_of, ranked_moves
from demesne_rules.realm.npc.defence import HIRELINGS
from demesne_rules.realm.npc.ruling import RulerActed
from demesne_rules.realm.npc.temperaments import Temperament
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.views.npc.rulers import why
from demesne_rules.systems.dominion.court.holidays import ExpectedHoliday
from demesne_rules.systems.dominion.court.visits import PayVisit, VisitAnswered
from demesne_rules.systems.dominion.vassals.lordship import Government
from demesne_rules.systems.holdings.forts.forts import Fort
from demesne_rules.systems.holdings.forts.garrisons import garrison_of
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.seasons.plague import Plague
from demesne_rules.systems.mandate.nations.creation import AddSamples
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.nations.traits import ATTRIBUTES
from demesne_rules.systems.mandate.rounds.rounds import ResolveRound
from tests.harness.realm import ASHFORD, CARROW, Realm, barony, kingdom
from tests.harness.shires import PLAYERS, Shires, land
from tests.rules.systems.encounters.scenes import ashford, reported
from tests.rules.systems.holdings.marches import HOME, Marches, fort

CARETAKERS = Configure(setting="rulers.temperament", value="caretaker")


def in_care(realm):
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=())))
    realm.give(CARETAKERS)
    return realm


def reasons(realm, domain=ASHFORD):
    acted = realm.facts(RulerActed, court(domain))
    return [type(deed.reason).__name__ for each in acted for deed in each.deeds if deed.reason]


def deposit(realm, gold):
    realm.arrange(lambda game: move_cash(game, ASHFORD, gold * 100, "Deposit"))


def test_with_nothing_to_react_to_it_changes_no_figure():
    by_hand, cared_for = barony("dominion", treasury=50_000), barony("dominion", treasury=50_000)
    in_care(cared_for)
    for realm in (by_hand, cared_for):
        realm.advance("month", 6)
    assert cared_for.ledger == by_hand.ledger
    assert not cared_for.facts(RulerActed)


def test_it_replaces_a_steward_and_keeps_a_holiday():
    settings = {"dominion": {"steward": True, "first_church_month": 2}}
    realm = in_care(barony("dominion", settings=settings))
    realm.arrange(lambda game: game.put(game.get(Government, ASHFORD).with_(steward=None)))
    realm.advance()
    assert realm.world.get(Government, ASHFORD).steward
    assert reasons(realm) == ["StewardWanted"]
    assert [c.amount for c in realm.ledger if c.why == "The church's holiday"] == [-606 * 5_00]
    assert not realm.matters


@pytest.mark.parametrize(("gold", "paid"), [(1_000_000, 100_000), (300_000, 0)])
def test_a_holiday_beyond_the_services_is_kept_only_if_the_purse_allows(gold, paid):
    realm = in_care(barony("dominion", treasury=gold))
    holiday = ExpectedHoliday(domain=ASHFORD, patron="church", families=1000, rate=100_00)
    realm.arrange(lambda game: ask_ruler(game, holiday))
    realm.advance("week")
    assert reasons(realm) == ["HolidayExpected"]
    spent = [c.amount for c in realm.ledger if c.why == holiday.name]
    assert -sum(spent) == paid * 100


@pytest.mark.parametrize(("gold", "unrest"), [(59_000, 3), (58_990, 4)])
def test_relief_must_fit_a_tenth_of_the_treasury_and_comes_once_a_season(dice, gold, unrest):
    realm = in_care(Shires(dice))
    deposit(realm, gold)
    realm.give(RuleOnRegion(region="The Downs", unrest=4))
    realm.advance("week", 6)
    assert realm.unrest() == unrest


def test_the_purse_lasts_a_month_and_a_turn_has_three_orders(dice):
    hexes = [land(f"010{n}", f"Shire {n}", "Ashford", 500) for n in range(1, 7)]
    realm = in_care(Shires(dice, hexes))
    deposit(realm, 39_000)
    for n in range(1, 7):
        realm.give(RuleOnRegion(region=f"Shire {n}", unrest=n))
    realm.advance("week")
    assert [realm.unrest(f"010{n}") for n in range(1, 7)] == [1, 2, 3, 3, 4, 5]
    realm.advance("week", 3)
    assert realm.gold() == 36_000


def test_it_quarantines_an_outbreak_and_lifts_that_once_it_is_spent(dice):
    realm = in_care(Shires(dice, [land("0101", "A", "Ashford", 900), land("0102", "B", None, 900)]))
    key = realm.region("0101").id
    realm.change(Plague(region=key, markers=1, fresh=True))
    realm.advance("week")
    assert realm.world.get(Plague, key).quarantined
    realm.advance("week")
    assert not realm.world.get(Plague, key).quarantined


def test_it_hires_against_a_revolt_and_pays_the_hirelings_off(dice):
    realm = in_care(Shires(dice))
    deposit(realm, 9_000)
    realm.change(realm.region("0101"), rebels=200)
    dice.always |= {"war.attack": 6, "war.defence": 1}
    realm.advance("week", 3)
    assert reasons(realm) == ["TooFewTroops", "OddsAreGood", "HirelingsDismissed"]
    assert not realm.region("0101").rebels
    assert [force.name for force in forces_of(realm.world, ASHFORD)] == ["Household"]


def far_revolt(dice):
    hexes = [land(f"01{n:02}", f"Shire {n}", "Ashford", 900 - n) for n in range(1, 8)]
    realm = Shires(dice, hexes)
    realm.change(realm.region("0107"), rebels=6)
    return realm


def test_it_marches_on_a_revolt_that_is_out_of_reach_and_puts_it_down(dice):
    realm = in_care(far_revolt(dice))
    dice.always |= {"war.attack": 6, "war.defence": 1}
    realm.advance("week", 6)
    assert reasons(realm) == ["OutOfReach", "OddsAreGood"]
    assert not realm.region("0107").rebels


def test_a_player_sees_a_far_revolt_at_a_glance_and_is_advised_to_march(dice):
    world = far_revolt(dice).world
    view, domain = world.seen_by(court(ASHFORD)), world.get(Domain, ASHFORD)
    assert "In revolt: Shire 7" in [line.plain for line in at_a_glance(view, domain, [])]
    order = best_moves(world, domain)[0].move.order
    assert (order.force, order.to) == ("Household", "0107")


def test_it_endures_a_revolt_that_it_cannot_afford_to_beat(dice):
    realm = in_care(Shires(dice))
    realm.change(realm.region("0101"), rebels=2000)
    realm.advance("week")
    assert (reasons(realm), realm.gold()) == ([], 1000)


@pytest.mark.parametrize(("settled", "cleared"), [(True, True), (False, False)])
def test_it_clears_a_lair_and_leaves_land_that_was_always_wild(dice, settled, cleared):
    realm = in_care(ashford(dice))
    realm.arrange(lambda game: game.put(game.get(Hex, "0101").with_(cleared=False)))
    if settled:
        wolves = Foe(name="wolf", plural="wolves", count=2, cr=0.25)
        realm.arrange(lambda game: settle_lair(game, ASHFORD, "0101", wolves))
    dice.always |= {"war.attack": 6, "war.defence": 1}
    realm.advance("week")
    assert realm.world.get(Hex, "0101").cleared is cleared


def test_a_report_is_met_in_its_own_turn_unless_the_dm_wants_to_be_asked(dice):
    realm = in_care(ashford(dice, household=500))
    dice.report(22)
    realm.advance("week")
    assert (reasons(realm), realm.matters) == (["OddsAreGood"], [])
    assert not realm.told(DM)

    realm.give(Configure(setting="approval.npc_events", value="ask"))
    dice.report(22)
    realm.advance("week")
    assert [matter.stage for matter in realm.matters] == [Stage.EVENT]


def test_it_watches_a_stronger_foe_until_its_hirelings_come(dice):
    realm = in_care(ashford(dice, household=1))
    dice.report(22)
    dice.always |= {"war.attack": 6, "war.defence": 1, "encounters.leaves": 6}
    realm.advance("month", 3)
    assert reasons(realm) == ["WorthWatching", "TooFewTroops", "OddsAreGood", "HirelingsDismissed"]


def test_a_ruler_who_has_lost_all_land_holds_up_no_turn(dice):
    realm = in_care(reported(dice, 22, ashford(dice, household=1)))
    deposit(realm, 50_000)

    def lose_the_land(game):
        move_people(game, hexes_of(game, ASHFORD), -(10**6), "Fled")
        for hex_ in hexes_of(game, ASHFORD):
            game.put(hex_.with_(holder=None))

    realm.arrange(lose_the_land)
    turn = realm.world.turn
    realm.advance("month")
    assert realm.world.turn == turn + 1
    assert "TooFewTroops" not in reasons(realm)


def test_a_player_is_advised_to_fight_before_paying_off(dice):
    realm = reported(dice, 22, ashford(dice, household=500))
    domain, reader = realm.world.get(Domain, ASHFORD), Reader(realm.world, 0)
    fight, pay = best_moves(realm.world, domain, 2)
    assert why(fight.move.reason, reader).startswith("Send troops against")
    assert "200 gp" in why(pay.move.reason, reader)
    assert not intentions(realm.world, domain)
    realm.give(pay.move.order)
    assert not realm.matters


@pytest.mark.parametrize(
    ("stance", "caretaker", "expected"),
    [(None, True, ["OddsAreGood"]), ("ignore", True, []), (None, False, [])],
)
def test_an_absent_player_s_standing_orders_come_first(dice, stance, caretaker, expected):
    realm = ashford(dice, household=500)
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=(1,))))
    if stance:
        realm.give(SetStance(decision="raiders", answer=stance))
    realm.give(GoAway(caretaker=caretaker))
    reported(dice, 22, realm)
    realm.advance("week")
    assert realm.matters, "it waits out its time, in case the player looks in"
    realm.advance("week")
    assert reasons(realm) == expected


def test_a_player_is_told_of_the_caretaker_first(dice):
    assert "10% of the treasury" in Shires(dice).warning(GoAway())


def test_no_standing_order_lets_a_guest_eat_through_coin():
    realm = kingdom(ashford={"treasury": 100_000})
    realm.give(SetStance(domain="Ashford", decision="guests", answer="receive"))
    realm.give(PayVisit(domain="Carrow", host="Ashford", days=90, retinue=2))
    realm.advance("week", 2)
    assert "another ruler" in realm.fact(StanceNotFollowed).hindrance
    assert not realm.fact(VisitAnswered, court(CARROW)).received
    assert realm.gold() == 100_000


def test_it_mans_and_mends_forts(dice):
    forts = [fort("stone tower", 5), fort(garrison=0, hex="0706")]
    realm = in_care(Marches(dice, forts=forts, size=9, treasury=100_000))
    realm.arrange(lambda game: game.put(game.get(Fort, HOME).with_(exhaustion=1)))
    realm.advance("week", 8)
    for each in realm.world.all(Fort):
        garrison = garrison_of(realm.world, each)
        assert (garrison.troops, each.exhaustion) == (garrison.needs.least * 5 // 4, 0)


def test_nations_in_care_keep_their_attributes():
    fallen = 0
    for seed in "ab":
        realm = Realm(SecretDice(seed), systems=["mandate"])
        realm.give(AddSamples(background=False))
        realm.give(CARETAKERS)
        for _ in range(20):
            realm.give(ResolveRound())
        assert not realm.matters
        whole = [n for n in realm.world.all(Nation) if all(map(n.rating, ATTRIBUTES))]
        fallen += 5 - len(whole)
    assert fallen <= 1


def test_only_the_dm_gives_a_temperament_and_not_to_a_player(dice):
    realm, order = Shires(dice), SetTemperament(domain="Ashford", temperament="Warlord")
    realm.refuses(order, "Only a DM", PLAYERS[ASHFORD])
    realm.refuses(order, "has a player")


def test_a_scenario_s_unknown_temperament_is_refused():
    text = 'name = "T"\nhexes = [{hex = "0101", terrain = "hills", domain = "A"}]\n'
    with pytest.raises(Refusal, match=r"temperament.*warlord"):
        read_scenario(f'{text}domains = [{{name = "A", temperament = "tyrant"}}]'.encode())


@pytest.mark.parametrize("temperament", [Temperament.BUILDER, Temperament.SCHEMER])
def test_idle_hirelings_are_paid_off_before_anything_is_built(temperament):
    realm = barony("dominion", treasury=50_000)
    realm.arrange(lambda game: game.put(forces_of(game, ASHFORD)[0].with_(name=HIRELINGS)))
    counsel = counsel_of(realm.world, realm.world.get(Domain, ASHFORD), temperament)
    orders = [type(move.order) for move in ranked_moves(counsel)]
    assert orders.index(Disband) < orders.index(Build)
