import pytest

from demesne_rules.maps.generation import SIZES, generate


@pytest.mark.parametrize("size", SIZES)
def test_a_generated_map_is_varied_and_follows_its_seed(size):
    plots = generate(*SIZES[size], "one")

    assert plots == generate(*SIZES[size], "one") != generate(*SIZES[size], "two")
    assert len({plot.terrain for plot in plots}) >= 5
    assert any(plot.road for plot in plots)
    assert any(plot.river for plot in plots)
    assert not any(plot.settlement or plot.road for plot in plots if plot.terrain == "water")
