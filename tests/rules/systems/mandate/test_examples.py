"""Ten worked examples, each followed from the samples' printed ratings."""

import pytest

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.realm.desk.answers import Amend
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.systems.mandate.actions.attempts import Attempted, Verdict
from demesne_rules.systems.mandate.dm.refereeing import SetPatron
from demesne_rules.systems.mandate.events.events import PickEvent
from demesne_rules.systems.mandate.leaders.leading import LeadAction
from demesne_rules.systems.mandate.leaders.legitimacy import RecordLeader
from demesne_rules.systems.mandate.nations.nations import Pool, Timed
from demesne_rules.systems.mandate.nations.points import buy
from demesne_rules.systems.mandate.nations.size_changes import NationFell
from demesne_rules.systems.mandate.nations.traits import Dots
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, VILLE


def test_1_improving_government_with_panoply(w):
    w.do(POLIS, "Improve Government", dice=[10, 7, 5, 4, 3, 2, 1])
    rolled = w.rolled(POLIS)
    assert (rolled.contest.pool, rolled.contest.difficulty, rolled.margin) == (7, 2, 2)
    assert w.has(POLIS, "Government", "Limit") == (4, 6)
    assert w[POLIS].boosts["Government"].timer == 3


@pytest.mark.parametrize(("walls", "margin", "military"), [(0, 3, 0), (2, 1, 1)])
def test_2_an_attack_with_an_arsenal(w, walls, margin, military):
    w.relate(NATION, CITY, "war")
    w.set(CITY, f"Fortifications {walls}")
    w.do(NATION, "Attack Military", CITY, [10, 10, 9, 8, 7, 2])
    assert w.rolled().contest.difficulty == 5
    assert w.rolled().margin == margin
    assert w.has(CITY, "Military") == military
    assert w.has(NATION, "Limit", "Willpower") == (7, 6)


def test_3_war_limits_an_attack_on_a_larger_nation(w):
    w.relate(NATION, CITY, "war")
    w.do(CITY, "Attack Military", NATION, [10, 10])
    assert w.rolled().contest.difficulty == 7
    assert w.record(Attempted, CITY).verdict is Verdict.FAILED
    assert w.has(CITY, "Limit", "Willpower") == (6, 5)
    assert w.has(NATION, "Military") == 3


def test_4_refusing_an_event_against_the_flaw(w):
    w.suffer(NATION, "Suffer Discontent", refused=True)
    assert w.has(NATION, "Limit") == 9


def test_4_accepting_it(w):
    w.suffer(NATION, "Suffer Discontent", [10, 10, 7])
    assert w.rolled(NATION).contest.difficulty == 7
    assert w.has(NATION, "Limit") == 4


def test_4_accepting_it_with_the_internal_modifier(w):
    w.configure(harsh_events=True)
    w.suffer(NATION, "Suffer Discontent", [10, 10, 7])
    assert w.rolled(NATION).contest.difficulty == 5
    assert w.rolled(NATION).margin == 0
    assert w.has(NATION, "Limit") == 5


def test_5_maintaining_peace_in_a_year_round(w):
    w.configure(round="year")
    w.do(NATION, "Maintain Peace", dice=[9, 8, 7, 7, 3, 1])
    assert w.rolled(NATION).contest.difficulty == 2
    assert w.has(NATION, "Limit") == 3


def test_6_plunder_forces_a_sale(w):
    w.relate(NATION, TOWN, "war")
    w.give(SetPatron(nation=TOWN, dots=0))
    bought = [Dots("Melee", 2), Dots("Craft", 2)]
    w.alter(TOWN, lambda town: buy(w.world, town, 2, bought))
    w.set(TOWN, "External points 1, Internal points 1")
    w.do(NATION, "Plunder Resources", TOWN, [10, 10, 10], willpower=True)
    assert w.rolled().margin == 4
    assert w.points(TOWN) == (0, 0, 1)
    assert w.has(TOWN, "Melee", "Craft") == (2, 1)
    assert w.has(NATION, "External points", "Limit", "Willpower") == (3, 7, 5)


