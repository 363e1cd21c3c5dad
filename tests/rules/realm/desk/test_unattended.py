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
from demesne_rules.realm.domains.domains import Domain, called
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.incidents.free_orders import SendOrder
from demesne_rules.realm.land.settling import Settle
from demesne_rules.realm.money.payments import Deposit
from demesne_rules.systems.dominion.vassals.gaining import GainDominion
from demesne_rules.systems.dominion.vassals.titles import ClaimTitle
from demesne_rules.systems.encounters.quests.quests import ClaimQuest, Quest
from demesne_rules.systems.liege.policy import SetPolicy, policy_of
from tests.harness.chance import an_order, kinds_for
from tests.harness.fuzz import FUZZ
from tests.harness.realm import ASHFORD, Realm, barony, kingdom
from tests.rules.realm.land.test_settling import frontier
from tests.rules.systems.encounters.scenes import summoned

NO_DM = Configure(setting="approval.all_automatic", value="on")
PLAYER = Actor(1)
OWN_WORDS = {
    *("free-order", "response", "dominion.handling", "liege.suppression", "mandate.stunt"),
    *("encounters.clearing", "encounters.proposal"),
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
    alone(realm).give(ClaimQuest())
    assert (realm.gold(), realm.world.all(Quest), realm.matters) == (gold, [], [])


@pytest.mark.parametrize(("die", "people"), [(3, 2940), (4, 2880)])
def test_a_parley_is_settled_by_a_die(die, people):
    realm = barony("encounters")
    realm.dice.always |= {"desk.attempt": die, "encounters.deaths_percent": 4}
    summoned(realm, "raid", creature="goblin").answer("approve")
    alone(realm).answer("parley")
    assert (realm.people(), realm.matters) == (people, [])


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
