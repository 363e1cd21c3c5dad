"""A scenario that brings in a running campaign."""

import pytest

from demesne_rules.campaign.scenario import Scenario, read_scenario
from demesne_rules.campaign.setup import Begin, CampaignBegan
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.diplomacy.relations import are_allies, wars
from demesne_rules.realm.diplomacy.tribute import Tribute
from demesne_rules.realm.domains.domains import Estate, domain_id
from demesne_rules.realm.domains.rulers import Ruler
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.forces import Force
from demesne_rules.realm.military.sieges.walls import walls_at
from demesne_rules.realm.projects.works import built_in
from demesne_rules.systems.dominion.court.holidays import HolidayObserved
from demesne_rules.systems.dominion.court.visits import DutyVisitsMissed
from demesne_rules.systems.dominion.events.plans import Plan
from demesne_rules.systems.liege.pacts.pacts import Pact
from demesne_rules.systems.liege.seasons.outlook import FirstFallCame
from demesne_rules.systems.liege.seasons.weather import HarvestReported, Weather, WinterCame
from demesne_rules.systems.liege.unrest.unrest import Countryside
from tests.harness.realm import ASHFORD, CARROW, Realm

DUN = domain_id("Dun")
MONTHS = 'months = "Jan,Feb,Mar,Apr,May,Jun,Jul,Aug,Sep,Oct,Nov,Dec"'
CALENDAR = f'calendar = {{ {MONTHS}, new_year = "mid-winter", era = "AC" }}'
REALM = """
hexes = [
  { hex = "0101", terrain = "hills", domain = "Ashford", families = 600, region = "Vale" },
  { hex = "0102", terrain = "hills", domain = "Ashford", families = 100, region = "Moor" },
  { hex = "0201", terrain = "plains", domain = "Carrow", families = 900 },
  { hex = "0301", terrain = "plains", domain = "Dun", families = 300 },
]
[[domains]]
name = "Ashford"
overlord = "Carrow"
ruler = "Maud the Elder"
heir = "Edwin"
xp = "12,000"
stores = 400
treasury = 9000
unrest = { "0102" = 3 }
walls = "Castle"
works = ["Mill", { kind = "shrine", hex = "0102" }]
forces = [{ name = "Host", morale = 11, troops = { "heavy foot" = 200 } }]
[[domains]]
name = "Carrow"
title = "Countess"
unrest = 1
[[domains]]
name = "Dun"
"""


def read(top, realm=REALM):
    return read_scenario(f'name = "Test"\n{top}\n{realm}'.encode())


def begun(top, realm=REALM, **settings):
    fields = dict(read(top, realm))
    del fields["name"], fields["settings"]
    return Realm(settings=settings, **fields)


def relations(*entries):
    rows = (f'{{ kind = "{k}", between = ["{a}", "{b}"] {more} }}' for k, a, b, more in entries)
    return f"relations = [{', '.join(rows)}]"


@pytest.mark.parametrize(
    ("top", "week", "date"),
    [
        ('year = 1042\nseason = "spring"', 24, "Spring, week 1, year 1042"),
        ('year = 0\nseason = "Autumn"\nweek = 7', 6, "Fall, week 7, year 0"),
        ('year = -5\nseason = "summer"\nmonth = "late"\nweek = 2', 45, "Summer, week 10, year −5"),
        ('season = "winter"\nmonth = 2', 16, "Winter, week 5, year 1"),
        (f'year = 9\nmonth = "apr"\n{CALENDAR}', 28, "Apr (Spring), week 1, 9 AC"),
        (f"year = 9\nmonth = 12\nweek = 4\n{CALENDAR}", 15, "Dec (Winter), week 4, 9 AC"),
        (
            'season = "ice"\ncalendar.seasons = ["Thaw", "Sun", "Leaf", "Ice"]',
            12,
            "Ice, week 1, year 1",
        ),
    ],
)
def test_it_starts_on_its_date(top, week, date):
    assert begun(top).world.today == (week, date)


