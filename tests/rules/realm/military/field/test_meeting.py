"""Enemies that meet, stances, and forces that wait for the DM."""

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import ask_dm, waiting
from demesne_rules.realm.diplomacy.relations import Footing, Relation
from demesne_rules.realm.diplomacy.war_and_peace import make_peace, start_war
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import FortKind, Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.combat.engagement import Engagement
from demesne_rules.realm.military.field.attacking import Attack
from demesne_rules.realm.military.field.borders import BorderCrossed
from demesne_rules.realm.military.field.halts import ForceHalted, Halt, HaltJudged
from demesne_rules.realm.military.field.homeward import way_home
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.field.meeting import EnemyFellBack, FellBack
from demesne_rules.realm.military.field.stances import MarchedOnInvader, TakeStance
from demesne_rules.realm.military.forces import Arm, Force, ForceStance, Unit, raise_force
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.military.sightings.sightings import sight
from demesne_rules.realm.settings import CampaignSettings
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, COLUMN, DUNMERE, Shires, land

THREE = (*COLUMN, land("0105", "The Fen", "Dunmere", 900))


def at_war(dice=None, hexes=THREE, **options):
    """Ashford's 20 are one march of 4 days from Carrow's border, and two from Carrow's 20."""
    realm = Shires(dice, hexes, **options)
    realm.arrange(lambda game: start_war(game, ASHFORD, CARROW))
    realm.place("0102", supplies=300)
    return realm


def fight(realm):
    (battle,) = waiting(realm.world, Engagement)
    return battle.fight


def banners(realm, side):
    return [realm.world.get(Force, key).domain for key in side.forces]


def approve_each(realm):
    while realm.matters:
        realm.answer("approve")


def test_a_march_that_comes_upon_an_enemy_attacks_and_waits_without_eating():
    realm = at_war()
    realm.place("0103", CARROW)
    realm.order(Move(to="0104"))
    realm.advance("month")
    assert (fight(realm).hex, fight(realm).attacker.domain) == ("0103", ASHFORD)
    force = realm.force()
    # It ate on the four days of its march.
    assert (force.hex, force.supplies, force.hungry_days) == ("0103", 300 - 4 * 20, 0)
    assert len(realm.matters) == 1


@pytest.mark.parametrize(("throw", "ends_in"), [((6, 6), "0104"), ((1, 1), "0102")])
def test_the_winner_marches_on_and_the_loser_does_not(dice, throw, ends_in):
    realm = at_war(dice)
    realm.place("0103", CARROW)
    realm.order(Move(to="0104"))
    dice.script("war.attack", *throw)
    dice.script("war.defence", 3, 3)
    realm.advance("week")
    approve_each(realm)
    realm.advance("week")
    assert realm.force().hex == ends_in


@pytest.mark.parametrize("first", [ASHFORD, CARROW])
def test_enemies_that_would_swap_hexes_fight_on_the_invaded_land(first):
    realm = at_war()
    realm.place("0103", CARROW, supplies=300)
    realm.alter("0102", holder=ASHFORD)
    realm.change(realm.force(first), units=(Unit(count=30),))
    realm.order(Move(to="0104"))
    realm.order(Move(to="0101"), CARROW)
    realm.advance("week")
    assert fight(realm).attacker.domain == first
    assert fight(realm).hex == ("0103" if first == ASHFORD else "0102")


def test_enemies_cannot_pass_each_other_within_a_day_on_small_hexes():
    realm = at_war(miles=1)
    realm.place("0101")
    realm.order(Move(to="0105"))
    realm.order(Move(to="0101"), CARROW)
    realm.advance("week")
    assert realm.force().hex == realm.force(CARROW).hex == fight(realm).hex


def test_a_force_that_has_left_in_time_is_not_caught():
    realm = at_war()
    realm.place("0103", CARROW)
    realm.order(Move(to="0103"))
    realm.order(Move(to="0104"), CARROW)
    realm.advance("week")
    assert (realm.force().hex, realm.force(CARROW).hex, realm.matters) == ("0103", "0104", [])


