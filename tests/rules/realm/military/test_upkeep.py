"""Morale, desertion, hiring and supply, against the war rulings' numbers."""

import pytest

from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.engine.matters import waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades.realm.morale import MORALE
from demesne_rules.engine.world import HouseRules
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war
from demesne_rules.realm.domains.domains import Estate, store_supplies
from demesne_rules.realm.military.field.homeward import TurnedBackForFood
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.forces import Arm, Force, Unit, forces_of, lose_share
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.hunger import Hunger, HungerSuffered
from demesne_rules.realm.military.levies import HirelingsArrived, levy_room
from demesne_rules.realm.military.morale import move_morale, set_morale
from demesne_rules.realm.military.regrouping import Disband, Split
from demesne_rules.realm.military.wages import WentUnpaid
from demesne_rules.realm.money.treasury import move_cash
from tests.harness.realm import ASHFORD, Realm
from tests.harness.shires import CARROW, Shires, land


def wilds(dice=None):
    """Four days to a hex, and nobody to forage."""
    empty = (land(f"010{row}") for row in range(2, 10))
    return Shires(dice, [land("0101", "The Downs", "Ashford", 3000), *empty])


def penniless(realm):
    realm.arrange(lambda game: move_cash(game, ASHFORD, -round(realm.gold() * 100), "Squandered"))


@pytest.mark.parametrize(("start", "after"), [(5, 7), (8, 9), (9, 9), (12, 10)])
def test_a_quiet_week_moves_morale_1_toward_9(start, after):
    realm = Shires()
    realm.arrange(lambda game: set_morale(game, realm.force(), start, "A scene"))
    realm.advance("week", 2)
    assert realm.force().morale == after
    own = (change for change in realm.ledger if change.domain == ASHFORD)
    assert sum(c.amount for c in own if c.figure == "morale of Household") == after


def test_a_week_with_a_fight_in_it_is_no_rest():
    realm = Shires()
    realm.arrange(lambda game: move_morale(game, realm.force(), -2, "Battle"))
    realm.advance("week", 2)
    assert realm.force().morale == 8


@pytest.mark.parametrize(
    ("faces", "lost"),
    [((2, 3), 0), ((3, 3), 10), ((3, 4), 10), ((4, 4), 20), ((5, 5), 20), ((5, 6), 30)],
)
def test_four_hungry_days_cost_4_morale_and_a_check(dice, faces, lost):
    realm = wilds(dice)
    realm.place("0109", units=(Unit(count=100),), supplies=300)
    dice.script("liege.hunger", *faces)
    realm.advance("week")
    assert realm.force().morale == 5
    if lost:
        realm.settle("is starving")
    assert (realm.fact(HungerSuffered).lost, realm.force().troops) == (lost, 100 - lost)
    assert not realm.matters


def test_a_loss_reckoned_before_a_battle_takes_the_same_share_after_it(dice):
    realm = wilds(dice)
    realm.place("0109", units=(Unit(count=100),))
    dice.script("liege.hunger", 6, 6)
    realm.advance("week")
    assert waiting(realm.world, Hunger)[0].losses == 30
    realm.arrange(lambda game: lose_share(game, [realm.force()], 60, "Battle"))
    realm.settle("is starving")
    assert realm.force().troops == 40 - 12


def test_the_hunger_house_rule_still_softens_the_loss():
    realm = wilds()
    realm.arrange(lambda game: game.put(HouseRules(text='[liege]\nhunger = "1d2"')))
    realm.place("0109")
    realm.advance("week")
    assert (realm.force().morale, realm.force().troops, realm.matters) == (2, 20, [])


@pytest.mark.parametrize("system", ["liege", "holdings", "dominion"])
def test_an_unpaid_month_costs_2_morale_and_a_check_of_those_in_pay(dice, system):
    realm = Shires(dice, systems=(system,))
    realm.change(realm.force(), units=(Unit(count=20), Unit(count=5000, wages_from=0)))
    dice.script("war.unpaid_check", 5, 5)
    realm.advance()
    assert realm.fact(WentUnpaid).deserters == 1000
    assert (realm.force().morale, [unit.count for unit in realm.force().units]) == (7, [20, 4000])
    realm.order(Split())
    realm.advance("week")
    assert [force.morale for force in forces_of(realm.world, ASHFORD)] == [7, 7]


def test_an_army_that_is_never_paid_melts_away():
    realm = wilds()
    realm.change(realm.force(), units=(Unit(count=5000, wages_from=0),))
    realm.advance("season", 4)
    assert realm.force().troops < 500


def test_morale_recovers_once_a_month_is_paid(dice):
    realm = wilds(dice)
    realm.change(realm.force(), units=(Unit(count=10, wages_from=0),))
    penniless(realm)
    dice.script("war.unpaid_check", 1, 1)
    realm.advance()
    realm.arrange(lambda game: move_cash(game, ASHFORD, 100_00, "Deposit"))
    realm.advance(times=2)
    assert (realm.force().morale, realm.force().troops) == (9, 10)


def test_hirelings_arrive_after_two_weeks_and_are_no_levy():
    realm = Shires()
    realm.order(Hire(count=100, name="Ravens"))
    assert levy_room(realm.world, ASHFORD) == 300
    realm.advance("week")
    realm.refuses(Move(domain="Ashford", force="Ravens", to="0102"), "still mustering")
    realm.advance("week")
    assert realm.fact(HirelingsArrived).force.troops == 100


def test_hirelings_whose_force_has_left_home_form_their_own():
    realm = wilds()
    realm.order(Hire(count=10, into="Household"))
    realm.order(Move(to="0109"))
    realm.advance("week", 2)
    assert [(f.hex, f.troops) for f in realm.world.all(Force)] == [("0104", 20), ("0101", 10)]


