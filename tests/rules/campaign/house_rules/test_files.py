import re
import tomllib
from fractions import Fraction

import pytest

from demesne_rules.campaign.house_rules.files import KINDS, printed_tables, read_house_rules
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import HouseRules, World
from demesne_rules.realm.land.country import Country
from demesne_rules.systems.dominion.tables import DominionTables
from demesne_rules.systems.encounters.tables import EncounterTables


def under(text, encoding="utf-8"):
    return World([HouseRules(text=read_house_rules(text.encode(encoding)))])


def test_the_printed_tables_are_a_file_that_changes_nothing():
    world = under(printed_tables())

    assert set(tomllib.loads(printed_tables())) == set(KINDS)
    assert all(world.tables(kind) == kind.printed() for kind in KINDS.values())


def test_the_printed_tables_can_be_edited_in_place():
    edited = printed_tables().replace('name = "Comet"\nchance = 30', 'name = "Comet"\nchance = 3')

    assert under(edited).tables(DominionTables).event("Comet").chance == 3


def test_one_entry_changes_and_the_rest_stay():
    world = under("dominion.natural.flood.chance = 7")
    tables = world.tables(DominionTables)

    assert (tables.event("Flood").chance, tables.event("Flood").on_river) == (7, 50)
    assert (len(tables.events), tables.standard_income) == (43, 1000)
    assert world.tables(DominionTables) is tables
    assert world.tables(Country) is Country.printed()
    assert world.by_the_book().tables(DominionTables).event("Flood").chance == 30


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("share", ['"1/8"', '"12.5%"', "0.125", '" 1 / 8 "'])
def test_values_are_read_as_people_write_them(share, encoding):
    text = f'[Dominion]\r\nTithe = {share}\r\nNormal-Tax = "1 gp 5 sp"\r\nspy_agents = 2'
    tables = under(text, encoding).tables(DominionTables)

    assert (tables.tithe, tables.normal_tax, tables.spy_agents) == (Fraction(1, 8), 150, "2")


def test_false_clears_an_optional_entry():
    assert (
        under("dominion.natural.Comet.kind = false").tables(DominionTables).natural[0].kind is None
    )


def test_an_added_group_of_creatures_takes_its_place_in_order():
    groups = under('encounters.appearing.2.dice = "d3"').tables(EncounterTables).appearing

    assert [group.least_cr for group in groups] == [0, 1, 2, 3, 6]