def test_all_that_a_dm_has_is_laid_out():
    realm = begun(
        relations(
            ("alliance", "Ashford", "Carrow", ""),
            ("Trade agreement", "Ashford", "Carrow", ""),
            ("tribute", "Ashford", "Dun", ", monthly = 50, months = 2"),
            ("war", "Dun", "Carrow", ""),
        )
    )
    world, estate = realm.world, realm.world.get(Estate, ASHFORD)
    assert world.all(Ruler) == [Ruler(domain=ASHFORD, name="Maud the Elder", heir="Edwin")]
    assert (estate.xp, estate.stores, estate.trade_routes) == (12000, 400, 1)
    assert sorted(land.unrest for land in world.all(Countryside) if land.unrest) == [1, 3]
    assert (built_in(world, "0101"), built_in(world, "0102")) == (("mill", "castle"), ("shrine",))
    assert walls_at(world, world.get(Hex, "0101")) == "castle"
    assert [force.morale for force in world.all(Force)] == [11]
    assert are_allies(world, ASHFORD, CARROW)
    assert [pact.kind for pact in world.all(Pact)] == ["alliance", "trade agreement"]
    assert wars(world) == realm.fact(CampaignBegan, EVERYONE).wars == [(DUN, CARROW)]
    realm.advance()
    assert [(t.payer, t.monthly, t.months) for t in realm.world.all(Tribute)] == [
        (ASHFORD, 5000, 1)
    ]


def test_the_journal_can_read_it_back():
    top = f'month = "Mar"\n{CALENDAR}\n' + relations(("tribute", "Dun", "Carrow", ", monthly = 5"))
    order = Begin(scenario=read(top))
    assert Begin.model_validate_json(order.model_dump_json()) == order


@pytest.mark.parametrize(
    ("season", "winters", "harvests"), [("fall", 0, 0), ("winter", 1, 0), ("summer", 1, 1)]
)
def test_the_weather_and_harvest_that_are_past_are_rolled(season, winters, harvests):
    realm = begun(f'season = "{season}"\nweek = 3')
    assert len(realm.facts(WinterCame, EVERYONE)) == winters
    assert len(realm.facts(HarvestReported)) == harvests
    realm.advance("week")
    assert bool(realm.facts(FirstFallCame, EVERYONE)) == (season == "fall")


def test_a_weather_and_harvest_that_are_given_stand():
    realm = begun('season = "spring"\nweather = "Drought"\nharvest = "famine"')
    assert not realm.facts(WinterCame, EVERYONE) + realm.facts(HarvestReported)
    assert realm.world.one(Weather).row == "drought"
    assert {land.year.harvest for land in realm.world.all(Countryside)} == {"famine"}


def test_a_part_year_has_only_its_share_of_events_holidays_and_duty():
    dominion = {"events": "raw", "second_church_month": 9}
    realm = begun('systems = ["dominion"]\nseason = "spring"\nmonth = "late"', dominion=dominion)
    assert all(plan.week >= 32 for plan in realm.world.all(Plan))
    assert realm.fact(HolidayObserved).cost == 700 * 500

    realm = begun('systems = ["dominion"]\nyear = 1042\nseason = "summer"\nmonth = "late"')
    realm.advance()
    assert realm.world.today.name == "Fall, week 1, year 1043"
    assert not realm.facts(DutyVisitsMissed)


@pytest.mark.parametrize(
    ("top", "cause"),
    [
        ('season = "monsoon"', "use spring, summer, fall or winter"),
        (f'season = "fall"\nmonth = "Jan"\n{CALENDAR}', "Jan is in winter, and not in fall"),
        ('season = "fall"\nmonth = 4', "early, mid or late"),
        ("month = 2\nweek = 5", "a month has 4 weeks"),
        (f"calendar.{MONTHS}", "say when Jan falls"),
        ('harvest = "famine"', "it is only fall"),
        ('season = "winter"\nweather = "foggy"', "weather: “foggy” is no result"),
        (relations(("war", "Dun", "dun", "")), "two domains"),
        (relations(("war", "Dun", "Elm", "")), "“Elm” is in a relation"),
        (relations(("tribute", "Dun", "Carrow", "")), "how much"),
        (relations(("war", "Dun", "Carrow", ""), ("trade", "Carrow", "Dun", "")), "at war"),
    ],
)
def test_what_cannot_be_is_refused(top, cause):
    with pytest.raises(Refusal, match=cause):
        begun(top)


def test_only_a_campaign_with_a_history_is_under_way():
    assert read("").is_under_way
    assert Scenario(name="Test", year=2).is_under_way
    assert not Scenario(name="Test").is_under_way


def test_the_bots_rulers_do_not_end_a_war_on_its_first_day():
    realm = begun(relations(("war", "Dun", "Carrow", "")), rulers={"temperament": "builder"})
    realm.advance()
    assert wars(realm.world) == [(DUN, CARROW)]


def test_a_holiday_s_month_counts_from_the_calendar_s_new_year():
    top = f'systems = ["dominion"]\n{CALENDAR}\nmonth = "Apr"'
    assert begun(top, dominion={"first_church_month": 4}).facts(HolidayObserved)
    assert not begun(top, dominion={"first_church_month": 8}).facts(HolidayObserved)
