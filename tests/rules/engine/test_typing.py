"""Names, hexes and amounts as people type them."""

from types import SimpleNamespace

import pytest

from demesne_rules.engine.audience import court
from demesne_rules.engine.money import read_money
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.text import named, read_count
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.places import find_hex
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from tests.harness.realm import ASHFORD, Realm
from tests.harness.riches import vassalage

NAMES = ("Ashford", "Ash Vale", "Élan", "King’s Reach", "The Downs", "Stoke-on-Wyre", "Levy 12")


def meant(typed, names=NAMES):
    return named([SimpleNamespace(name=name) for name in names], typed, "domain").name


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        (" ashford ", "Ashford"),
        ("ashf", "Ashford"),
        ("elan", "Élan"),
        ("king's reach", "King’s Reach"),
        ("kings", "King’s Reach"),
        ("downs", "The Downs"),
        ("stoke on wyre", "Stoke-on-Wyre"),
        ("“Ash Vale”", "Ash Vale"),
    ],
)
def test_names(typed, name):
    assert meant(typed) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("ash", "could be Ashford or Ash Vale"),
        ("Ashfrod", "Did you mean Ashford"),
        ("Levy 1", "Did you mean Levy 12"),
        ("e", "no domain called"),
        ("", "no domain called"),
    ],
)
def test_a_name_is_never_guessed(typed, cause):
    with pytest.raises(Refusal, match=cause):
        meant(typed)


def test_the_very_name_comes_before_any_like_it():
    assert [meant(n, ("Éa", "Ea", "East")) for n in ("ea", "éa")] == ["Ea", "Éa"]
    with pytest.raises(Refusal, match="could be Éa or Èa"):
        meant("ea", ("Éa", "Èa"))


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("2 gold", 200),
        ("200gp", 20_000),
        ("200g", 20_000),
        ("200 gp.", 20_000),
        ("1.5kgp", 150_000),
        ("2gp5sp", 250),
        ("2 gold pieces and 5 silver", 250),
        ("3 Copper", 3),
        (".5", 50),
        ("1'500", 150_000),
        ("1.2m", 120_000_000),
    ],
)
def test_money(typed, copper):
    assert read_money(typed) == copper


@pytest.mark.parametrize("typed", ["2 gp 5", "2 goats", "0,500", "5 pp", "2gp.5sp 1"])
def test_money_that_is_unclear(typed):
    with pytest.raises(ValueError, match=r"plain number|which coin"):
        read_money(typed)


def test_counts():
    assert [read_count(typed) for typed in ("1,500", "1.5k", " 1 500 ")] == [1500] * 3


@pytest.mark.parametrize(
    "typed", ["0304", "304", "hex 0304", "Hex0304", "#0304", "(3, 4)", "03.04"]
)
def test_hex_numbers(typed):
    assert read_place(typed).id == "0304"


@pytest.fixture(scope="module")
def view():
    rows = [
        {"hex": "0101", "region": "The Downs", "domain": "Ashford", "name": "Elmford"},
        {"hex": "0102", "region": "The Downs", "domain": "Ashford", "name": "Newton"},
        {"hex": "0201", "region": "Fen", "name": "Newton"},
        {"hex": "0301", "region": "Shangri", "name": "Lost City", "hidden": "yes"},
    ]
    hexes = [row | {"terrain": "plains"} for row in rows]
    realm = Realm(systems=["liege"], hexes=hexes, domains=[{"name": "Ashford"}])
    return realm.world.seen_by(court(ASHFORD))


def test_a_place_s_name_where_a_hex_is_asked(view):
    assert [find_hex(view, typed).id for typed in ("elmford", "Fen")] == ["0101", "0201"]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("downs", "The Downs covers 2 hexes"),
        ("Newton", "could be hex 0102 or 0201"),
        ("Elmfrod", "Did you mean Elmford"),
        ("0909", "Your map shows no hex 0909"),
        ("0301", "Your map shows no hex 0301"),
        ("Lost Cit", r"called “Lost Cit”\.$"),
    ],
)
def test_a_place_that_is_unclear_missing_or_hidden(view, typed, cause):
    with pytest.raises(Refusal, match=cause):
        find_hex(view, typed)


def test_an_order_takes_a_place_s_name():
    built = vassalage(("holdings",)).give(BuildSettlement(domain="ashf", hex="elan"))
    assert "0302" in built.summary
