from fractions import Fraction

import pytest

from demesne_rules.campaign.check import check
from demesne_rules.engine.audience import EVERYONE, REFEREE, court
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.matters import waiting
from demesne_rules.realm.diplomacy.conquest import Conquered
from demesne_rules.realm.diplomacy.relations import Footing, Relation, are_enemies
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import FortKind, Hex, Settlement, hexes_of, move_people
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.combat.aftermath import BattleReported
from demesne_rules.realm.military.combat.engagement import Engagement
from demesne_rules.realm.military.combat.reckoning import Edge
from demesne_rules.realm.military.combat.tables import WallKind
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.field.meeting import AttackHeldUp
from demesne_rules.realm.military.forces import Engaged, Force, ForceStance, Muster, Unit, forces_of
from demesne_rules.realm.military.hiring import hiring_limit
from demesne_rules.realm.military.sieges.occupation import Occupation
from demesne_rules.realm.military.sieges.orders import AttackWalls, LiftSiege, OpenGates, Relieve
from demesne_rules.realm.military.sieges.pressing import Ending, SiegeEnded, SiegeRolled
from demesne_rules.realm.military.sieges.sieges import Siege, weeks_to_come
from demesne_rules.realm.military.sieges.storming import SiegeLaid, TooFewToBesiege
from demesne_rules.realm.military.sieges.walls import walls_at
from demesne_rules.realm.military.supplies import eats_today
from demesne_rules.realm.projects.works import add_work
from tests.harness.realm import ASHFORD, plain
from tests.harness.shires import CARROW, DUNMERE, PLAYERS
from tests.harness.sieges import Front


@pytest.mark.parametrize(
    ("fort", "settlement", "walls"),
    [
        (None, Settlement.VILLAGE, None),
        (FortKind.MANORHOUSE, None, WallKind.PALISADE),
        (FortKind.WOODEN_FORT, Settlement.TOWN, WallKind.TOWN),
        (FortKind.STONE_TOWER, Settlement.TOWN, WallKind.STONE),
        (None, Settlement.CITY, WallKind.STONE),
        (FortKind.MINOR_CASTLE, Settlement.CITY, WallKind.CASTLE),
        (None, Settlement.METROPOLIS, WallKind.CASTLE),
    ],
)
def test_a_hex_has_the_best_of_its_walls(fort, settlement, walls):
    world = Front().world
    assert walls_at(world, world.get(Hex, "0103").with_(fort=fort, settlement=settlement)) is walls


@pytest.mark.parametrize(("system", "walls"), [("dominion", WallKind.PALISADE), ("liege", None)])
def test_a_dominions_seat_has_a_palisade(system, walls):
    world = Front(systems=(system,)).world
    assert walls_at(world, world.get(Hex, "0101")) is walls


def test_sieges_last_as_long_as_the_ruling_says():
    world = Front().world
    means = [weeks_to_come(world, kind) for kind in WallKind]
    assert [round(float(mean), 1) for mean in means] == [3.0, 3.0, 7.6, 12.6]
    # From 10, the gates stay shut on 30, 26, 21, 15, 10, 6, 3 and 1 throws in 36.
    shut, mean = Fraction(1), Fraction(1)
    for throws in (30, 26, 21, 15, 10, 6, 3, 1):
        shut *= Fraction(throws, 36)
        mean += shut
    stone = 4 + Fraction(35, 36) + Fraction(35 * 33, 36 * 36) * mean
    assert means == [mean, mean, stone, stone + 5]


def test_a_siege_means_war_and_everyone_hears_of_it():
    front = Front()
    assert "This means war with Carrow" in front.warning(AttackWalls())
    front.besieging()
    assert are_enemies(front.world, ASHFORD, CARROW)
    assert front.fact(SiegeLaid, EVERYONE).siege in front.world.seen_by(court(DUNMERE)).all(Siege)
    assert "means war" not in front.warning(AttackWalls(assault=True))
    front.refuses(AttackWalls(), "has begun already", PLAYERS[ASHFORD])
    assert "16.7% that the gates open next week" in front.sheet(CARROW)


def test_a_siege_of_a_hidden_hex_is_known_only_to_its_sides():
    front = Front().besieging()
    front.alter("0104", hidden=True)
    front.advance("week")
    knows = [bool(front.world.seen_by(court(each)).all(Siege)) for each in PLAYERS]
    assert knows == [True, True, False]


