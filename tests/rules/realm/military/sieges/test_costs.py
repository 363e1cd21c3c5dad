"""What a siege keeps from its defender: income, labour, goods and fresh troops."""

import pytest

from demesne_rules.engine.audience import court
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import forces_of
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.sieges.orders import AttackWalls, LiftSiege, OpenGates
from demesne_rules.realm.projects.labour import labour_given
from demesne_rules.systems.dominion.economy.peasant_army import Muster
from demesne_rules.systems.dominion.economy.statement import Statement
from demesne_rules.systems.encounters.visitors.leases import Lease, LeasePaid
from demesne_rules.systems.holdings.forts.manning import Levy
from demesne_rules.systems.holdings.settlements.requisition import goods_ceiling
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, PLAYERS
from tests.harness.sieges import LAND, Front


def walled_town():
    hexes = [each | {"fort": "wooden fort"} if each["hex"] == "0104" else each for each in LAND]
    return Front(systems=("holdings",), hexes=hexes, host=200)


@pytest.mark.parametrize("weeks", [1, 3])
def test_the_hex_pays_nothing_for_each_week_under_siege(weeks):
    """560 of Carrow's 860 families live in the town, and each pays 1 gp and gives 10 in work."""
    front = Front().besieging()
    front.advance("week", weeks)
    assert front.services(CARROW) == (860 - 140 * weeks) * 9
    front.order(LiftSiege())
    front.advance()
    (tax,) = (c for c in front.fact(Statement, court(CARROW)).changes if c.why == "Tax")
    assert tax.amount == (860 - 140 * weeks) * 100
    assert f"less {140 * weeks} families' worth" in front.told(court(CARROW))


def test_a_besieged_hex_pays_no_lease_and_gives_no_labour():
    front = Front(systems=("encounters",))
    lease = Lease(id="l", domain=CARROW, name="Mine", hex="0104", monthly=5000, payments=3)
    front.arrange(lambda game: game.put(lease))
    labour = labour_given(front.world, CARROW)
    front.besieging()
    assert labour_given(front.world, CARROW) == labour * 1500 // 4300 > 0
    front.advance()
    assert [change.amount for change in front.fact(LeasePaid, court(CARROW)).changes] in ([], [0])


def test_nothing_is_requisitioned_from_a_besieged_town():
    front = walled_town()
    assert goods_ceiling(front.world, CARROW, 1) > 0
    assert goods_ceiling(front.besieging().world, CARROW, 1) == 0


def test_no_levy_appears_inside_a_siege_or_among_the_occupiers():
    front = walled_town().besieging()
    front.refuses(Levy(count=1), "No levy can gather in hex 0104", PLAYERS[CARROW])
    front.order(OpenGates(), CARROW)
    front.refuses(Levy(count=1), "No levy can gather in hex 0104", PLAYERS[CARROW])


def test_troops_gather_in_free_land_while_the_seat_is_cut_off():
    front = Front().besieging()
    front.order(Muster(peasants=50), CARROW)
    front.order(Hire(count=10), CARROW)
    front.advance("week", 2)
    camps = {force.name: force.hex for force in forces_of(front.world, CARROW)}
    assert camps == {"Household": "0104", "Peasant army": "0103", "Free company": "0103"}
    assert front.world.get(Hex, "0104").holder == CARROW


def test_a_statement_counts_no_part_of_a_family():
    """A quarter of the town's 561 families is 140.25."""
    front = Front(
        hexes=[each | {"people": 2805} if each["hex"] == "0104" else each for each in LAND]
    )
    front.besieging().advance("week")
    front.order(LiftSiege())
    front.advance()
    assert "less about 140 families' worth" in front.told(court(CARROW))


def test_a_force_that_is_no_more_has_no_morale_to_report():
    front = Front(host=2000)
    front.order(AttackWalls(assault=True))
    front.answer("approve")
    told = front.told(court(CARROW))
    assert "Troops in Household: 20 → 0" in told
    assert "Morale of Household" not in told
    assert "The force of Carrow: was scattered in hex 0104" in front.told(court(ASHFORD))