@pytest.mark.parametrize("bond", ["ally", "vassal", "friend of both", "stranger"])
def test_allies_and_vassals_in_the_hex_fight_together(bond):
    realm = at_war()
    allies = {"ally": [CARROW], "friend of both": [CARROW, ASHFORD]}.get(bond, [])
    for ally in allies:
        realm.change(Relation(one=DUNMERE, other=ally, footing=Footing.ALLIANCE))
    if bond == "vassal":
        realm.change(realm.world.get(Domain, DUNMERE), overlord=CARROW)
    realm.place("0103", CARROW)
    realm.place("0103", DUNMERE, supplies=300)
    realm.order(Move(to="0103"))
    realm.advance("week")
    helps = bond in ("ally", "vassal")
    assert banners(realm, fight(realm).defender) == ([CARROW, DUNMERE] if helps else [CARROW])
    assert banners(realm, fight(realm).attacker) == [ASHFORD]


def test_a_latecomer_waits_its_turn_unfed_and_then_attacks(dice):
    realm = at_war(dice)
    realm.place("0103", CARROW)
    late = realm.arrange(lambda game: raise_force(game, ASHFORD, "Rear", Unit(count=15), at="0102"))
    realm.change(late, delay=2, supplies=200)
    realm.order(Move(force="Household", to="0103"))
    realm.order(Attack(force="Rear", target="0103"))
    dice.script("war.attack", 1, 1)
    dice.script("war.defence", 3, 3)
    realm.advance("month")
    assert (fight(realm).attacker.heads, realm.force(index=1).supplies) == (20, 200 - 6 * 15)
    approve_each(realm)
    realm.advance("week")
    assert fight(realm).attacker.forces == [late.id]


def test_a_garrison_that_holds_lets_an_enemy_pass_and_one_that_engages_does_not():
    for stance, ends_in in (("hold", "0104"), ("engage", "0103")):
        realm = at_war(miles=6)
        realm.alter("0103", fort=FortKind.STRONGHOLD)
        realm.place("0103", CARROW)
        realm.order(TakeStance(stance=stance), CARROW)
        realm.order(Move(to="0104"))
        realm.change(realm.force(CARROW), delay=7)
        realm.advance("week")
        assert (realm.force().hex, bool(realm.matters)) == (ends_in, stance == "engage")


def test_a_force_that_finds_an_enemy_before_its_gates_fights_in_the_field():
    realm = at_war()
    realm.alter("0103", fort=FortKind.STRONGHOLD)
    realm.place("0103")
    realm.order(Move(to="0103"), CARROW)
    realm.advance("week")
    assert (fight(realm).attacker.domain, fight(realm).walls) == (CARROW, None)


@pytest.mark.parametrize(("stance", "fights"), [("hold", False), ("engage", True)])
def test_only_a_force_that_engages_attacks_an_enemy_who_stands_beside_it(stance, fights):
    realm = at_war()
    realm.place("0102", CARROW, supplies=300)
    realm.unasked(TakeStance(stance=stance))
    assert realm.force().stance == stance
    realm.advance("week")
    assert bool(realm.matters) is fights


def test_a_force_that_engages_marches_against_an_invader_and_no_further():
    realm = at_war()
    realm.order(TakeStance(stance="engage"), CARROW)
    realm.advance("week")
    assert not realm.force(CARROW).route

    realm.place("0103", supplies=300)
    realm.advance("week")
    assert realm.fact(MarchedOnInvader, court(CARROW)).enemy == ASHFORD
    assert (fight(realm).hex, fight(realm).attacker.domain) == ("0103", CARROW)


