import re
from collections import Counter

import pytest

from demesne_rules.engine.audience import court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.military.forces import Force, forces_of, lose_share
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.views.books import contents, explanation
from demesne_rules.realm.views.figures.catalogue import (
    every_figure,
    figures_asked,
    figures_meant,
    known_figures,
)
from demesne_rules.realm.views.figures.figure import Figure
from demesne_rules.realm.views.sheet import domain_sheet
from demesne_rules.systems.dominion.confidence.bands import set_agents
from demesne_rules.systems.dominion.economy.government import SetTax
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.settings import LiegeSettings
from demesne_rules.systems.mandate.actions.attempts import attempt
from demesne_rules.systems.mandate.actions.costs import pay
from demesne_rules.systems.mandate.actions.deeds import Deed
from demesne_rules.systems.mandate.actions.legality import RULES
from demesne_rules.systems.mandate.nations.nations import Nation
from demesne_rules.systems.mandate.rounds.agendas import Plan
from demesne_rules.systems.mandate.rounds.records import Records
from demesne_rules.systems.mandate.rounds.turns import act
from demesne_rules.systems.mandate.views.sheet import nation_sheet
from tests.harness.realm import ASHFORD, CARROW, CROWN, barony, kingdom, plain
from tests.harness.riches import rich, vassalage
from tests.rules.systems.mandate.scenes import CITY, TOWN, Nations

COVERT = "Incite Discontent"


def known(realm, domain=ASHFORD):
    view = realm.world.seen_by(court(domain))
    return known_figures(view, view.get(Domain, domain))


def explain(realm, figure, domain=ASHFORD):
    lines = [c for c in reversed(realm.ledger) if (c.domain, c.figure) == (domain, figure.ledger)]
    view = realm.world.seen_by(court(domain))
    return plain(explanation(view, view.get(Domain, domain), figure, lines))


def why(realm, typed, domain=ASHFORD):
    return "\n".join(explain(realm, f, domain) for f in figures_meant(known(realm, domain), typed))


def everything(realm, domain=ASHFORD):
    ledger = (f"{c.why} {c.working}" for c in realm.ledger if c.domain == domain)
    return "\n".join(
        [*(explain(realm, figure, domain) for figure in known(realm, domain)), *ledger]
    )


def numbers(text):
    return set(re.findall(r"\d+(?:[,.]\d+)*", text))


@pytest.mark.parametrize(
    ("scene", "fewest"),
    [(rich, 70), (lambda: vassalage(("holdings", "encounters")), 12)],
    ids=["all five", "labour and levies"],
)
def test_every_line_of_a_sheet_is_explained_with_its_numbers(scene, fewest):
    realm = scene()
    domain, figures = realm.world.get(Domain, ASHFORD), known(realm)
    sheets = [domain_sheet(realm.world, domain)]
    if realm.world.find(Nation, ASHFORD):
        sheets.append(nation_sheet(realm.world, domain))
    parts = [part for sheet in sheets for part in (sheet, *sheet.sections)]
    lines = [line for part in parts for line in part.lines if line.value or numbers(line.plain)]
    for line in lines:
        meant = figures_meant(figures, line.label)
        assert line in [figure.line for figure in meant if figure.rule]
        assert numbers(line.value) <= numbers(why(realm, line.label)), line
    assert len(lines) >= fewest


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("People", ["People", "Families"]),
        (
            "Rangers",
            [
                "Troops in Rangers",
                "Morale of Rangers",
                "Supplies of Rangers",
                "Days of food for Rangers",
            ],
        ),
        ("Troops in Rangers", ["Troops in Rangers"]),
        ("salt", ["Salt tax", "Payment of salt tax"]),
        ("Culture", ["Culture", "Culture damage"]),
        ("Government", ["Government"]),
        ("Hex 0203", ["Forages of hex 0203"]),
        ("Lair in hex 0201", ["Lair in hex 0201", "Aboleths in hex 0201"]),
    ],
)
def test_a_line_s_name_gives_the_figures_on_it_that_matter(typed, names):
    assert [figure.name for figure in figures_meant(known(rich()), typed)] == names


def test_a_sheet_makes_none_of_the_figures_that_it_does_not_show(monkeypatch):
    world, made, make = rich().world, [], Figure.__init__

    def counting(self, name, *args, **more):
        made.append(name)
        make(self, name, *args, **more)

    monkeypatch.setattr(Figure, "__init__", counting)
    unseen = {"People in hex 0203", "Hamlets in hex 0203", "Chance of revolt in Élan", "Income"}
    domain_sheet(world, world.get(Domain, ASHFORD))
    assert "People" in made
    assert not unseen & set(made)
    every_figure(world, world.get(Domain, ASHFORD))
    assert unseen <= set(made)


def test_income_and_dues_show_their_formulas():
    realm = kingdom()
    income = why(realm, "income")
    assert "Standard, in services: 6,000 gp (600 families × 10 gp)" in income
    assert "Resources: 1,800 gp (600 families × 3 gp)" in income
    assert "Salt tax: 1,680 gp" in why(realm, "salt tax")
    assert "Tithe: 840 gp" in why(realm, "tithe")