COMET = "dominion.natural.Comet"
EVERY_EVENT = "\n".join(
    f'dominion.{table}."{row.name}".remove = true'
    for table in ("natural", "unnatural")
    for row in getattr(DominionTables.printed(), table)
)
WRONG = [
    ("[dominon]", "dominon: there is no such entry. Did you mean dominion?"),
    ("tithe = 1", "put it under [dominion]"),
    ("dominion.tythe = 1", "dominion.tythe: there is no such entry. Did you mean tithe?"),
    ("dominion.war_wages = 3", "is a setting, so change it with /campaign settings"),
    ("country.wages.archer = 3", "Did you mean archers?"),
    ("country.wages = 3", "put them under [country.wages]"),
    ("liege.weather.drought.next = 3", "write liege.weather.rows.drought"),
    ("dominion.natural.Commet.remove = true", "Did you mean Comet?"),
    (f"{COMET}.chance = 3\ndominion.natural.comet.chance = 4", "this is given twice"),
    (f'{COMET}.name = "Star"', "its name cannot be changed"),
    ("[[dominion.natural]]\nchance = 3", "dominion.natural.1: give its name"),
    (f"{COMET}.chance = 0", "Comet needs a chance of 1 or more"),
    (f'{COMET}.effect = "market"', 'needs = "resource"'),
    (EVERY_EVENT, "keep at least 5 events"),
    ("dominion.bands.rows.K.remove = true", "cannot be removed"),
    ("dominion.bands.rows.Z.span = [501, 600]", "dominion.bands.rows.Z: there is no such entry"),
    ('liege.weather.id = "x"', "liege.weather.id: the rules depend on this"),
    ('liege.weather.dice = "3d6"', "must cover every result of 3d6"),
    ("liege.weather.rows.drought.span = [3, 6]", "row average must start at 7"),
    ("mandate.entries.Surrender.keywords = []", "cannot be changed"),
    ("liege.people_per_score = 0", "liege.people_per_score: it must be at least 1."),
    ("encounters.squad_price = 0", "it must be from 1 gp to 1,000,000 gp"),
    ("troops.wagon_price = -5", "troops.wagon_price: “-5” is not a plain number of zero or more"),
    ("holdings.forts.manorhouse.influence = 5000", "it must be at most 10."),
    ("holdings.forts.manorhouse.price = 10", "must cost more than a wooden fort"),
    ('holdings.hazard.dice = "2d6"', "one plain die"),
    ('dominion.tithe = "1/0"', "write a share like"),
    ('dominion.tithe = "1e999999999"', "write a share like"),
    ("dominion.tithe = 10", 'at most "100%"'),
    ('dominion.tithe = "80%"', "together can take at most 90%"),
    ('dominion.events_a_year = "999d6"', "not a roll of 1 to 100 dice"),
    ('liege.harvest.rows.poor.next = "99d999999"', "must stay within 0 to 100"),
    ('encounters.tribute = "d6-9"', "gives -8 to -3"),
    ("encounters.wilderness.rows.raid.raid_in_6 = 6", "raids might never end"),
    ('encounters.services.rows.spellcaster.amount = "d6"', "can roll level 1"),
    ('encounters.treasure."rare lasting items".remove = true', "no item in table G"),
    ("encounters.creatures.ogre.cr = nan", "encounters.creatures.ogre.cr: a challenge rating"),
    (f'{COMET}.news = ["In {{place}}."]', "news.1: there is no blank {place}; use {region}."),
    (f'{COMET}.news = ["{{region.__class__}}"]', "braces can hold only the name of a blank"),
    (f'{COMET}.news = ["{{region:>999999999}}"]', "braces can hold only the name of a blank"),
    (f'{COMET}.news = ["{"{region}" * 3}"]', "none more than twice"),
    (f'{COMET}.news = ["{"a" * 401}"]', "at most 400 characters"),
    (f"{COMET}.news = []", "it needs at least 1"),
    ('liege.news.fall = ["{force}"]', "in fall, there is no blank {force}"),
    ('encounters.outcomes.lair.won = ["{the}"]', "in lair, there is no blank {the}"),
    ('encounters.quest.rows.host.task = "Find {item}"', "there is no blank {item}"),
    ("a = " + "[" * 20 + "]" * 20, "nested too deeply"),
    ("a = " + "[" * 5000, "nested too deeply"),
    ("a." * 100_000 + "a = 1", "nested too deeply"),
    ("dominion.tithe = 0x" + "f" * 5000, "too large for TOML"),
    ("#" * 300_000, "at most 256 KiB"),
    ("[dominion]\ntithe = 1/8", "line 2"),
    ("dominion.tithe = “1/8”", "dominion.tithe = “1/8”\nRetype its curly quotation mark"),
    ("encounters.services.rows.healer.price = 5", "takes none of its own"),
    ("encounters.reward.rows.recruits.amount = 5", "only coin and citizens"),
    (" \n", "empty"),
]


@pytest.mark.parametrize(("text", "cause"), WRONG, ids=[text[:50] for text, _ in WRONG])
def test_a_wrong_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        under(text)


def test_a_scenario_s_house_rules_become_a_file_of_their_own():
    rules = 'dominion.natural."Minor fire" = { chance = 5, news = ["\\"Fire!\\" in {region} 🔥"] }'
    scenario = read_scenario(f'name = "X"\n[house_rules]\n{rules}'.encode())

    assert tomllib.loads(scenario.house_rules) == tomllib.loads(rules)
    with pytest.raises(Refusal, match="Did you mean tithe"):
        read_scenario(b'name = "X"\nhouse_rules.dominion.tythe = 0')
    with pytest.raises(Refusal, match=r"under \[house_rules.dominion]"):
        read_scenario(b'name = "X"\nhouse_rules = "rules.toml"')


def test_a_samples_backgrounds_are_no_longer_than_a_nations_can_be():
    text = f'[mandate.samples.Genericton]\nbackgrounds = "{"Wealth 1, " * 21}"'
    with pytest.raises(Refusal, match=r"backgrounds.*200"):
        read_house_rules(text.encode())