@pytest.mark.parametrize("how", ["leaves", "peace", "hold"])
def test_an_interception_ends_with_its_cause(how):
    realm = at_war(miles=60)
    realm.order(TakeStance(stance="engage"), CARROW)
    realm.place("0103", supplies=300)
    realm.advance("week")
    assert realm.force(CARROW).route == ("0103",)
    if how == "leaves":
        realm.place("0101")
    elif how == "peace":
        realm.arrange(lambda game: make_peace(game, ASHFORD, CARROW))
    else:
        realm.order(TakeStance(stance="hold"), CARROW)
    realm.advance("week")
    assert (realm.force(CARROW).hex, realm.force(CARROW).route) == ("0104", ())


FOOT, HORSE = (Unit(count=20),), (Unit(arm=Arm.LIGHT_HORSE, count=20),)
TRAIN = (*FOOT, Unit(arm=Arm.WAGONS, count=1))


@pytest.mark.parametrize(
    ("hunter", "hunted", "escapes"),
    [
        (FOOT, FOOT, True),
        (HORSE, HORSE, True),
        ((*FOOT, *HORSE), FOOT, True),
        (HORSE, FOOT, False),
        (FOOT, TRAIN, False),
    ],
)
def test_avoiding_fails_only_against_a_faster_enemy(hunter, hunted, escapes):
    realm = at_war()
    realm.place("0102", units=hunter, supplies=1500)
    realm.place("0103", CARROW, units=hunted, stance=ForceStance.AVOID)
    realm.order(Attack(target="0103"))
    realm.advance("week")
    assert realm.force(CARROW).hex == ("0104" if escapes else "0103")
    assert bool(waiting(realm.world, Engagement)) is not escapes
    assert bool(realm.facts(FellBack, court(CARROW))) is bool(realm.facts(EnemyFellBack)) is escapes


def test_a_march_that_avoids_turns_back_from_an_enemy_in_its_way():
    realm = at_war()
    realm.place("0103", CARROW)
    realm.order(TakeStance(stance="avoid"))
    realm.order(Move(to="0104"))
    realm.advance("week")
    assert (realm.force().hex, realm.force().route, realm.matters) == ("0102", (), [])


def test_regrouping_carries_morale_and_does_not_cross_the_land_in_war():
    realm = at_war(systems=("dominion",))
    realm.place("0104", CARROW, morale=3, stance=ForceStance.AVOID)
    realm.order(Split(count=10, name="Rest"), CARROW)
    rest = realm.force(CARROW, 1)
    assert (rest.morale, rest.stance) == (3, ForceStance.AVOID)
    realm.change(rest, hex="0103")
    realm.refuses(Merge(domain="Carrow"), "two forces in one hex")
    realm.change(rest, morale=10, units=(Unit(arm=Arm.HEAVY_FOOT, count=10),))
    realm.order(Merge(), CARROW)
    assert realm.force(CARROW).morale == (3 * 10 + 10 * 20) // 30


PLACES = [f"0{column}0{row}" for column in (1, 2) for row in (1, 2, 3)]
ARMIES = st.lists(
    st.tuples(
        st.sampled_from([ASHFORD, CARROW, DUNMERE]),
        st.sampled_from([FOOT, HORSE, TRAIN, (Unit(count=45),)]),
        st.sampled_from(ForceStance),
        st.sampled_from(PLACES),
        st.sampled_from(PLACES),
    ),
    min_size=3,
    max_size=6,
)


def campaign(armies, order):
    holders = ("Ashford", None, "Carrow", "Ashford", "Dunmere", "Carrow")
    hexes = [land(label, f"R{label}", by, 500) for label, by in zip(PLACES, holders, strict=True)]
    realm = at_war(hexes=hexes, miles=6)
    realm.dice = SecretDice("field")
    realm.change(Relation(one=DUNMERE, other=CARROW, footing=Footing.ALLIANCE))
    for number in order:
        domain, units, stance, start, goal = armies[number]
        name = f"Host {number}"
        force = realm.arrange(
            lambda game, made=(domain, name, *units), at=start: raise_force(game, *made, at=at)
        )
        realm.change(force, stance=stance, supplies=300)
        if goal != start:
            realm.order(Move(force=name, to=goal), domain)
    for _ in range(2):
        realm.advance("week")
        approve_each(realm)
    return sorted(force.with_(id="").model_dump_json() for force in realm.world.all(Force))


