from fractions import Fraction

import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.simulation import simulate
from demesne_rules.engine.audience import EVERYONE, REFEREE, Actor, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.ledger import net_changes
from demesne_rules.engine.matters import Matter
from demesne_rules.realm.desk.answers import Amend, Answer, ApproveAll
from demesne_rules.realm.diplomacy.relations import Relation
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.combat.aftermath import BattleReported, Upshot
from demesne_rules.realm.military.combat.battlefields import Battlefield, BattleFought
from demesne_rules.realm.military.combat.engagement import NoBattle
from demesne_rules.realm.military.combat.fighting import BattleJoined, join_battle
from demesne_rules.realm.military.combat.sides import Fight, band_of, side_of
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.field.meeting import attack_here
from demesne_rules.realm.military.forces import (
    Arm,
    Engaged,
    Force,
    Unit,
    forces_of,
    lose_share,
    raise_force,
)
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, PLAYERS, Shires, land

ROAD = (
    land("0101", "The Downs", "Ashford", 3000),
    land("0102", "The Heath"),
    land("0103", "The Vale", "Carrow", 1400),
    land("0104", "The Chase", "Carrow", 1500),
    land("0105", "The Weald", "Carrow", 2800),
)
HOST = Unit(arm=Arm.HEAVY_FOOT, count=100), Unit(arm=Arm.HEAVY_HORSE, count=20)


