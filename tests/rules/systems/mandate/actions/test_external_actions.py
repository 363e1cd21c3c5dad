"""The effect of each action on another nation. A comment gives the pool and the difficulty."""

import pytest

from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.realm.domains.domains import domain_id
from demesne_rules.realm.military.sightings.spying import AgentLost, Dossier, agents_at
from demesne_rules.systems.mandate.actions.attempts import SpiesLost
from demesne_rules.systems.mandate.actions.intrigue import RecallSpy, SpyReturned
from demesne_rules.systems.mandate.actions.warfare import WarBegun
from demesne_rules.systems.mandate.dm.refereeing import SetPatron
from demesne_rules.systems.mandate.nations.relations import spies_in
from tests.rules.systems.mandate.scenes import CITY, NATION, POLIS, TOWN, VILLE, roll


def spies(w, owner, host):
    return spies_in(w.world, domain_id(owner), domain_id(host))


def test_destroy_fortifications_is_not_hindered_by_them(war):
    war.set(CITY, "Fortifications 3")
    war.do(NATION, "Destroy Fortifications", CITY, roll(6, 3))  # Arsenal 1, against 2 + 2
    assert war.has(CITY, "Fortifications") == 0
    assert war.has(NATION, "Limit", "Willpower") == (7, 6)


def test_attack_military_takes_the_boost_first(war):
    war.alter(CITY, lambda city: city.improved("Military", 1, 3))
    war.do(NATION, "Attack Military", CITY, roll(6, 8))  # Arsenal 1, against 3 + 3
    assert war.has(CITY, "Military") == 1
    assert (war[CITY].boosts, war[CITY].damage) == ({}, {"Military": 1})


def test_demand_tribute(w):
    w.alter(CITY, lambda city: city.improved("Culture", 2, 1).improved("Military", 1, 1))
    w.do(NATION, "Demand Tribute", CITY, roll(6, 7), traits="military")  # Arsenal 1, against 2 + 3
    assert w.has(CITY, "Military", "Culture") == (2, 3)
    assert w.has(NATION, "Military", "Culture", "Limit", "Willpower") == (4, 4, 7, 5)
    assert w[NATION].boosts["Culture"].timer == 3


def test_declare_war_reaches_one_more_foe_for_two_of_margin(w):
    w.set(NATION, "Limit 0")
    w.do(NATION, "Declare War", f"{CITY}, {TOWN}, {VILLE}", roll(6, 5))  # against 3 + 2 − 2
    assert [bool(w.bond("war", NATION, foe)) for foe in (CITY, TOWN, VILLE)] == [True, True, False]
    assert w.has(NATION, "Limit", "Willpower") == (5, 6)
    assert w.fact(WarBegun, EVERYONE).foes == (domain_id(CITY), domain_id(TOWN))
    assert w.heard(VILLE) == ""


def test_plunder_takes_external_then_patron_then_internal_points(war):
    war.set(CITY, "External points 1")
    war.set(NATION, "Thrown 3")
    war.do(NATION, "Plunder Resources", CITY, roll(6, 12))  # Arsenal 1, against 2 + 3
    assert war.points(CITY) == (0, 0, 14)
    assert war.has(NATION, "External points") == 8
    war.recover(CITY)
    assert war.points(CITY) == (0, 3, 15)


def test_loot_stops_at_three_points_a_magnitude(war):
    war.set(NATION, "External points 17")
    war.do(NATION, "Plunder Resources", CITY, roll(3, 6))
    assert war.has(NATION, "External points") == 18


def test_crush_dominion_takes_willpower_from_a_nation_that_can_bear_it(war):
    war.set(CITY, "Willpower 2")
    war.do(NATION, "Crush Dominion", CITY, roll(6, 6))  # Arsenal 1, against 2 + 3
    assert (war.has(CITY, "Willpower"), war.has(NATION, "Willpower")) == (0, 6)
    war.close()
    assert war.has(CITY, "Magnitude") == 3


