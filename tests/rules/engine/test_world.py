"""Shelves are shared and answers remembered, and none of it may show."""

from contextlib import suppress
from random import Random

import pytest

from demesne_rules.campaign.rules import RULES
from demesne_rules.engine.audience import DM, EVERYONE, REFEREE, court
from demesne_rules.engine.calendar import Clock
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.edits import Edit, Edited
from demesne_rules.engine.game import Game
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import Charter, HouseRules, World
from demesne_rules.realm.land.hexes import Hex, Region, hex_numbers
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.realm.projects.weeks import plans_on_offer

HOLDERS = (None, "ash", "elm")
VIEWERS = (DM, EVERYONE, court("ash"), court("elm"))


def land(key, holder=None, hidden=False):
    return Hex(id=key, terrain="plains", region="r", holder=holder, hidden=hidden)


def game_on(world):
    return Game(world, REFEREE, SecretDice("test"))


def check(world, expected):
    for viewer in VIEWERS:
        view = world.seen_by(viewer)
        known = [h for _, h in sorted(expected.items()) if viewer == DM or h.known_to(viewer)]
        assert view.all(Hex) == known == game_on(view).all(Hex)
        assert list(hex_numbers(view)) == [h.id for h in known]
        assert [h for key in sorted(expected) if (h := view.find(Hex, key))] == known
        assert view.find_all(Hex, ["none", *sorted(expected)]) == known
        assert view.where_any(Hex, "holder", bool) == [h for h in known if h.holder]
        for holder in HOLDERS:
            assert view.where(Hex, "holder", holder) == [h for h in known if h.holder == holder]


def scribble(game, expected, random, depth=0):
    """Writes and savepoints at random. Returns what the game should then hold."""
    expected = dict(expected)
    for _ in range(random.randrange(5)):
        key, choice = f"010{random.randrange(6)}", random.random()
        if choice < 0.55:
            expected[key] = game.put(land(key, random.choice(HOLDERS), random.random() < 0.4))
        elif choice < 0.75:
            game.set(Hex, key, None)
            expected.pop(key, None)
        elif depth < 2:
            with suppress(Refusal), game.attempt():
                tried = scribble(game, expected, random, depth + 1)
                game.settle()
                if random.random() < 0.5:
                    raise Refusal("No.")
                expected = tried
        if random.random() < 0.5:
            check(game, expected)
    return expected


@pytest.mark.parametrize("seed", range(5))
def test_every_world_and_view_reads_as_a_plain_list_would(seed):
    random, history = Random(seed), [(World(), {})]
    for _ in range(30):
        world, before = random.choice(history[-3:])
        game = game_on(world)
        after = scribble(game, before, random)
        outcome = game.finish("")
        changed = {key for key in before | after if before.get(key) != after.get(key)}
        assert {edit.key for edit in outcome.edits} == changed
        assert outcome.world.size == len(after)
        history.append((outcome.world, after))
    for world, expected in history:
        check(world, expected)


def test_a_view_hides_what_is_hidden_after_it_was_made():
    game = game_on(World([land("0101")]))
    view = game.seen_by(EVERYONE)
    assert hex_numbers(view) == ("0101",)
    game.put(land("0101", hidden=True))
    assert (hex_numbers(view), view.size) == ((), 0)
    with pytest.raises(KeyError):
        view.get(Hex, "0101")


def test_no_view_can_be_widened():
    view = World([land("0101", "ash", hidden=True)]).seen_by(EVERYONE)
    for wider in (view.seen_by(DM), view.seen_by(court("ash")), view.by_the_book()):
        assert wider.all(Hex) == []
        assert hex_numbers(wider) == ()


def test_work_is_shared_between_worlds_until_its_kinds_change():
    world = World([land("0101")])
    game = game_on(world)
    game.put(Region(id="r", name="Downs", seat="0101"))
    assert hex_numbers(game.finish("").world) is hex_numbers(world)


def test_remembered_work_cannot_read_a_kind_that_it_did_not_name():
    with pytest.raises(KeyError):
        World().recall(lambda world: world.all(Region), Hex)


@pytest.mark.parametrize(
    ("viewer", "known"), [(court("ash"), ["ash"]), (EVERYONE, []), (court("oak"), [])]
)
def test_a_game_made_from_a_view_has_only_that_court_s_books(viewer, known):
    world = World([Treasury(domain="ash"), Treasury(domain="elm")])
    assert [each.domain for each in game_on(world.seen_by(viewer)).all(Treasury)] == known


def test_what_follows_from_the_rules_follows_a_change_of_them():
    def offered(world):
        return {plan.name: plan.cost for plan in plans_on_offer(world)}

    game = game_on(World([Charter(name="Test", systems=("dominion",))], RULES))
    assert offered(game)["palisade"] == 5_000_00
    game.put(HouseRules(text="[works.projects.palisade]\ncost = 7"))
    assert offered(game)["palisade"] == 7_00
    game.put(Charter(name="Test", systems=("dominion", "holdings")))
    assert "palisade" not in offered(game)


def test_a_listener_is_given_the_net_edits_of_the_kinds_that_it_asks_for():
    old, passing, new = land("0101"), land("0101", "ash"), land("0101", "elm")
    edited = Edited(
        [(Hex, "0101", old, passing), (Clock, "", None, Clock()), (Hex, "0101", passing, new)]
    )
    assert edited.of(Hex, Region) == [Edit(Hex, "0101", old, new)]
    assert edited.touches(Region, Clock)
    assert not edited.touches(Region)


def test_a_failed_attempt_uses_up_no_roll():
    game, plain = game_on(World()), game_on(World())
    with suppress(Refusal), game.attempt():
        game.roll("d1000", "step")
        game.roll("d1000", "other")
        raise Refusal("No.")
    assert game.roll("d1000", "step") == plain.roll("d1000", "step")
    assert game.finish("").edits == plain.finish("").edits


def test_a_changed_copy_is_what_pydantic_would_make():
    hex_ = land("0101")
    ours, theirs = hex_.with_(people=5), hex_.model_copy(update={"people": 5})
    assert ours == theirs
    assert ours.__getstate__() == theirs.__getstate__()
    assert hex_ == land("0101")
    assert "people" not in hex_.model_fields_set


def test_a_misspelt_field_is_not_dropped():
    with pytest.raises(TypeError, match="Clock has no field 'weak'"):
        Clock().with_(weak=3)
