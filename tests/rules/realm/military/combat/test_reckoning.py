"""The worked examples of war, and the edges of its arithmetic."""

from fractions import Fraction

import pytest

from demesne_rules.engine.world import World
from demesne_rules.realm.military.combat.reckoning import Edge, chance, modifiers, result_of
from demesne_rules.realm.military.combat.sides import Fight, band_of, side_of
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.military.forces import Force, Unit

TABLES = WarTables.printed()


def force(name="Host", morale=9, **arms):
    units = [Unit(arm=arm.replace("_", " "), count=count) for arm, count in arms.items()]
    return Force(id=name, domain="ash", name=name, hex="0101", units=units, morale=morale)


def army(**arms):
    return side_of(World(), [force(**arms)])


def fight(attacker, defender, terrain="plains", **rest):
    return Fight(hex="0101", terrain=terrain, attacker=attacker, defender=defender, **rest)


def odds(*sides, **rest):
    return f"{float(chance(TABLES, fight(*sides, **rest))):.1%}"


@pytest.mark.parametrize(
    ("net", "expected"),
    list(enumerate(["15.9%", "23.9%", "33.6%", "44.4%", "55.6%", "66.4%", "76.1%", "84.1%"], -3)),
)
def test_the_chance_by_net_modifier(net, expected):
    assert odds(army(light_foot=100), army(light_foot=100), plan=net) == expected


def test_troops_against_monsters_and_rebels():
    manticores, dragon = band_of("manticores", 2, Fraction(28), 9), band_of("dragon", 1, 156, 9)
    assert odds(army(light_foot=20), manticores, "hills") == "15.9%"
    assert odds(army(heavy_foot=60), manticores) == "66.4%"
    assert odds(army(archers=10), dragon) == "0.0%"
    assert odds(army(light_foot=100), band_of("rebels", 261, Fraction(1, 2), 6)) == "76.1%"


def test_the_battle_in_the_hills():
    battle = fight(army(heavy_foot=100, heavy_horse=20), army(light_foot=150, morale=8), "hills")
    assert modifiers(TABLES, battle) == ({Edge.STRENGTH: 1, Edge.MORALE: 1}, {Edge.TERRAIN: 1})
    assert chance(TABLES, battle) == Fraction(721, 1296)
    won, row, winner_losses, loser_losses, *_ = result_of(TABLES, battle, 9, 5)
    assert (won, winner_losses, loser_losses) == (True, [5, 1], [22])
    assert (row.winner_morale, row.loser_morale) == (2, -2)


def test_a_tie_goes_to_the_defender_and_the_loser_loses_at_least_one():
    result = result_of(TABLES, fight(army(light_foot=10), army(light_foot=10)), 7, 7)
    assert (result.attacker_won, result.winner_losses, result.loser_losses) == (False, [0], [1])


def test_no_side_loses_more_than_half_of_its_enemy_s_strength():
    result = result_of(TABLES, fight(army(light_foot=900), army(light_foot=100), plan=-3), 2, 12)
    assert (result.attacker_won, result.winner_losses) == (True, [45])
    close = fight(army(light_foot=900, morale=0), army(light_foot=100))
    assert result_of(TABLES, close, 2, 12).loser_losses == [50]


def test_at_ten_to_one_the_weaker_is_scattered():
    result = result_of(TABLES, fight(army(light_foot=10), army(light_foot=100)), 12, 2)
    assert (result.attacker_won, result.scattered) == (False, True)
    assert (result.winner_losses, result.loser_losses) == ([0], [10])


def test_an_assault():
    attacker = side_of(World(), [force(heavy_horse=100)], assault=True)
    garrison = side_of(World(), [force(archers=50)], on_walls=True)
    assault = fight(attacker, garrison, "hills", walls="stone")
    assert (attacker.strength, garrison.strength) == (200, 200)
    assert modifiers(TABLES, assault) == ({Edge.ASSAULT: -1}, {Edge.WALLS: 4})
    assert result_of(TABLES, assault, 7, 7).loser_losses == [25]


def test_losses_do_not_depend_on_which_force_was_made_first():
    forces = [force("Guard", light_foot=30), force("Company", light_foot=30)]
    fallen = []
    for order in (forces, forces[::-1]):
        side = side_of(World(), order)
        losses = result_of(TABLES, fight(side, army(light_foot=60)), 7, 7).loser_losses
        fallen.append(dict(zip(side.forces, losses, strict=True)))
    assert fallen == [{"Company": 2, "Guard": 1}] * 2
