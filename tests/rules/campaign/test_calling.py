from contextlib import suppress

import pytest

from demesne_rules.campaign.calling import CallEvent, callable_events
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.matters import Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.desk.answers import Answer, form_of
from demesne_rules.systems.dominion.events.plans import plans_of
from demesne_rules.systems.liege.seasons.plague import markers_on
from tests.harness.realm import ASHFORD
from tests.harness.shires import PLAYERS, Shires
from tests.rules.systems.holdings.marches import HOME, Marches, fort
from tests.rules.systems.mandate.scenes import NATION, Nations

DEFAULT = ("dominion", "encounters", "liege")


@pytest.fixture
def realm(dice):
    return Shires(dice, systems=DEFAULT)


def call(realm, event, **options):
    return realm.give(CallEvent(event=event, **{"domain": "Ashford"} | options))


def test_everything_in_the_catalogue_can_be_called_rerolled_and_approved(dice):
    home = {"people": 3000, "resources": ["animal"]}
    realm = Marches(dice, systems=DEFAULT, size=8, land={HOME: home})
    start, refused = realm.world, set()
    for event in callable_events(start):
        realm.world, realm.ledger = start, list(ledger := realm.ledger)
        try:
            call(realm, event.label)
        except Refusal:
            refused.add(event.name)
        for matter in realm.matters:
            assert matter.stage is Stage.EVENT
            form = form_of(realm.world, matter)
            assert len(form) <= 5
            assert all(len(blank.label) <= 45 for blank in form)
            with suppress(Refusal):
                realm.answer("reroll")
            realm.answer("approve")
        realm.ledger = ledger
    # The plain has no coast, mountain, trade route or unrest.
    assert refused <= {
        *("Hurricane", "Waterspout", "Whirlpool", "Volcano", "Trade route lost", "Revolt check")
    }


def test_a_roll_from_the_table_is_used_shown_and_journalled(realm):
    outcome = realm.give(CallEvent(event="weather", roll=3))

    assert outcome.trail.rolls[0][::4] == ("liege.weather_at_the_table", 3)
    assert "Drought" in realm.prompt()
    realm.answer("approve")
    assert "weather at the table 2d6: 3" in realm.told(EVERYONE)


def test_modifiers_are_added_to_a_roll_from_the_table(realm):
    realm.give(CallEvent(event="weather", roll=3))
    realm.answer("approve")
    realm.refuses(CallEvent(event="harvest", roll=7), "d6, which shows 1 to 6.*added for you")

    realm.give(CallEvent(event="harvest", hex="0101", roll=2))

    assert "The Downs: Poor harvest" in realm.prompt()
    assert "The Vale" not in realm.prompt()


def test_summoned_weather_that_is_dropped_changes_nothing(realm):
    realm.give(CallEvent(event="weather"))
    assert not realm.answer("veto").news


def test_a_wilderness_check_from_the_table(realm):
    assert "brings nothing" in call(realm, "wilderness check", roll=1).summary
    assert not realm.matters
    call(realm, "Wilderness Check", roll=20)
    assert "wilderness check at the table d20: 20" in realm.prompt()


def test_a_report_s_nature_from_the_table_is_shown_once(realm):
    call(realm, "report", roll=1)
    assert realm.prompt().startswith("Raid")
    assert realm.prompt().count("d100") == 1
    assert "at the table d100: 1" in realm.prompt()


def test_a_dominion_event_is_rolled_against_its_chance_or_planned(realm):
    assert "does not happen" in call(realm, "comet", roll=100).summary
    call(realm, "comet", roll=1)
    assert "at the table d100: 1" in realm.prompt()
    call(realm, "any event", month=4)
    assert [plan.week for plan in plans_of(realm.world, ASHFORD)] == [12]


def test_population_plague_and_revolt(realm):
    for event, roll in ("population", 2), ("plague check", 6), ("revolt check", 5):
        call(realm, event, roll=roll)
        realm.give(Answer(matter=realm.matters[-1].id, option="approve"))

    assert (realm.people(), realm.unrest()) == (2850, 5)
    assert markers_on(realm.world, realm.region("0101")) == 1
    assert realm.region("0101").rebels
    realm.refuses(CallEvent(event="revolt", hex="0101"), "in revolt already")


def test_the_hazard_die_of_one_fort(dice):
    realm = Marches(dice, forts=[fort(), fort(hex="0303")])
    realm.refuses(CallEvent(event="hazard"), "Name it with hex: 0303 or 0707")

    assert "Expiration" in call(realm, "hazard", hex=HOME, roll=4 + realm.penalty()).summary

    assert "hazard at the table" in realm.prompt()
    realm.refuses(CallEvent(event="crisis", hex=HOME), "one at a time")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"event": "wether"}, "Did you mean Weather"),
        ({"event": "hazard"}, "no event or check"),
        ({"event": "raid"}, "Say whom"),
        ({"event": "plague"}, "Say where"),
        ({"event": "weather", "roll": 13}, "2d6, which shows 2 to 12"),
        ({"event": "weather", "roll": 1}, "2d6, which shows 2 to 12"),
        ({"event": "weather", "month": 1}, "takes no month"),
        ({"event": "harvest", "hex": "0909"}, "not on the map"),
        ({"event": "harvest", "hex": "0102"}, "Nobody lives there"),
        ({"event": "raid", "hex": "0101", "roll": 5}, "no die to roll"),
        ({"event": "confidence check", "domain": "Ashford", "roll": 1}, "no die to roll"),
    ],
)
def test_what_cannot_be_called(realm, options, cause):
    realm.refuses(CallEvent(**options), cause)


def test_only_a_dm_calls_for_events(realm):
    realm.refuses(CallEvent(event="weather"), "Only a DM", PLAYERS[ASHFORD])


def test_a_mandate_event_looms_over_the_nation():
    realm = Nations()
    assert "Weather" not in [event.name for event in callable_events(realm.world)]
    outcome = call(realm, "oppress population", domain=NATION)
    assert f"Oppress Population looms over {NATION}" in outcome.summary
