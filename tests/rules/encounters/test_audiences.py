import pytest

from demesne_rules.core.domains import Estate
from demesne_rules.encounters.quests import FinishQuest, quests_of
from tests.harness.realm import ASHFORD, barony


def visited(dice, d100, **scripts):
    """A visitor, approved. Each keyword scripts the step of that name."""
    realm = barony("encounters", dice=dice, treasury=10_000)
    dice.visitor(d100)
    for step, faces in scripts.items():
        dice.script(f"encounters.{step}", *faces)
    realm.advance("week")
    realm.answer("approve")
    assert not dice.unused()
    return realm


@pytest.mark.parametrize(
    ("step", "edges"),
    [
        ("amount", (1, 25, 26, 45)),
        ("market", (46, 60)),
        ("services", (61, 75)),
        ("quest", (76, 100)),
    ],
)
def test_natures(dice, step, edges):
    for d100 in edges:
        assert visited(dice, d100).matters[0].question.rolls[1].step == f"encounters.{step}"


@pytest.mark.parametrize(("d100", "gold", "people"), [(25, 10_700, 3000), (26, 10_000, 3700)])
def test_caravans_and_settlers_are_accepted_by_default(dice, d100, gold, people):
    realm = visited(dice, d100, amount=(3, 4))
    realm.advance("week", 2)
    assert (realm.gold(), realm.people()) == (gold, people)


@pytest.mark.parametrize("d100", [46, 61, 76])
def test_offers_and_quests_are_declined_by_default(dice, d100):
    realm = visited(dice, d100)
    sheet = realm.sheet().split("\nA ")[0].split("\nSwords")[0]
    realm.advance("week", 2)
    assert realm.sheet() == sheet


@pytest.mark.parametrize(
    ("d100", "scripts", "price", "on_sheet"),
    [
        (46, {"market": [1], "treasure_table": [1], "item": [1]}, 200, "Dust of Disappearance"),
        (46, {"market": [1], "treasure_table": [1], "item": [13]}, 2000, "Bead of Force"),
        (46, {"market": [1], "treasure_table": [2], "item": [1]}, 400, "Bag of Holding"),
        (46, {"market": [2], "price": [3], "creature": [1]}, 300, "Hired bandits: 30 light foot"),
        (
            61,
            {"services": [1], "price": [2, 3], "item": [1]},
            500,
            "Map to the Amulet of the Planes",
        ),
        (61, {"services": [2], "amount": [3, 4]}, 700, "People: 3,700"),
        (61, {"services": [3], "price": [1, 1]}, 200, "Bard: ×1"),
        (61, {"services": [4], "price": [6, 6]}, 1200, "Diplomat: ×1"),
        (61, {"services": [5], "amount": [1]}, 300, "level 3 spell"),
        (61, {"services": [5], "amount": [2]}, 400, "level 4 spell"),
        (61, {"services": [6]}, 0, "of the DM's choosing"),
    ],
)
def test_offers(dice, d100, scripts, price, on_sheet):
    realm = visited(dice, d100, **scripts)
    realm.answer("accept")
    assert realm.gold() == 10_000 - price
    assert on_sheet in realm.sheet()


@pytest.mark.parametrize(("price", "gain"), [((1, 1), 3 * 200 - 200), ((6, 6), 3 * 600 - 1200)])
def test_resource_access_pays_for_three_months_up_to_three_times_its_price(dice, price, gain):
    dice.script("land.resource", 4)
    realm = visited(dice, 46, market=[3], price=price)
    realm.answer("accept")
    realm.advance(times=5)
    assert realm.gold() == 10_000 + gain


def test_the_bard_forces_the_next_check_and_gives_a_choice(dice):
    realm = visited(dice, 61, services=[3])
    realm.answer("accept")
    dice.script("encounters.civilized", 1, 26)
    realm.advance("week", 2)
    assert len(realm.matters) == 1
    realm.answer("approve")
    realm.answer("second")
    assert realm.prompt().startswith("Newcomers")


def test_the_diplomat_waits_for_a_positive_check(dice):
    realm = visited(dice, 61, services=[4])
    realm.answer("accept")
    realm.advance()
    assert not realm.matters
    dice.report(1)
    realm.advance("week")
    assert realm.prompt().startswith("Two roads")
    assert "Diplomat" not in realm.sheet()


def test_a_trade_route_brings_two_more_checks_a_week(dice):
    realm = barony("encounters", dice=dice)
    realm.arrange(lambda game: game.put(Estate(domain=ASHFORD, trade_routes=1)))
    dice.always["encounters.civilized_check"] = 20
    realm.advance("week")
    assert len(realm.matters) == 3


@pytest.mark.parametrize(
    ("edges", "starts"),
    [
        ((1, 25), ("Defend", "Drive")),
        ((26, 43), "Build"),
        ((44, 58), "Recover"),
        ((59, 70), "Take"),
        ((71, 82), "Host"),
        ((83, 92), ("Open", "Break")),
        ((93, 100), "Sabotage"),
    ],
)
def test_quests(dice, edges, starts):
    for d100 in edges:
        assert visited(dice, 76, quest=[d100]).matters[0].question.boon.task.startswith(starts)


@pytest.mark.parametrize(
    ("scripts", "on_sheet"),
    [
        ({"reward": [1], "amount": [1, 2, 3]}, "Treasury: 10,600 gp"),
        ({"reward": [2]}, "Recruits: 10 light foot"),
        ({"reward": [3], "amount": [4, 4]}, "People: 3,800"),
        ({"reward": [4], "item": [1]}, "Bag of Holding"),
        ({"reward": [5]}, "Trade access: ×1"),
        ({"reward": [6], "item": [1]}, "Map to the Amulet of Health"),
    ],
)
def test_rewards_are_paid_when_the_quest_is_done(dice, scripts, on_sheet):
    realm = visited(dice, 76, quest=[71], **scripts)
    realm.answer("accept")
    assert on_sheet not in realm.sheet()
    realm.give(FinishQuest(domain="ashford", quest=quests_of(realm.world, ASHFORD)[0].name))
    assert on_sheet in realm.sheet()


def test_a_quest_runs_out_after_twelve_weeks(dice):
    realm = visited(dice, 76)
    realm.answer("accept")
    realm.advance("week", 12)
    assert quests_of(realm.world, ASHFORD)
    realm.advance("week")
    assert "run out of time" in realm.told()
