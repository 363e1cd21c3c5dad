from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demesne_rules.campaign.house_rules.files import check_house_rules
from demesne_rules.engine.audience import DM, EVERYONE, court
from demesne_rules.engine.matters import waiting
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades.realm.marching import HALTS, SUSPENDED_MARCHES
from demesne_rules.engine.world import HouseRules, World
from demesne_rules.realm.diplomacy.relations import wars
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.land.grid import Place
from demesne_rules.realm.land.hexes import Hex, Terrain
from demesne_rules.realm.military.field.borders import BorderCrossed, ForcesMet
from demesne_rules.realm.military.field.campaigning import ForcesAfield
from demesne_rules.realm.military.field.days_march import ForceArrived, WayClosed
from demesne_rules.realm.military.field.marching import MarchOrdered, Move
from demesne_rules.realm.military.field.routes import quickest_route
from demesne_rules.realm.military.forces import Arm, Unit, forces_of
from demesne_rules.realm.military.hunger import Hunger, HungerSuffered
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.military.tables import TroopTables
from demesne_rules.realm.signals import EnemyEntered
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.standing_orders import StandingOrder
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.pacts.offers import ProposePact
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, Shires, land, overhear


def ahead(realm):
    return realm.fact(MarchOrdered).ahead


def wilds(columns=1, rows=9, **options):
    """Ashford in 0101, and nobody else."""
    labels = [Place(c + 1, r + 1).id for c in range(columns) for r in range(rows)]
    hexes = [land("0101", "The Downs", "Ashford", 3000), *map(land, labels[1:])]
    realm = Shires(hexes=hexes, **options)
    realm.place("0101", supplies=300)
    return realm


@pytest.mark.parametrize(
    ("miles", "roads", "days", "after_a_week"),
    [(24, False, 32, "0102"), (24, True, 16, "0104"), (6, False, 8, "0108"), (6, True, 4, "0109")],
)
def test_a_force_marches_12_miles_a_day_by_road_and_6_off_it(miles, roads, days, after_a_week):
    realm = wilds(miles=miles)
    realm.alter(*(f"010{row}" for row in range(1, 10)), road=roads)
    realm.order(Move(to="109"))
    assert ahead(realm).arrives == days
    realm.advance("week")
    assert realm.force().hex == after_a_week


def test_a_longer_way_by_road_beats_a_short_one_across_country():
    realm = wilds(2, 4)
    realm.alter("0101", "0201", "0202", "0203", "0104", road=True)
    realm.unasked(Move(to="0104"))
    assert "0101 → 0201 → 0202 → 0203 → 0104\nMarch: 8 days" in realm.told()


def test_of_two_equal_ways_it_takes_the_one_that_trespasses_less():
    for held, way in (("0102", "0201"), ("0201", "0102")):
        hexes = [land(label) for label in ("0102", "0201", "0202") if label != held]
        realm = Shires(
            hexes=[land("0101", "A", "Ashford", 50), land(held, "C", "Carrow", 50), *hexes]
        )
        realm.order(Move(to="0202"))
        assert realm.force().route == (way, "0202")


def test_water_and_hidden_hexes_are_gone_around_and_never_named():
    realm = wilds(2, 3)
    realm.alter("0102", terrain=Terrain.WATER)
    with pytest.raises(Refusal, match="open water"):
        realm.order(Move(to="0102"))
    realm.order(Move(to="0103"))
    assert realm.force().route == ("0201", "0202", "0103")

    realm.alter("0202", hidden=True)
    with pytest.raises(Refusal, match="no way by land from hex 0101 to hex 0103"):
        realm.order(Move(to="0103"))
    for label in ("0202", "0909"):
        with pytest.raises(Refusal, match=rf"^Your map shows no hex {label}\.$"):
            realm.order(Move(to=f"Hex {label}"))


def test_a_hidden_region_s_name_is_not_hinted_at():
    realm = Shires()
    realm.alter("0103", hidden=True)
    with pytest.raises(Refusal) as refusal:
        realm.order(Move(to="The Val"))
    assert "Vale" not in str(refusal.value)


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["road", "road", "field", "water"]), min_size=25, max_size=25))
def test_the_route_is_as_quick_as_any(kinds):
    places = [Place(column, row) for column in range(5) for row in range(5)]
    kind = dict(zip(places, kinds, strict=True)) | {places[0]: "road", places[-1]: "field"}
    dry = {place for place in places if kind[place] != "water"}
    world = World(
        Hex(id=p.id, region="r", terrain="plains" if p in dry else "water", road=kind[p] == "road")
        for p in places
    )

    def days(start, end):
        assert end in dry
        assert start.steps_to(end) == 1
        return 2 if kind[start] == kind[end] == "road" else 4

    best = {places[0]: 0}
    for _ in places:
        for start, end in [(s, e) for s in best for e in s.neighbours() if e in dry]:
            best[end] = min(best.get(end, 999), best[start] + days(start, end))

    route = quickest_route(world, "0000", world.get(Hex, "0404"), set())
    way = route and [places[0], *(world.get(Hex, label).place for label in route)]
    assert (way and sum(days(*step) for step in pairwise(way))) == best.get(places[-1])


