"""A campaign with no DM: nothing waits but a player's own words, and nothing mints coin."""

from contextlib import suppress
from random import Random

import pytest
from pydantic import ValidationError

from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import DM, REFEREE, Actor
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Matter, RequestDeclined, Stage
from demesne_rules.engine.orders import DmOrder
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Answer, options_of
from demesne_rules.realm.domains.corulers import Leave
from demesne_rules.realm.domains.domains import Domain, Estate, called, domain_id
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.at_large import State, at_large, settle_lair
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.incidents.free_orders import SendOrder
from demesne_rules.realm.land.hexes import regions_of
from demesne_rules.realm.land.settling import Settle
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.money.payments import Deposit
from demesne_rules.realm.npc.rivals.memory import regard_of
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.court.tournaments import HoldTournament
from demesne_rules.systems.dominion.tables import Title
from demesne_rules.systems.dominion.vassals.gaining import GainDominion
from demesne_rules.systems.dominion.vassals.grants import GrantLand
from demesne_rules.systems.dominion.vassals.lordship import Lordship
from demesne_rules.systems.dominion.vassals.titles import ClaimTitle
from demesne_rules.systems.encounters.checks import civilized_check
from demesne_rules.systems.encounters.quests.quests import ClaimQuest, Quest
from demesne_rules.systems.encounters.visitors.favours import owe_favour
from demesne_rules.systems.holdings.dm.refereeing import RuleOnLand
from demesne_rules.systems.holdings.hazards.crises import roll_crisis
from demesne_rules.systems.holdings.territory.claims import ClaimHex
from demesne_rules.systems.liege.policy import SetPolicy, policy_of
from demesne_rules.systems.mandate.leaders.leaders import leaders_of
from demesne_rules.systems.mandate.leaders.legitimacy import RecordLeader
from demesne_rules.systems.mandate.nations.creation import CreateNation
from tests.harness.chance import an_order, kinds_for
from tests.harness.fuzz import FUZZ
from tests.harness.realm import ASHFORD, Realm, barony, kingdom
from tests.harness.shires import CARROW
from tests.rules.realm.land.test_settling import frontier
from tests.rules.systems.encounters.scenes import edit, hand_over, lands, script, summoned
from tests.rules.systems.holdings.marches import HOME, Marches, fort
from tests.rules.systems.mandate.scenes import CITY, Nations

NO_DM = Configure(setting="approval.all_automatic", value="on")
PLAYER = Actor(1)
OWN_WORDS = {
    *("free-order", "response", "dominion.handling", "liege.suppression", "mandate.stunt"),
    *("encounters.clearing", "encounters.proposal", "holdings.claim"),
}


def alone(realm):
    realm.give(NO_DM)
    return realm


def test_the_one_step_clears_the_desk_and_declines_a_deposit():
    realm = barony("liege", treasury=100)
    realm.give(Deposit(amount="5000"))
    realm.give(SetPolicy(paid_forage=True))
    alone(realm)
    assert "no coin comes from outside" in realm.fact(RequestDeclined).note
    assert (realm.gold(), realm.matters) == (100, [])
    assert policy_of(realm.world, ASHFORD).paid_forage


def test_only_an_order_in_a_player_s_own_words_waits():
    realm = alone(barony("liege"))
    realm.give(SendOrder(text="Drain the marsh."))
    assert [matter.audience for matter in realm.matters] == [DM]


def test_a_player_is_given_one_domain_and_cannot_hop_to_a_richer_one():
    realm = alone(kingdom())
    seize = GainDominion(name="Mine", way="conquest", hex="0201")
    assert "only in war" in realm.give(seize, PLAYER).summary
    realm.give(GainDominion(name="Ashford"), PLAYER)
    assert "yours is Ashford" in realm.give(GainDominion(name="Second"), PLAYER).summary
    realm.give(Leave(user=1, leaver="Ann"), PLAYER)
    assert "yours is Ashford" in realm.give(GainDominion(name="Carrow"), PLAYER).summary
    assert not any(domain.players for domain in realm.world.all(Domain))
    realm.give(GainDominion(name="Ashford"), PLAYER)
    assert called(realm.world, "Ashford").players == (1,)


