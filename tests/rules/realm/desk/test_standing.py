import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.matters import Decision, Stage, Stance, ask_ruler
from demesne_rules.engine.words.wording import Reader, word
from demesne_rules.realm.desk.absence import ComeBack, GoAway, RulerLeft, RulerReturned
from demesne_rules.realm.desk.answers import StanceNotFollowed
from demesne_rules.realm.desk.stances import SetNpcStance, SetStance
from demesne_rules.realm.desk.standing import default_of, is_away
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.money.treasury import Treasury, move_cash
from demesne_rules.realm.projects.building import SHELVE, Estimate, Quotation
from demesne_rules.realm.projects.projects import projects_of
from demesne_rules.realm.views.standing import npc_report, standing_report
from demesne_rules.systems.dominion.vassals.fealty import Oath
from demesne_rules.systems.dominion.vassals.war import Summons
from tests.harness.realm import ASHFORD, CARROW, barony, kingdom, plain
from tests.harness.shires import COLUMN, PLAYERS, Shires


@pytest.fixture
def realm(dice):
    dice.always |= {"encounters.price": 2, "encounters.number": 2, "encounters.worse": 6}
    return Shires(dice, COLUMN[:1], ("encounters",))


def stand(realm, decision, answer):
    realm.give(SetStance(domain="Ashford", decision=decision, answer=answer))


def raided(realm, times=1):
    for _ in range(times):
        realm.give(CallEvent(event="raid", creature="bandit"))
    for _ in range(times):
        realm.answer("approve")


def defaults(realm):
    """As each prompt shows it, from its court's view."""
    views = ((realm.world.seen_by(m.audience), m.question) for m in realm.matters)
    return [default_of(view, question).id for view, question in views]


def page(realm):
    view = realm.world.seen_by(court(ASHFORD))
    return plain(standing_report(view, view.get(Domain, ASHFORD)))


def test_a_standing_order_answers_at_the_deadline_and_not_before(realm):
    stand(realm, "Raiders", "pay")
    raided(realm)
    price = realm.matters[0].question.threat.tribute / 100
    realm.advance("week")
    # The raid itself has taken half of a tenth of the treasury.
    assert (defaults(realm), realm.gold()) == (["pay"], 950)

    realm.advance("week")

    assert realm.gold() == 950 - price < 950
    assert "Raiders and other reports: always pay off" in page(realm)


def test_an_order_that_cannot_be_paid_for_gives_way_and_says_so(realm):
    stand(realm, "raiders", "pay off")
    raided(realm)
    realm.arrange(lambda game: move_cash(game, ASHFORD, -game.get(Treasury, ASHFORD).cash, "Gone"))
    assert defaults(realm) == ["ignore"]

    realm.advance("week", 2)

    fact = realm.fact(StanceNotFollowed)
    assert (fact.answer.id, fact.hindrance.endswith("only 0 gp can be spent")) == ("ignore", True)


def test_an_answer_that_is_not_offered_gives_way(realm, dice):
    stand(realm, "raiders", "keep watch")
    raided(realm)
    realm.change(realm.matters[0], question=realm.matters[0].question.with_(watched=True))
    realm.advance("week", 2)
    assert realm.fact(StanceNotFollowed).hindrance == "that answer is not open this time"


def test_a_refusal_that_was_not_foreseen_is_rolled_back(realm):
    stand(realm, "prices", "build")
    estimate = Estimate(kind="mill", hex="0101", cost=100, weeks=9)
    realm.arrange(lambda g: ask_ruler(g, Quotation(domain=ASHFORD, estimate=estimate, note="")))
    realm.change(realm.region("0101"), rebels=10)

    realm.advance("week", 2)

    assert "while its region is in revolt. The answer given: Not now." in realm.told()
    assert not projects_of(realm.world, ASHFORD)