def test_a_remembered_route_serves_only_its_viewer_and_its_map():
    realm = wilds(rows=3)
    goal, direct = realm.world.get(Hex, "0103"), ("0102", "0103")

    def route(viewer):
        return quickest_route(realm.world.seen_by(viewer), "0101", goal, set())

    assert route(court(ASHFORD)) == direct
    realm.arrange(lambda game: game.put(game.get(Hex, "0102").with_(hidden=True)))
    assert route(DM) == direct
    assert route(court(ASHFORD)) is None


def test_a_force_draws_on_the_stores_and_eats_only_away_from_home():
    realm = wilds()
    realm.order(Forage())
    realm.place("0101", supplies=0, delay=0)
    realm.order(Move(to="0102"))
    assert realm.force().supplies == 300
    assert realm.world.get(Estate, ASHFORD).stores == 53_571 - 300
    realm.advance("week")
    # It leaves its own land on the fourth day.
    assert realm.force().supplies == 300 - 4 * 20
    assert realm.fact(ForceArrived).place == "0102"


def test_horse_and_wagons_eat_10_a_day():
    realm = wilds()
    units = (Unit(count=3), Unit(arm=Arm.HEAVY_HORSE, count=2), Unit(arm=Arm.WAGONS, count=1))
    realm.place("0102", units=units, supplies=5000)
    realm.advance("week")
    assert realm.force().supplies == 3 * 15 + 2 * 75 + 1000 - 7 * (3 + 20 + 10)


def test_each_forage_or_torch_costs_a_day_of_the_march():
    realm = wilds(miles=6)
    realm.order(Forage())
    realm.order(Torch())
    realm.order(Move(to="0109"))
    assert (ahead(realm).arrives, realm.force().delay) == (10, 2)
    realm.advance("week")
    assert realm.force().hex == "0106"


def test_the_forecast_the_warning_and_the_hunger_agree(dice):
    realm = wilds(dice=dice)
    assert "Food: none from day 19" in realm.warning(Move(to="0109"))
    realm.order(Move(to="0109"))
    realm.advance("week")
    assert not realm.fact(ForcesAfield).short
    realm.advance("week")
    assert "Household will run out of food in 4 days, unless it finds forage." in realm.told()
    assert not realm.matters

    dice.script("liege.hunger", 4, 4)
    realm.advance("week", 2)
    assert "Days without food: 3\nMorale check: 8 against 6 (10% desert)" in realm.prompt()
    assert "Troops lost: 2" in realm.prompt()
    assert (len(realm.matters), realm.force().troops) == (1, 20)
    realm.settle("is starving", losses="6")
    assert sum(change.amount for change in realm.fact(HungerSuffered).changes) == -6


def test_hunger_in_a_long_turn_is_one_matter_that_counts_every_week(dice):
    realm = wilds(dice=dice)
    realm.order(Move(to="0109"))
    dice.script("liege.hunger", 4, 4, 3, 3)
    realm.advance("month")
    (hunger,) = waiting(realm.world, Hunger)
    assert [(week.days, week.morale) for week in hunger.weeks] == [(3, 6), (7, 0)]
    # 10% of 20, and then 30% of 18.
    assert (hunger.days, hunger.losses) == (10, 2 + 5)
    assert [days for _, days in realm.fact(ForcesAfield).short] == [0]


def test_a_force_that_will_be_home_in_time_is_not_warned():
    realm = wilds()
    realm.place("0103", supplies=140)
    realm.unasked(Move(to="0101"))
    assert ahead(realm).hungry is None
    realm.advance("week")
    assert not realm.fact(ForcesAfield).short
    realm.advance("week")
    assert (realm.force().hex, realm.matters) == ("0101", [])


def test_a_standing_order_forages_when_low():
    realm = Shires()
    realm.place("0103", supplies=100)
    assert "without asking you" in realm.warning(StandingOrder())
    realm.order(StandingOrder())
    realm.advance("week")
    # It is down to 3 days after two, and fills up on the third.
    assert (realm.force().supplies, realm.unrest("0103")) == (200, 1)
    assert "Foragers in The Vale" in realm.told(court(CARROW))

    realm.unasked(StandingOrder(forage_when_low=False))
    realm.advance("week", 2)
    assert (realm.force().hex, realm.unrest("0103")) == ("0101", 1)