def test_plant_spies(w):
    w.relate(NATION, CITY, spies=2, turns=1)
    w.do(NATION, "Plant Spies", CITY, roll(6, 3))  # against 2 + 3 − 2
    assert w.heard(CITY) == ""
    w.recover(NATION, times=4)
    assert spies(w, NATION, CITY) == 3
    w.recover(NATION)
    assert spies(w, NATION, CITY) == 0


def test_there_is_no_fourth_spy(w):
    w.relate(NATION, CITY, spies=3)
    w.cannot(NATION, "Plant Spies", CITY, "all their turns to run")
    w.recover(NATION, times=4)
    assert "adds no Spy" in w.preview(NATION, "Plant Spies", CITY)
    w.do(NATION, "Plant Spies", CITY, roll(6, 2))
    w.recover(NATION, times=4)
    assert spies(w, NATION, CITY) == 3


def test_giving_up_a_spy_shows_five_figures(w):
    recall = RecallSpy(
        domain=TOWN, target=CITY, attribute="culture", ability="Sail", virtue="Valor"
    )
    w.refuses(recall, "no Spy in Generic City")
    w.relate(TOWN, CITY, spies=1)
    w.give(recall)
    found = w.news(SpyReturned, TOWN)
    assert found.ratings == {"Culture": 2, "Sail": 3, "Valor": 3, "Willpower": 6, "Limit": 4}
    assert "Spies: 1 → 0" in w.heard(TOWN)
    assert spies(w, TOWN, CITY) == 0


def test_uncover_agents(w):
    w.relate(CITY, NATION, spies=3)
    w.do(NATION, "Uncover Agents", CITY, roll(6, 8))  # against 2 + 3
    assert spies(w, CITY, NATION) == 1
    assert w.record(SpiesLost, CITY).spies == 2
    assert w.has(NATION, "Limit", "Willpower") == (6, 7)


def test_uncover_agents_catches_a_ruler_s_own_agent(w):
    owner, host = domain_id(CITY), domain_id(NATION)
    w.arrange(lambda game: game.put(Dossier(domain=owner, host=host, agent=True)))
    w.do(NATION, "Uncover Agents", CITY, roll(6, 8))
    assert not agents_at(w.world, host)
    assert w.fact(AgentLost, court(owner)).host == host


def test_steal_resources_passes_walls_and_arsenals(war):
    war.cannot(NATION, "Steal Resources", CITY, "no Spy")
    war.relate(NATION, CITY, spies=1)
    war.set(CITY, "Fortifications 3, Arsenal Legendary")
    war.do(NATION, "Steal Resources", CITY, roll(6, 6))  # against 2 + 3 − 1
    assert (war.points(CITY), war.points(NATION)) == ((0, 4, 15), (2, 0, 30))
    assert NATION not in war.heard(CITY)


def test_spread_propaganda(w):
    w.do(NATION, "Spread Propaganda", POLIS, roll(6, 9))  # against 3 + 3
    assert w.has(POLIS, "Government") == 1


def test_incite_discontent(w):
    w.relate(NATION, CITY, spies=1)
    w.do(NATION, "Incite Discontent", CITY, roll(6, 5))  # against 2 + 2 − 1
    assert w.has(CITY, "Limit") == 7


def test_send_aid(w):
    w.do(POLIS, "Send Aid", CITY, roll(7, 8))  # against 2 + 3
    assert w.has(CITY, "Limit") == 1


def test_adopt_dominion(w):
    w.cannot(NATION, "Adopt Dominion", TOWN, "not your ally")
    w.relate(NATION, TOWN, "alliance")
    w.do(NATION, "Adopt Dominion", TOWN, roll(6, 4))  # against 2 + 3 − 1
    assert w.has(TOWN, "Patron", "Patron points") == (3, 9)
    assert "Patron: 3 (Genericia)" in w.page(TOWN)
    w.relate(POLIS, CITY, "alliance")
    w.cannot(POLIS, "Adopt Dominion", CITY, "not 2 Magnitudes smaller")


