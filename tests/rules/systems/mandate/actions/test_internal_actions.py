"""The effect of each Internal action and Event. A comment gives the difficulty."""

import pytest

from demesne_rules.systems.mandate.dm.refereeing import SetPatron
from demesne_rules.systems.mandate.events.events import EventSkipped, PickEvent
from demesne_rules.systems.mandate.nations.size_changes import Rebuild, change_sizes
from demesne_rules.systems.mandate.nations.traits import ABILITIES, ATTRIBUTES, VIRTUES
from demesne_rules.systems.mandate.rounds.records import Records
from demesne_rules.systems.mandate.rounds.standing import SetStanding
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, VILLE, roll


def totals(w, name):
    return tuple(sum(map(w[name].base, group)) for group in (ATTRIBUTES, VIRTUES, ABILITIES))


@pytest.mark.parametrize(
    ("action", "attribute", "pool", "difficulty"),
    [
        ("Improve Military", "Military", 6, 3),
        ("Improve Government", "Government", 6, 3),
        ("Improve Culture", "Culture", 6, 4),
        ("Raise Militia", "Military", 3, 4),
    ],
)
def test_an_improvement_lasts_three_turns(w, action, attribute, pool, difficulty):
    w.do(NATION, action, dice=roll(pool, difficulty))
    assert w.rolled(NATION).margin == 0
    assert w.has(NATION, attribute, "Limit", "Willpower") == (4, 6, 7)
    w.recover(NATION, times=2)
    assert w.has(NATION, attribute) == 4
    w.recover(NATION)
    assert w.has(NATION, attribute) == 3


def test_a_boost_cannot_pass_the_base(w):
    w.alter(TOWN, lambda town: town.improved("Military", 1, 1))
    for action in ("Improve Military", "Raise Militia"):
        w.cannot(TOWN, action, "", "already improved by its base of 1")


def test_militia_and_army_do_not_share_a_season(w):
    w.do(NATION, "Improve Military", dice=roll(6, 0))
    w.cannot(NATION, "Raise Militia", "", "cannot share a season")


@pytest.mark.parametrize(("before", "after"), [(0, 1), (1, 2)])
def test_establish_fortifications_up_to_magnitude(w, before, after):
    w.set(TOWN, f"Fortifications {before}")
    w.do(TOWN, "Establish Fortifications", dice=roll(3, 2))  # 2 + 2 − 2
    w.recover(TOWN, times=5)
    assert w.has(TOWN, "Fortifications") == after
    w.recover(TOWN)
    assert w.has(TOWN, "Fortifications") == after - 1


def test_levy_taxes(w):
    w.do(CITY, "Levy Taxes", dice=roll(5, 6))  # 2 + 2 − 2
    assert (w.points(CITY), w.has(CITY, "Limit")) == ((4, 6, 11), 8)
    w.recover(CITY)
    assert w.points(CITY) == (4, 6, 14)


def test_maintain_peace(w):
    w.do(NATION, "Maintain Peace", dice=roll(6, 7))  # 3 + 2 − 2
    assert w.has(NATION, "Limit") == 1


def test_perform_research_adds_dice_to_what_it_names(w):
    w.cannot(NATION, "Perform Research", "", "name one specialty", traits="Melee")
    w.do(NATION, "Perform Research", dice=roll(3, 6), traits="Craft (open trade)")  # 3 + 3 − 2
    assert "Pool: 8 dice" in w.preview(NATION, "Open Trade", CITY)
    assert "Pool: 6 dice" in w.preview(NATION, "Improve Culture")
    w.recover(NATION, times=3)
    assert "Pool: 7 dice" in w.preview(NATION, "Open Trade", CITY)


def test_specialties_add_three_dice_at_most(w):
    w.do(NATION, "Reallocate Resources", traits="Craft (Silk) +3")
    w.do(NATION, "Perform Research", dice=roll(3, 4), traits="Craft (Silk)")
    assert "Pool: 9 dice" in w.preview(NATION, "Improve Culture", specialty="silk")
    w.cannot(NATION, "Improve Culture", "", "no specialty called", specialty="Wool")


def test_a_specialty_with_a_comma_can_be_claimed(w):
    w.queue(NATION, "Reallocate Resources", traits="Craft (Silk, dyed) +2")
    assert "Pool: 8 dice" in w.preview(NATION, "Improve Culture", specialty="silk, dyed")


def test_hold_festival(w):
    w.set(CITY, "Willpower 1")
    w.do(CITY, "Hold Festival", dice=roll(5, 8))  # 2 + 3 − 2
    assert w.has(CITY, "Willpower", "Limit") == (4, 5)


def test_harvest_resources(w):
    w.do(NATION, "Harvest Resources", dice=roll(6, 9))  # 3 + 3 − 2
    assert w.has(NATION, "External points", "Limit", "Willpower") == (1, 6, 6)