def test_a_title_must_be_earned_and_land_is_settled_once_a_season():
    realm = alone(frontier())
    assert "must be earned" in realm.give(ClaimTitle(title="emperor")).summary
    realm.give(Settle())
    assert "no more that season" in realm.give(Settle(region="0103")).summary
    assert realm.gold() == 9500


@pytest.mark.parametrize(("die", "gold"), [(3, 1000 - 200 + 900), (4, 1000 - 200)])
def test_a_quest_is_paid_for_and_tried_once(die, gold):
    realm = barony("encounters", treasury=1000)
    realm.dice.always |= {"desk.attempt": die, "encounters.reward": 1, "encounters.amount": 3}
    summoned(realm, "defend").answer("approve")
    realm.answer("accept")
    assert "granted" not in alone(realm).give(ClaimQuest()).summary
    assert (realm.gold(), realm.world.all(Quest), realm.matters) == (gold, [], [])


@pytest.mark.parametrize(("die", "people"), [(3, 2940), (4, 2880)])
def test_a_parley_is_settled_by_a_die(die, people):
    realm = barony("encounters")
    realm.dice.always |= {"desk.attempt": die, "encounters.deaths_percent": 4}
    summoned(realm, "raid", creature="goblin").answer("approve")
    alone(realm).answer("parley")
    assert (realm.people(), realm.matters) == (people, [])


def test_a_crisis_is_heard_once_a_turn():
    realm = alone(Marches(forts=[fort("manorhouse", 20)]))
    realm.arrange(lambda game: roll_crisis(game, ASHFORD, HOME, ()).approve(game))
    for die in (6, 1):
        realm.dice.always["desk.attempt"] = die
        summary = realm.answer("in-person").summary
    assert "once a turn" in summary
    assert at_large(realm.world, State.CRISIS)
    realm.advance("week")
    realm.answer("in-person")
    assert not at_large(realm.world, State.CRISIS)


def test_an_empty_fort_goes_only_to_troops_who_stand_in_it():
    land = {"0101": {"fort": "Major Castle"}}
    realm = alone(Marches(forts=[fort("manorhouse", 20)], land=land))
    assert "troops in the hex" in realm.order(ClaimHex(hex="0101")).summary
    assert "0101" not in realm.held()
    realm.place("0101")
    assert "settled" in realm.order(ClaimHex(hex="0101")).summary
    assert "0101" in realm.held()


def test_a_claim_clears_empty_land_in_reach_but_takes_no_rival_s():
    land = {"0706": {"domain": "Carrow", "people": 90}}
    realm = alone(Marches(forts=[fort("stone tower", 20, mounted=True)], carrow=[], land=land))
    assert "only in war" in realm.order(ClaimHex(hex="0706")).summary
    realm.give(RuleOnLand(hex="0708", cleared=False))
    realm.order(ClaimHex(hex="0708"))
    assert ("0706" in realm.held(), "0708" in realm.held()) == (False, True)


def test_a_word_of_a_plan_does_not_turn_a_dragon_into_an_even_chance():
    realm = alone(Marches(forts=[fort("stone tower", 20, mounted=True)]))
    dragon = Foe(name="dragon", count=1, cr=20)
    realm.arrange(lambda game: settle_lair(game, ASHFORD, "0706", dragon))
    realm.order(ClaimHex(hex="0706", how="Boldly."))
    assert not realm.hex("0706").cleared
    assert [matter.audience for matter in realm.matters] == [DM]


def test_a_new_barony_brings_no_coin_into_the_game():
    realm = alone(frontier())
    realm.give(Settle())
    realm.arrange(lambda game: game.put(game.get(Lordship, ASHFORD).with_(title=Title.DUKE)))
    before = realm.gold()
    realm.give(GrantLand(region=regions_of(realm.world, ASHFORD)[-1].seat, to="Newby"))
    newby = called(realm.world, "Newby")
    assert (newby.overlord, realm.gold(newby.id), realm.gold()) == (ASHFORD, 0, before)


