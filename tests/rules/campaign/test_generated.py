from collections import Counter

import pytest

from demesne_rules.campaign.generated import generated_scenario
from demesne_rules.campaign.simulation import Run
from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Terrain, hexes_of
from demesne_rules.realm.npc.purse import coin_income
from demesne_rules.realm.npc.temperaments import temperament_of


def test_eight_rivals_are_mixed_and_each_earns_from_a_settlement_and_dry_land():
    world = Run(generated_scenario("medium", 8, "a"), 1).world

    rivals = [domain.id for domain in world.all(Domain)]
    mix = Counter(temperament_of(world, each) for each in rivals)
    assert mix == {"warlord": 3, "builder": 3, "schemer": 2}
    for rival in rivals:
        land = hexes_of(world, rival)
        assert sum(bool(hex_.settlement) for hex_ in land) == 1
        assert all(hex_.people and hex_.terrain is not Terrain.WATER for hex_ in land)
        assert coin_income(world, rival) > 0


def test_rivals_keep_their_land_under_every_system():
    systems = tuple(system.name for system in SYSTEMS)
    run = Run(generated_scenario("small", 2, "a").with_(systems=systems), 1)

    for _ in range(6):
        run.give(Advance())

    assert [bool(hexes_of(run.world, each.id)) for each in run.world.all(Domain)] == [True, True]


def test_without_rivals_all_the_land_is_free():
    scenario = generated_scenario("small", 0, "a")

    assert not scenario.domains
    assert not any(plot.domain or plot.people for plot in scenario.hexes)


def test_more_rivals_than_settlements_are_refused():
    with pytest.raises(Refusal, match=r"room for \d rivals"):
        generated_scenario("small", 7, "a")
