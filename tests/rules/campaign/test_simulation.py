from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.campaign.simulation import simulate

BARONY = """
name = "Test"
systems = ["dominion"]
hexes = [{ hex = "0101", terrain = "hills", domain = "Ashford", families = 600 }]
domains = [{ name = "Ashford", treasury = 100000, temperament = "none" }]
"""


def after_a_year(answer):
    order = f'week = 1, order = "npc-standing-order", decision = "holidays", answer = "{answer}"'
    results = simulate(read_scenario(f"{BARONY}orders = [{{ {order} }}]".encode()), 12, [1])
    assert not results.refusals
    return results.runs[0]["Ashford"]


def test_a_simulation_follows_standing_orders():
    assert after_a_year("skip").treasury > after_a_year("keep").treasury