def test_empower_dominion(w):
    w.relate(NATION, VILLE, "alliance")
    w.do(NATION, "Empower Dominion", VILLE, roll(6, 2))  # against 1 + 2 − 1
    assert "Patron: Legendary (Genericia)" in w.page(VILLE)
    assert w.has(VILLE, "Patron points") == 18
    assert w.has(NATION, "Limit", "Willpower") == (8, 4)
    w.cannot(VILLE, "Empower Dominion", NATION, "larger than you")


def test_mutual_patrons_have_one_dot_each(w):
    w.give(SetPatron(nation=NATION, patron=CITY, dots=3))
    assert (w.has(NATION, "Patron"), w.has(CITY, "Patron", "Patron points")) == (1, (1, 3))


@pytest.mark.parametrize(("successes", "host", "guest"), [(4, 4, (6, 3)), (1, 2, (5, 4))])
def test_sponsor_games(w, successes, host, guest):
    w.set(CITY, "Willpower 3, Athletics 1")
    w.set(POLIS, "Willpower 3, Culture 1, Valor 1")
    w.do(CITY, "Sponsor Games", POLIS, roll(3, successes))  # against 1 + 1
    assert w.has(CITY, "Willpower") == host
    assert w.has(POLIS, "Limit", "Willpower") == guest
    w.cannot(POLIS, "Sponsor Games", TOWN, "more than one Magnitude smaller")


def test_open_trade(w):
    w.do(NATION, "Open Trade", CITY, roll(6, 4))  # against 2 + 2
    assert (w.has(NATION, "External points"), w.has(CITY, "External points")) == (3, 3)
    w.close()
    assert w.has(CITY, "External points") == 3
    w.close()
    assert w.has(CITY, "External points") == 1


def test_export_culture(w):
    w.do(NATION, "Export Culture", CITY, roll(6, 8))  # against 2 + 3
    assert w.has(CITY, "Culture") == 0


def test_declare_independence(w):
    w.give(SetPatron(nation=CITY, dots=3))
    w.cannot(CITY, "Declare Independence", POLIS, "not your patron")
    w.set(CITY, "Martial Arts 3")
    w.do(CITY, "Declare Independence", dice=roll(5, 9))  # against 3 + 4
    assert w.has(CITY, "Patron", "Patron points", "Limit", "Willpower") == (1, 3, 7, 5)


def test_pressure_dominion(w):
    w.cannot(NATION, "Pressure Dominion", TOWN, "not your client")
    w.do(NATION, "Pressure Dominion", CITY)
    w.do(NATION, "Pressure Dominion", CITY, patronage=True)
    assert w.has(CITY, "Limit", "Patron", "Patron points") == (5, 1, 3)
    w.configure(pressure_once=True)
    w.cannot(NATION, "Pressure Dominion", CITY, "only once a turn")


@pytest.mark.parametrize(("margin", "left"), [(2, 3), (3, 2), (5, 2), (6, 1)])
@pytest.mark.parametrize(
    ("action", "trait", "needed"),
    [
        ("Attack Military", "Military", 4),  # Arsenal 1, against 4 + 1
        ("Spread Propaganda", "Government", 5),
        ("Export Culture", "Culture", 5),
    ],
)
def test_an_attribute_loses_one_more_for_three_of_margin(w, action, trait, needed, margin, left):
    w.set(CITY, f"{trait} 4, Valor 1, Temperance 1, Conviction 1")
    w.relate(NATION, CITY, "war" if trait == "Military" else "peace")
    w.do(NATION, action, CITY, roll(6, needed + margin))
    assert w.has(CITY, trait) == left


def test_two_of_margin_takes_no_second_dot_of_tribute_and_no_second_spy(w):
    w.set(CITY, "Culture boost 2")
    w.relate(CITY, NATION, spies=3)
    w.do(NATION, "Demand Tribute", CITY, roll(6, 6))  # Arsenal 1, against 2 + 3
    w.do(NATION, "Uncover Agents", CITY, roll(6, 7))  # against 2 + 3
    assert (w.has(CITY, "Culture"), spies(w, CITY, NATION)) == (3, 2)
