import pytest

from demesne_rules.engine.ledger import net_changes
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Amend
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.incidents.free_orders import OrderAnswered, SendOrder
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import forces_of
from tests.harness.realm import ASHFORD, barony


def ordered(*systems):
    realm = barony(*systems, treasury=1000)
    realm.give(SendOrder(text="Drain the marsh."))
    return realm


def edit(realm, **values):
    return Amend(matter=realm.matters[0].id, values=values)


def test_the_dm_answers_with_words_and_effects():
    realm = ordered("dominion")
    more = "Item: A bog oak; 50 XP; confidence +5; stores=1.2k"
    realm.give(
        edit(realm, note="Dry.", treasury="−2 gp 5 sp", people="+30", troops="-5", more=more)
    )
    assert realm.gold() == 1000
    assert "Troops lost: 5\nCoin paid: 2.50 gp\nPeople gained: 30" in realm.prompt()

    realm.answer("approve")

    estate = realm.world.get(Estate, ASHFORD)
    assert (realm.gold(), realm.people(), realm.xp()) == (997.5, 3030, 50)
    assert (estate.belongings, estate.stores) == (("A bog oak",), 1200)
    assert forces_of(realm.world, ASHFORD)[0].troops == 15
    fact = realm.fact(OrderAnswered)
    assert (fact.subject, fact.words) == ("“Drain the marsh.”", "Dry.")
    assert net_changes(fact.changes)[ASHFORD]["confidence"] == (250, 255)


@pytest.mark.parametrize("system", ["holdings", "encounters", "liege", "mandate"])
def test_it_works_under_each_system_alone(system):
    realm = ordered(system)
    realm.refuses(edit(realm, more="confidence 5"), "not an effect in this campaign")
    realm.give(edit(realm, treasury="200", troops="10", more="xp -5"))
    realm.answer("approve")

    assert (realm.gold(), realm.xp()) == (1200, 0)
    assert sum(force.troops for force in forces_of(realm.world, ASHFORD)) == 30


def test_the_dm_can_hand_over_the_most_that_the_box_takes():
    realm = ordered()
    realm.give(edit(realm, treasury="1,000,000m", people="100m", more="stores 100m"))
    realm.answer("approve")
    assert realm.gold() == 10**12 + 1000


def test_a_refusal_carries_the_words_but_no_effect():
    realm = ordered()
    realm.give(edit(realm, note="Too deep.", treasury="-100"))
    realm.answer("veto")
    assert realm.gold() == 1000
    assert "Too deep." in realm.told()


@pytest.mark.parametrize(
    ("values", "cause"),
    [
        ({"treasury": "lots"}, "Treasury: “lots” is not a plain number"),
        ({"people": "1.5"}, "People: give a whole number"),
        ({"troops": "--5"}, "Troops"),
        ({"more": "a horn"}, "is not an effect"),
        ({"more": "xp 5, confidence 5"}, "More"),
        ({"more": "xp 100m; xp 1"}, "comes to at most 100,000,000"),
        ({"more": "\u0131tem A horn"}, "is not an effect"),
        ({"more": "item " + "x" * 101}, "at most 100"),
    ],
)
def test_effects_that_cannot_be_read_are_refused(values, cause):
    realm = ordered("dominion")
    realm.refuses(edit(realm, **values), cause)


@pytest.mark.parametrize(
    ("values", "cause"),
    [({"treasury": "-1,001"}, "holds only 1,000"), ({"people": "5"}, "no land")],
)
def test_effects_are_checked_on_approval(values, cause):
    realm = ordered()
    realm.give(edit(realm, **values))
    realm.arrange(lambda game: transfer_land(game, [game.get(Hex, "0101")], None, "Lost"))
    with pytest.raises(Refusal, match=cause):
        realm.answer("approve")


def test_a_domain_has_at_most_three_waiting():
    realm = ordered()
    realm.refuses(SendOrder(text="  "), "Write what")
    for _ in range(2):
        realm.give(SendOrder(text="And another thing."))
    realm.refuses(SendOrder(text="One more."), "3 orders of Ashford are waiting")
