from collections import Counter

import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.engine.audience import DM, EVERYONE, Actor, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.ledger import net_changes
from demesne_rules.realm.desk.answers import Amend, Answer, form_of
from demesne_rules.realm.diplomacy.trade import close_trade, open_trade
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.land.hexes import Hex, Terrain
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.systems.dominion.confidence.bands import agents_in
from demesne_rules.systems.dominion.economy.government import AppointSteward
from demesne_rules.systems.dominion.events.events import (
    DisasterKnown,
    EventHappened,
    ResponseRuledOn,
)
from demesne_rules.systems.dominion.events.odds import chances
from demesne_rules.systems.dominion.events.plans import (
    AddEvent,
    ChangePlan,
    EventImpossible,
    Plan,
    draw_events,
    plans_of,
)
from demesne_rules.systems.dominion.tables import DominionTables
from tests.harness.realm import ASHFORD, CARROW, Realm, barony, kingdom

# The rulebook's chances, in its order. A star marks a disaster.
CHANCES = {
    "Comet": 30, "Death": 10, "*Earthquake": 10, "Explosion": 10, "Minor fire": 50,
    "*Major fire": 10, "Flood": 30, "*Hurricane": 15, "Market glut": 20, "Market shortage": 25,
    "*Meteor strike": 1, "Meteor shower": 20, "*Plague": 25, "Population change": 20,
    "Resource lost": 10, "New resource": 10, "Sinkhole": 5, "Storm": 80, "*Tornado": 25,
    "Trade route lost": 15, "New trade route": 15, "*Volcano": 2, "Waterspout": 25, "Whirlpool": 25,
    "Assassination": 10, "Bandits": 50, "Birth in the ruling family": 20, "Border skirmish": 40,
    "Cultural discovery": 10, "Fanatic cult": 10, "Insurrection": 10, "Lycanthropy": 15,
    "Magical happening": 30, "Migration": 10, "Pretender": 10, "Raiders": 25, "Minor rebellion": 10,
    "New resident specialist": 20, "Spy ring": 60, "Traitor": 30,
    "Accidental death of an official": 25, "VIP visitor": 10, "Wandering monsters": 75,
}  # fmt: skip


def everywhere(dice=None, events="manual"):
    """A domain in which every event can happen."""
    hexes = [
        {"hex": "0101", "terrain": "coast", "families": 600, "resources": ["animal", "vegetable"]},
        {"hex": "0102", "terrain": "mountains"},
    ]
    realm = Realm(
        dice,
        {"dominion": {"events": events}},
        systems=["dominion"],
        hexes=[entry | {"domain": "Ashford"} for entry in hexes],
        domains=[{"name": "Ashford", "confidence": 250, "treasury": 5000}],
    )
    realm.arrange(lambda game: game.put(game.get(Estate, ASHFORD).with_(trade_routes=1)))
    return realm


def happen(realm, name):
    realm.give(AddEvent(domain="Ashford", event=name))
    realm.answer("approve")
    return realm


def odds(realm):
    return {
        "*" * (row.kind == "disaster") + row.name: n for row, n in chances(realm.world, ASHFORD)
    }


def test_all_43_have_the_rulebook_s_chances_and_their_own_words():
    assert list(odds(everywhere()).items()) == list(CHANCES.items())
    news = [line for row in DominionTables.printed().events for line in row.news]
    assert len(CHANCES) == 43
    assert len(set(news)) == len(news) == 86


def test_what_the_land_cannot_have_is_left_out():
    realm = barony("dominion", "liege", resources=[])
    assert set(CHANCES) - set(odds(realm)) == {
        "*Hurricane", "Waterspout", "Whirlpool", "*Volcano", "*Plague",
        "Market glut", "Market shortage", "Resource lost", "Trade route lost",
    }  # fmt: skip
    realm.refuses(AddEvent(domain="Ashford", event="whirlpool"), "it has no coast")


@pytest.mark.parametrize(
    ("change", "chance"), [({"terrain": Terrain.DESERT}, 10), ({"river": True}, 50)]
)
def test_the_chance_of_flood_goes_by_the_land(change, chance):
    realm = barony("dominion")
    realm.arrange(lambda game: game.put(game.get(Hex, "0101").with_(**change)))
    assert odds(realm)["Flood"] == chance


def test_a_year_draws_1d4_by_weight_without_repeats_and_with_one_disaster_at_most():
    realm = everywhere(SecretDice("years"), "weighted")

    def draw(game):
        years = []
        for _ in range(1500):
            for plan in game.all(Plan):
                game.remove(plan)
            draw_events(game, ASHFORD)
            years.append([plan.name for plan in game.all(Plan)])
        return years

    years = realm.arrange(draw)

    assert all(300 < n < 450 for n in Counter(map(len, years)).values())
    assert {len(year) for year in years} == {1, 2, 3, 4}
    assert all(len(set(year)) == len(year) for year in years)
    assert max(sum(f"*{name}" in CHANCES for name in year) for year in years) == 1
    first, total = Counter(year[0] for year in years), sum(CHANCES.values())
    expected = {name.strip("*"): 1500 * chance / total for name, chance in CHANCES.items()}
    assert (
        sum((first[name] - n) ** 2 / n for name, n in expected.items()) < 76.1
    )  # 42 df, p = 0.001


