"""Rulers' names, their heirs, and succession."""

import pytest

from demesne_rules.campaign.succession import Succession
from demesne_rules.engine.audience import EVERYONE, Actor
from demesne_rules.engine.dice import SecretDice
from demesne_rules.realm.diplomacy.letters import SendLetter
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.corulers import HandOver
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.domains.naming import NameRuler
from demesne_rules.realm.domains.rulers import Ruler, ruler_name, seat_of
from demesne_rules.realm.domains.succession import HeirWanted, RulerChanged
from demesne_rules.realm.npc.names import name_the_nameless
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.confidence.unruled import overthrow_turbulent_rulers
from demesne_rules.systems.dominion.vassals.gaining import GainDominion
from demesne_rules.systems.dominion.vassals.titles import ClaimTitle
from tests.harness.realm import ASHFORD, CARROW, Realm, barony, kingdom

PLAYER = Actor(7)
BOTS = {"rulers": {"temperament": "caretaker"}}


def house_of_maud(realm):
    realm.give(NameRuler(domain="Ashford", name="Maud", heir="Edric"))
    return realm


def names(realm, domain=ASHFORD):
    seat = seat_of(realm.world, domain)
    return seat.name, seat.heir


@pytest.mark.parametrize(
    ("systems", "typed", "reads"),
    [
        (["dominion"], None, "the Baron of Ashford"),
        (["liege"], None, "the ruler of Ashford"),
        (["dominion"], "Odo the Fat", "Baron Odo the Fat of Ashford"),
        (["dominion"], "Baron Odo of Ashford", "Baron Odo of Ashford"),
        (["dominion"], "queen Maud", "Baroness Maud of Ashford"),
        (["liege"], "Queen Maud", "Queen Maud of Ashford"),
    ],
)
def test_a_ruler_is_named_with_the_title_that_they_hold(systems, typed, reads):
    realm = barony(*systems)
    if typed:
        realm.give(NameRuler(domain="Ashford", name=typed))
    assert ruler_name(realm.world, ASHFORD) == reads


def test_renaming_is_announced_to_nobody_and_moves_no_figure():
    realm = house_of_maud(kingdom())
    outcome = realm.give(NameRuler(domain="Ashford", name="Matilda"))
    assert [edit.kind for edit in outcome.edits] == [Ruler]
    assert not outcome.news
    assert "Ruler: Baron Matilda (heir: Edric)" in realm.sheet()
    realm.refuses(NameRuler(domain="Ashford", name="Edric"), "ask the DM for a succession")
    realm.refuses(NameRuler(domain="Ashford"), "Give the ruler's name")
    realm.refuses(NameRuler(domain="Ashford", name="Me"), "do not rule", PLAYER)
    realm.give(NameRuler(domain="Ashford", heir="Nobody"))
    assert names(realm) == ("Matilda", None)


@pytest.mark.parametrize("field", ["name", "heir"])
@pytest.mark.parametrize(
    "name",
    [
        *("MAUD", "M\u0430ud", "Ma\u200bud", "Baroness Maud", "Maud of Carrow", "Edric"),
        *("Ashford", "Odo of Ashford", "Odo, Baron of Ashf\u043erd, friend", "odO\u202e"),
    ],
)
def test_nobody_can_pose_as_another_domains_ruler(field, name):
    realm = house_of_maud(kingdom())
    realm.refuses(NameRuler(domain="Carrow", **{field: name}), "Choose another|afresh")


def test_a_letter_comes_from_its_ruler():
    realm = kingdom()
    realm.give(NameRuler(domain="Carrow", name="Odo"))
    realm.give(SendLetter(domain="Carrow", to="Ashford", words="Come at once."))
    assert "A letter from Count Odo of Carrow to Ashford" in realm.told()


@pytest.mark.parametrize("system", ["dominion", "liege", "holdings", "encounters", "mandate"])
def test_the_heir_succeeds_under_any_rules_and_nothing_waits_for_another(system):
    realm = house_of_maud(barony(system))
    realm.give(HandOver(domain="Ashford", user=7))
    assert names(realm) == ("Maud", "Edric")
    waiting = realm.matters
    realm.give(Succession(domain="Ashford"))
    assert names(realm) == ("Edric", None)
    title = "Baron " if system == "dominion" else ""
    assert f"{title}Edric of Ashford succeeds {title}Maud of Ashford." in realm.told(EVERYONE)
    assert realm.fact(HeirWanted)
    assert realm.matters == waiting


