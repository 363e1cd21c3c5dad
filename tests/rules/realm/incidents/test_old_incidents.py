"""What format 1 stored of threats, lairs, crises and the phrases last used."""

from demesne_rules.engine.upgrades.realm.decks import ONE_DECK
from demesne_rules.engine.upgrades.realm.incidents import ONE_INCIDENT
from demesne_rules.engine.upgrades.step import upgrade_world
from demesne_rules.engine.words.phrases import Deck
from demesne_rules.realm.incidents.at_large import AtLarge
from demesne_rules.realm.incidents.threats import Response
from demesne_rules.systems.holdings.hazards.crises import Crisis


def upgraded(world):
    return upgrade_world([ONE_DECK, ONE_INCIDENT], world, [])[0]


def test_a_lair_keeps_its_bands_in_the_order_of_their_coming():
    wolf = {"name": "wolf", "plural": "wolves", "cr": 0.25}
    bands = [{"creature": wolf, "count": count} for count in (9, 1)]
    world = upgraded({"encounters.lair": {"0101": {"domain": "a", "hex": "0101", "bands": bands}}})
    found = [AtLarge(**body) for _, body in sorted(world["at-large"].items())]
    assert [(each.state, each.name) for each in found] == [
        ("lair", "nine wolves"),
        ("lair", "a lone wolf"),
    ]
    assert found[-1].id < "00000001"


def test_a_crisis_on_the_desk_keeps_its_date_its_orders_and_the_dm_s_edits():
    fort = {"domain": "a", "hex": "0101", "crisis": {"id": "7", "title": "Tolls", "since": 3}}
    crisis = {"domain": "a", "fort": "0101", "id": "7", "heading": "Tolls", "text": "Too high."}
    remedy = {"domain": "a", "fort": "0101", "orders": "Halve them", "cost": 500, "crisis": crisis}
    matter = {"id": "9", "stage": "request", "question": {"tag": "holdings.remedy"} | remedy}

    world = upgraded({"holdings.fort": {"0101": fort}, "matter": {"9": matter}})

    assert AtLarge(**world["at-large"]["7"]) == AtLarge(
        id="7", domain="a", state="crisis", hex="0101", title="Tolls", week=3
    )
    question = world["matter"]["9"]["question"]
    assert question.pop("tag") == Response.tag
    response = Response(**question)
    assert (response.orders, response.cost) == ("Halve them", 500)
    assert response.incident == Crisis(**crisis, published=True)
    assert world["pending"]["a/9"]["subject"] == response.incident.aim


def test_a_court_is_not_dealt_again_what_it_has_just_read():
    world = upgraded({"encounters.said": {"a": {"domain": "a", "recent": [5, 6]}}})
    ((key, body),) = world["deck"].items()
    assert (Deck(**body).key, Deck(**body).recent) == (key, (5, 6))
