"""Actions that could gain nothing, that gained nothing, and that Limit Break thwarts."""

import pytest

from demesne_rules.engine.audience import DM
from demesne_rules.systems.mandate.events.events import PickEvent
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, VILLE, roll


@pytest.mark.parametrize(
    ("traits", "action", "cause"),
    [
        ("Government boost 2", "Improve Government", "already improved by its base of 2"),
        ("Culture boost 2", "Improve Culture", "already improved by its base of 2"),
        ("Fortifications 3", "Establish Fortifications", "cannot rise above 3"),
        ("Limit 0", "Maintain Peace", "no Limit to remove"),
        ("Limit 10", "Maintain Peace", "frozen"),
        ("Willpower 6", "Hold Festival", "not below its maximum"),
        ("External points 9", "Harvest Resources", "all the external points"),
        ("External points 9", "Levy Taxes", "all the external points"),
        ("Internal points 0", "Levy Taxes", "no internal points"),
        ("Limit 10", "Increase Magnitude", "cannot grow in Limit Break"),
        ("Limit 5", "Increase Magnitude", "its cost brings Limit Break"),
    ],
)
def test_an_action_that_could_add_nothing_is_refused(w, traits, action, cause):
    w.set(CITY, traits)
    w.cannot(CITY, action, "", cause)


def test_so_is_one_on_another_nation(w):
    w.cannot(CITY, "Open Trade", VILLE, "Magnitude 0")
    w.relate(NATION, CITY, "alliance")
    w.cannot(NATION, "Adopt Dominion", CITY, "already has as much Patron")
    w.relate(NATION, TOWN, "pact", turns=1)
    w.cannot(NATION, "Cancel Treaty", TOWN, "only one turn to run")


def test_so_is_one_that_an_earlier_action_leaves_no_room_for(w):
    w.set(NATION, "Culture boost 1")
    w.queue(NATION, "Maintain Attribute")
    w.cannot(NATION, "Maintain Attribute", "", "No Attribute is improved and wearing off")
    w.configure(cooldowns=False)
    w.do(CITY, "Perform Research", dice=roll(2, 4), traits="Craft (Silk)")  # 2 + 2 − 2
    w.queue(CITY, "Perform Research", traits="Craft (Silk)")
    w.cannot(CITY, "Perform Research", "", "already brought", traits="Craft (silk)")


def test_an_action_that_loses_its_point_in_the_round_is_skipped(w):
    w.queue(TOWN, "Improve Military")
    w.set(TOWN, "Military boost 1")
    w.play(TOWN)
    assert w.headings(TOWN) == ["Improve Military: skipped, at no cost"]
    assert w.has(TOWN, "Limit") == 4


def test_restore_attribute_needs_a_rating_below_its_base(w):
    w.alter(NATION, lambda nation: nation.weakened("Military", 1).improved("Military", 1, 1))
    w.cannot(NATION, "Restore Attribute", "", "No Attribute is below its base")
    w.recover(NATION)
    w.do(NATION, "Restore Attribute")
    assert w.has(NATION, "Military") == 3


@pytest.mark.parametrize(
    ("action", "target", "pool", "successes"),
    [
        ("Levy Taxes", "", 6, 3),  # 3 + 2 − 2
        ("Maintain Peace", "", 6, 3),
        ("Send Aid", POLIS, 6, 5),  # 2 + 3
        ("Renew Treaty", POLIS, 6, 6),  # 3 + 3
        ("Plunder Resources", CITY, 3, 4),  # Arsenal 1, against 2 + 3
        ("Steal Resources", CITY, 6, 4),  # 2 + 3 − 1
        ("Crush Dominion", CITY, 6, 3),  # Arsenal 1, against 2 + 3 − 1
    ],
)
def test_a_bare_success_that_gains_nothing_says_so(war, action, target, pool, successes):
    war.relate(NATION, POLIS, "pact", turns=2)
    if action != "Plunder Resources":
        war.relate(NATION, CITY, spies=1)
    assert "of a margin of 1 or more" in war.preview(NATION, action, target)
    war.do(NATION, action, target, roll(pool, successes))
    assert "Margin: 0" in war.told(DM)
    assert war.headings(NATION)[0].endswith(": gained nothing")