def test_standing_orders_ask_for_one_ruling_a_turn(realm):
    stand(realm, "raiders", "parley")
    raided(realm, 3)
    assert defaults(realm) == ["parley", "ignore", "ignore"]

    realm.advance("week", 2)

    assert [matter.stage for matter in realm.matters] == [Stage.REQUEST]
    assert ["one ruling" in each.hindrance for each in realm.facts(StanceNotFollowed)] == [True] * 2


def test_a_domain_without_a_player_asks_for_no_ruling(realm):
    stand(realm, "raiders", "parley")
    realm.change(realm.world.get(Domain, ASHFORD), players=())
    raided(realm)

    assert defaults(realm) == ["ignore"]
    realm.refuses(SetNpcStance(decision="raiders", answer="parley"), "asks for no rulings")


def test_npc_orders_yield_to_a_domain_s_own_and_do_not_bind_players():
    realm = kingdom()
    realm.arrange(lambda game: ask_ruler(game, Summons(domain=ASHFORD, liege=CARROW, troops=5)))
    assert defaults(realm) == ["refuse"]

    realm.give(SetNpcStance(decision="calls", answer="answer"))
    assert defaults(realm) == ["answer"]
    stand(realm, "calls to arms", "refuse")
    assert defaults(realm) == ["refuse"]
    assert "Ashford: calls to arms: refuse" in plain(npc_report(realm.world))
    stand(realm, "calls to arms", "default")
    assert defaults(realm) == ["answer"]

    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=(1,))))
    assert defaults(realm) == ["refuse"]
    assert "always" not in page(realm)


def test_an_oath_that_cannot_be_sworn_is_not_shown_as_the_default():
    realm = kingdom()
    stand(realm, "oaths", "agree")
    realm.arrange(lambda game: ask_ruler(game, Oath(domain=ASHFORD, vassal=CARROW, liege=ASHFORD)))
    assert defaults(realm) == ["refuse"]


def test_only_these_decisions_take_no_standing_order():
    assert {tag for tag, kind in RULES.kinds(Decision).items() if kind.custom is None} == {
        "dilemma",
        *("dominion.quandary", "encounters.fork", "mandate.stirred"),
        *("mandate.looming", "tribute-offer", "war.driven-out"),
    }


def test_bad_standing_orders_are_refused(realm):
    realm.refuses(SetStance(decision="holidays", answer="keep"), "no kind of decision")
    realm.refuses(SetStance(decision="quests", answer="pay"), "accept, decline or default")
    order = SetStance(domain="Ashford", decision="quests", answer="accept")
    realm.refuses(order, "do not rule", PLAYERS[CARROW])
    realm.refuses(SetNpcStance(decision="quests", answer="accept"), "Only a DM", PLAYERS[ASHFORD])


def test_an_absence_of_two_turns_ends_by_itself(realm):
    realm.order(GoAway(turns=2))
    assert realm.fact(RulerLeft, DM).absence.last_turn == 2
    realm.advance("week")
    assert is_away(realm.world, ASHFORD)

    realm.advance("week")

    assert not is_away(realm.world, ASHFORD)
    assert realm.fact(RulerReturned, DM).domain == ASHFORD


def test_an_open_absence_lasts_until_the_ruler_comes_back(realm):
    realm.refuses(ComeBack(), "not away")
    realm.order(GoAway())
    realm.advance("week", 3)
    assert "Away until further notice" in page(realm)

    realm.order(ComeBack())

    assert not is_away(realm.world, ASHFORD)


def test_a_refusal_that_stops_a_standing_order_is_a_sentence_of_its_own():
    cause = "Nothing can be built in hex 0101 while its region is in revolt"
    fact = StanceNotFollowed(
        ASHFORD, "A price", Stance("build", "build", "Start the work"), cause, SHELVE
    )
    world = barony("liege").world
    assert word(fact, Reader(world, 0)).text.startswith(f"The order is “build”. {cause}. The")


def test_a_negative_setting_has_a_true_minus_and_is_read_back():
    realm = barony("dominion")
    done = realm.give(Configure(setting="dominion.holiday_skipped", value="−8"))
    assert done.summary == "dominion.holiday_skipped is now −8."