def test_a_nation_records_one_leader_and_no_sorcerer():
    realm = alone(Nations())
    great, able = "Backing 5, Influence 5, Resources 5", "Backing 4, Influence 4"
    ruler = Actor(called(realm.world, CITY).players[0])
    verdicts = [
        realm.give(RecordLeader(name=name, traits=traits), ruler).summary
        for name, traits in (("Ann", great), ("Bo", able), ("Cy", able))
    ]
    assert "a savant at most" in verdicts[0]
    assert verdicts[1].endswith("is granted.")
    assert "only one leader" in verdicts[2]
    assert [leader.name for leader in leaders_of(realm.world, domain_id(CITY))] == ["Bo"]


@pytest.mark.parametrize("more", [{"traits": "Backing 4, Cult 4, War 6"}, {"excellencies": "War"}])
def test_a_leader_whom_nobody_vouches_for_is_a_mortal(more):
    realm = alone(Nations())
    order = RecordLeader(**{"name": "Bo", "traits": "Backing 4, Influence 4"} | more)
    assert "is a mortal" in realm.give(order, Actor(called(realm.world, CITY).players[0])).summary
    assert not leaders_of(realm.world, domain_id(CITY))


def test_a_new_nation_is_no_greater_than_the_greatest():
    realm = alone(Nations())
    assert "at most" in realm.give(CreateNation(name="Vast", magnitude=9), Actor(9)).summary
    realm.give(CreateNation(name="Small", magnitude=2), Actor(9))
    assert (called(realm.world, "Vast"), called(realm.world, "Small").players) == (None, (9,))


@pytest.mark.parametrize(
    "systems",
    [("dominion", "encounters", "liege"), ("holdings", "encounters"), ("holdings", "mandate")],
)
def test_random_play_never_waits_on_the_desk(systems):
    random = Random(str(systems))
    realm = Realm(
        SecretDice(str(systems)),
        {"encounters": {"positive_from": 12}, "dominion": {"events": "raw"}},
        systems=systems,
        hexes=[
            {"hex": f"0{x}0{y}", "terrain": "plains"}
            | ({"domain": name, "families": 300, "fort": "manorhouse"} if y == 1 else {})
            for x, name in ((1, "Ashford"), (2, "Carrow"), (3, "Crown"))
            for y in (1, 2, 3)
        ],
        domains=[{"name": name, "treasury": 20_000} for name in ("Ashford", "Carrow", "Crown")],
    )
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=(1,))))
    kinds = [kind for kind in kinds_for(alone(realm).world) if not issubclass(kind, DmOrder)]
    for step in range(300 * FUZZ):
        with suppress(Refusal, ValidationError):
            realm.give(*_a_move(random, realm.world, kinds, step))
        for matter in realm.world.where(Matter, "audience", DM):
            assert matter.question.tag in {*OWN_WORDS, "invitation"}
            assert matter.question.needs_a_person(realm.world)
    assert realm.world.turn > 10
    assert not [change for change in realm.ledger if change.why == "Deposit"]


def _a_move(random, world, kinds, step):
    if step % 25 == 0:
        return Advance(), REFEREE
    if (decisions := world.where(Matter, "stage", Stage.DECISION)) and random.random() < 0.5:
        matter = random.choice(decisions)
        option = random.choice(options_of(world, matter))
        words = "Go." if option.needs_words else ""
        return Answer(matter=matter.id, option=option.id, words=words), REFEREE
    order, actor = an_order(random, world, random.choice(kinds))
    return order, actor if isinstance(order, RulerOrder) else Actor(random.randint(1, 3))


