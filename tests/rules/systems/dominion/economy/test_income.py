import pytest

from tests.harness.realm import CARROW, CROWN, Realm, barony, kingdom
from tests.harness.statements import gold_items


def test_a_baron_s_month():
    realm = kingdom()
    assert realm.services() == 4200

    realm.advance()

    assert (realm.gold(), realm.xp()) == (1680, 2400)
    cash, services = gold_items(realm, "cash"), gold_items(realm, "services")
    assert (cash["Salt tax"], cash["Tithe"]) == (-480, -240)
    assert (services["Salt tax"], services["Tithe"]) == (-1200, -600)


def test_his_overlord_pays_dues_on_the_salt_tax_but_earns_no_xp_from_it():
    realm = kingdom()
    assert realm.services(CARROW) == 21_840

    realm.advance()

    assert (realm.gold(CARROW), realm.xp(CARROW)) == (15_036, 21_000)
    assert gold_items(realm, "cash", CARROW)["Salt tax from Ashford"] == 480
    assert gold_items(realm, "cash", CROWN)["Salt tax from Carrow"] == 4296


@pytest.mark.parametrize(
    ("score", "standard", "resource", "tax"),
    [
        *((score, 6600, 1980, 660) for score in (500, 450, 449, 400, 399, 350, 349, 300)),
        *((score, 6000, 1800, 600) for score in (299, 270, 269, 230, 229, 200)),
        *((score, 3000, 900, 0) for score in (199, 150)),
        *((score, 2000, 600, 0) for score in (149, 100)),
        *((score, 1500, 450, 0) for score in (99, 50)),
        *((score, 0, 0, 0) for score in (49, 1)),
    ],
)
def test_income_by_band(score, standard, resource, tax):
    realm = barony("dominion", confidence=score)
    realm.advance()

    cash, services = gold_items(realm, "cash"), gold_items(realm, "services")
    assert (services["Standard"], cash["Resources"], cash["Tax"]) == (standard, resource, tax)


def test_services_do_not_pile_up():
    realm = barony("dominion", "liege")
    realm.advance(times=2)
    assert realm.services() == 5400


def test_the_statement_explains_resources_that_differ_between_regions():
    hexes = [
        {
            "hex": label,
            "terrain": "hills",
            "domain": "Ashford",
            "families": families,
            "resources": [kind],
        }
        for label, families, kind in (("0101", 600, "animal"), ("0102", 100, "mineral"))
    ]
    realm = Realm(
        systems=["dominion"], hexes=hexes, domains=[{"name": "Ashford", "confidence": 300}]
    )
    realm.advance()
    assert "+1,650 gp (600 families × 2 gp + 100 families × 3 gp, all × 110%" in realm.told()
    assert "Hex 0102: +125 people (100 families +25%)\nPeople: 3,500 → 3,655" in realm.told()
