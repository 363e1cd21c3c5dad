import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.land.hexes import Hex, Settlement
from demesne_rules.systems.encounters.dm.encounters import encounter_kinds
from demesne_rules.systems.encounters.views.prospects import prospects
from demesne_rules.systems.encounters.visitors.favours import owe_favour
from tests.harness.realm import ASHFORD
from tests.rules.systems.encounters.scenes import alter, ashford, edit, hand_over, lands, summoned

ALWAYS = {"encounters.wilderness_check": 20, "encounters.civilized_check": 20}


def owed(dice, *kinds):
    realm = ashford(dice)
    for kind in kinds:
        realm.arrange(lambda game, kind=kind: owe_favour(game, ASHFORD, kind))
    return realm


@pytest.mark.parametrize("check", ALWAYS)
@pytest.mark.parametrize(("die", "encounters"), [(17, 0), (18, 1)])
def test_a_check_is_positive_from_18(dice, check, die, encounters):
    realm = ashford(dice)
    dice.script(check, die)
    realm.advance("week")
    assert len(realm.matters) == encounters


@pytest.mark.parametrize(
    ("settings", "routes", "encounters"),
    [
        ({}, 0, 2),
        ({}, 1, 4),
        ({}, 3, 4),
        ({"trade_checks": 1}, 1, 3),
        ({"wilderness_checks": 3, "civilized_checks": 0}, 0, 3),
        ({"positive_from": 21}, 1, 0),
        ({"unruled_domains": False}, 0, 0),
    ],
)
def test_checks_a_week(dice, settings, routes, encounters):
    realm = ashford(dice, settings=settings)
    alter(realm, Estate, ASHFORD, trade_routes=routes)
    dice.always |= ALWAYS
    realm.advance("week")
    assert len(realm.matters) == encounters


@pytest.mark.parametrize(
    ("terrain", "beside", "settlement", "visitors"),
    [
        ("coast", "plains", Settlement.VILLAGE, 3),
        ("plains", "water", Settlement.TOWN, 3),
        ("coast", "water", None, 1),
        ("plains", "coast", Settlement.CITY, 1),
    ],
)
def test_a_port_is_a_settlement_on_the_coast_or_beside_water(
    dice, terrain, beside, settlement, visitors
):
    realm = lands(dice, ("0101", terrain, "Ashford"), ("0102", beside, None))
    alter(realm, Hex, "0101", settlement=settlement)
    dice.always["encounters.civilized_check"] = 20
    realm.advance("week")
    assert len(realm.matters) == visitors


def test_a_landless_domain_makes_no_checks(dice):
    realm = ashford(dice)
    hand_over(realm)
    dice.always |= ALWAYS
    realm.advance()
    assert not realm.matters


def test_the_bard_forces_the_next_check_and_shows_both_results(dice):
    realm = owed(dice, "bard")
    dice.script("encounters.civilized", 1, 26)
    realm.advance("week", 2)
    assert len(realm.matters) == 1
    realm.answer("approve")
    assert all(line in realm.prompt() for line in ("Coin: ", "New people: "))
    realm.answer("second")
    assert realm.told().startswith("Newcomers")


def test_of_two_results_the_default_is_the_first(dice):
    realm = owed(dice, "bard")
    dice.script("encounters.civilized", 1, 26)
    realm.advance("week")
    realm.answer("approve")
    realm.advance("week", 2)
    assert realm.told().startswith("A caravan")


def test_a_chosen_result_with_a_blank_goes_back_to_the_dm(dice):
    realm = owed(dice, "bard")
    dice.script("encounters.civilized", 61, 1)
    dice.script("encounters.services", 6)
    realm.advance("week")
    realm.answer("approve")
    realm.answer("first")
    edit(realm, {"What the domain gains": "A census"})
    realm.answer("approve")
    assert (realm.matters[0].stage, "A census" in realm.prompt()) == ("decision", True)


