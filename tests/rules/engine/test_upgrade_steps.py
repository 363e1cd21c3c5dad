"""How steps carry a world and its undo images forward, shown with steps made up for the test."""

from copy import deepcopy
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne_rules.engine.upgrades.realm.greetings import GREETINGS
from demesne_rules.engine.upgrades.realm.last_import import LAST_IMPORT
from demesne_rules.engine.upgrades.step import (
    Step,
    differences,
    upgrade_order,
    upgrade_post,
    upgrade_world,
)


def _merge(world):
    """Two kinds become a third, under other keys."""
    owners = world["purse"].keys() | world["debt"].keys()
    worth = {
        owner.upper(): {"n": sum(world[k].get(owner, {"n": 0})["n"] * s for k, s in SIGNS)}
        for owner in owners
    }
    return {"worth": worth}


def _double(world):
    return {"worth": {key: {"n": body["n"] * 2} for key, body in world["worth"].items()}}


SIGNS = (("purse", 1), ("debt", -1))
STEPS = [Step(2, ("purse", "debt", "worth"), _merge), Step(3, ("worth",), _double)]
BODIES = st.dictionaries(st.sampled_from("ab"), st.fixed_dictionaries({"n": st.integers(0, 2)}))
WORLDS = st.fixed_dictionaries(dict.fromkeys(("purse", "debt", "other"), BODIES))


def undone(world, images):
    world = deepcopy(world)
    for (kind, key), body in images.items():
        if body is None:
            del world[kind][key]
        else:
            world[kind][key] = body
    return world


def test_a_step_may_read_one_entity_to_write_another():
    world = {"purse": {"a": {"n": 5}}, "debt": {"a": {"n": 2}}}
    history = [{("debt", "a"): None}, {("purse", "a"): {"n": 1}, ("other", ""): None}]
    assert upgrade_world(STEPS, world, history) == (
        {"purse": {}, "debt": {}, "worth": {"A": {"n": 6}}},
        [{("worth", "A"): {"n": 10}}, {("worth", "A"): {"n": 2}, ("other", ""): None}],
    )


@given(st.lists(WORLDS, min_size=1, max_size=6))
def test_undoing_after_an_upgrade_gives_the_upgrade_of_what_was_there(worlds):
    history = [differences(earlier, later) for later, earlier in pairwise(worlds)]
    untouched = deepcopy((worlds, history))
    world, images = upgrade_world(STEPS, worlds[0], history)
    for earlier, each in zip(worlds[1:], images, strict=True):
        world = undone(world, each)
        assert world == upgrade_world(STEPS, earlier, [])[0]
    assert (worlds, history) == untouched


def test_a_step_may_write_only_the_kinds_that_it_lists():
    with pytest.raises(LookupError, match="worth"):
        upgrade_world([Step(2, ("purse", "debt"), _merge)], {}, [])


def test_an_order_passes_through_each_step_in_turn():
    steps = [Step(2, order=lambda o: o | {"tag": "b"}), *STEPS]
    steps.append(Step(3, order=lambda o: o | {"tag": o["tag"] + "c"}))
    assert upgrade_order(steps, {"tag": "a", "n": 1}) == {"tag": "bc", "n": 1}


def test_a_prompt_loses_its_greeting_and_an_estate_its_form_of_address():
    post = {"cards": [{"body": "Raid"}], "greeting": "Your Grace, this awaits your word."}
    assert upgrade_post([GREETINGS], post) == {"cards": [{"body": "Raid"}]}
    world, _ = upgrade_world([GREETINGS], {"estate": {"a": {"xp": 5, "address": "Sire"}}}, [])
    assert world == {"estate": {"a": {"xp": 5}}}


def test_the_last_import_is_cut_into_parts_and_loses_no_hex():
    plots = [[f"{n:04}"] for n in range(1001)]
    world, _ = upgrade_world([LAST_IMPORT], {"map.last-import": {"": {"plots": plots}}}, [])
    parts = world["map.last-import"]
    assert {key: part["part"] for key, part in parts.items()} == {"000": 0, "001": 1, "002": 2}
    assert [plot for part in parts.values() for plot in part["plots"]] == plots
