"""The gains and losses that format 1 left open mean what they meant."""

from demesne_rules.engine.matters import Matter
from demesne_rules.engine.upgrades.realm.effects import ONE_EFFECT
from demesne_rules.realm.incidents.effects import Belonging, Company, Cost, Gain, Loss, Reckoning
from demesne_rules.systems.dominion.events.effects import ConfidenceItem


def upgraded(**question):
    body = {"id": "1", "stage": "event", "audience": ["dm", ""], "last_turn": 1}
    old = {"matter": {"1": body | {"question": {"domain": "ashford#0"} | question}}}
    return Matter.model_validate(ONE_EFFECT.world(old)["matter"]["1"]).question


def test_an_answer_to_a_free_order_keeps_each_gain_and_loss():
    effects = {"coin": -250, "people": 30, "troops": 5, "xp": -7, "stores": 0, "items": ["A horn"]}
    assert upgraded(tag="free-order", text="Dig.", effects=effects, confidence=-5).effects == (
        Cost(coin=250, xp=7),
        Gain(people=30),
        Company(foot=5),
        Belonging(name="A horn"),
        ConfidenceItem(points=-5),
    )


def test_an_ambush_keeps_its_amounts_and_their_working():
    effect = {"tag": "dominion.ambush", "troops": 2, "coin": 900}
    effect["reckonings"] = {"troops": [2, "10% of 20", []]}
    event = upgraded(tag="dominion.event", name="Bandits", wording="", points=0, effect=effect)
    assert event.effect == Loss(troops=2, coin=900, reckonings={"troops": (2, "10% of 20")})


def test_a_visit_keeps_its_offer_and_its_price():
    boon = {"tag": "encounters.citizens", "people": 700, "capped": False}
    boon["rolled"] = {"amount": 700, "working": "people 2d6×100: 700"}
    asked = {"amount": 70_000, "working": "1 gp a person"}
    visit = upgraded(
        tag="encounters.visit", kind="healer", slots={}, wording="", boon=boon, asked=asked
    )
    assert visit.boon == Gain.reckoned(people=Reckoning(700, "people 2d6×100: 700"))
    assert visit.asked.explains(70_000) == "1 gp a person"


def test_an_event_that_waits_for_its_ruler_still_says_what_it_did():
    lines = [["Confidence", "250 → 245", ""]]
    asked = upgraded(tag="dominion.quandary", title="Comet", text="A comet.", lines=lines)
    assert asked.text == "A comet.\nConfidence: 250 → 245"