def test_the_gates_open_when_the_dice_exceed_the_falling_figure():
    front = Front().besieging()
    front.dice.script("war.siege", 4, 5, 4, 5)
    front.advance("week", 2)
    rolled = [(fact.to_exceed, fact.next_chance) for fact in front.facts(SiegeRolled)]
    assert rolled == [(9, Fraction(10, 36)), (8, None)]
    assert not forces_of(front.world, CARROW)
    assert not front.world.all(Siege)
    assert front.holder("0104") == CARROW
    front.advance("week")
    assert front.holder("0104") == ASHFORD


def test_a_siege_needs_more_strength_and_no_preview_tells_how_much():
    even, ahead = Front(host=21), Front(host=21)
    even.muster(CARROW, "Watch", 1, "0104")
    assert even.warning(AttackWalls()) == ahead.warning(AttackWalls())
    assert even.besieging().fact(TooFewToBesiege)
    assert not even.world.all(Siege)
    assert ahead.besieging().world.all(Siege)


def test_a_siege_ends_when_the_besiegers_are_too_few_or_gone():
    front = Front().besieging()
    front.muster(CARROW, "Watch", 80, "0104")
    front.advance("week")
    assert front.fact(SiegeEnded).how is Ending.TOO_FEW

    front = Front().besieging()
    assert "Lift the siege" in front.warning(LiftSiege())
    front.order(LiftSiege())
    assert front.fact(SiegeEnded, court(CARROW)).how is Ending.WITHDRAWN
    assert front.named("Host").route[-1] == "0101"
    front.refuses(LiftSiege(), "besieging nobody", PLAYERS[ASHFORD])


def test_an_ally_in_the_garrison_is_fed():
    front = Front(systems=("liege",))
    front.arrange(lambda g: g.put(Relation(one=CARROW, other=DUNMERE, footing=Footing.ALLIANCE)))
    front.place("0104", DUNMERE)
    assert eats_today(front.world, front.force(DUNMERE))
    front.besieging()
    assert not eats_today(front.world, front.force(DUNMERE))
    assert eats_today(front.world, front.named("Host"))


@pytest.mark.parametrize("won", [True, False])
def test_an_assault_is_at_minus_one_and_a_beaten_garrison_surrenders(won):
    front = Front(host=40).besieging()
    front.dice.script("war.attack", *((6, 6) if won else (3, 3)))
    front.dice.script("war.defence", 3, 3)
    front.order(AttackWalls(assault=True, plan="Ladders at dawn"))
    front.settle("Ladders at dawn")
    report = front.fact(BattleReported)
    assert report.attacker.modifiers == {Edge.STRENGTH: 2, Edge.ASSAULT: -1}
    assert report.defender.modifiers == {Edge.WALLS: 3}
    assert not front.world.all(Siege)
    if won:
        assert not forces_of(front.world, CARROW)
    else:
        assert front.named("Host").troops == 32


def test_a_garrison_can_open_its_gates():
    front = Front().besieging()
    front.refuses(OpenGates(), "is not besieged", PLAYERS[ASHFORD])
    assert "20 soldiers" in front.warning(OpenGates(at="The Chase"), PLAYERS[CARROW])
    front.order(OpenGates(), CARROW)
    assert not forces_of(front.world, CARROW)
    front.advance("week")
    assert front.holder("0104") == ASHFORD


def test_only_anothers_walls_can_be_attacked():
    Front(at="0103").refuses(AttackWalls(), "no other domain's walls", PLAYERS[ASHFORD])
    Front().refuses(AttackWalls(force="Household"), "no other domain's walls", PLAYERS[ASHFORD])


@pytest.mark.parametrize("assault", [False, True])
def test_an_attack_on_walls_is_a_siege_unless_an_assault_is_asked(assault):
    front = Front(at="0103")
    front.order(Attack(target="0104", force="Host", assault=assault))
    front.advance("week")
    if assault:
        assert front.asking("Assault").question.fight.walls is WallKind.TOWN
    else:
        assert front.world.get(Siege, "0104").weeks == 0


def test_relief_fights_the_besiegers_in_the_field():
    front = Front().besieging()
    front.muster(CARROW, "Relief", 300, "0103")
    front.order(Relieve(), CARROW)
    front.dice.always |= {"war.attack": 6, "war.defence": 1}
    front.advance("week")
    fight = front.asking("Battle").question.fight
    assert (fight.attacker.domain, fight.walls) == (CARROW, None)
    front.settle("Battle")
    assert front.fact(SiegeEnded).how is Ending.WITHDRAWN


def test_those_who_win_the_field_go_on_to_besiege_the_walls():
    front = Front()
    front.muster(CARROW, "Riders", 30, "0104")
    front.change(front.named("Riders", CARROW), stance=ForceStance.ENGAGE)
    front.dice.always |= {"war.attack": 6, "war.defence": 1}
    front.besieging().settle("Battle")
    assert front.fact(SiegeLaid)


