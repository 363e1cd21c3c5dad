"""The panel's first lines."""

import pytest

from demesne_rules.campaign.views.home import at_a_glance
from demesne_rules.realm.domains.domains import Domain
from tests.harness.realm import ASHFORD, barony


@pytest.mark.parametrize(("confidence", "bands"), [(200, []), (199, ["H, Defiant"])])
def test_the_band_is_shown_while_it_cuts_the_income(confidence, bands):
    world = barony("dominion", confidence=confidence).world
    lines = at_a_glance(world, world.get(Domain, ASHFORD), ())
    assert [line.value for line in lines if line.label == "Band"] == bands