def test_a_standing_order_spares_a_partner():
    realm = Shires()
    realm.order(ProposePact(partner="Carrow"))
    realm.answer("accept")
    realm.place("0103", forages_when_low=True)
    realm.advance("week")
    assert realm.unrest("0103") == 0
    assert "is starving" in realm.prompt()


def test_a_standing_order_spares_the_force_s_own_realm_and_the_march_says_so():
    realm = Shires()
    realm.change(realm.world.get(Domain, ASHFORD), overlord=CARROW)
    realm.place("0102", supplies=100, forages_when_low=True)
    realm.order(Move(to="The Vale"))
    assert "In a friend's land, only /forage will feed it" in realm.told()
    realm.advance("week")
    assert (realm.force().hex, realm.unrest("0103")) == ("0103", 0)
    assert "Use /forage or come home with /force move to:Ashford." in realm.told()
    assert "Carrow is of your own realm." in realm.warning(Forage())


def test_a_march_to_a_domain_goes_to_its_nearest_known_hex():
    realm = Shires()
    realm.order(Move(to="carrow"))
    assert realm.force().route == ("0102", "0103")
    realm.place("0104", route=())
    realm.order(Move(to="Ashford"))
    assert realm.force().route[-1] == "0101"

    realm.place("0101", route=())
    realm.alter("0103", "0104", hidden=True)
    realm.refuses(Move(domain="Ashford", to="Carrow"), "Your map shows no land of Carrow")


def invasion():
    realm = Shires()
    realm.place("0102", supplies=300)
    realm.order(Move(to="The Chase"))
    realm.advance("week")
    return realm


def test_a_march_crosses_a_border_at_peace_and_the_holder_is_told(monkeypatch):
    heard = overhear(monkeypatch, EnemyEntered)
    realm = invasion()
    crossing = realm.fact(BorderCrossed, court(CARROW))
    assert (crossing.by, crossing.place, crossing.at_war) == (ASHFORD, "0103", False)
    assert not realm.facts(BorderCrossed, EVERYONE)
    realm.advance("week")
    assert realm.fact(ForcesMet, court(CARROW)).others == [ASHFORD]
    assert realm.fact(ForcesMet).others == [CARROW]
    assert (realm.fact(ForceArrived).place, realm.matters, wars(realm.world)) == ("0104", [], [])
    assert heard == [EnemyEntered(CARROW, at_war=False)]


def test_the_warning_foresees_borders_but_not_troops():
    guarded, empty = Shires(), Shires()
    guarded.place("0102", CARROW)
    warning = guarded.warning(Move(to="0104"))
    assert "Enters Carrow: day 8, in hex 0103" in warning
    assert warning == empty.warning(Move(to="0104"))


def test_forces_at_peace_pass_each_other():
    realm = Shires(systems=("dominion",))
    realm.order(Move(to="0104"))
    realm.order(Move(to="0101"), CARROW)
    realm.advance("week", 2)
    assert (realm.force().hex, realm.force(CARROW).hex, realm.matters) == ("0104", "0101", [])


def test_a_march_can_be_stopped_and_keeps_its_progress_when_redirected():
    realm = wilds()
    realm.order(Move(to="0105"))
    realm.advance("week")
    realm.order(Move(to="0103"))
    assert ahead(realm).arrives == 1
    realm.order(Move(to="0102"))
    realm.advance("week")
    assert (realm.force().hex, realm.force().route) == ("0102", ())
    with pytest.raises(Refusal, match="no march to resume"):
        realm.order(Move())


def test_a_way_that_closes_stops_the_march():
    realm = wilds()
    realm.order(Move(to="0103"))
    realm.alter("0102", terrain=Terrain.WATER)
    realm.advance("week")
    assert realm.fact(WayClosed).place == "0101"


@pytest.mark.parametrize("option", ["approve", "veto"])
def test_matters_outlive_their_force(option):
    realm = invasion()
    realm.place("0103", supplies=0, route=())
    realm.advance("week")
    realm.order(Disband())
    realm.settle("is starving", "reroll")
    realm.settle("is no longer a force", option)
    assert not realm.matters


@pytest.mark.parametrize("merged", [False, True])
def test_regrouping_a_starving_force_does_not_spare_it(merged):
    realm = wilds()
    realm.place("0102", supplies=0)
    realm.advance("week")
    realm.order(Split(count=19, name="Dodgers"))
    if merged:
        realm.order(Merge(force="Household", into="Dodgers"))
    assert "Dodgers: " in realm.prompt()
    realm.settle("is starving", losses="6")
    assert sum(force.troops for force in forces_of(realm.world, ASHFORD)) == 14
    assert sum(change.amount for change in realm.fact(HungerSuffered).changes) == -6


