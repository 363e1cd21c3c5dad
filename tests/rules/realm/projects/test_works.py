"""What finished works do (rulers' ruling 8), and what a lair or an event can take (12)."""

import pytest

from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.military.sieges.walls import walls_at
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.labour import labour_given
from demesne_rules.realm.projects.starting import WorkBegun
from demesne_rules.realm.projects.works import add_work
from demesne_rules.systems.dominion.confidence.score import Confidence, adjust
from demesne_rules.systems.dominion.confidence.shrines import ShrinesBlessed, keep_shrines
from demesne_rules.systems.dominion.economy.income import assess, income_of
from demesne_rules.systems.dominion.events.effects import ResourceLost
from demesne_rules.systems.dominion.events.rolls import roll_effect
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.encounters.checks import weekly_checks
from demesne_rules.systems.encounters.tables import EncounterTables
from demesne_rules.systems.holdings.hazards.threats import roll_threat
from tests.harness.realm import ASHFORD, Realm, barony
from tests.rules.systems.holdings.marches import HOME, Marches, fort


def having(realm, *kinds):
    for kind in kinds:
        realm.arrange(lambda game, kind=kind: add_work(game, ASHFORD, "0101", kind))
    return realm


def income(realm):
    realm.arrange(lambda game: assess(game, ASHFORD))
    return tuple(copper / 100 for copper in income_of(realm.world, ASHFORD))


def test_a_shrine_takes_half_in_coin_and_gives_five_when_finished_and_at_new_year():
    realm = barony("dominion", "encounters", treasury=10_000)
    realm.give(Build(project="shrine"))
    assert (realm.gold(), realm.fact(WorkBegun).quote.needless) == (9750, False)
    realm.give(Build(project="shrine"))
    assert realm.fact(WorkBegun).quote.needless
    realm.advance("week")
    assert realm.world.get(Confidence, ASHFORD).score == 255
    assert "shrine ×2 (+5 confidence" in realm.sheet()
    realm.advance("season", times=4)
    assert [change.amount for change in realm.fact(ShrinesBlessed).changes] == [5]


def test_one_mill_in_a_region_adds_a_twentieth_to_its_resources():
    realm = barony("dominion")
    assert income(realm) == (6000, 1800, 600)
    assert income(having(realm, "mill", "Mill")) == (6000, 1890, 600)
    assert labour_given(having(barony("encounters"), "mill").world, ASHFORD) == 3150_00


@pytest.mark.parametrize(("families", "price"), [(300, 1000), (600, 1620)])
def test_a_mill_costs_eighteen_months_of_its_gain_if_that_is_more(families, price):
    realm = barony("dominion", "encounters", families=families, treasury=10_000)
    realm.give(Build(project="mill"))
    assert (realm.fact(WorkBegun).quote.total, realm.gold()) == (price * 100, 10_000 - price / 2)