@settings(max_examples=15, phases=[Phase.generate])
@given(ARMIES, st.data())
def test_the_order_in_which_forces_were_made_changes_nothing(armies, data):
    usual = range(len(armies))
    assert campaign(armies, usual) == campaign(armies, data.draw(st.permutations(usual)))


def halted(dice=None):
    """The DM judges all fights, and Ashford's march has met Carrow's troops at peace."""
    realm = Shires(dice)
    realm.change(realm.world.one(CampaignSettings), battle_dice=False)
    realm.place("0102", supplies=300)
    realm.place("0103", CARROW)
    realm.order(Move(to="0104"))
    realm.advance("month")
    return realm


def test_a_dm_who_judges_all_fights_is_asked_about_a_meeting_and_told_of_a_border():
    realm = halted()
    assert realm.fact(ForceHalted).place == realm.fact(BorderCrossed, DM).place == "0103"
    assert "Household of Ashford has met troops of Carrow" in realm.prompt()
    assert realm.force().supplies == 300 - 4 * 20
    realm.settle("Forces meet")
    assert realm.fact(HaltJudged).marches_on
    realm.advance("week")
    assert realm.force().hex == "0104"


def test_a_refused_halt_waits_for_its_ruler():
    realm = halted()
    realm.settle("Forces meet", "veto")
    realm.advance("week")
    assert realm.force().hex == "0103"
    realm.order(Move())
    assert realm.force().marching


@pytest.mark.parametrize(
    ("order", "by"),
    [
        (Move(), ASHFORD),
        (Move(to="0104"), CARROW),
        (Disband(), CARROW),
        (Attack(target="0103"), ASHFORD),
    ],
)
def test_a_halt_does_not_outlive_its_cause(order, by):
    realm = halted()
    realm.order(order, by)
    assert not waiting(realm.world, Halt)
    assert not realm.force().halted


def test_an_army_beaten_at_the_table_leaves_no_halt_to_march_it_on():
    realm = halted()
    realm.give(Battle(winner="Carrow", loser="Ashford", loser_losses=5))
    assert not realm.matters
    realm.advance("week")
    assert (realm.force().hex, realm.force().route) == ("0102", ())


def test_a_border_halt_of_format_1_still_holds_its_march_until_it_is_answered():
    realm = Shires()
    realm.place("0103", supplies=300, route=("0104",), halted=True)
    old = {"domain": ASHFORD, "hex": "0103", "name": "Household", "invaded": CARROW, "met": ()}
    realm.arrange(lambda game: ask_dm(game, Halt(forces=(realm.force().id,), **old)))
    realm.advance("week")
    assert (realm.force().hex, realm.force().supplies) == ("0103", 300)
    realm.settle("Household of Ashford has crossed into Carrow")
    realm.advance("week")
    assert realm.force().hex == "0104"


@pytest.mark.parametrize(("morale", "fights"), [(8, True), (6, False)])
@pytest.mark.parametrize("invader_at", ["0103", "0104"])
def test_a_shaken_force_that_is_told_to_engage_only_holds(invader_at, morale, fights):
    realm = at_war()
    realm.order(TakeStance(stance="engage"), CARROW)
    realm.change(realm.force(CARROW), morale=morale)
    realm.place(invader_at, supplies=300)
    realm.advance("week")
    assert bool(realm.matters) is fights


@pytest.mark.parametrize(("morale", "way"), [(9, ("0101",)), (5, ())])
def test_a_shaken_force_takes_no_way_home_that_an_enemy_bars(morale, way):
    realm = at_war()
    realm.place("0101", CARROW)
    realm.change(realm.force(), morale=morale)
    realm.arrange(lambda game: transfer_land(game, [game.get(Hex, "0102")], None, "Lost"))
    realm.arrange(lambda game: sight(game, ASHFORD, [realm.force(CARROW)]))
    assert way_home(realm.world.seen_by(court(ASHFORD)), realm.force()) == way