def test_7_a_war_brings_limit_break(w):
    w.set(CITY, "Limit 8")
    w.do(CITY, "Declare War", TOWN, [7, 7])
    assert w.bond("war", CITY, TOWN)
    assert w.has(CITY, "Limit", "Willpower") == (10, 5)

    for slot, event in enumerate(("Lose Population", "Corruption", "Reduce Culture"), 1):
        w.give(PickEvent(nation=CITY, event=event, position=slot))
    w.queue(CITY, "Improve Culture")
    w.cannot(CITY, "Improve Government", "", "has 1 action, and the queue is full")
    w.dice.script("mandate.event", 9, 7, 4, 3, 2, *[2] * 10)
    w.close()

    first = w.records(Attempted, CITY)[0]
    assert (first.plan.action, first.verdict) == ("Lose Population", Verdict.FAILED)
    assert (first.roll.contest.pool, first.pool[0].label) == (5, "best Attribute")
    assert first.roll.contest.obstacles == [("Willpower", 5)]
    assert w.has(CITY, "Magnitude", "Limit", "Willpower") == (3, 0, 8)


def crush(w, limit):
    w.relate(NATION, TOWN, "war")
    w.set(TOWN, "Willpower 1")
    w.set(NATION, f"Limit {limit}")


def test_8_a_crushed_nation_falls(w):
    crush(w, 5)
    w.do(NATION, "Crush Dominion", TOWN, [10, 8, 7, 7, 5, 2])
    assert w.has(NATION, "Limit", "Willpower") == (9, 5)
    w.close()
    assert w.fact(NationFell, EVERYONE).domain == domain_id(TOWN)
    assert not w.bond("war", NATION, TOWN)
    assert w.has(VILLE, "Patron", "Patron points") == (0, 0)
    w.cannot(TOWN, "Maintain Peace", "", "has no Mandate sheet")


def test_8_it_only_shrinks_if_its_conqueror_breaks(w):
    crush(w, 6)
    w.queue(NATION, "Crush Dominion", TOWN)
    w.dice.script("mandate.action", 10, 8, 7, 7, 5, 2)
    w.close()
    assert w[NATION].in_break
    assert w.has(TOWN, "Magnitude") == 1


def test_9_a_savant_with_spies_and_a_stunt(w):
    w.relate(TOWN, CITY, spies=2)
    traits = "Backing 4, Influence 4, Stealth 5, Socialize 3"
    w.give(RecordLeader(domain=TOWN, name="Wren", traits=traits))
    w.queue(TOWN, "Spread Propaganda", CITY)
    w.give(LeadAction(domain=TOWN, stunt="Ballads in every tavern"))
    w.give(Amend(matter=w.matters[0].id, values={"dice": "2"}))
    w.answer("approve")
    w.play(TOWN, [10, 9, 8, 6, 5, 1, 1])
    assert w.rolled().contest.difficulty == 4
    assert w.has(CITY, "Government") == 1
    assert w.has(TOWN, "Limit", "Willpower") == (6, 5)


def test_10_recovery(w):
    w.set(CITY, "Arsenal 2, Wealth 1, Limit 4, Willpower 3, External points 3")
    boosts = {"Military": Timed(dots=2, timer=1, span=3)}
    w.alter(CITY, lambda city: city.with_(boosts=boosts, lost=city.lost | {Pool.INTERNAL: 4}))
    w.recover(CITY, [8, 7, 1])
    assert w.has(CITY, "Arsenal", "Limit", "Willpower", "External points") == (2, 4, 3, 1)
    assert w[CITY].boosts == {"Military": Timed(dots=1, timer=3, span=3)}
    assert w[CITY].lost[Pool.INTERNAL] == 1
