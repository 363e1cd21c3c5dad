from collections import Counter

import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.map_import import ImportMap, import_of
from demesne_rules.engine.audience import EVERYONE, REFEREE, Actor, court
from demesne_rules.engine.game import Game, Unconfirmed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.editing import EditHexes, EditRegion, EditWay, EraseHexes, Regroup
from demesne_rules.maps.formats.export import as_csv, as_xlsx
from demesne_rules.maps.formats.plots import Plot, Survey, plot_of
from demesne_rules.maps.laying import LandRedrawn
from demesne_rules.maps.merging import LastImport, last_imported, merge
from demesne_rules.maps.notes import HexNotes, notes_on
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.land.hexes import Hex, Region, Terrain, hexes_in, move_people
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.military.forces import Force
from tests.harness.maps import SHEET, block
from tests.harness.realm import ASHFORD, Realm, barony, plain

CARROW = domain_id("Carrow")


def order(data, **options):
    return import_of(read_map("map", data.encode() if isinstance(data, str) else data), **options)


def warning(realm, order):
    with pytest.raises(Unconfirmed) as pause:
        decide(realm.world, order, REFEREE, realm.dice, confirmed=False)
    return plain(pause.value.warning)


def edit(realm, hexes, **cells):
    return realm.give(EditHexes(hexes=hexes, cells=cells)).summary


def land(realm):
    return [plot_of(realm.world, hex_) for hex_ in realm.world.all(Hex)]


@pytest.fixture
def realm():
    realm = Realm(systems=())
    realm.give(order(SHEET))
    return realm


def test_the_preview_says_what_the_file_holds_and_will_change():
    shown = warning(Realm(systems=()), order(SHEET))

    assert "Hexes: 5 (1 hidden from players)" in shown
    assert "Settlements: town 1, village 1, city 1, metropolis 1" in shown
    assert "New domains, without players: Ashford, Carrow" in shown


def test_a_domain_from_a_file_is_set_up_like_a_scenario_s():
    imported = Realm(systems=["dominion"])
    imported.give(order("hex,terrain,domain,families,resources\n0101,hills,Ashford,600,animal"))
    hex_ = {"hex": 101, "terrain": "hills", "domain": "Ashford", "families": 600}
    hexes = [hex_ | {"resources": ["animal"]}]
    begun = Realm(systems=["dominion"], hexes=hexes, domains=[{"name": "Ashford"}])
    for realm in (imported, begun):
        realm.advance()

    assert imported.sheet() == begun.sheet()
    assert imported.people() > 3000


def test_only_a_dm_imports(realm):
    with pytest.raises(Refusal, match="Only a DM"):
        realm.give(order(block(3, 3)), Actor(7))


def play(game):
    move_people(game, [game.get(Hex, "0101")], 500, "Births")
    transfer_land(game, [game.get(Hex, "0102")], CARROW, "Conquest")
    game.put(game.get(Hex, "0909").with_(hidden=False))
    game.put(game.get(Hex, "0202").with_(road=True))
    game.put(game.get(Region, "0101").with_(resources=(), rebels=40))


def test_importing_again_changes_what_the_dm_changed_and_keeps_what_play_did(realm):
    realm.arrange(play)
    again = order(SHEET.replace("hills", "desert").replace("3000", "3100") + "0301,coast")
    shown = warning(realm, again)
    realm.give(again)

    changes, kept = shown.split("People of Carrow: 15,175 → 15,675")
    assert "Terrain: in 1 hex (0101)\nPeople: in 1 hex (0201)" in changes
    assert "People: in 1 hex (0101)" in kept
    assert all(f"{what}: in 1 hex" in kept for what in ("Holder", "Hidden", "Road", "Resources"))
    home = realm.world.get(Hex, "0101")
    assert (home.terrain, home.people) == ("desert", 6500)
    assert realm.people(CARROW) == 15_500 + 175
    assert not realm.world.get(Hex, "0909").hidden
    assert realm.world.get(Hex, "0202").road
    assert realm.world.get(Region, "0101").rebels == 40


def test_overwrite_takes_the_file_s_word(realm):
    before = land(realm)
    realm.arrange(play)
    with pytest.raises(Refusal, match=r"would change nothing.*overwrite:True"):
        realm.give(order(SHEET))
    realm.give(order(SHEET, overwrite=True))

    assert land(realm) == before