def test_eight_workshops_and_one_guildhall_count_in_a_region():
    realm = having(barony("dominion"), "mill", *["workshop"] * 21, "guildhall", "guildhall")
    assert income(realm) == (6000, 1800 * (100 + 5 + 80 + 25) // 100, 600)


def test_an_improvement_needs_the_work_before_it_and_is_priced_by_its_gain():
    realm = barony("dominion", treasury=100_000)
    realm.give(Build(project="mill"))
    realm.refuses(Build(project="workshop"), "A workshop needs a finished mill")
    realm.refuses(Build(project="guildhall"), "needs a finished workshop")
    for months in (42, 48):
        realm.advance("month", 2)
        realm.give(Build(project="workshop"))
        assert realm.fact(WorkBegun).quote.total == realm.people() // 5 * 3 * 10 * months
        realm.refuses(Build(project="workshop"), "one workshop at a time")


def test_services_alone_do_not_buy_a_mill():
    barony("dominion", "encounters", treasury=0).refuses(Build(project="mill"), "in coin alone")


def test_a_market_hall_counts_as_a_port():
    realm = having(barony("encounters"), "market hall")
    assert weekly_checks(realm.world, realm.world.get(Domain, ASHFORD)) == (1, 3)


def test_a_watchtower_halves_a_raid():
    losses = []
    for works in ((), ("watchtower",)):
        realm = having(barony("encounters", treasury=10_000), *works)
        realm.dice.always |= {"encounters.deaths_percent": 4, "encounters.plunder": 4}
        realm.dice.report(realm.world.tables(EncounterTables).wilderness["raid"].span[0])
        realm.advance("week")
        realm.answer("approve")
        realm.answer("ignore")
        losses.append((3000 - realm.people(), 10_000 - realm.gold()))
    assert losses == [(120, 400), (60, 200)]


@pytest.mark.parametrize(("event", "share"), [("Raiders", 0.5), ("Bandits", 1)])
def test_a_watchtower_halves_a_neighbour_s_raid_too(event, share):
    losses = []
    for works in ((), ("watchtower",)):
        realm = having(barony("dominion"), *works)
        game = Game(realm.world, REFEREE, realm.dice)
        row = next(row for row in game.tables(DominionTables).unnatural if row.name == event)
        losses.append(roll_effect(game, ASHFORD, row, game.all(Region)[0])[0].coin)
    assert losses[1] == losses[0] * share > 0


def test_a_watchtower_halves_those_whom_an_invasion_carries_off():
    deaths = []
    for works in ((), ("watchtower",)):
        realm = Marches(forts=[fort()], land={HOME: {"people": 1000}})
        game = Game(realm.world, REFEREE, SecretDice("invaders"))
        for kind in works:
            add_work(game, ASHFORD, HOME, kind)
        deaths.append(max(roll_threat(game, ASHFORD, HOME, ()).deaths for _ in range(40)))
    assert deaths == [50, 25]


@pytest.mark.parametrize(
    ("kind", "price", "walls"),
    [
        ("palisade", 5000, "palisade"),
        ("stone tower", 50_000, "stone"),
        ("castle", 250_000, "castle"),
    ],
)
def test_walls_are_projects_unless_forts_are_in_play(kind, price, walls):
    realm = barony("encounters", families=0, treasury=price)
    realm.give(Build(project=kind))
    assert (realm.gold(), walls_at(realm.world, realm.world.get(Hex, "0101"))) == (0, None)
    realm.advance("season", times=4)
    assert walls_at(realm.world, realm.world.get(Hex, "0101")) == walls
    barony("encounters", "holdings").refuses(Build(project=kind), "built as forts")


def test_a_lair_takes_a_quarter_of_what_its_hex_yields():
    realm = barony("dominion")
    realm.arrange(lambda game: game.put(game.get(Hex, "0101").with_(cleared=False)))
    assert income(realm) == (4500, 1350, 450)
    assert labour_given(realm.world, ASHFORD) == 2250_00
    realm.advance()
    assert "lairs take what 150 would pay" in realm.told()


def test_no_event_takes_the_last_resource():
    realm = barony("dominion")
    (region,) = realm.world.all(Region)
    for resource in region.resources:
        lost = ResourceLost(region=region.id, name=resource.name)
        realm.arrange(lambda game, lost=lost: lost.apply(game, ASHFORD, "Blight"))
    assert realm.world.get(Region, region.id).resources == region.resources[1:]


@pytest.mark.parametrize(
    ("system", "gold"), [("dominion", 10_000), ("liege", 8000), ("encounters", 8000)]
)
def test_walls_can_be_built_under_any_rules_with_land(system, gold):
    """Of 5,000 gp, 6,000 in services pays all, and the labour of 3,000 people pays 3,000."""
    realm = barony(system, treasury=10_000)
    realm.give(Build(project="palisade"))
    assert realm.gold() == gold
    realm.advance("week", times=6)
    assert "palisade (its defenders add 2 in an assault" in realm.sheet()


@pytest.mark.parametrize(
    ("system", "work", "cause"),
    [
        ("dominion", "granary", "A granary does nothing"),
        ("liege", "shrine", "A shrine does nothing"),
        ("holdings", "mill", "A mill does nothing"),
        ("mandate", "palisade", "switched off"),
    ],
)
def test_a_work_whose_rules_are_off_is_not_sold(system, work, cause):
    with pytest.raises(Refusal, match=cause):
        barony(system, treasury=10_000).give(Build(project=work))


def three_regions(treasury):
    hexes = [
        {"hex": f"010{n}", "terrain": "hills", "domain": "Ashford", "families": 100 * n}
        for n in (1, 2, 3)
    ]
    return Realm(
        systems=["dominion"], hexes=hexes, domains=[{"name": "Ashford", "treasury": treasury}]
    )


def test_several_go_each_to_the_best_site_left_and_none_is_needless():
    realm = three_regions(10_000)
    realm.give(Build(project="shrine", hex="0102"))
    realm.give(Build(project="shrine", count=5))
    assert [project.hex for project in realm.fact(WorkBegun).quote.projects] == ["0103", "0101"]
    assert "Hex 0103: 500 gp\nHex 0101: 500 gp\nCost in all: 1,000 gp" in realm.told()
    assert realm.gold() == 10_000 - 3 * 250
    realm.refuses(Build(project="shrine", count=2), "No site of yours would gain")


def test_several_are_refused_whole_if_they_cannot_all_be_begun():
    realm = three_regions(1200)
    realm.refuses(Build(project="shrine", count=3), "You can begin only 2 now, for 1,000 gp")
    realm.refuses(Build(project="workshop", count=2), "No site of yours would gain")
    realm.refuses(Build(project="shrine", hex="0101", count=2), "Leave out hex")
    realm.refuses(Build(project="folly", count=2), "Only what is on the list")


def test_shrines_beyond_the_months_cap_soak_up_no_losses():
    land = {"terrain": "plains", "domain": "Ashford", "families": 100}
    hexes = [land | {"hex": f"01{row:02}"} for row in range(1, 15)]
    realm = Realm(
        systems=("dominion",), hexes=hexes, domains=[{"name": "Ashford", "confidence": 250}]
    )

    def a_new_year_and_a_blow(game):
        for hex_ in hexes:
            add_work(game, ASHFORD, hex_["hex"], "shrine")
        keep_shrines(game)
        return adjust(game, ASHFORD, -10, "A blow").after

    assert realm.arrange(a_new_year_and_a_blow) == 290