def test_hungry_weeks_that_wait_for_the_dm_go_with_the_troops():
    realm = wilds()
    realm.place("0109", supplies=0)
    realm.advance("week", 2)
    realm.settle("is starving", "veto")
    realm.order(Split(name="Dodgers"))
    assert [week.days for week in realm.force(index=1).hungry_weeks] == [7]
    realm.change(realm.force(index=1), hungry_weeks=())
    realm.order(Merge(into="Dodgers"))
    assert [week.days for week in realm.force().hungry_weeks] == [7]


def test_an_army_that_crosses_in_many_parts_is_one_invasion(monkeypatch):
    heard = overhear(monkeypatch, EnemyEntered)
    realm = Shires()
    realm.place("0102", supplies=300)
    for name in ("One", "Two", "Three"):
        realm.order(Split(force="Household", count=1, name=name))
        realm.order(Move(force=name, to="0103"))
    realm.advance("week")
    assert heard == [EnemyEntered(CARROW, at_war=False)]
    assert realm.fact(BorderCrossed, court(CARROW)).place == "0103"


@pytest.mark.parametrize("system", ["dominion", "encounters", "holdings", "mandate"])
def test_a_force_marches_under_any_rules_and_starves_under_none_without_forage(system):
    realm = wilds(systems=(system,))
    realm.place("0101", supplies=0)
    realm.unasked(Move(to="0109"))
    assert (ahead(realm).arrives, ahead(realm).hungry) == (32, None)
    realm.advance()
    assert not realm.fact(ForcesAfield).short
    realm.advance()
    assert (realm.force().hex, realm.force().troops, realm.force().hungry_days) == ("0109", 20, 0)
    assert not waiting(realm.world, Hunger)
    assert not realm.facts(ForcesAfield)


def test_a_march_of_five_days_over_two_borders_takes_one_turn():
    holders = ("Ashford", "Carrow", None, "Dunmere", "Dunmere", None)
    hexes = [land(f"010{n}", f"R{n}", name, 100) for n, name in enumerate(holders, 1)]
    realm = Shires(hexes=hexes, systems=("dominion",), miles=6)
    realm.order(Move(to="0106"))
    assert ahead(realm).arrives == 5
    realm.advance("week")
    assert (realm.fact(ForceArrived).place, realm.matters) == ("0106", [])


@pytest.mark.parametrize("section", ["troops", "liege", "Liege"])
def test_house_rules_set_the_pace_and_the_news_under_either_name(section):
    text = f'[{section}]\nfield-pace = 24\n[{section}.news]\ncrossing = ["{{who}}!"]'
    realm = wilds()
    realm.change(HouseRules(text=check_house_rules(text)))
    realm.order(Move(to="0109"))
    assert ahead(realm).arrives == 8
    assert realm.world.tables(TroopTables).news.crossing == ("{who}!",)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("liege.road_pace = 9\ntroops.road_pace = 8", "given twice"),
        ("liege.road_pace = 9\ntroops = 8", "holds other entries"),
        ("liege.road_pace = 0", "road_pace: it must be at least 1"),
    ],
)
def test_a_moved_entry_is_checked_like_any_other(text, cause):
    with pytest.raises(Refusal, match=cause):
        check_house_rules(text)


@pytest.mark.parametrize(
    ("deeds", "invaded", "met"),
    [
        ("has crossed into Ash", "a", []),
        ("has met troops of Ash and Low Ash", None, ["a", "l"]),
        ("has crossed into Low Ash and has met troops of Low Ash", "l", ["l"]),
    ],
)
def test_a_halt_of_format_1_is_read_back_from_its_sentence(deeds, invaded, met):
    names = {"a": "Ash", "l": "Low Ash", "c": "Carrow"}
    kept = {"domain": "c", "hex": "0101", "forces": ["1"]}
    old = kept | {"tag": "liege.halt", "title": "", "news": f"Men of Oak of Carrow {deeds}."}
    world = {
        "domain": {k: {"name": n} for k, n in names.items()},
        "matter": {"m": {"question": old}},
    }
    new = {"tag": "halt", "name": "Men of Oak", "invaded": invaded, "met": met}
    assert HALTS.world(world)["matter"]["m"]["question"] == kept | new


@pytest.mark.parametrize(("system", "halted"), [("liege", False), ("dominion", True)])
def test_a_march_that_format_1_had_frozen_waits_for_its_ruler(system, halted):
    forces = {"1": {"route": ["0102"], "halted": False}, "2": {"route": [], "halted": False}}
    world = SUSPENDED_MARCHES.world({"charter": {"": {"systems": [system]}}, "force": forces})
    assert [force["halted"] for force in world["force"].values()] == [halted, False]