def test_recruits_cannot_join_a_besieged_garrison():
    front = Front().besieging()
    levy = Muster(id="m", domain=CARROW, name="Levy", hex="0104", units=[Unit(count=500)], due=1)
    front.arrange(lambda game: game.put(levy))
    front.advance("week", 2)
    assert front.named("Levy", CARROW) is None
    front.order(LiftSiege())
    front.advance("week")
    assert front.named("Levy", CARROW).troops == 500


def test_one_soldier_cannot_hold_up_a_siege():
    front = Front().besieging()
    front.muster(CARROW, "Decoy", 1, "0103")
    front.order(Relieve(force="Decoy"), CARROW)
    front.advance()
    assert front.named("Decoy", CARROW) is None
    assert not front.world.all(Engaged)
    assert front.world.get(Siege, "0104").weeks == 4


def test_one_soldier_cannot_hold_up_a_march():
    front = Front(at="0101").at_war()
    front.muster(CARROW, "Decoy", 1, "0102")
    front.order(Move(to="0103", force="Host"))
    front.advance("week", 2)
    assert (front.named("Host").hex, front.named("Decoy", CARROW)) == ("0103", None)


def test_a_garrison_that_marches_out_must_fight_the_besiegers():
    front = Front().besieging()
    assert "fight the besiegers" in front.warning(Move(to="0103"), PLAYERS[CARROW])
    front.order(Move(to="0103"), CARROW)
    front.advance("week")
    assert front.force(CARROW).hex == "0104"
    assert front.asking("Carrow against Ashford")


def test_an_order_against_an_enemy_in_a_waiting_battle_waits_its_turn():
    front = Front()
    front.order(AttackWalls(assault=True))
    front.muster(ASHFORD, "Reserve", 50, "0104")
    front.order(AttackWalls(force="Reserve"))
    assert front.fact(AttackHeldUp).force.name == "Reserve"
    front.settle("Assault", "veto")
    front.dice.always["war.siege"] = 1
    front.advance("week")
    assert front.fact(SiegeLaid)


@pytest.mark.parametrize("order", [AttackWalls(), Attack(target="Carrow", force="Host")])
@pytest.mark.parametrize(
    ("vassal", "liege", "bond"), [(ASHFORD, CARROW, "overlord"), (CARROW, ASHFORD, "vassal")]
)
def test_a_ruler_is_warned_of_a_war_within_the_realm(order, vassal, liege, bond):
    front = Front()
    front.change(front.world.get(Domain, vassal), overlord=liege)
    assert f"Carrow is your {bond}" in front.warning(order)


@pytest.mark.parametrize(
    "order", [AttackWalls(assault=True), Attack(target="0103", force="Host", assault=True)]
)
def test_walls_that_were_built_as_a_work_can_be_seen_and_stormed(order):
    front = Front(at="0103")
    front.muster(CARROW, "Watch", 40, "0103")
    front.arrange(lambda game: add_work(game, CARROW, "0103", "palisade"))

    assert "palisade" in plain(
        check(front.world, order.with_(domain="Ashford"), REFEREE).warning.report
    )


def test_conquered_people_give_no_hirelings_for_a_year():
    front = Front(at="0103").at_war()
    front.advance("week", 2)
    assert front.holder("0103") == ASHFORD
    assert hiring_limit(front.world, ASHFORD) == 150

    front.arrange(lambda game: game.put(game.one(Clock).with_(week=game.week + 48)))

    assert hiring_limit(front.world, ASHFORD) == 225


def test_a_fallen_domains_troops_take_no_land_while_its_fate_waits():
    front = Front(at="0102").at_war()
    front.muster(CARROW, "Remnant", 500, "0203")

    def fall(game):
        transfer_land(game, hexes_of(game, CARROW), ASHFORD, "Conquest", conquest=True)
        game.put(game.get(Force, front.named("Remnant", CARROW).id).with_(hex="0103"))

    front.arrange(fall)
    front.advance("week")

    assert not front.world.all(Occupation)
    assert waiting(front.world, Conquered)


def test_besiegers_attack_a_garrison_whose_walls_were_only_those_of_a_seat_that_has_moved():
    front = Front()
    front.alter("0104", settlement=None)
    front.besieging()
    front.arrange(lambda game: move_people(game, [game.get(Hex, "0103")], 5000, "Settlers"))

    front.advance("week")

    assert not front.world.all(Siege)
    assert [battle.fight.hex for battle in waiting(front.world, Engagement)] == ["0104"]