def test_increase_magnitude(w):
    w.do(TOWN, "Reallocate Resources", traits="Melee +1")
    before = w[TOWN]
    w.do(TOWN, "Increase Magnitude", dice=roll(4, 2))  # 2 + 2 − 2
    assert w.has(TOWN, "Magnitude", "Limit", "Willpower") == (2, 9, 4)
    w.close()
    assert w.has(TOWN, "Magnitude", "Patron", "Limit", "Willpower", "Melee") == (3, 0, 4, 6, 1)
    assert (totals(w, TOWN), w.points(TOWN)) == ((6, 10, 30), (0, 0, 13))
    assert all(w[TOWN].base(trait) >= dots for trait, dots in before.dots.items())
    assert w.has(VILLE, "Patron") == 1

    w.refuses(Rebuild(domain=TOWN, traits="Ride 1, Sail 2"), "Ride cannot be below 2")
    w.refuses(Rebuild(domain=TOWN, traits="Sail 1"), "must add up to 30")
    w.give(Rebuild(domain=TOWN, traits="Ride 2, Sail 1"))
    assert w.has(TOWN, "Ride", "Sail") == (2, 1)
    w.close()
    w.refuses(Rebuild(domain=TOWN, traits="Ride 3, Sail 0"), "only in the round after")


@pytest.mark.parametrize(("rebuy", "valor", "internal"), [(True, 3, 2), (False, 2, 5)])
def test_growth_can_rebuy_what_the_patron_paid_for(w, rebuy, valor, internal):
    w.give(SetStanding(domain=VILLE, rebuy=rebuy))
    w.do(VILLE, "Reallocate Resources", traits="Valor +1")
    w.set(VILLE, "Magnitude 1")
    assert w.has(VILLE, "Valor", "Internal points", "Patron points") == (valor, internal, 0)


def test_limit_break_undoes_growth(w):
    w.set(NATION, "Limit 4")
    w.do(NATION, "Increase Magnitude", dice=roll(6, 4))
    assert "would undo Increase Magnitude" in w.preview(NATION, "Improve Culture")
    w.do(NATION, "Improve Culture", dice=roll(6, 0))
    w.arrange(lambda game: change_sizes(Records(game)))
    assert w.has(NATION, "Magnitude", "Limit") == (6, 10)


def test_found_dominion(w):
    w.cannot(NATION, "Found Dominion", "", "Give the new nation a name")
    w.cannot(NATION, "Found Dominion", "", "already a domain", name=CITY)
    w.cannot(VILLE, "Found Dominion", "", "Magnitude 2 or more", name="Hut")
    w.do(
        NATION, "Found Dominion", dice=roll(6, 3), name="Marches", patronage=True, traits="Stealth"
    )
    assert w.has("Marches", "Magnitude", "Patron", "Stealth") == (4, 1, 3)
    assert (totals(w, "Marches"), w.points("Marches")) == ((7, 11, 38), (0, 3, 20))
    assert all(dots <= w[NATION].base(trait) for trait, dots in w["Marches"].dots.items())
    assert w.has(NATION, "Limit", "Willpower") == (8, 4)


def test_a_client_founds_under_its_own_patron(w):
    w.do(CITY, "Found Dominion", dice=roll(2, 2), name="Suburb")
    assert "Patron: 3 (Genericia)" in w.page("Suburb")


def test_a_nation_that_is_yet_to_be_founded_is_no_target(w):
    w.queue(NATION, "Found Dominion", name="Marches")
    w.cannot(NATION, "Open Trade", "Marches", "no nation called")


def test_maintain_attribute(w):
    w.cannot(NATION, "Maintain Attribute", "", "No Attribute is improved")
    w.alter(NATION, lambda nation: nation.improved("Culture", 2, 1))
    w.cannot(NATION, "Maintain Attribute", "", "wearing off: Culture", traits="Military")
    w.do(NATION, "Maintain Attribute")
    assert w.has(NATION, "Limit") == 6
    w.recover(NATION, times=3)
    assert w.has(NATION, "Culture") == 5
    w.recover(NATION)
    assert w.has(NATION, "Culture") == 4


def test_restore_attribute(w):
    w.alter(NATION, lambda nation: nation.weakened("Military", 2))
    w.do(NATION, "Restore Attribute")
    assert w.has(NATION, "Military", "Limit", "Willpower") == (2, 7, 6)


def test_prevent_disaster(w):
    w.do(NATION, "Prevent Disaster")
    w.cannot(NATION, "Prevent Disaster", "", "already warded")
    w.suffer(NATION, "Corruption", refused=True)
    assert w.has(NATION, "Limit", "Willpower") == (5, 6)
    w.suffer(NATION, "Corruption", refused=True)
    assert w.has(NATION, "Limit") == 7


def test_reallocate_resources(w):
    w.do(NATION, "Reallocate Resources", traits="Lore +1, Willpower +1, War (Sieges) +2")
    assert (w.has(NATION, "Lore", "Internal points"), w[NATION].most_willpower) == ((1, 24), 8)
    w.close()
    w.do(NATION, "Reallocate Resources", traits="Lore −1, war (sieges) -1, Valor 1")
    assert w.has(NATION, "Lore", "Valor", "Internal points") == (0, 4, 24)


