"""Gaining a dominion, and what its land starts with."""

import pytest

from demesne_rules.engine.audience import EVERYONE, Actor, court, player
from demesne_rules.realm.desk.answers import Amend, Answer, form_of
from demesne_rules.realm.diplomacy.offers import OfferDeclined
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.land.country import Country
from demesne_rules.realm.land.hexes import Hex, Region, Settlement, regions_of
from demesne_rules.realm.land.locations import suggested_location
from demesne_rules.systems.dominion.dm.refereeing import Survey
from demesne_rules.systems.dominion.events.plans import Plan
from demesne_rules.systems.dominion.vassals.gaining import GainDominion
from demesne_rules.systems.dominion.vassals.lordship import Lordship
from demesne_rules.systems.dominion.vassals.titles import earned_titles
from tests.harness.realm import ASHFORD, CARROW, Realm, kingdom

PLAYER = Actor(7)
ELM = domain_id("Elm", 7)


def founded(dice, realm=None, **options):
    realm = realm or Realm(dice, {"dominion": {"steward": True}}, systems=["dominion"])
    realm.give(GainDominion(name="Elm", **options), PLAYER)
    assert len(form_of(realm.world, realm.matters[0])) <= 5
    realm.answer("approve")
    return realm


@pytest.mark.parametrize(
    ("location", "faces", "families"),
    [
        ("civilized", [1], 500),
        ("civilized", [10], 5000),
        ("borderlands", [1, 1], 200),
        ("borderlands", [6, 6], 1200),
        ("wilderness", [1], 10),
        ("wilderness", [10], 100),
    ],
)
def test_starting_families(dice, location, faces, families):
    dice.script("founding.families", *faces)
    realm = founded(dice, location=location)
    assert realm.people(ELM) == families * 5
    assert location in realm.sheet(ELM)


@pytest.mark.parametrize(("die", "count"), [(1, 1), (2, 2), (7, 2), (8, 3), (9, 3), (10, 4)])
def test_number_of_resources(dice, die, count):
    dice.script("dominion.resources", die)
    assert len(regions_of(founded(dice).world, ELM)[0].resources) == count


@pytest.mark.parametrize(
    ("die", "kind", "rate"),
    [
        (1, "animal", 2),
        (3, "animal", 2),
        (4, "vegetable", 1),
        (8, "vegetable", 1),
        (9, "mineral", 3),
        (10, "mineral", 3),
    ],
)
def test_kind_of_resource(dice, die, kind, rate):
    dice.script("land.terrain", 8)
    dice.script("dominion.resources", 1)
    dice.script("land.resource", die)
    realm = founded(dice)
    (resource,) = regions_of(realm.world, ELM)[0].resources
    assert resource.name in Country.printed().resources["forest"][kind]
    assert f"{rate} gp a family ({kind})" in realm.told(court(ELM))


@pytest.mark.parametrize(("location", "steward"), [("civilized", True), ("wilderness", False)])
def test_a_domain_that_needs_a_steward_starts_with_one(dice, location, steward):
    dice.script("founding.families", 1)
    assert ("Steward: The old reeve" in founded(dice, location=location).sheet(ELM)) == steward


def test_the_ruler_s_own_scores_and_alignment_count(dice):
    dice.script("dominion.confidence", 47)
    sheet = founded(dice, abilities=68, alignment="Lawful").sheet(ELM)
    assert "Confidence: 265" in sheet
    assert "Alignment: lawful" in sheet


def test_a_founding_draws_the_rest_of_the_year_s_events_and_shows_none_of_their_dice(dice):
    realm = Realm(dice, {"dominion": {"events": "weighted"}}, systems=["dominion"])
    realm.advance(times=5)
    dice.script("dominion.event_count", 3)
    dice.script("dominion.event_month", 5, 6, 12)
    founded(dice, realm)
    assert [plan.week for plan in realm.world.all(Plan)] == [20, 44]
    assert "event" not in realm.told(court(ELM))


def frontier(**changes):
    hexes = [
        {"hex": "0101", "terrain": "plains", "domain": "Carrow", "families": 100},
        {"hex": "0102", "terrain": "forest", "type": "wilderness"},
        {"hex": "0103", "terrain": "water"},
    ]
    return Realm(
        systems=["dominion"], hexes=hexes, domains=[{"name": "Carrow", "title": "count"} | changes]
    )


def test_on_a_map_a_founding_takes_free_dry_land_until_there_is_none():
    realm = frontier()
    realm.refuses(Found(name="Elm", hex="0101"), "held by Carrow", PLAYER)
    for name in ("Elm", "Fen"):
        realm.give(Found(name=name), PLAYER)
    realm.answer("approve")
    realm.answer("approve")
    assert "Hex 0102: 500 people (forest, wilderness" in realm.sheet(ELM)
    assert 50 <= realm.people(ELM) <= 500
    assert "hex 0201" in realm.sheet(domain_id("Fen", 7))