@pytest.mark.parametrize(("people", "most"), [(3000, 150), (200, 50)])
def test_a_month_finds_one_hireling_in_20_people_or_50(people, most):
    realm = Shires(hexes=[land("0101", "The Downs", "Ashford", people)])
    realm.refuses(Hire(count=most + 1), f"can find {most} hirelings")
    realm.order(Hire(count=most, name="Ravens"))
    realm.order(Disband(force="Ravens"))
    realm.refuses(Hire(count=1), "0 are left")
    realm.order(Hire(count=1, arm="wagons"))
    realm.advance()
    realm.order(Hire(count=most))


def test_a_force_that_leaves_home_draws_the_stores_and_buys_the_rest():
    realm = wilds()
    realm.arrange(lambda game: store_supplies(game, ASHFORD, 100, "Foraging"))
    realm.unasked(Move(to="0102"))
    assert (realm.force().supplies, realm.gold()) == (300, 998)
    assert realm.world.get(Estate, ASHFORD).stores == 0


def test_a_march_at_home_buys_nothing():
    realm = Shires()
    realm.order(Move(to="0103"), CARROW)
    assert (realm.force(CARROW).supplies, realm.gold(CARROW)) == (0, 1000)


def test_a_march_that_must_starve_there_or_back_asks_first():
    realm = wilds()
    assert "starve on the 12 days back" in realm.warning(Move(to="0104"))
    penniless(realm)
    assert "starve on the way" in realm.warning(Move(to="0102"))


@pytest.mark.parametrize("goal", ["0102", "0103"])
def test_a_force_with_nothing_to_forage_is_home_before_it_goes_hungry(goal):
    realm = wilds()
    realm.unasked(Move(to=goal))
    realm.advance()
    assert realm.fact(TurnedBackForFood).place == goal
    assert (realm.force().hex, realm.force().morale, realm.matters) == ("0101", 9, [])


@pytest.mark.parametrize(("war", "ends_in"), [(True, "0103"), (False, "0101")])
def test_unbidden_it_forages_an_enemy_and_starts_no_war(war, ends_in):
    realm = Shires(name_raiders="always")
    realm.change(realm.force(CARROW), hex="0104")
    realm.alter("0104", region=realm.region("0103").id)
    realm.change(realm.region("0103"), seat="0104")
    if war:
        realm.arrange(lambda game: act_of_war(game, ASHFORD, CARROW))
    realm.place("0103", supplies=200)
    realm.advance()
    assert (realm.force().hex, realm.force().morale) == (ends_in, 9)
    assert (are_enemies(realm.world, ASHFORD, CARROW), realm.unrest("0103") > 0) == (war, war)


def test_an_old_campaign_s_hungry_and_unpaid_troops_are_not_at_rest():
    def force(domain, wages_from=None, **fields):
        return {"domain": domain, "units": [{"count": 9, "wages_from": wages_from}], **fields}

    hunger = {"tag": "liege.hunger", "forces": ["starved"], "days": 8, "losses": 4}
    world = MORALE.world(
        {
            "force": {
                "household": force("poor", forages_when_low=True),
                "unpaid": force("poor", 0),
                "hungry": force("rich", 0, hungry_days=3),
                "starved": force("rich"),
            },
            "matter": {"m": {"question": hunger}},
            "dominion.arrears": {"a": {"debtor": "poor", "creditor": None}},
        }
    )
    assert [each["morale"] for each in world["force"].values()] == [9, 7, 6, 1]
    assert not world["force"]["household"]["forages_when_low"]
    carried = world["matter"]["m"]["question"]
    assert (carried["losses"], [week["morale"] for week in carried["weeks"]]) == (4, [2, 1])


def fielded(forces):
    scenario = read_scenario(
        f"""name = "Test"
        hexes = [
          {{ hex = "0101", terrain = "hills", domain = "Ashford", people = 900 }},
          {{ hex = "0102", terrain = "hills" }},
          {{ hex = "0103", terrain = "water" }},
        ]
        [[domains]]
        name = "Ashford"
        forces = [{forces}]""".encode()
    )
    return Realm(hexes=scenario.hexes, domains=scenario.domains)


def test_a_scenario_fields_forces():
    realm = fielded(
        '{ name = "Host", hex = "0102", supplies = 3100, troops = { "heavy foot" = 200 } },'
        '{ name = "Train", troops = { Wagons = 2, archers = 0 } }'
    )
    host, train = realm.world.all(Force)
    assert (host.hex, host.supplies, realm.world.get(Estate, ASHFORD).stores) == ("0102", 3000, 100)
    assert host.units == (Unit(arm=Arm.HEAVY_FOOT, count=200, wages_from=0),)
    assert (train.hex, train.units) == ("0101", (Unit(arm=Arm.WAGONS, count=2),))


@pytest.mark.parametrize(
    ("forces", "cause"),
    [
        ('{ name = "Host", hex = "0103", troops = { archers = 1 } }', "no land in hex 0103"),
        ('{ name = "Host", hex = "0909", troops = { archers = 1 } }', "no land in hex 0909"),
        ('{ name = "Host", hex = 1.10, troops = { archers = 1 } }', "in quotes"),
        ('{ name = "Host", troops = { archers = 0 } }', "needs troops"),
        ('{ name = "Host", troops = { archers = 1, Archers = 2 } }', "listed 2 times"),
        ('{ name = "Host", troops = { dragons = 1 } }', "dragons"),
        ('{ name = "Host", troops = { archers = 1 } },' * 2, "listed 2 times"),
    ],
)
def test_a_scenario_s_bad_force_is_refused(forces, cause):
    with pytest.raises(Refusal, match=cause):
        fielded(forces)