def test_a_hex_that_joins_a_region_does_not_reset_its_resources(realm):
    realm.arrange(play)
    realm.give(order(SHEET.replace("0202,swamp,,", "0202,swamp,,The Downs")))

    assert realm.world.get(Hex, "0202").region == "0101"
    assert realm.world.get(Region, "0101").resources == ()


def test_a_new_domain_can_take_land_from_an_old_one(realm):
    realm.give(order(SHEET.replace("Chase,Ashford", "Chase,Elm")))

    assert (realm.people(), realm.people(domain_id("Elm"))) == (6000, 175)


def test_a_first_import_spares_a_domain_made_in_play():
    realm = Realm(systems=())
    edit(realm, "0101", terrain="plains", people="900", region="Home")
    realm.give(order("hex,terrain,people,region\n0101,forest,5,Elsewhere"))

    assert land(realm)[0][1:7] == ("forest", "", "Home", "", "borderlands", 900)


def test_pruning_spares_whatever_the_game_refers_to():
    realm = barony()
    realm.give(order(block(2, 2)))
    realm.arrange(lambda game: game.put(game.all(Force)[0].with_(hex="0202")))
    realm.give(order("hex,terrain\n0505,hills"))
    assert len(land(realm)) == 5

    realm.give(order("hex,terrain\n0505,hills", prune=True))
    assert [hex_.id for hex_ in realm.world.all(Hex)] == ["0101", "0202", "0505"]
    assert [region.seat for region in realm.world.all(Region)] == ["0101", "0202", "0505"]


def test_a_scenario_brings_new_domains_and_never_its_map_file(realm):
    head = 'name = "S"\n[[domains]]\nname = "Elm"\ntreasury = 70\n'
    realm.give(order(f'hexes = [{{hex = "0303", terrain = "hills", domain = "Elm"}}]\n{head}'))
    assert realm.gold(domain_id("Elm")) == 70

    with pytest.raises(Refusal, match="I open only what is attached"):
        order(f'map = "land.csv"\n{head}')


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_an_export_imports_again_unchanged(realm, write):
    edit(
        realm, "100.10 100.01 -1.-1", terrain="tundra", region="=1+1", name="'Tis @home", people="7"
    )
    realm.give(
        EditRegion(region="=1+1", seat="100.10", cells={"resources": "amber (mineral), animal"})
    )
    realm.give(EditWay(way="road", through="0202 0201"))
    data = write(realm.world)
    with pytest.raises(Refusal, match="would change nothing"):
        realm.give(order(data, overwrite=True))
    fresh = Realm(systems=())
    fresh.give(order(data))

    assert land(fresh) == land(realm)
    assert {r.seat for r in fresh.world.all(Region)} == {r.seat for r in realm.world.all(Region)}
    assert b",=1+1" not in data


ODD_NAMES = ["None", "nobody", '"None"', "St. Mary", "St. Mary.", '"Mary."', "A\uffff", "_x0041_"]
ODD_NOTES = '- a "mill", ruined\n0102, by night\nmap = lost'


@pytest.mark.parametrize("write", [as_csv, as_xlsx])
def test_odd_names_and_notes_survive_an_export(write):
    realm = Realm(systems=())
    plots = [
        Plot(f"010{row}", Terrain.HILLS, name, name, name, notes=ODD_NOTES)
        for row, name in enumerate(ODD_NAMES, 1)
    ]
    realm.give(ImportMap(survey=Survey(plots=plots)))
    fresh = Realm(systems=())
    fresh.give(order(write(realm.world)))

    assert land(fresh) == land(realm)
    assert [(p.name, p.region, p.domain) for p in land(fresh)] == [(n, n, n) for n in ODD_NAMES]
    assert {plot.notes for plot in land(fresh)} == {ODD_NOTES}


def test_notes_are_the_dm_s_alone_and_go_with_their_hex(realm):
    assert "wolf" not in edit(realm, "0101 0202", notes="A wolf den")

    assert notes_on(realm.world, "0101") == "A wolf den"
    for viewer in (EVERYONE, court(ASHFORD)):
        assert "wolf" not in repr(list(realm.world.seen_by(viewer)))
    realm.give(EraseHexes(hexes="0202"))
    edit(realm, "0101", notes="None")
    assert not realm.world.all(HexNotes)


