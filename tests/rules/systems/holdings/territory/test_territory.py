import pytest

from demesne_rules.engine.audience import court
from demesne_rules.realm.incidents.at_large import settle_lair
from demesne_rules.realm.incidents.foes import Foe
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Arm, Unit
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.money.payments import Deposit
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad
from demesne_rules.systems.holdings.dm.refereeing import RuleOnFort, RuleOnLand
from demesne_rules.systems.holdings.forts.garrisons import needs_of
from demesne_rules.systems.holdings.forts.maintenance import Maintain, MaintenanceDue
from demesne_rules.systems.holdings.forts.manning import PostGarrison
from demesne_rules.systems.holdings.territory import influence, zones
from demesne_rules.systems.holdings.territory.claims import ClaimHex, HexAwarded
from demesne_rules.systems.holdings.territory.territory import TerritoryChanged
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW
from tests.rules.systems.holdings.marches import EXHAUSTION, HOME, RING, Marches, fort


def tower(garrison=20, **more):
    return [fort("stone tower", garrison, mounted=True) | more]


@pytest.mark.parametrize(
    ("kind", "mounted", "on_foot", "least", "most"),
    [
        ("Wooden Fort", 1, 1, 10, 40),
        ("Manorhouse", 7, 1, 20, 50),
        ("Stone Tower", 19, 7, 20, 50),
        ("Stronghold", 37, 19, 50, 100),
        ("Minor Castle", 61, 37, 100, 250),
        ("Major Castle", 91, 61, 250, 750),
    ],
)
def test_each_fortification(kind, mounted, on_foot, least, most):
    realm = Marches(forts=[fort(kind, least, mounted=True)])
    needs = needs_of(realm.world, realm.fort().kind)

    assert (len(realm.territory()), needs.least, needs.most) == (mounted, least, most)
    assert realm.held() == realm.territory()
    assert len(Marches(forts=[fort(kind, least)]).territory()) == on_foot
    assert Marches(forts=[fort(kind, least - 1, mounted=True)]).territory() == set()


@pytest.mark.parametrize(
    ("settlement", "penalties"),
    [
        ("", [3, 3, 3, 2, 2, 1, 1]),
        ("town", [3, 2, 2, 1, 1, 0, 0]),
        ("metropolis", [3, 1, 1, 0, 0, 0, 0]),
    ],
)
def test_the_hazard_penalty_follows_garrison_and_development(settlement, penalties):
    realm = Marches(land={HOME: {"settlement": settlement}})
    found = []
    for troops in (9, 10, 24, 25, 39, 40, 400):
        realm.change(realm.force(), units=(Unit(count=troops),))
        found.append(realm.penalty())
    assert found == penalties


def test_a_garrison_is_mounted_when_half_of_it_is():
    realm = Marches(forts=[fort("stone tower", 20)])
    realm.order(Hire(count=19, arm=Arm.LIGHT_HORSE, into="Garrison"))
    realm.arrive()
    assert len(realm.territory()) == 7
    assert "needs half the garrison mounted" in realm.fort_list()

    realm.order(Hire(count=1, arm=Arm.HEAVY_HORSE, into="Garrison"))
    realm.arrive()
    assert len(realm.territory()) == 19
    grown = realm.fact(TerritoryChanged)
    assert (grown.before, grown.after) == (7, 19)


@pytest.mark.parametrize("mounted", [True, False])
def test_a_stone_tower_with_one_unpaid_exhaustion_defends_seven(dice, mounted):
    realm = Marches(dice, tower(mounted=mounted))
    realm.order(Maintain(automatic=False))
    realm.span(EXHAUSTION)
    assert len(realm.territory()) == 7
    assert realm.fact(MaintenanceDue).owed == 500_00

    realm.order(Maintain())
    assert (len(realm.territory()), realm.gold(), realm.xp()) == (
        19 if mounted else 7,
        1_999_500,
        0,
    )


@pytest.mark.parametrize(
    ("terrain", "hexes"),
    [("swamp", 7), ("jungle", 7), ("mountains", 7), ("forest", 19), ("hills", 19), ("water", 1)],
)
def test_difficult_ground_slows_influence_and_water_stops_it(terrain, hexes):
    assert len(Marches(forts=tower(), land={k: {"terrain": terrain} for k in RING}).held()) == hexes


def test_foot_suffice_where_terrain_has_already_cut_influence_short():
    swamps = {label: {"terrain": "swamp"} for label in RING}
    assert Marches(forts=tower(mounted=False), land=swamps).territory() == {HOME, *RING}


def test_an_uncleared_hex_is_not_territory_until_the_dm_clears_it():
    realm = Marches(forts=[fort("manorhouse", 20)])
    realm.give(RuleOnLand(hex="0706", cleared=False))
    realm.order(Hire(count=30, arm=Arm.LIGHT_HORSE))
    realm.arrive()
    assert realm.held() == {HOME, *RING} - {"0706"}

    realm.order(ClaimHex(how="We smoke them out."))
    realm.refusal(ClaimHex(), "still on the DM's desk")
    realm.settle("Approving will: clear it", losses="3")
    assert realm.territory() == {HOME, *RING}
    assert (realm.force().troops, realm.force(index=1).troops) == (19, 28)