def script(realm, attack, defence, check=2):
    for step, total in (("war.attack", attack), ("war.defence", defence)):
        realm.dice.script(step, total // 2, total - total // 2)
    realm.dice.always["war.morale_check"] = check // 2


def camps(hexes=ROAD, at="0103", host=HOST, guard=150):
    """The third worked example: 280 at morale 9 against 150 at morale 8, in hills."""
    realm = Shires(hexes=hexes, systems=("encounters",))

    def muster(game):
        game.put(raise_force(game, ASHFORD, "Host", *host, at=at).with_(supplies=101))
        game.put(raise_force(game, CARROW, "Guard", Unit(count=guard), at=at).with_(morale=8))

    realm.arrange(muster)
    return realm


def attack(realm, *dice, plan=""):
    if dice:
        script(realm, *dice)
    realm.order(Attack(force="Host", target="0103", plan=plan))
    return realm


def called(world, name):
    return next((force for force in world.all(Force) if force.name == name), None)


def edit(realm, **values):
    realm.give(Amend(matter=realm.matters[0].id, values=values))


def test_the_worked_example_waits_on_the_desk_and_is_then_put_in_the_books():
    realm = attack(camps(), 9, 5, plan="Round the flank")
    assert realm.fact(BattleJoined).forces == ["Host"]
    for shown in ("Attacker's chance: 55.6%", "Ashford (11 against 6)", "Round the flank"):
        assert shown in realm.prompt()
    assert called(realm.world, "Guard").troops == 150

    realm.answer("approve")
    host, guard = called(realm.world, "Host"), called(realm.world, "Guard")
    assert (host.foot, host.horse, host.morale, host.hex) == (95, 19, 11, "0103")
    assert (guard.troops, guard.morale, guard.hex) == (128, 6, "0104")
    assert [realm.force(domain).troops for domain in (ASHFORD, CARROW)] == [20, 20]
    assert net_changes(realm.fact(BattleReported).changes)[ASHFORD]["troops in Host"] == (120, 114)
    assert not realm.world.all(Engaged)


def test_each_court_learns_of_both_sides_but_only_its_own_books_and_everyone_less():
    realm = attack(camps(), 9, 5, plan="Round the flank")
    edit(realm, words="A red day.")
    realm.answer("approve")
    theirs = realm.fact(BattleReported, court(CARROW))
    assert (theirs.attacker.lost, theirs.defender.lost) == (6, 22)
    assert {change.domain for change in theirs.changes} == {CARROW}
    assert not any(secret in realm.told(court(CARROW)) for secret in ("Host", "flank"))
    assert realm.told(EVERYONE) == (
        "A battle is fought\nAshford has beaten Carrow at The Vale (hex 0103).\n\nA red day."
    )


def test_a_battlefield_stays_on_everyone_s_map_for_a_turn():
    realm = attack(camps(), 9, 5)
    realm.answer("approve")
    realm.advance("week")
    assert realm.world.seen_by(EVERYONE).get(Battlefield, "0103").winner == ASHFORD
    realm.advance("week")
    assert not realm.world.all(Battlefield)


def test_a_hidden_field_is_not_published():
    realm = attack(camps(), 9, 5)
    realm.alter("0103", hidden=True)
    realm.answer("approve")
    assert realm.fact(BattleFought, EVERYONE).place is None
    assert not realm.world.all(Battlefield)


@pytest.mark.parametrize(("check", "hex_", "supplies"), [(2, "0102", 101), (12, "0101", 51)])
def test_a_beaten_army_never_marches_on(check, hex_, supplies):
    realm = attack(camps(), 2, 12, check)
    realm.change(called(realm.world, "Host"), route=("0104", "0105"))
    realm.answer("approve")
    host = called(realm.world, "Host")
    assert (host.troops, host.morale, host.route) == (96, 7, ())
    assert (host.hex, host.supplies) == (hex_, supplies)
    assert realm.fact(BattleReported, court(CARROW)).others[0].hex == "0102"


def test_with_its_way_home_barred_the_loser_surrenders():
    realm = attack(camps(), 2, 12)
    realm.place("0102", CARROW)
    realm.answer("approve")
    assert [each.upshot for each in realm.fact(BattleReported).own] == [Upshot.SURRENDERED]
    assert called(realm.world, "Host") is None


def test_at_ten_to_one_the_weaker_is_scattered_and_the_stronger_loses_nobody():
    realm = attack(camps(guard=28), 2, 12)
    assert "100.0%" in realm.prompt()
    realm.answer("approve")
    assert (called(realm.world, "Host").troops, called(realm.world, "Guard")) == (120, None)
    assert not realm.fact(BattleReported).rolls


def test_a_garrison_that_loses_an_assault_surrenders():
    realm = camps()
    script(realm, 12, 2)

    def storm(game):
        attacker = side_of(game, [called(game, "Host")], assault=True)
        defender = side_of(game, [called(game, "Guard")], on_walls=True)
        sides = {"attacker": attacker, "defender": defender}
        join_battle(game, Fight(hex="0103", terrain="hills", walls="palisade", **sides))

    realm.arrange(storm)
    realm.answer("approve")
    assert called(realm.world, "Guard") is None


def test_the_dm_can_give_a_modifier_name_the_winner_or_roll_again():
    realm = attack(camps(), 9, 5)
    edit(realm, modifier="−2")
    assert "33.6%" in realm.prompt()
    assert "9 against 6" in realm.prompt()
    realm.refuses(Amend(matter=realm.matters[0].id, values={"modifier": "+4"}), "−3 to \\+3")
    edit(realm, winner="Defender", margin="1")
    assert "Carrow (by 1, as the DM rules)" in realm.prompt()
    script(realm, 7, 6)
    realm.answer("reroll")
    assert "Carrow (7 each, and a tie goes to the defender)" in realm.prompt()


def test_a_veto_means_no_fight():
    realm = attack(camps(), 9, 5)
    realm.answer("veto")
    assert realm.fact(NoBattle, court(CARROW)).by_the_dm
    assert called(realm.world, "Guard").troops == 150
    assert not realm.world.all(Engaged)


def test_approve_all_leaves_a_fight_but_the_clock_applies_it_if_the_dm_has_set_a_wait():
    realm = attack(camps(), 9, 5)
    everything = ApproveAll(matters=[matter.id for matter in realm.matters])
    assert "on its own" in realm.give(everything).summary
    realm.give(Configure(setting="approval.battles", value="24 hours"))
    assert "on its own" in realm.give(everything, Actor(9, is_dm=True)).summary
    realm.give(everything)
    assert called(realm.world, "Guard").troops == 128


def test_with_the_dice_off_a_fight_waits_for_a_winner_whatever_the_policy():
    realm = camps()
    realm.give(Configure(setting="campaign.battle_dice", value="off"))
    realm.give(Configure(setting="approval.battles", value="automatic"))
    attack(realm)
    assert "55.6%" in realm.prompt()
    realm.refuses(Answer(matter=realm.matters[0].id, option="approve"), "no result yet")
    edit(realm, winner="attacker")
    realm.answer("approve")
    assert called(realm.world, "Guard").troops == 135


def test_a_battle_without_players_is_applied_at_once_and_tallied():
    realm = camps()
    for domain in realm.world.all(Domain):
        realm.change(domain, players=())
    script(realm, 9, 5)
    game = Game(realm.world, REFEREE, realm.dice)
    attack_here(game, [called(game, "Host")], CARROW)
    assert called(game, "Guard").troops == 128
    assert [(table.id, row) for table, row in game.trail.lookups] == [("war.battle", "4-5")]


def test_monsters_are_fought_at_once_and_drive_no_force_from_its_seat():
    realm = Shires(hexes=ROAD[:1], systems=("encounters",))
    script(realm, 7, 7)

    def hunt(game):
        sides = side_of(game, [realm.force()]), band_of("manticores", 2, Fraction(28), 9)
        join_battle(game, Fight(hex="0101", terrain="hills", attacker=sides[0], defender=sides[1]))
        return [(table.id, row) for table, row in game.trail.lookups]

    assert realm.arrange(hunt) == [("war.skirmish", "2-3")]
    assert (realm.force().troops, realm.force().hex) == (18, "0101")
    assert not realm.told(EVERYONE)


@pytest.mark.parametrize(
    "order",
    [Split(force="Host"), Disband(force="Host"), Move(force="Host", to="0101"), Merge()],
)
def test_troops_in_a_waiting_battle_take_no_orders(order):
    realm = attack(camps(), 9, 5)
    realm.place("0103")
    realm.refuses(order, "Host is in a battle", PLAYERS[ASHFORD])


def test_a_waiting_battle_is_asked_afresh_with_the_same_dice_when_a_force_changes():
    realm = attack(camps(), 9, 5)
    (old,) = realm.matters
    realm.arrange(lambda game: lose_share(game, [called(game, "Guard")], 50, "Plague"))
    (new,) = realm.matters
    assert new.id != old.id
    assert "Ashford (13 against 6)" in realm.prompt()
    realm.answer("approve")
    assert called(realm.world, "Guard").troops == 80


def test_a_latecomer_takes_no_part_in_a_battle_that_waits():
    realm = attack(camps(), 9, 5)
    (before,) = realm.matters
    realm.order(Move(force="Household", to="0103"), CARROW)
    realm.advance()
    assert (realm.force(CARROW).hex, realm.matters[0]) == ("0103", before)


@pytest.mark.parametrize(
    "change",
    [
        lambda game: game.remove(game.all(Relation)[0]),
        lambda game: game.remove(called(game, "Guard")),
        lambda game: game.put(called(game, "Host").with_(hex="0101")),
    ],
)
def test_a_waiting_battle_closes_when_its_cause_has_gone(change):
    realm = attack(camps(), 9, 5)
    realm.arrange(change)
    assert not realm.matters
    assert not realm.world.all(Engaged)
    assert not realm.fact(NoBattle).by_the_dm


def test_a_result_from_the_table_settles_the_waiting_battle_through_the_same_losses():
    realm = attack(camps(), 9, 5)
    realm.change(called(realm.world, "Host"), route=("0104",))
    realm.give(Battle(winner="Carrow", loser="Ashford", loser_losses=30))
    host = called(realm.world, "Host")
    assert (host.foot, host.horse, host.hex, host.route) == (75, 15, "0102", ())
    assert realm.fact(BattleFought, EVERYONE).place == "0103"
    assert (realm.force().troops, realm.matters) == (20, [])


def test_a_result_from_the_table_spares_a_household_at_home():
    realm = camps(at="0102")
    realm.give(Battle(loser="Ashford", loser_losses=30))
    assert [force.troops for force in forces_of(realm.world, ASHFORD)] == [20, 90]


@pytest.mark.parametrize("names", ["AB", "BA"])
def test_an_odd_loss_does_not_fall_on_the_older_force(names):
    realm = Shires()

    def bleed(game):
        forces = [raise_force(game, ASHFORD, name, Unit(count=30)) for name in names]
        lose_share(game, forces, 3, "Losses")

    realm.arrange(bleed)
    assert [called(realm.world, name).troops for name in "AB"] == [28, 29]


def test_the_quoted_odds_are_what_the_dice_give():
    realm, wins = attack(camps(), 9, 5), 0
    again = Answer(matter=realm.matters[0].id, option="reroll")
    for seed in range(1000):
        world = decide(realm.world, again, REFEREE, SecretDice(str(seed)), worded=False).world
        (matter,) = world.all(Matter)
        wins += matter.question.result(world).attacker_won
    # Three standard deviations are 47.
    assert wins == pytest.approx(556, abs=47)


@pytest.mark.parametrize("dice", [True, False])
def test_a_simulation_tallies_battles_by_margin(dice):
    scenario = Scenario(
        name="Raid",
        systems=["encounters"],
        settings={"campaign": {"battle_dice": dice}},
        hexes=[land("0101", None, "Ashford", 900), land("0102", None, "Carrow", 900)],
        domains=[{"name": name, "household": 100} for name in ("Ashford", "Carrow")],
        orders=[{"week": 1, "order": "attack", "domain": "Ashford", "target": "0102"}],
    )
    tally = simulate(scenario, 1, range(8)).tallies["war.battle"]
    assert (list(tally), sum(tally.values())) == (["0", "1", "2-3", "4-5", "6+"], 8)