def test_a_file_s_notes_yield_to_those_written_since(realm):
    key = "hex,terrain,notes\n0101,hills,{0}\n0102,forest,{0}"
    realm.give(order(key.format("a mill")))
    edit(realm, "0101", notes="burnt")
    realm.give(order(key.format("two mills")))
    realm.give(order("hex,terrain,author\n0101,swamp,\n0202,swamp,me", overwrite=True))

    assert [notes_on(realm.world, key) for key in ("0101", "0102")] == ["burnt", "two mills"]


def test_notes_reach_a_map_that_was_imported_before_there_were_any():
    realm = Realm(systems=())
    realm.give(order(SHEET))
    old = LastImport(part=0, plots=[plot[:14] for plot in last_imported(realm.world).values()])
    game = Game(realm.world, REFEREE, realm.dice)
    game.put(old)

    assert merge(game, [Plot("0101", notes="a mill")], overwrite=False).changed == {
        "notes": ["0101"]
    }


@pytest.mark.parametrize(("miles", "size"), [(24, 1), (12, 4), (6, 16)])
def test_regions_are_about_24_miles_across(miles, size):
    realm = Realm(systems=())
    realm.give(order(block(24, 24), hex_miles=miles))
    regions = [hexes_in(realm.world, region) for region in realm.world.all(Region)]

    assert Counter(map(len, regions)).most_common(1)[0][0] == size
    assert all(size / 3 < len(hexes) <= size * 2 for hexes in regions)
    for region in realm.world.all(Region):
        assert realm.world.get(Hex, region.seat).region == region.id


def test_play_goes_on_after_regrouping():
    realm = barony("dominion", "liege", settings={"campaign": {"hex_miles": 24}})
    realm.give(order(block(4, 4)))
    edit(realm, "0101-0404", domain="Ashford", people="1,000")
    realm.advance("season", 3)
    people = realm.people()
    realm.give(order(block(4, 4), hex_miles=6))
    realm.give(Regroup())

    assert realm.people() == people
    assert len({hex_.region for hex_ in realm.world.all(Hex)}) <= 3
    realm.advance("season", 4)
    assert "The Downs" in realm.sheet()


def test_a_renamed_region_keeps_its_revolt_and_is_not_dissolved_in_it(realm):
    realm.arrange(play)
    realm.give(order(SHEET.replace("The Downs", "High Downs")))
    region = realm.world.get(Region, "0101")
    assert (region.name, region.rebels) == ("High Downs", 40)

    with pytest.raises(Refusal, match="High Downs is in revolt"):
        edit(realm, "0101", region="The Vale")


def test_a_region_that_loses_its_seat_gets_another(realm):
    edit(realm, "0202", region="The Vale")
    edit(realm, "0201", region="The Downs")

    assert realm.world.get(Region, "0201").seat == "0202"


def test_a_region_of_hidden_hexes_is_hidden(realm):
    def known(viewer):
        return "The Dread Peaks" in [r.name for r in realm.world.seen_by(viewer).all(Region)]

    assert not known(EVERYONE)
    realm.arrange(lambda game: transfer_land(game, [game.get(Hex, "0909")], ASHFORD, "Claimed"))
    assert [known(court(ASHFORD)), known(court(CARROW))] == [True, False]
    assert "The Dread Peaks" in realm.sheet()
    edit(realm, "0909", hidden="no")
    assert known(EVERYONE)


def test_taking_land_from_a_domain_is_confirmed_first(realm):
    gift = EditHexes(hexes="0101, 0202", cells={"domain": "carrow"})
    assert "Ashford loses: 1 hex (6,000 people)" in warning(realm, gift)

    assert realm.give(gift).summary == "Hexes 0101 and 0202: holder Carrow."
    assert (realm.people(), realm.people(CARROW)) == (175, 21_000)


def test_people_can_be_set_to_none(realm):
    assert edit(realm, "0101", people="none") == "Hex 0101: people 0."


def test_roads_are_drawn_and_removed():
    realm = Realm(systems=())
    realm.give(order(block(1, 4)))

    def roads(through, remove=False):
        realm.give(EditWay(way="road", through=through, remove=remove))
        return [plot.road for plot in land(realm)]

    assert roads("0101-0104") == [("S",), ("N", "S"), ("N", "S"), ("N",)]
    assert roads("0103 0104", remove=True) == [("S",), ("N", "S"), ("N",), False]
    assert roads("0101", remove=True) == [False, ("S",), ("N",), False]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("hex 0101", "0101"),
        ("Hexes #0101 and (1, 2)", "0101 0102"),
        ("hex 0101 to hex 0102", "0101 0102"),
        ("chateau noir", "0101"),
        ("The Downs", "0101 0102"),
        ("2,2, Blackspire; 0101-0102", "0101 0102 0202 0909"),
        ("Blackspire and Müllerwald", "0102 0909"),
        ("Salt and Iron", "0201"),
        ("Salt and Iron, 0101", "0101 0201"),
    ],
)
def test_hexes_are_given_by_number_or_by_name(realm, typed, meant):
    edit(realm, "0102", region="The Downs")
    edit(realm, "0201 0202", region="Salt and Iron")
    edit(realm, "0201", name="Salt and Iron")
    edit(realm, typed, terrain="desert")

    assert [plot.hex for plot in land(realm) if plot.terrain == "desert"] == meant.split()