@pytest.mark.parametrize(
    ("roll", "names"), [(75, ["Storm", "Wandering monsters"]), (76, ["Storm"]), (81, [])]
)
def test_raw_rolls_every_percentage(dice, roll, names):
    dice.always["dominion.event_chance"] = roll
    realm = barony("dominion", dice=dice, settings={"dominion": {"events": "raw"}})
    assert sorted(plan.name for plan in realm.world.all(Plan)) == names


def test_events_are_drawn_at_the_start_and_each_new_year_and_stay_secret(dice):
    dice.always |= {"dominion.event_count": 1, "dominion.event": 1, "dominion.event_month": 2}
    realm = barony("dominion", dice=dice, settings={"dominion": {"events": "weighted"}})
    assert not realm.world.seen_by(court(ASHFORD)).all(Plan)
    realm.advance("week", 3)
    assert not realm.matters
    realm.advance("week")
    assert realm.prompt().startswith("Comet in Ashford")
    assert "omet" not in realm.told() + realm.sheet()
    realm.advance("season", 4)
    assert [(plan.name, plan.week) for plan in realm.world.all(Plan)] == [("Comet", 52)]


def test_the_dm_adds_moves_and_vetoes():
    realm = barony("dominion")
    realm.advance(times=3)
    realm.give(AddEvent(domain="Ashford", event="storm", month=2))
    realm.give(AddEvent(domain="Ashford", event="Comet", month=5))
    realm.give(ChangePlan(domain="Ashford", event="Comet", month=4))
    assert [(p.name, p.week) for p in plans_of(realm.world, ASHFORD)] == [
        ("Comet", 12),
        ("Storm", 52),
    ]
    realm.give(ChangePlan(domain="Ashford", event="Comet"))
    realm.refuses(ChangePlan(domain="Ashford", event="Comet"), "no planned event called")
    realm.refuses(ChangePlan(domain="Ashford", event="Storm"), "Only a DM", Actor(1))


@pytest.mark.parametrize("name", CHANCES)
def test_each_event_can_be_edited_rerolled_and_applied(name):
    realm = everywhere()
    realm.give(AddEvent(domain="Ashford", event=name.strip("*")))
    assert len(form_of(realm.world, realm.matters[0])) <= 5
    realm.give(Amend(matter=realm.matters[0].id, values={"words": "So it befell."}))
    assert "So it befell." in realm.prompt()
    before = realm.sheet()
    realm.answer("approve")

    if name == "Spy ring":
        assert (realm.notices, realm.sheet()) == ([], before)
        assert 1 <= agents_in(realm.world, ASHFORD) <= 4
    else:
        assert "So it befell." in realm.told() + (realm.prompt() if realm.matters else "")
        assert realm.sheet() != before
    assert (
        ("Confidence check" in realm.told())
        == bool(realm.facts(DisasterKnown, EVERYONE))
        == ("*" in name)
    )

    realm.give(AddEvent(domain="Ashford", event="Comet"))
    realm.advance(times=2)
    realm.answer("reroll")
    assert realm.prompt().startswith("Comet")


def test_a_disaster_takes_1d6_percent_and_a_quarter_of_a_month(dice):
    dice.script("dominion.deaths_percent", 4)
    realm = happen(everywhere(dice), "Earthquake")
    assert (realm.people(), realm.gold(), realm.services()) == (2880, 5000 - 600, 5400 - 1500)
    assert "Score checked: 240" in realm.told()


def workings(realm, why):
    return {change.figure: change.working for change in realm.ledger if change.why == why}


def test_the_ledger_shows_how_each_loss_was_reckoned(dice):
    dice.script("dominion.deaths_percent", 4)
    assert workings(happen(everywhere(dice), "Earthquake"), "Earthquake") == {
        "people": "4% of 3,000; deaths percent 1d6: 4",
        "treasury": "25% of the month's 2,400 gp",
        "services": "25% of the month's 6,000 gp",
        "confidence": "",
    }
    assert workings(happen(barony("dominion", treasury=100), "Storm"), "Storm")["treasury"] == (
        "10% of the month's 2,400 gp; all there was, of 240 gp"
    )


def test_a_loss_that_the_dm_has_changed_is_not_put_down_to_the_dice(dice):
    dice.script("dominion.deaths_percent", 4)
    realm = everywhere(dice)
    realm.give(AddEvent(domain="Ashford", event="Earthquake"))
    assert "People lost: 120 (4% of 3,000)" in realm.prompt()
    realm.give(Amend(matter=realm.matters[0].id, values={"effect.people": "7"}))
    assert "People lost: 7\nCoin lost: 600 gp (25% of" in realm.prompt()
    realm.answer("approve")
    assert realm.fact(EventHappened).rolls == ()
    assert workings(realm, "Earthquake")["people"] == ""