def test_favours_queue_and_each_forces_one_check(dice):
    realm = owed(dice, "trade access", "bard", "trade access")
    waiting = []
    for _ in range(4):
        realm.advance("week")
        waiting.append(len(realm.matters))
    assert waiting == [1, 2, 3, 3]
    assert [m.question.tag == "encounters.fork" for m in realm.matters] == [False, True, False]


def test_the_diplomat_waits_for_a_positive_check(dice):
    realm = owed(dice, "diplomat")
    realm.advance()
    assert not realm.matters
    dice.report(1)
    dice.script("encounters.wilderness", 95)
    realm.advance("week")
    realm.answer("approve")
    assert "Diplomat" not in realm.sheet()
    realm.answer("second")
    assert (realm.prompt().startswith("Stranded"), len(realm.matters)) == (True, 1)


@pytest.mark.parametrize("kind", ["bard", "trade access"])
def test_a_favour_is_not_wasted_on_an_encounter_that_the_dm_drops(dice, kind):
    realm = owed(dice, kind)
    realm.advance("week")
    realm.answer("reroll")
    realm.answer("veto")
    assert f"{kind.capitalize()}: ×1" in realm.sheet()


def test_the_dm_can_call_for_every_kind_and_a_reroll_keeps_to_it(dice):
    realm = ashford(dice)
    kinds = [kind.name for kind in encounter_kinds(realm.world)]
    assert len(set(kinds)) == 2 + 6 + 5 + 3 + 6 + 7
    for kind in set(kinds) - {"report", "visitor", "market", "services", "quest"}:
        title = summoned(realm, kind).prompt().splitlines()[0]
        realm.answer("reroll")
        assert realm.prompt().splitlines()[0] == title
        realm.answer("veto")


def test_the_dm_picks_the_hex_and_so_the_terrain(dice):
    realm = lands(dice, ("0101", "hills", "Ashford"), ("0102", "water", "Ashford"))
    for _ in range(10):
        summoned(realm, "report", hex="102")
    assert all("water" in m.question.threat.band.creature.terrains for m in realm.matters)


def test_beasts_never_parlay(dice):
    realm = ashford(dice)
    with pytest.raises(Refusal, match="The wolf cannot talk"):
        summoned(realm, "parlay", creature="wolf")
    dice.script("encounters.wilderness", 88)
    assert summoned(realm, "report", creature="wolf").prompt().startswith("A sighting")


def test_a_favour_comes_back_if_the_dm_drops_the_chosen_result(dice):
    realm = owed(dice, "bard")
    dice.script("encounters.civilized", 61, 1)
    dice.script("encounters.services", 6)
    realm.advance("week")
    for answer in ("approve", "first", "veto"):
        realm.answer(answer)
    assert "Bard: ×1" in realm.sheet()


@pytest.mark.parametrize(
    ("favour", "check", "roll"), [("bard", "civilized", None), ("diplomat", "wilderness", 18)]
)
def test_a_check_that_the_dm_calls_for_is_the_next_check_for_a_favour(dice, favour, check, roll):
    realm = owed(dice, favour)
    realm.give(CallEvent(event=f"{check} check", roll=roll))
    assert realm.prompt().startswith("A choice of")
    assert favour.capitalize() not in realm.sheet()


def test_a_creature_is_refused_where_it_would_mean_nothing(dice):
    realm = ashford(dice)
    with pytest.raises(Refusal, match="Caravan takes no creature"):
        realm.give(CallEvent(event="caravan", creature="orc"))
    realm.give(CallEvent(event="mercenaries", creature="orc"))
    assert "(orcs)" in realm.prompt()


def test_the_forecast_knows_that_a_favour_makes_a_visitor_certain(dice):
    def chances(realm):
        section = next(prospects(realm.world, realm.world.get(Domain, ASHFORD)))
        return [line.value for line in section.lines]

    # Four checks all fail 17 times in 20, to the fourth power.
    assert chances(owed(dice, "diplomat")) == ["47.8%", "47.8%"]
    assert chances(owed(dice, "trade access")) == ["47.8%", "certain"]