def test_a_hidden_hex_is_refused_like_one_that_does_not_exist():
    realm = frontier()
    realm.arrange(lambda game: game.put(game.get(Hex, "0102").with_(hidden=True)))
    for label in ("0102", "0909"):
        realm.refuses(
            Found(name="Elm", hex=label), f"^There is no hex {label} on the map.$", PLAYER
        )


def test_the_dm_s_edit_of_the_hex_is_checked():
    realm = frontier()
    realm.give(Found(name="Elm"), PLAYER)
    realm.give(Amend(matter=realm.matters[0].id, values={"hex": "103"}))
    realm.refuses(Answer(matter=realm.matters[0].id, option="approve"), "open water")


def test_colonization_needs_free_land_and_a_liege_who_can_make_barons(dice):
    colony = GainDominion(name="Elm", way="colonization", liege="Carrow")
    frontier(title="viscount").refuses(colony, "takes a Count or higher", PLAYER)
    frontier().refuses(colony.with_(hex="0101"), "held by Carrow", PLAYER)
    frontier().refuses(colony.with_(liege=None), "needs a liege", PLAYER)
    realm = founded(dice, frontier(), way="colonization", liege="Carrow")
    assert realm.matters[0].audience == court(CARROW)
    assert "now goes to Carrow" in realm.told(player(7))
    realm.refuses(colony, "yet to answer", PLAYER)
    realm.answer("agree")
    assert "Baron (sworn to Carrow)" in realm.sheet(ELM)
    realm.advance()
    assert "Salt tax from Elm" in realm.told(court(CARROW))


def test_a_land_grant_takes_the_liege_s_land_with_their_consent(dice):
    options = {"way": "land grant", "liege": "Carrow", "hex": "0201"}
    realm = founded(dice, kingdom(), **options)
    realm.answer("refuse")
    assert realm.fact(OfferDeclined, player(7)).offer.domain == CARROW

    founded(dice, realm, **options).answer("agree")
    assert (realm.people(ELM), realm.people(CARROW)) == (15_000, 0)
    realm.advance()
    assert (realm.xp(ELM), realm.xp(CARROW)) == (0, 21_000)
    frontier().refuses(
        GainDominion(name="Elm", **options | {"hex": "0101"}), "must keep a seat", PLAYER
    )


def test_conquest_takes_held_land_and_earns_no_title_by_itself(dice):
    kingdom().refuses(GainDominion(name="Elm", way="conquest"), "Give its hex", PLAYER)
    realm = founded(dice, kingdom(), way="conquest", hex="0101")
    assert (realm.people(ELM), realm.people()) == (3000, 0)
    assert "now belongs to Elm" in realm.told()
    assert not earned_titles(realm.world, ELM)
    realm.advance("season", 4)
    assert realm.told().count("Statement of Ashford") == 1
    assert "confidence check" not in realm.told()


@pytest.mark.parametrize(
    ("way", "removed"), [("founding", False), ("enfeoffment", True), ("conquest", True)]
)
def test_being_called_to_or_seizing_a_whole_domain_removes_its_ruler(way, removed):
    realm = kingdom()
    realm.give(GainDominion(name="Ashford", way=way), PLAYER)
    realm.answer("approve")
    assert ("Reaction:" in realm.told()) == ("A new ruler" in realm.told(EVERYONE)) == removed
    assert realm.world.get(Lordship, ASHFORD).way == way


@pytest.mark.parametrize(
    ("row", "terrain", "people", "location"),
    [
        (7, "plains", 0, "civilized"),
        (8, "plains", 0, "borderlands"),
        (10, "plains", 0, "borderlands"),
        (11, "plains", 0, "wilderness"),
        (11, "plains", 5, "borderlands"),
        *((2, terrain, 0, "borderlands") for terrain in ("mountains", "jungle", "swamp", "desert")),
        (2, "water", 0, "wilderness"),
    ],
)
def test_the_suggested_location_goes_by_distance_from_a_town_and_by_terrain(
    row, terrain, people, location
):
    hexes = [
        {"hex": "0101", "terrain": "plains"},
        {"hex": f"01{row:02}", "terrain": terrain, "people": people},
    ]
    realm = Realm(systems=["dominion"], hexes=hexes)
    realm.arrange(lambda game: game.put(game.get(Hex, "0101").with_(settlement=Settlement.TOWN)))
    assert suggested_location(realm.world, realm.world.all(Region)[1])[0] == location


def test_a_survey_sets_the_type_and_rolls_only_what_is_missing():
    realm = frontier()
    realm.dice.script("dominion.families", 2)
    realm.give(Survey(hex="0102", location="civilized"))
    realm.give(Survey(hex="0101"))
    assert [hex_.people for hex_ in realm.world.all(Hex)] == [500, 5000, 0]
    assert [(r.location, bool(r.resources)) for r in realm.world.all(Region)[:2]] == [
        ("borderlands", True),
        ("civilized", True),
    ]
