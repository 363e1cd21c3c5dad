import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Amend
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.ending import Abandoned, CancelProject
from demesne_rules.realm.projects.projects import Finished, projects_of
from demesne_rules.realm.views.money.projects import building_report
from demesne_rules.systems.encounters.quests.quests import quests_of
from demesne_rules.systems.encounters.views.quests import quest_report
from tests.harness.realm import ASHFORD, barony
from tests.rules.systems.encounters.scenes import ashford, edit, hand_over, lands, script, summoned


def asked_to_build(dice, realm, target):
    """A quest for 600 gp."""
    script(dice, reward=[1], amount=[1, 2, 3], target=[7])
    edit(summoned(realm, "build"), {"The place, rival or thing": target})
    realm.answer("approve")
    realm.answer("accept")
    return realm


def warning(realm, order):
    with pytest.raises(Unconfirmed) as pause:
        decide(realm.world, order, REFEREE, realm.dice, confirmed=False)
    return pause.value.warning


@pytest.mark.parametrize(
    ("project", "cost", "weeks"),
    [
        ("shrine", 500, 1),
        ("watchtower", 1000, 4),
        ("mill", 1000, 4),
        ("road", 1000, 4),
        ("bridge", 2000, 8),
        ("market hall", 2000, 8),
        ("granary", 2000, 8),
        ("palisade", 5000, 6),
    ],
)
def test_the_project_list(dice, project, cost, weeks):
    realm = ashford(dice, families=0)
    realm.give(Build(project=project.upper()))
    assert realm.gold() == 10_000 - cost

    realm.advance("week", weeks - 1)
    assert f"{project.capitalize()} in hex 0101: 1 week to go" in realm.sheet()
    realm.advance("week")

    assert realm.fact(Finished).project.kind == project
    assert f"Built in hex 0101: {project}" in realm.sheet()
    assert realm.world.get(Hex, "0101").road == (project in ("road", "bridge"))


def test_without_dominion_each_person_gives_1_gp_of_labour_a_month_which_expires(dice):
    realm = ashford(dice)
    realm.advance(times=2)
    assert "Labour: 3,000 gp" in realm.sheet()
    realm.give(Build(project="bridge"))
    realm.advance("week", 3)
    realm.give(Build(project="market hall"))
    assert "Labour: 1,000 → 0 gp\nTreasury: 10,000 → 9,000 gp" in realm.told()
    assert realm.services() == 0
    realm.advance("week")
    assert "Labour: 3,000 gp" in realm.sheet()


def test_with_dominion_services_pay_first_and_there_is_no_labour_besides(dice):
    realm = ashford(dice, "dominion", families=100)
    # 100 families at 10 gp, less the tithe.
    assert realm.services() == 900
    realm.give(Build(project="bridge"))
    assert (realm.services(), realm.gold()) == (0, 8900)
    assert "Labour" not in realm.sheet()


def test_a_project_beyond_the_domain_s_means_is_refused(dice):
    realm = ashford(dice, families=100, treasury=200)
    with pytest.raises(
        Refusal, match=r"A mill costs 1,000 gp and you can spend 700 gp \(500 gp in"
    ):
        realm.give(Build(project="mill"))


def test_a_project_goes_where_there_is_none_yet_and_a_second_is_confirmed(dice):
    realm = lands(dice, ("0101", "hills", "Ashford"), ("0102", "hills", "Ashford"))
    for _ in range(2):
        realm.give(Build(project="road"))
    assert warning(realm, Build(project="road")).title == "Build another road?"
    realm.give(Build(project="road", hex="1,2"))
    names = [project.name for project in projects_of(realm.world, ASHFORD)]
    assert names == ["Road in hex 0101", "Road in hex 0102", "Road in hex 0102 (2)"]
    with pytest.raises(Refusal, match="does not hold hex 0303"):
        realm.give(Build(project="road", hex="0303"))


def test_twenty_projects_at_once_is_the_limit(dice):
    realm = ashford(dice)
    for _ in range(20):
        realm.give(Build(project="shrine"))
    with pytest.raises(Refusal, match="At most 20"):
        realm.give(Build(project="shrine"))


