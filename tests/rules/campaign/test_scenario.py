import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.rules import RULES
from demesne_rules.campaign.scenario import bundled_scenarios, new_scenario, read_scenario
from demesne_rules.campaign.setup import Begin
from demesne_rules.campaign.simulation import simulate
from demesne_rules.engine.audience import REFEREE
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.world import World
from demesne_rules.realm.settings import CampaignSettings

GOOD = """
name = "Test"
systems = ["dominion"]
hexes = [{ hex = "0101", terrain = "hills", domain = "Ashford", families = 600 }]

[settings.dominion]
random_growth = false

[[domains]]
name = "Ashford"
treasury = 1500
"""


def figures(text):
    return simulate(read_scenario(text.encode()), 1, [1]).runs


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("\n", "\r\n"),
        ('\nname = "Test"', '\ufeffname = "Test"'),
        ('"hills"', '" Hills"'),
        ('["dominion"]', '["Dominion"]'),
        ('"0101"', "101"),
        ('domain = "Ashford"', 'domain = "ASHFORD "'),
        ("families = 600", 'people = "3,000"'),
        ("1500", '"1,500 gp"'),
        ("false", '"off"'),
        ("treasury", "Treasury"),
    ],
)
def test_a_file_as_people_type_it(clean, typed):
    assert figures(GOOD.replace(clean, typed)) == figures(GOOD)


@pytest.mark.parametrize(
    ("good", "bad", "cause"),
    [
        ('"Test"', "Test", r"not valid TOML.*line 2"),
        ('"hills"', '"lava"', r"hexes\.1: terrain: “lava” is not a terrain; use plains"),
        ("families = 600", "families = -1", r"hexes\.1: families"),
        ('"0101"', "1.10", "put the number in quotes"),
        ("hexes =", 'map = "land.csv"\nhexes =', "a map or a list of hexes, not both"),
        ("hexes = [", 'hexes = [["x", "hills"], ', "write each hex like"),
        ("families", "famlies", "famlies: there is no such entry"),
        ('["dominion"]', '["chess"]', "“chess” is not a rule system"),
        ('domain = "Ashford"', 'domain = "Elm"', "“Elm” holds a hex but is not among the domains"),
        ("treasury = 1500", 'overlord = "Ashford"', "Fealty runs in a circle"),
        ("treasury = 1500", 'overlord = "Elm"', "“Elm” is an overlord"),
        ("random_growth", "growth", r"settings\.dominion\.growth: there is no such entry"),
        ("treasury = 1500", '[[orders]]\nweek = 1\norder = "dance"', "no order “dance”"),
        (
            "treasury = 1500",
            '[[orders]]\nweek = 1\norder = "declare-holiday"',
            "name: this is required",
        ),
        ("1500", "[" * 5000, "nested too deeply"),
        ("1500", "1" + " " * 11 * 2**20, "at most 10 MiB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_file_is_refused_with_its_cause(good, bad, cause):
    with pytest.raises(Refusal, match=cause):
        figures(GOOD.replace(good, bad))


@pytest.mark.parametrize("scenario", bundled_scenarios(), ids=lambda scenario: scenario.name)
def test_a_bundled_scenario_plays_the_same_for_the_same_seed(scenario):
    first, again, other = simulate(scenario, 12, [1, 1, 2]).runs
    assert first == again != other


@pytest.mark.parametrize("scenario", bundled_scenarios(), ids=lambda scenario: scenario.name)
def test_a_bundled_scenario_keeps_its_scale_with_holdings(scenario):
    begin = Begin(scenario=new_scenario(None, scenario, "dominion holdings"))
    world = decide(World(rules=RULES), begin, REFEREE, SecretDice("scale")).world
    assert world.one(CampaignSettings).hex_miles == 24


@pytest.mark.parametrize("scenario", bundled_scenarios(), ids=lambda scenario: scenario.name)
def test_the_first_order_reads_back_as_the_journal_keeps_it(scenario):
    begin = Begin(scenario=scenario)

    assert Begin.model_validate_json(begin.model_dump_json()) == begin


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            'settings.dominion."events.x" = 1',
            "events.x: there is no such entry. Did you mean events",
        ),
        ('orders = [{ week = 1, order = "tax", self = 1 }]', "self: there is no such entry"),
        ('systems = ["liege", "Liege"]', "listed 2 times"),
        ('map = "a\\u0000"', "control characters"),
        (f"domains = [{'1,' * 401}]", "at most 400 domains"),
        ("settings.campaign.household = 0x" + "f" * 5000, "too large"),
    ],
    ids=lambda value: value[:30],
)
def test_a_hostile_scenario_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        simulate(read_scenario(f'name = "X"\n{text}'.encode()), 0, [1])