def test_a_bard_s_choice_that_leaves_a_blank_is_rolled_again_at_once(dice):
    realm = alone(lands(dice, ("0101", "hills", "Ashford")))
    realm.arrange(lambda game: owe_favour(game, ASHFORD, "bard"))
    dice.script("encounters.civilized", 61, 61, 61)
    dice.script("encounters.services", 6, 6, 1)
    realm.arrange(lambda game: civilized_check(game, ASHFORD, None).publish(game))
    realm.answer("first")
    (matter,) = realm.matters
    assert (matter.stage, matter.question.kind) == (Stage.DECISION, "sage")


def on_a_quest(dice, kind, **form):
    """For 600 gp."""
    realm = lands(dice, ("0101", "hills", "Ashford"), ("0201", "hills", None))
    script(dice, reward=[1], amount=[1, 2, 3])
    summoned(realm, kind)
    if form:
        edit(realm, form)
    realm.answer("approve")
    realm.answer("accept")
    return alone(realm)


def test_a_quest_to_take_a_hex_pays_only_once_it_is_held(dice):
    realm = on_a_quest(dice, "conquer")
    with pytest.raises(Refusal, match="when you hold hex 0201"):
        realm.give(ClaimQuest())
    hand_over(realm, "0201", ASHFORD)
    realm.give(ClaimQuest())
    assert (realm.gold(), realm.world.all(Quest)) == (10_600, [])


def test_a_conquest_that_the_map_does_not_name_waits_for_a_person(dice):
    realm = on_a_quest(dice, "conquer", **{"The place, rival or thing": "the Moon"})
    realm.give(ClaimQuest())
    assert (realm.gold(), len(realm.matters)) == (10_000, 1)


def test_a_defence_takes_troops(dice):
    realm = on_a_quest(dice, "defend")
    realm.arrange(lambda game: game.remove(game.all(Force)[0]))
    with pytest.raises(Refusal, match="It takes troops"):
        realm.give(ClaimQuest())


def test_a_trade_route_that_a_party_opens_is_recorded(dice):
    dice.always |= {"desk.attempt": 1, "encounters.choice": 1}
    realm = on_a_quest(dice, "trade-route", **{"The place, rival or thing": "Tyre"})
    realm.give(ClaimQuest())
    assert realm.world.get(Estate, ASHFORD).trade_routes == 1


def test_ability_scores_are_rolled_whatever_a_founder_claims():
    bases = set()
    for claimed in (18, 108):
        realm = alone(Realm(SecretDice("a"), systems=["dominion"]))
        realm.give(GainDominion(name="Elm", abilities=claimed), PLAYER)
        bases.add(realm.world.all(Confidence)[0].score)
    assert len(bases) == 1


@pytest.mark.parametrize(
    ("choice", "order"),
    [(2, HoldTournament()), (1, DeclareHoliday(name="May"))],
)
def test_an_occasion_that_the_books_know_must_be_held(choice, order):
    realm = barony("encounters", "dominion", treasury=50_000)
    realm.dice.always["encounters.choice"] = choice
    summoned(realm, "host").answer("approve")
    realm.answer("accept")
    alone(realm).refuses(ClaimQuest(), "That quest is done when you")
    realm.give(order)
    assert "A quest is done" in realm.told()
    assert not realm.world.all(Quest)


@pytest.mark.parametrize(("attempt", "traced", "regard"), [(1, 3, 0), (1, 2, -4), (6, 6, -4)])
def test_a_rival_remembers_sabotage_that_it_finds_out(attempt, traced, regard):
    realm = kingdom(
        systems=["encounters"], ashford={"treasury": 1000}, carrow={"temperament": "builder"}
    )
    realm.dice.always |= {"desk.attempt": attempt, "encounters.found_out": traced}
    realm.dice.always["encounters.target"] = 1
    summoned(realm, "sabotage").answer("approve")
    realm.answer("accept")
    alone(realm).give(ClaimQuest(domain="Ashford"))
    assert regard_of(realm.world, CARROW).get(ASHFORD, 0) == regard
    assert ("is found out" in realm.told()) == bool(regard)