def test_a_stored_figure_shows_its_lines_with_their_inputs_and_dice(dice):
    realm = barony("dominion", dice=dice, settings={"dominion": {"random_growth": True}})
    dice.script("dominion.chance_families", 7)
    dice.script("dominion.chance_gain", 2)
    realm.advance()
    assert "Tax: +600 gp (600 families × 1 gp; now 2,400 gp)" in why(realm, "treasury")
    assert "+65 (600 families +1%, +7 by chance; chance families d10: 7;" in why(realm, "people")


def test_troops_equal_their_ledger_through_every_regrouping():
    realm = barony("dominion", treasury=1000)
    realm.give(Hire(count=30, name="Pikes"))
    realm.arrive()
    realm.give(Hire(count=5, into="Pikes"))
    realm.arrive()
    realm.give(Split(force="Pikes", count=10, name="Scouts"))
    realm.give(Disband(force="Scouts", count=4))
    realm.give(Merge(force="Scouts", into="Household"))
    realm.arrange(lambda game: lose_share(game, forces_of(game, ASHFORD), 3, "Losses"))
    sums = Counter()
    for change in realm.ledger:
        if change.figure.startswith("troops"):
            sums[change.figure] += change.amount
    assert +sums == {"troops in Household": 24, "troops in Pikes": 24}
    assert [force.troops for force in realm.world.all(Force)] == [24, 24]
    assert "Joined by Scouts: +6 (now 26)" in why(realm, "household")


def test_the_list_and_near_misses_leave_out_what_only_the_dm_knows():
    realm = rich()
    view = realm.world.seen_by(court(ASHFORD))
    listed = plain(contents(view, view.get(Domain, ASHFORD)))
    assert "Treasury · Services · XP" in listed
    assert "spies" not in listed
    with pytest.raises(
        Refusal, match=r"no figure on your sheet called “Foreign spies”\.(?!.*Foreign)"
    ):
        why(realm, "Foreign spies")
    with pytest.raises(Refusal, match="Did you mean Treasury"):
        why(realm, "tresury")


def test_no_secret_of_the_dm_or_a_rival_changes_an_explanation():
    realm = rich()
    before = everything(realm)
    realm.arrange(lambda game: set_agents(game, ASHFORD, 3))
    realm.arrange(lambda game: move_cash(game, CARROW, 777_700, "A hoard"))
    realm.give(SetTax(domain="Crown", rate="3"))
    realm.give(Hire(domain="Carrow", count=200))
    assert everything(realm) == before


def test_an_unseen_raider_is_named_nowhere():
    realm = vassalage(("liege",), overlord=None, household=0)
    realm.arrange(lambda game: game.put(LiegeSettings(name_raiders="never")))
    realm.arrange(lambda game: move_cash(game, CARROW, 100_000, "A hoard"))
    realm.give(Hire(domain="Carrow", count=200, name="Reavers"))
    realm.arrive()
    realm.arrange(lambda game: game.put(game.all(Force)[-1].with_(hex="0302")))
    realm.give(Torch(domain="Carrow"))
    assert "The torching: +2" in why(realm, "unrest in elan")
    assert not re.search("Carrow|Reavers", everything(realm))
    assert "Reavers" not in everything(realm, CROWN)


def test_a_nation_s_ledger_holds_its_own_dice_and_none_that_betray_a_rival():
    nations = Nations()
    nations.set(CITY, "Willpower 5")
    start = len(nations.ledger)
    nations.arrange(
        lambda game: act(Records(game), domain_id(CITY), Plan(action="Improve Culture"))
    )
    assert all("difficulty" in line.working for line in nations.ledger[start:])
    assert nations.ledger[start:]

    start = len(nations.ledger)
    nations.dice.always["mandate.action"] = 10
    plan = Plan(action=COVERT, targets=(domain_id(TOWN),))
    nations.arrange(
        lambda game: attempt(Records(game), Deed(game, domain_id(CITY), plan), RULES[COVERT], pay)
    )
    own, theirs = (
        [c for c in nations.ledger[start:] if c.domain == domain_id(n)] for n in (CITY, TOWN)
    )
    assert {(line.why, line.working) for line in theirs} == {("Work in the shadows", "")}
    assert own
    assert not any(re.search("difficulty|margin", line.working) for line in own)


def asked(realm, typed):
    view = realm.world.seen_by(court(ASHFORD))
    return figures_asked(view, view.get(Domain, ASHFORD), typed)


@pytest.mark.parametrize(
    ("typed", "name", "verdict"),
    [
        ("gold", "Treasury", "Good: it covers"),
        ("Salt Tax", "Salt tax", "It is a cost"),
        ("taxes", "Tax", "costs confidence"),
        ("loyalty", "Confidence", "Good: in the Average band"),
        ("mood", "Band", "Bad: in the Rebellious band"),
        ("unrest", "Unrest in The Downs", "Bad: none is best"),
        ("morale", "Morale of Household", "Good: it is high"),
        ("limit", "Limit", "Take care"),
    ],
)
def test_a_figure_is_found_by_an_everyday_word_and_judged_before_its_rule(typed, name, verdict):
    realm = rich()
    figure = asked(realm, typed)[0]
    told = explain(realm, figure)
    assert figure.name == name
    assert told.index(verdict) < told.index(figure.rule)


def test_salt_tax_is_explained_to_one_who_owes_none():
    with pytest.raises(Refusal, match="goes to their liege"):
        asked(barony("dominion"), "salt tax")
