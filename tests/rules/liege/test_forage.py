import pytest

from demesne_rules.core.refusal import Refusal
from demesne_rules.liege.forage import Forage
from tests.harness.realm import Realm, barony


@pytest.mark.parametrize(("families", "supplies"), [(280, "25,000"), (600, "53,571")])
def test_the_yield(families, supplies):
    realm = barony("liege", families=families)
    realm.give(Forage())
    assert f"Supplies found: {supplies}" in realm.told()


def test_what_the_force_cannot_carry_goes_to_the_stores():
    realm = barony("liege", families=280)
    realm.give(Forage())
    assert "carrying 300 supplies" in realm.sheet()
    assert "Stores: 24,700 supplies" in realm.sheet()


def test_a_hex_gives_five_forages_until_spring():
    realm = barony("liege")
    for _ in range(5):
        realm.give(Forage())
    assert "unrest 4" in realm.sheet()
    realm.advance("season")
    with pytest.raises(Refusal, match="foraged 5 times"):
        realm.give(Forage())

    realm.advance("season")
    realm.give(Forage())
    assert "Unrest in The Downs: 4 → 5" in realm.told()


def test_the_free_forage_returns_after_the_fall_roll():
    realm = barony("liege")
    realm.dice.always["liege.revolt"] = 10
    realm.give(Forage())
    realm.advance("season", 4)
    realm.give(Forage())
    assert "first forage is free" in realm.told()
    assert "Fall's population roll: −1" in realm.told()


def test_on_a_6_mile_map_it_reaches_the_next_hexes_and_counts_once_a_region():
    hexes = [
        {"hex": label, "terrain": "plains", "region": "Vale", "domain": "Ashford", "people": people}
        for label, people in (("0101", 900), ("0102", 500), ("0103", 700))
    ]
    domains = [{"name": "Ashford", "household": 20}]
    realm = Realm(
        systems=["liege"], settings={"campaign": {"hex_miles": 6}}, hexes=hexes, domains=domains
    )
    realm.give(Forage())
    assert "Supplies found: 25,000 (1,400 people" in realm.told()
    assert "unrest 0 (1 forage this year)" in realm.sheet()


def test_it_takes_a_force():
    with pytest.raises(Refusal, match="takes a force"):
        barony("liege", household=0).give(Forage())