@pytest.mark.parametrize("action", ["Demand Tribute", "Uncover Agents"])
def test_so_does_one_that_finds_nothing_to_take(w, action):
    w.do(NATION, action, CITY, roll(6, 9))
    assert w.headings(NATION) == [f"{action} → {CITY}: gained nothing"]


def test_the_chance_of_levying_taxes_is_that_of_a_gain(w):
    # Five dice against 2: three successes for an unspent point, and four for a spent one.
    assert "Chance: 46.9%" in w.preview(CITY, "Levy Taxes")
    w.do(CITY, "Reallocate Resources", traits="Lore +1")
    w.set(CITY, "Internal points 0")
    assert "Chance: 24.2% (of a margin of 2" in w.preview(CITY, "Levy Taxes")
    w.do(CITY, "Levy Taxes", dice=roll(5, 3))
    assert "the first point takes a margin of 2" in w.heard(CITY)


def test_a_legendary_panoply_does_not_promise_a_gain(w):
    w.set(NATION, "Panoply Legendary, Culture 5, Compassion 5, Larceny 0")
    assert "Chance: 5.5%" in w.preview(NATION, "Levy Taxes")  # 3 dice + 5, against 8 + 1


def test_a_blow_that_changes_nothing_keeps_the_targets_secret(war):
    war.do(NATION, "Destroy Fortifications", CITY, roll(6, 3))
    assert "There were no Fortifications" in war.heard(CITY)
    assert "There were no Fortifications" in war.told(DM)
    assert "There were no" not in war.heard(NATION)


def test_loot_without_room_is_foretold_and_kept_from_the_victim(war):
    war.set(NATION, "External points 18")
    assert "It can gain none" in war.preview(NATION, "Plunder Resources", CITY)
    war.do(NATION, "Plunder Resources", CITY, roll(3, 6))
    assert "all the external points" in war.heard(NATION)
    assert "all the external points" not in war.heard(CITY)


def test_a_break_before_its_turn_stops_growth(w):
    w.queue(TOWN, "Increase Magnitude")
    w.set(TOWN, "Limit 10")
    w.close()
    assert "Increase Magnitude: skipped, at no cost" in w.headings(TOWN)
    assert w.has(TOWN, "Magnitude") == 2


@pytest.mark.parametrize(("dice", "size"), [(roll(6, 4) + roll(6, 4), 7), (roll(6, 3), 6)])
def test_growth_may_count_on_an_earlier_maintain_peace(w, dice, size):
    w.queue(NATION, "Maintain Peace")
    w.queue(NATION, "Increase Magnitude")
    w.dice.script("mandate.action", *dice)
    w.close()
    assert (w.has(NATION, "Magnitude"), w[NATION].in_break) == (size, False)


def test_crushing_from_limit_break_only_shrinks(war):
    war.set(NATION, "Limit 10")
    war.set(CITY, "Willpower 0")
    assert "not destroy it" in war.preview(NATION, "Crush Dominion", CITY)
    war.queue(NATION, "Crush Dominion", CITY)
    war.dice.script("mandate.action", *roll(6, 12))
    war.close()
    assert (war.has(CITY, "Magnitude"), war.has(NATION, "Limit")) == (2, 0)


def test_no_change_of_limit_is_promised_in_a_break(w):
    w.configure(harsh_break=False)
    w.set(CITY, "Limit 10")
    w.give(PickEvent(nation=CITY, event="Oppress Population"))
    assert "If you accept: no change of Limit" in w.prompt()
    assert "If you refuse: no change of Limit" in w.prompt()
    assert "a chance of 0%" in w.prompt()
    assert "Limit: no change" in w.preview(CITY, "Improve Culture")
    w.suffer(CITY, "Oppress Population", roll(5, 6))
    assert w.headings(CITY) == ["Oppress Population: does no harm"]


def test_an_event_warns_of_a_break_that_the_queue_brings(w):
    w.set(CITY, "Limit 9")
    w.give(PickEvent(nation=CITY, event="Corruption"))
    assert "freezes" not in w.prompt()
    w.queue(CITY, "Improve Culture")
    assert "Your queue may bring Limit Break first" in w.prompt()


def test_an_event_whose_harm_and_relief_cancel_says_so(w):
    w.set(NATION, "Panoply 4")
    w.suffer(NATION, "Oppress Population", roll(6, 6))
    assert (w.has(NATION, "Limit"), w.headings(NATION)) == (5, ["Oppress Population: strikes"])
    assert "On balance no figure moves" in w.heard(NATION)