@pytest.mark.parametrize(("options", "ruler"), [({"name": "Odo"}, "Odo"), ({"heir": False}, None)])
def test_the_dm_can_pass_over_the_heir(options, ruler):
    realm = house_of_maud(kingdom())
    outcome = realm.give(Succession(domain="Ashford", **options))
    assert outcome.warning.quotes("Edric is passed over")
    assert names(realm) == (ruler, None)
    assert not realm.fact(RulerChanged, EVERYONE).is_heir


def test_a_successor_takes_no_name_in_use_and_no_scores_without_the_dominion_rules():
    house_of_maud(kingdom()).refuses(Succession(domain="Carrow", name="maud"), "Choose another")
    barony("liege").refuses(Succession(domain="Ashford", abilities=60), "switched off")


def test_an_overthrown_bot_ruler_is_followed_by_the_heir_who_gets_one_too():
    realm = kingdom(settings=BOTS)
    old, heir = names(realm)
    realm.arrange(lambda game: game.put(game.get(Confidence, ASHFORD).with_(ceiling=99, score=9)))
    realm.arrange(overthrow_turbulent_rulers)
    assert f"Baron {old} of Ashford is overthrown" in realm.told(EVERYONE)
    assert names(realm)[0] == heir
    assert names(realm)[1] not in (None, old, heir)


def test_a_founder_brings_a_name_and_a_conqueror_ends_the_line():
    realm = house_of_maud(kingdom())
    realm.refuses(Found(name="Eyrie", character="Maud"), "Choose another", PLAYER)
    realm.give(GainDominion(name="Ashford", way="conquest", character="Odo"), PLAYER)
    assert "Ruler's name: Odo" in realm.prompt()
    realm.answer("approve")
    assert names(realm) == ("Odo", None)
    assert "Baron Odo of Ashford takes the place of Baron Maud" in realm.told(EVERYONE)

    blank = Realm(systems=["liege"])
    blank.give(Found(name="Eyrie", character="Maud"), PLAYER)
    blank.answer("approve")
    assert names(blank, domain_id("Eyrie", 7)) == ("Maud", None)


def test_the_bots_rulers_share_no_name_even_when_the_deck_is_used_up():
    hexes = [{"hex": f"01{n:02}", "terrain": "hills", "domain": f"D{n}"} for n in range(1, 71)]
    domains = [{"name": each["domain"]} for each in hexes]
    realm = Realm(None, BOTS, systems=["liege"], hexes=hexes, domains=domains)
    people = [name for seat in realm.world.all(Ruler) for name in (seat.name, seat.heir)]
    assert len(set(people) - {None}) == 140


def test_an_old_campaigns_rulers_are_named_and_no_other_die_shifts():
    named, old = (kingdom(SecretDice("old"), BOTS) for _ in range(2))
    old.arrange(lambda game: [game.remove(seat) for seat in game.all(Ruler)])
    named.advance()
    old.advance()
    assert all(names(old, CARROW))
    assert old.ledger == named.ledger
    seats = old.world.all(Ruler)
    old.arrange(name_the_nameless)
    assert old.world.all(Ruler) == seats


def test_a_domain_that_the_dm_runs_by_hand_is_the_dms_to_name():
    realm = kingdom()
    realm.advance()
    assert not realm.world.all(Ruler)


def test_a_baroness_is_addressed_and_promoted_as_one():
    realm = kingdom(ashford={"overlord": None})
    realm.give(NameRuler(domain="Ashford", name="Baroness Maud"))
    realm.advance()
    assert "Your Ladyship, the treasury" in realm.told()
    realm.give(ClaimTitle(domain="Ashford", title="duke"))
    realm.answer("approve")
    assert "Maud is now Duchess of Ashford" in realm.told()
    assert ruler_name(realm.world, ASHFORD) == "Duchess Maud of Ashford"


def test_one_players_character_may_rule_two_domains():
    realm = house_of_maud(kingdom())
    for domain in ("Ashford", "Carrow"):
        realm.give(HandOver(domain=domain, user=7))
    realm.give(NameRuler(domain="Carrow", name="Maud"), PLAYER)
    assert ruler_name(realm.world, CARROW) == "Count Maud of Carrow"