@pytest.mark.parametrize(
    "through",
    [
        "hex 0102, hex 0202",
        "from Müllerwald to 0202",
        "The Chase -> 2,2",
        "0102 - Hex 0202",
        "0102 via 0202",
    ],
)
def test_a_road_runs_through_places_by_name(realm, through):
    drawn = realm.give(EditWay(way="road", through=through))

    assert drawn.summary == "The road was drawn: 0102 to 0202."


def test_a_region_and_its_seat_are_found_by_a_hex_s_name(realm):
    edit(realm, "0102", region="The Downs")
    moved = realm.give(EditRegion(region="Château Noir", seat="Müllerwald", cells={}))

    assert moved.summary.startswith("The Downs: borderlands, seat 0102")


def test_a_region_is_found_by_its_name_after_losing_the_hex_it_is_called_for(realm):
    edit(realm, "0203", terrain="hills", region="Hex 0202")
    edit(realm, "0202", region="The Vale")

    assert "seat 0203" in realm.give(EditRegion(region="Hex 0202", name="Fen", cells={})).summary


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (EditHexes(hexes="0505", cells={"name": "X"}), "no hex 0505.*Give a terrain"),
        (EditHexes(hexes="0101 north", cells={"name": "X"}), "comma between numbers and"),
        (EditHexes(hexes="0101 7", cells={"name": "X"}), "“7” is not a hex"),
        (EditHexes(hexes="0101", cells={"region": "none"}), "Every hex is in a region"),
        (EditHexes(hexes="0101", cells={"domain": "Elm"}), "“Elm”. To make a new one"),
        (EditHexes(hexes="", cells={"name": "X"}), "is not a hex"),
        (EditHexes(hexes="Blackspyre", cells={"name": "X"}), "Did you mean Blackspire"),
        (EditHexes(hexes="Blackspire," * 26, cells={"name": "X"}), "at most 25 names"),
        (EditWay(way="road", through="0101 Blackspire 0202"), "comma between numbers and"),
        (EditWay(way="road", through="0101, Nowhere, 0202"), "called “Nowhere”"),
        (EditHexes(hexes="1.1-9999.9999", cells={"terrain": "hills"}), "at most 40,000"),
        (EditHexes(hexes="0101", cells={"domain": "Carow"}), "Did you mean Carrow"),
        (EditHexes(hexes="0101", cells={"people": "many"}), "People: “many”"),
        (EditRegion(region="0101", name="the vale", cells={}), "no other region has"),
        (EditRegion(region="0101", seat="0202", cells={}), "not in The Downs"),
        (EditWay(way="river", through="0101 0909"), "no hex.*river would pass through it"),
        (EditWay(way="river", through="0202", remove=True), "no river there"),
        (EraseHexes(hexes="0101"), "Nothing can be erased"),
        (Regroup(), "already suit"),
    ],
)
def test_a_bad_edit_is_refused(realm, bad, cause):
    with pytest.raises(Refusal, match=cause):
        realm.give(bad)
    assert len(realm.world.all(Domain)) == 2


def test_an_unused_hex_is_erased_with_a_picture_of_what_is_left(realm):
    edit(realm, "0707", terrain="hills")
    warning = realm.give(EraseHexes(hexes="0707 0101")).warning
    assert (warning.title, "0101" in warning.text) == ("Erase 1 hex?", True)
    assert warning.world.find(Hex, "0707") is None


def test_a_ruler_is_told_what_the_dm_s_change_did_to_their_land(realm):
    realm.give(HandOver(domain="Ashford", user=1))
    edit(realm, "0101", domain="carrow")
    fact = realm.fact(LandRedrawn)
    assert fact.hexes_before - fact.hexes_after == 1
    assert [(each.before, each.after) for each in fact.changes] == [(6175, 175)]
