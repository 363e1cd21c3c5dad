from collections import Counter

import pytest

from demesne_rules.engine.audience import Actor, court
from demesne_rules.maps.editing import EditRegion
from demesne_rules.realm.books.adjusting import Adjust, FigureAdjusted
from demesne_rules.realm.military.forces import Force
from demesne_rules.systems.dominion.confidence.bands import agents_in
from demesne_rules.systems.holdings.forts.forts import Holding
from tests.harness.realm import ASHFORD, barony
from tests.harness.riches import figures, rich, vassalage


def adjust(figure, amount, reason="A correction", **more):
    return Adjust(domain="ashford", figure=figure, amount=amount, reason=reason, **more)


@pytest.mark.parametrize(
    ("typed", "gold"),
    [
        ("+200", 2200),
        ("-1.5k", 500),
        ("− 1,500 gp", 500),
        ("=500", 500),
        ("500", 500),
        ("2 gp 5 sp", 2.5),
        ("+2 gold", 2002),
        ("0", 0),
    ],
)
def test_amounts_add_take_or_set(typed, gold):
    realm = barony("dominion", treasury=2000)
    realm.give(adjust("treasury", typed))
    assert realm.gold() == gold


@pytest.mark.parametrize(
    ("figure", "amount", "cause"),
    [
        ("Treasury", "-2001", "Treasury cannot go below 0 gp. It is 2,000 gp, .* −1 gp"),
        ("Confidence", "501", "Confidence cannot go above 500"),
        ("Tax", "1.25", "steps of 1 sp"),
        ("XP", "1.5", "not a whole number"),
        ("XP", "lots", r"Write \+200 to add"),
        ("XP", "+0", "XP is already 0"),
        ("Income", "5", "Income is worked out from other figures"),
        ("Tresury", "5", "Did you mean Treasury"),
        ("Supplies of Household", "301", "cannot go above 300"),
    ],
)
def test_refusals_name_their_cause(figure, amount, cause):
    barony("dominion", treasury=2000).refuses(adjust(figure, amount), cause)


def test_it_takes_a_dm_and_a_reason():
    realm = barony("dominion")
    realm.refuses(adjust("XP", "5", " "), "Give a reason")
    realm.refuses(adjust("XP", "5"), "Only a DM", Actor(1))


def test_every_stored_figure_takes_a_new_value_and_still_equals_its_ledger():
    realm = rich()
    stored = {name: figure for name, figure in figures(realm).items() if figure.dial}
    # One each stands for the many Abilities, leader's traits and arms.
    alike = {(f.rule, f.value if f.minor else f.name): f for f in stored.values()}.values()
    assert len(alike) > 90
    for figure in alike:
        step = 10 if figure.name == "Tax" else 1
        value = figure.value + (step if figure.value < figure.dial.most else -step)
        if value < figure.dial.least:
            continue
        trial = rich()
        trial.give(adjust(figure.name, f"={figure.written(value)}"))
        after = figures(trial)
        assert after[figure.name].value == value, figure.name
        sums = Counter()
        for change in trial.ledger:
            sums[change.figure] += change.amount * (change.domain == ASHFORD)
        for each in after.values():
            if each.ledger and not each.name.startswith("People in"):
                assert sums[each.ledger] == each.value, (figure.name, each.name)


def test_the_court_is_told_with_the_reason_or_not_at_all():
    realm = barony("dominion")
    told = realm.give(adjust("Treasury", "+200", "A bequest"))
    fact = realm.fact(FigureAdjusted)
    assert (fact.name, fact.before, fact.after, fact.reason) == ("Treasury", 0, 20_000, "A bequest")
    assert told.trail.ledger[0][-2:] == ("The DM's ruling", "A bequest")
    quiet = realm.give(adjust("Treasury", "-50", "The steward steals", tell=False))
    assert "The steward steals" in quiet.summary
    assert (quiet.news, quiet.trail.activity) == ([], [])
    assert quiet.trail.ledger[0][-2:] == ("The DM's ruling", "")
    spies = realm.give(adjust("Foreign spies", "2"))
    assert agents_in(realm.world, ASHFORD) == 2
    assert (spies.news, spies.trail.activity, spies.trail.ledger) == ([], [], [])


def test_what_depends_on_a_number_follows_it():
    realm = rich()
    realm.give(adjust("People in Élan", "25"))
    assert figures(realm)["Rebels in Élan"].value == 25
    realm.give(adjust("Wagons in Rangers", "0"))
    realm.give(adjust("Troops in Rangers", "10"))
    assert figures(realm)["Supplies of Rangers"].value == 150
    realm.give(adjust("Highest possible confidence", "99"))
    assert figures(realm)["Confidence"].value == 99
    realm.give(adjust("Troops in Garrison", "0"))
    assert "Garrison" not in [force.name for force in realm.world.all(Force)]
    assert realm.world.get(Holding, ASHFORD).territory == ()


def test_unrest_that_the_dm_adds_costs_no_confidence():
    realm = barony("dominion", "liege")
    realm.give(adjust("unrest", "+4"))
    assert [figures(realm)[name].value for name in ("Unrest in The Downs", "Confidence")] == [
        4,
        250,
    ]


@pytest.mark.parametrize(("figure", "amount"), [("Magnitude", "-1"), ("Owed by Crown", "+5")])
def test_a_reason_reaches_no_other_court(figure, amount):
    outcome = rich().give(adjust(figure, amount, "A secret curse"))
    others = [line for line in outcome.trail.ledger if line.domain != ASHFORD]
    assert others
    posts = [notice for notice in outcome.news if notice.audience != court(ASHFORD)]
    assert "curse" not in repr((others, posts))


def test_a_region_s_unrest_keeps_its_ledger_when_the_region_is_renamed():
    realm = vassalage(("liege",))
    realm.give(Adjust(domain="Ashford", figure="Unrest in The Downs", amount="2", reason="Bread"))
    ledger = realm.give(EditRegion(region="The Downs", name="Wold", cells={})).trail.ledger

    moves = [(line.figure, line.before, line.after) for line in ledger]
    assert moves == [("unrest in The Downs", 2, 0), ("unrest in Wold", 0, 2)]
