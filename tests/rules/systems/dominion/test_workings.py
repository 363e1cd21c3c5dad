"""The small print beside a number accounts for that number."""

from fractions import Fraction

from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.systems.dominion.confidence.score import adjust
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.dominion.economy.month_end import per_family
from tests.harness.realm import ASHFORD, barony, kingdom
from tests.harness.shires import CARROW


def test_a_capped_item_names_the_cap_that_held_it():
    realm = barony("dominion")

    def item(points):
        return realm.arrange(lambda game: adjust(game, ASHFORD, points, "News"))

    assert item(15).working == "+15, but one item counts for at most 10"
    for points in (10, 10, 10, 10, 5):
        item(points)
    blow = item(-10)
    assert blow.amount == -5
    assert "from +55 to +45, and nothing past 50 counts" in blow.working


def test_wages_at_war_show_the_doubling():
    realm = kingdom(ashford={"treasury": 5000})
    realm.give(Hire(domain="Ashford", count=10))
    realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    realm.advance("month", 2)
    wages = [c for c in realm.ledger if c.why == "Troops' wages" and c.domain == ASHFORD]
    assert wages[-1].working.endswith(", all × 2")


def test_a_tiny_levy_is_not_shown_as_none():
    month = barony("dominion").world.get(Assessment, ASHFORD).with_(at_work=Fraction(9999, 10_000))
    assert per_family(month, 100, Fraction(1)).endswith("less the few who are under arms")