@pytest.mark.parametrize(("attack", "cleared"), [(6, True), (1, False)])
def test_a_claim_to_a_lair_is_fought_out_without_the_dm(attack, cleared):
    realm = Marches(forts=tower(40))
    realm.arrange(lambda game: settle_lair(game, ASHFORD, "0706", Foe(name="troll", count=1, cr=5)))
    realm.dice.always |= {"war.attack": attack, "war.defence": 3}
    assert "Their chance" in realm.warning(ClaimHex(hex="0706"))
    realm.order(ClaimHex(hex="0706"))
    assert realm.world.get(Hex, "0706").cleared == cleared
    assert ("0706" in realm.territory()) == cleared
    assert not realm.matters


def test_a_rival_s_hex_blocks_influence_and_is_kept_until_the_dm_rules():
    realm = Marches(forts=tower(), carrow=[], land={"0706": {"domain": "Carrow", "people": 90}})
    assert not {"0706", "0705"} & realm.held()
    realm.refusal(ClaimHex(hex="0101"), "needs is a fort's Influence")

    assert "They keep it until the DM rules" in realm.warning(ClaimHex(hex="0706"))
    realm.order(ClaimHex(hex="0706"))
    assert realm.held(CARROW) == {"0706"}
    realm.settle("take it from Carrow")
    assert (len(realm.territory()), realm.people(), realm.held(CARROW)) == (19, 90, set())
    assert realm.fact(HexAwarded, court(CARROW)).place == "0706"


def test_a_free_hex_goes_to_the_nearest_fort_and_then_the_larger():
    realm = Marches(forts=tower(), carrow=[fort("stronghold", 50, "0703", mounted=True)])
    assert [realm.hex(label).holder == CARROW for label in ("0705", "0706")] == [True, False]


def test_where_forts_overlap_a_hex_belongs_to_the_nearest_then_larger_then_older():
    forts = [fort("stone tower", hex="0709"), *tower(), fort("stronghold", hex="0703")]
    realm = Marches(forts=forts)
    wardens = [
        next(f["hex"] for f in forts if k in realm.fort(f["hex"]).ward)
        for k in ("0706", "0705", "0708")
    ]
    assert wardens == [HOME, "0703", "0709"]


def test_land_lapses_after_four_spans_below_the_minimum(dice):
    realm = Marches(dice, tower(), land={"0706": {"people": 70}})
    realm.order(Disband(count=1))
    assert realm.fact(TerritoryChanged).grace == 4
    realm.advance("week", 3)
    assert (len(realm.held()), realm.territory(), realm.penalty()) == (19, set(), 3)

    realm.advance("week")
    assert (realm.held(), realm.people()) == ({HOME}, 0)


def test_land_that_is_defended_again_in_time_is_kept(dice):
    realm = Marches(dice, tower())
    realm.order(Disband(count=1))
    realm.advance("week", 3)
    realm.order(Hire(count=1, into="Garrison"))
    realm.arrive()
    realm.advance("week", 3)
    assert len(realm.held()) == 19


def test_troops_are_posted_between_forts_and_never_counted_in_both():
    realm = Marches(forts=[fort(garrison=30), fort("manorhouse", 0, "0303")])
    assert "Left in Wooden Fort (0707): 5" in realm.warning(PostGarrison(fort="303", count=25))

    realm.unasked(PostGarrison(fort="manorhouse", count=20))
    assert {(realm.force(index=n).hex, realm.force(index=n).troops) for n in (0, 1)} == {
        (HOME, 10),
        ("0303", 20),
    }
    realm.refusal(PostGarrison(), "Which fort")


def test_an_empty_fort_is_claimed_and_a_razed_one_loses_its_land(dice):
    realm = Marches(dice, tower(), land={"0101": {"fort": "Manorhouse"}})
    realm.order(ClaimHex(hex="0101"))
    realm.settle("give them its Manorhouse")
    realm.give(RuleOnFort(hex=HOME, kind="none"))
    realm.advance("month", 2)
    assert realm.held() == {"0101"}


def test_a_hidden_hex_acts_and_reads_like_no_hex_at_all():
    realm = Marches(forts=tower(), land={"0706": {"hidden": "yes", "settlement": "city"}})
    assert not {"0706", "0705"} & realm.held()
    assert "0706" not in realm.fort_list()
    for kind in (BuildFort, BuildRoad, ClaimHex):
        for label in ("0706", "9999"):
            realm.refusal(kind(hex=label), f"^Your map shows no hex {label}.$")


def test_territory_is_worked_out_only_when_something_that_affects_it_changes(dice, monkeypatch):
    realm = Marches(dice, tower(), [fort(hex="0101")], {HOME: {"people": 900}}, ["dominion"])
    spreads, spread = [], influence.spread

    def counting(world, domain, start, *rest):
        spreads.append(start.id)
        return spread(world, domain, start, *rest)

    monkeypatch.setattr(influence, "spread", counting)
    monkeypatch.setattr(zones, "spread", counting)
    realm.advance("season")
    realm.span(EXHAUSTION)
    realm.order(Deposit(amount=500))
    realm.give(RuleOnLand(hex="1313", cleared=False))
    realm.sheet()
    assert spreads == []

    realm.give(RuleOnLand(hex="0706", cleared=False))
    realm.order(Hire(count=5), CARROW)
    realm.arrive()
    assert spreads == [HOME, "0101"]