@pytest.mark.parametrize(("weeks", "gold", "labour"), [(0, 10_000, 500), (2, 9625, 0)])
def test_cancelling_returns_coin_for_weeks_not_worked_and_never_coin_for_labour(
    dice, weeks, gold, labour
):
    realm = ashford(dice, families=100)
    realm.give(Build(project="bridge"))
    realm.advance("week", weeks)
    assert warning(realm, CancelProject()).title == "Cancel: Bridge in hex 0101?"
    realm.give(CancelProject())
    assert (realm.gold(), projects_of(realm.world, ASHFORD)) == (gold, [])
    assert f"Labour: {labour} gp" in realm.sheet()


def test_cancelling_at_once_returns_services_as_services(dice):
    realm = ashford(dice, "dominion", families=100)
    realm.give(Build(project="bridge"))
    realm.give(CancelProject())
    assert (realm.services(), realm.gold()) == (900, 10_000)


def test_lost_land_ends_a_project_and_takes_finished_works_with_it(dice):
    realm = lands(dice, ("0101", "hills", "Ashford"), ("0102", "hills", "Carrow"))
    realm.give(Build(domain="Ashford", project="shrine"))
    realm.give(Build(domain="Ashford", project="mill"))
    realm.advance("week")
    hand_over(realm, to=domain_id("Carrow"))
    realm.advance("week")

    assert realm.fact(Abandoned).project.kind == "mill"
    assert "shrine" not in realm.sheet()
    assert "Built in hex 0101: shrine" in realm.sheet(domain_id("Carrow"))
    with pytest.raises(Refusal, match="takes land"):
        realm.give(Build(domain="Ashford", project="mill"))


def test_one_finished_project_finishes_one_build_quest(dice):
    realm = ashford(dice)
    for target in ("Mill", "mill", "bridge"):
        asked_to_build(dice, realm, target)
    realm.give(Build(project="mill"))
    realm.advance()
    assert realm.gold() == 10_600
    assert [q.task for q in quests_of(realm.world, ASHFORD)] == ["Build a mill", "Build a bridge"]


@pytest.mark.parametrize(("start", "gold"), [(8, 10_600), (9, 10_000)])
def test_a_project_must_be_finished_by_the_quest_s_last_week(dice, start, gold):
    realm = asked_to_build(dice, ashford(dice), "mill")
    realm.advance("week", start)
    realm.give(Build(project="mill"))
    realm.advance("week", 4)
    assert realm.gold() == gold


def test_the_dm_prices_any_other_project_and_the_ruler_decides(dice):
    realm = asked_to_build(dice, ashford(dice), "observatory")
    realm.give(Build(project="Observatory"))
    edit(realm, {"Cost": "4,000", "Weeks of work": "2"})
    realm.answer("approve")
    assert realm.gold() == 10_000

    realm.answer("build")
    realm.advance("week", 2)

    assert "Built in hex 0101: Observatory" in realm.sheet()
    assert realm.gold() == 10_000 - 1000 + 600


def test_a_price_is_let_go_by_default_even_if_the_land_is_gone(dice):
    realm = ashford(dice)
    realm.give(Build(project="library"))
    assert "Cost: not set yet" in realm.prompt()
    with pytest.raises(Refusal, match="no price yet"):
        realm.answer("approve")
    realm.give(Amend(matter=realm.matters[0].id, values={"estimate.cost": "1000"}))
    realm.answer("approve")
    hand_over(realm)
    with pytest.raises(Refusal, match="no longer hold hex 0101"):
        realm.answer("build")
    realm.advance("week", 2)
    assert (realm.matters, realm.gold()) == ([], 10_000)


def test_a_likely_misspelling_is_queried_before_it_reaches_the_dm(dice):
    assert "If you meant watchtower" in warning(ashford(dice), Build(project="watch tower")).text


def test_the_listings_are_refused_when_the_system_is_off():
    world = barony("mandate").world
    domain = world.get(Domain, ASHFORD)
    for listing in (lambda: building_report(world, domain), lambda: quest_report(world, [domain])):
        with pytest.raises(Refusal, match="switched off"):
            listing()


def test_a_revolt_stops_work_until_it_is_over():
    realm = barony("encounters")
    realm.give(Build(project="shrine"))
    realm.arrange(lambda game: game.put(game.all(Region)[0].with_(rebels=50)))
    realm.refuses(Build(project="mill"), "in revolt")
    realm.advance()
    assert not realm.facts(Finished)

    realm.arrange(lambda game: game.put(game.all(Region)[0].with_(rebels=0)))
    realm.advance("week")
    assert realm.fact(Finished).project.name == "Shrine in hex 0101"
