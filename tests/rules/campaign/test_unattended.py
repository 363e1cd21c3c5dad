"""Realms that nobody looks after go on earning."""

from importlib.resources import files

import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.campaign.simulation import Run
from demesne_rules.campaign.turn import Advance
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.dominion.dm.refereeing import JudgeConfidence
from tests.harness.realm import ASHFORD, barony


def xp_after(run, years):
    while run.world.week < years * 48:
        run.give(Advance(length="week"))
    return {domain.name: run.world.get(Estate, domain.id).xp for domain in run.world.all(Domain)}


def test_the_marches_still_earn_in_their_eleventh_year():
    marches = read_scenario((files("demesne_rules") / "scenarios/marches.toml").read_bytes())
    run = Run(marches, seed=4)
    before, after = xp_after(run, years=10), xp_after(run, years=11)
    assert all(after[name] > before[name] for name in ("Ashford", "Carrow", "Dunmere"))


@pytest.mark.parametrize(
    ("players", "recover", "ceiling"), [((), "on", 500), ((1,), "on", 99), ((), "off", 99)]
)
def test_only_a_turbulent_ruler_without_a_player_is_overthrown(dice, players, recover, ceiling):
    realm = barony("dominion", dice=dice)
    realm.give(Configure(setting="dominion.unruled_recover", value=recover))
    realm.arrange(lambda game: game.put(game.get(Domain, ASHFORD).with_(players=players)))
    realm.give(
        JudgeConfidence(domain="Ashford", reason="X", points=-240, past_caps=True, check=True)
    )
    dice.always["dominion.reacts"] = 100
    realm.advance("season", 4)
    assert realm.world.get(Confidence, ASHFORD).ceiling == ceiling