@pytest.mark.parametrize(
    ("action", "traits", "cause"),
    [
        ("Reallocate Resources", "Lore +2, Valor +1", "spend 6 points, not 7"),
        ("Reallocate Resources", "Lore -4", "recover 6 points, not 8"),
        ("Reallocate Resources", "Melee -1", "Only bought dots"),
        ("Reallocate Resources", "Melee +1", "cannot be raised above 3"),
        ("Reallocate Resources", "War (Sieges) +4", "cannot be raised above 3"),
        ("Reallocate Resources", "Military +1", "list the Abilities"),
        ("Reorganize Society", "Lore +1", "so that they balance"),
        ("Reorganize Society", "Lore +3, Ride -3", "gain 2 at most"),
        ("Reorganize Society", "Lore +2, War +2, Ride -2, Sail -2", "move 3 dots, not 4"),
        ("Reorganize Society", "Melee +1, Ride -1", "cannot pass your Magnitude"),
        ("Reorganize Society", "Lore +1, War -1", "too few"),
    ],
)
def test_the_bounds_of_reform(w, action, traits, cause):
    w.cannot(CITY, action, "", cause, traits=traits)


def test_reorganize_society(w):
    w.do(CITY, "Reorganize Society", traits="War +2, Lore +1, Sail -3")
    assert w.has(CITY, "War", "Lore", "Sail", "Limit") == (2, 1, 0, 5)


@pytest.mark.parametrize(
    ("event", "pool", "successes", "trait", "after"),
    [
        ("Oppress Population", 6, 10, "Limit", 7),  # 3 + 3
        ("Suffer Discontent", 3, 6, "Limit", 4),  # 3 + 4, which three dice cannot reach
        ("Reduce Government", 6, 6, "Government", 2),  # 3 + 3
        ("Reduce Culture", 6, 5, "Culture", 2),  # 3 + 2
        ("Reduce Military", 3, 6, "Military", 2),  # 3 + 3
        ("Corruption", 6, 8, "Internal points", 27),  # 3 + 3
        ("Reduce Culture", 6, 4, "Culture", 3),
    ],
)
def test_an_accepted_event(w, event, pool, successes, trait, after):
    w.set(NATION, "Panoply 4")
    w.suffer(NATION, event, roll(pool, successes))
    assert w.has(NATION, trait) == after
    assert trait == "Limit" or w.has(NATION, "Limit") == 4


def test_corruption_sells_what_the_ruler_chose(w):
    w.give(SetPatron(nation=CITY, dots=0))
    w.give(SetStanding(domain=CITY, sell_first="Lore"))
    w.do(CITY, "Reallocate Resources", traits="Lore +1, War +1")
    w.set(CITY, "Internal points 0, External points 1")
    w.suffer(CITY, "Corruption", roll(5, 5))  # 2 + 2
    assert (w.has(CITY, "Lore", "War"), w.points(CITY)) == ((0, 1), (0, 0, 1))


def test_lose_population(w):
    w.refuses(PickEvent(nation=NATION, event="Lose Population"), "only in Limit Break")
    before = w[NATION]
    w.set(NATION, "Limit 10, Willpower 3, External points 18")
    w.suffer(NATION, "Lose Population", roll(7, 3))
    w.close()
    assert w.has(NATION, "Magnitude", "Limit") == (5, 0)
    assert (totals(w, NATION), w.points(NATION)) == ((8, 11, 46), (15, 0, 25))
    assert all(dots <= before.base(trait) for trait, dots in w[NATION].dots.items())
    assert (w.has(CITY, "Patron"), w.has(POLIS, "Patron")) == (1, 0)
    w.close(times=4)
    w.cannot(NATION, "Increase Magnitude", "", "cannot grow for 1 more turn")
    w.close()
    w.queue(NATION, "Increase Magnitude")


def test_lose_population_is_tried_once_a_break(w):
    w.set(CITY, "Limit 10")
    w.suffer(CITY, "Lose Population", roll(5, 5))
    w.suffer(CITY, "Lose Population")
    assert "only in Limit Break, and once" in w.record(EventSkipped, CITY).refusal


def test_a_village_that_shrinks_is_gone(w):
    w.set(VILLE, "Limit 10, Willpower 0")
    w.suffer(VILLE, "Lose Population", roll(4, 1))
    w.close()
    w.cannot(TOWN, "Open Trade", VILLE, "no nation called")


def test_a_change_of_magnitude_clears_the_opposite_cooldown(w):
    w.do(TOWN, "Increase Magnitude", dice=roll(4, 2))
    w.close()
    w.cannot(TOWN, "Increase Magnitude", "", "once a decade")
    w.set(TOWN, "Magnitude 2")
    w.close(times=5)
    w.queue(TOWN, "Increase Magnitude")
