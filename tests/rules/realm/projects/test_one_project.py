"""What holds of a project on any terms."""

import pytest

from demesne_rules.engine.upgrades.realm.projects import ONE_PROJECT, WORKS
from demesne_rules.engine.upgrades.step import upgrade_world
from demesne_rules.engine.world import Charter
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.ending import Cancelled, CancelProject
from demesne_rules.realm.projects.projects import Project
from demesne_rules.realm.projects.starting import WorkBegun
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from demesne_rules.systems.holdings.forts.entrusting import Entrust
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW
from tests.rules.systems.holdings.marches import Marches, fort

OUTPOST = "0303"


def builders(dice, **more):
    return Marches(dice, [fort(), fort(hex=OUTPOST)], systems=["encounters"], size=7, **more)


@pytest.mark.parametrize(
    ("order", "paid", "returned"),
    [(Build(project="mill"), 1000_00, 1000_00), (BuildSettlement(), 2600_00, 1300_00)],
)
def test_what_is_quoted_and_returned_is_what_the_books_move(dice, order, paid, returned):
    realm = builders(dice)
    realm.order(order)
    begun = realm.fact(WorkBegun)
    assert (begun.quote.total, [change.amount for change in begun.changes]) == (paid, [-paid])
    realm.order(CancelProject())
    cancelled = realm.fact(Cancelled)
    assert (cancelled.refund.cash, cancelled.changes[0].amount) == (returned, returned)
    assert realm.projects() == []


def test_projects_on_any_terms_go_with_land_that_is_entrusted(dice):
    realm = builders(dice, carrow=[fort(hex="0101")])
    realm.change(realm.world.get(Domain, CARROW), overlord=ASHFORD)
    realm.order(Build(project="mill", hex=OUTPOST))
    realm.order(BuildSettlement(hex=OUTPOST))
    realm.order(Build(project="shrine", hex="0707"))
    realm.order(Entrust(to="Carrow", fort=OUTPOST))
    assert [project.kind for project in realm.projects(CARROW)] == ["mill", "hamlet"]
    assert [project.kind for project in realm.projects()] == ["shrine"]


def test_a_project_stands_still_while_its_system_is_off(dice):
    realm = builders(dice)
    realm.order(Build(project="shrine"))
    realm.order(BuildSettlement())
    realm.change(realm.world.get(Charter), systems=("liege",))
    realm.advance("week")
    realm.refusal(CancelProject(), "has no project")
    assert len(realm.world.all(Project)) == 1


def test_both_old_kinds_are_upgraded():
    where = {"domain": "a", "hex": "0101"}
    road = {"work": "hard road", "number": 2, "price": 2000, "labor": 0, "paid": 9, "clock": 2}
    mill = {"name": "Mill", "kind": "mill", "begun": 3, "weeks": 4, "cash": 70, "in_kind": 30}
    old = {
        "holdings.project": {"1": where | road | {"id": "1"}},
        "encounters.project": {"2": where | mill | {"id": "2"}},
        "encounters.works": {"0101": where | {"built": ["shrine"]}},
        "hex": {"0101": {"holder": "b"}},
    }
    new = upgrade_world([ONE_PROJECT, WORKS], old, [])[0]
    road, mill = map(Project.model_validate, new["project"].values())
    assert (road.name, road.kind, road.terms.paid) == ("Hard Road in hex 0101 (no. 2)", "road", 9)
    assert (mill.terms.paid, mill.terms.in_kind, mill.terms.last_week) == (100, 30, 6)
    assert new["works"]["0101"]["domain"] == "b"
    for tag in ("holdings-cancel", "cancel-project"):
        assert ONE_PROJECT.order({"tag": tag, "project": "Mill"})["tag"] == CancelProject.tag