def test_minor_harm_takes_a_tenth_of_a_month():
    realm = happen(everywhere(), "Storm")
    assert (realm.people(), realm.gold(), realm.services()) == (3000, 5000 - 240, 5400 - 600)
    fact = realm.fact(EventHappened)
    assert (fact.name, fact.place) == ("Storm", "0101")
    assert net_changes(fact.changes)[ASHFORD]["confidence"] == (250, 245)


@pytest.mark.parametrize(
    ("name", "income"), [("Market glut", "1,200"), ("Market shortage", "2,400")]
)
def test_a_glut_or_shortage_moves_one_resource_by_half_for_a_month(dice, name, income):
    dice.script("dominion.event_resource", 1)
    realm = happen(barony("dominion", "liege", dice=dice), name)
    statements = []
    for _ in range(3):
        realm.advance()
        statements.append(realm.told().split("Resources: +")[1].split()[0])
    assert statements == ["1,800", income, "1,800"]


def test_population_change_doubles_the_rate_for_three_months():
    realm = happen(barony("dominion", families=1000), "Population change")
    realm.advance(times=4)
    assert realm.people() == 5 * 1070  # 1,020, 1,040, 1,060, and then 1%


def test_resources_and_trade_routes_come_and_go(dice):
    dice.script("dominion.event_resource", 1)
    dice.script("land.resource", 9)
    realm = happen(happen(barony("dominion", "liege", dice=dice), "Resource lost"), "New resource")
    realm.advance(times=2)
    assert "Resources: +2,400 gp" in realm.told().split("Statement")[2]
    assert "Trade routes: 1" in happen(realm, "New trade route").sheet()
    assert "Trade routes" not in happen(realm, "Trade route lost").sheet()


def test_no_event_cuts_the_route_of_a_trade_agreement():
    realm, loss = kingdom(), AddEvent(domain="Ashford", event="Trade route lost")
    realm.arrange(lambda game: open_trade(game, ASHFORD, CARROW, by_pact=True))
    realm.refuses(loss, "other than by an agreement")

    happen(realm, "New trade route").give(loss)
    realm.give(Amend(matter=realm.matters[0].id, values={"effect.change": "-2"}))
    realm.answer("approve")
    assert "Trade routes: 2 → 1 (one held by agreement ends only with it)" in realm.told()

    happen(realm, "New trade route").arrange(lambda game: close_trade(game, ASHFORD, CARROW))
    assert "Trade routes: 1" in realm.sheet()


def test_an_event_that_has_become_impossible_is_dropped():
    realm = everywhere()
    realm.give(AddEvent(domain="Ashford", event="Trade route lost", month=1))
    happen(realm, "Trade route lost").advance()
    assert not realm.matters
    assert realm.fact(EventImpossible, DM).event.name == "Trade route lost"


def test_a_death_takes_the_steward_and_never_the_ruler():
    realm = barony("dominion")
    realm.give(AppointSteward(name="Osric"))
    assert happen(realm, "Death").fact(EventHappened).effect.name == "Osric"
    assert realm.notices[0].report.result == "Dead: Osric, the steward · Confidence: 250 → 245"
    assert "Osric" not in realm.sheet()


def test_an_insurrection_brings_out_the_militia():
    realm = happen(barony("dominion", confidence=190), "Insurrection")
    assert "Peasant militia: 1,500 (in the field)" in realm.sheet()


def test_a_vip_is_a_visit(dice):
    dice.always |= {"dominion.guest_title": 6, "dominion.days": 3, "dominion.retinue": 3}
    realm = happen(barony("dominion", dice=dice), "VIP visitor")
    realm.answer("receive")
    assert realm.services() == 5400 - 2100


def test_the_ruler_answers_a_prompt_and_the_dm_rules():
    realm = happen(barony("dominion", treasury=500), "Traitor")
    assert "Confidence: 250 → 245" in realm.prompt()
    realm.answer("act", "Offer a reward.")
    assert "The orders: Offer a reward." in realm.prompt()
    assert realm.matters[0].question.gap(realm.world)
    realm.give(
        Amend(
            matter=realm.matters[0].id,
            values={"points": "+3", "harm.coin": "100", "note": "Caught."},
        )
    )
    assert not realm.matters[0].question.gap(realm.world)
    realm.answer("approve")
    fact = realm.fact(ResponseRuledOn)
    assert fact.words == "Caught."
    moved = {"treasury": (500_00, 400_00), "confidence": (245, 248)}
    assert net_changes(fact.changes) == {ASHFORD: moved}


def test_an_event_approved_late_spares_land_that_has_changed_hands():
    realm = barony("dominion")
    realm.give(AddEvent(domain="Ashford", event="Resource lost"))
    realm.arrange(lambda game: transfer_land(game, game.all(Hex), None, "Lost"))
    realm.refuses(Answer(matter=realm.matters[0].id, option="approve"), "no longer holds")


def test_the_dm_is_told_how_to_make_an_assassination_succeed():
    realm = barony("dominion")
    realm.give(CallEvent(event="Assassination", domain="Ashford"))
    assert "/dm succession" in realm.prompt()
