"""A statement's balances add up, and each opens where the last one closed."""

import pytest

from demesne_rules.campaign.configuration import SwitchSystem
from demesne_rules.campaign.succession import Succession
from demesne_rules.engine.upgrades.step import upgrade_world
from demesne_rules.engine.upgrades.systems.statements import STATEMENTS
from demesne_rules.realm.books.adjusting import Adjust
from demesne_rules.realm.military.forces import Arm, Unit, raise_force
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.signals import DisasterStruck
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.dm.refereeing import JudgeConfidence
from demesne_rules.systems.dominion.economy.dues import open_month
from demesne_rules.systems.dominion.economy.statement import Statement, keep_the_books
from tests.harness.realm import ASHFORD, barony
from tests.harness.statements import gold_items, items


def news(realm):
    realm.advance()
    return realm.told().splitlines()[1]


def test_it_leads_with_the_treasury_and_confidence():
    realm = barony("dominion", treasury=1000)
    realm.give(DeclareHoliday(name="Harvest Home"))
    assert news(realm) == (
        "Your Lordship, the treasury rose by 2,160 gp to 3,160 gp. Confidence rose by 5 to 255."
    )
    assert news(realm).endswith("Confidence stays at 255.")


def test_it_leads_with_what_has_gone_wrong():
    realm = barony("dominion", confidence=40, treasury=50)
    horse = Unit(arm=Arm.LIGHT_HORSE, count=8, wages_from=0)
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Riders", horse))
    assert news(realm) == (
        "Your Lordship, the treasury fell by 50 gp to 0 gp. Wages of 30 gp are unpaid. "
        "Confidence fell by 20 to 20. Nobody will pay unless you /collect by force."
    )


def test_the_inbox_gives_its_result():
    realm = barony("dominion", treasury=1000)
    realm.advance()
    assert realm.notices[0].report.result == "Treasury: 1,000 → 3,160 gp · Confidence: 250"


def test_a_dm_s_adjustment_is_an_item():
    realm = barony("dominion", confidence=290)
    realm.give(Adjust(domain="Ashford", figure="Confidence", amount="-10", reason="Scandal"))
    realm.give(DeclareHoliday(name="Feast"))
    assert news(realm).endswith("Confidence fell by 5 to 285.")
    assert list(items(realm, "confidence").values()) == [-10, 5]


def test_what_befalls_between_a_statement_and_the_next_month_is_in_the_next():
    realm = barony("dominion")

    def month_s_turn(game):
        keep_the_books(game)
        game.signal(DisasterStruck(ASHFORD, "Plague"))
        move_cash(game, ASHFORD, -60_00, "Quarantine")
        open_month(game)

    realm.arrange(month_s_turn)
    realm.advance()
    assert realm.fact(Statement).confidence == (250, [("Plague", -10, "")], 240)
    assert gold_items(realm, "cash")["During the month"] == -60


@pytest.mark.parametrize("expire", [True, False])
@pytest.mark.parametrize("score", [40, 120, 215, 480])
def test_each_balance_adds_up_and_opens_on_the_last(dice, score, expire):
    dice.always["dominion.slump"] = 1
    settings = {"dominion": {"services_expire": expire}}
    realm = barony("dominion", dice=dice, confidence=score, treasury=500, settings=settings)
    orders = {
        1: [JudgeConfidence(domain="Ashford", reason="Alms", points=10)] * 7,
        3: [JudgeConfidence(domain="Ashford", reason="Ruin", points=-90, past_caps=True)],
        5: [SwitchSystem(system="dominion", on=on) for on in (False, True)],
        7: [Succession(domain="Ashford")],
        9: [JudgeConfidence(domain="Ashford", reason="Tolls", points=-10, check=True)],
    }
    last = {"cash": 500_00, "services": 0, "confidence": score}
    for month in range(14):
        for order in orders.get(month, ()):
            realm.give(order)
        realm.advance()
        for name in last:
            opening, entries, closing = getattr(realm.fact(Statement), name)
            assert (opening, opening + sum(e.amount for e in entries)) == (last[name], closing)
            last[name] = closing
        assert realm.gold() == last["cash"] / 100


@pytest.mark.parametrize(
    ("opening", "moved"), [(252, [-10, 5]), (242, [-10, 5]), (260, [-10, 5, -8])]
)
def test_an_old_campaign_s_open_month_is_carried_forward(opening, moved):
    month = {"domain": "elm", "opening_cash": 7, "opening_services": 3, "opening_score": opening}
    old_items = [["Plague", -10, True], ["Holiday", 5, True]]
    check = {"tag": "dominion.confidence-check", "domain": "elm", "year_end": True}
    old = {
        "dominion.assessment": {"elm": month},
        "dominion.confidence": {"elm": {"score": 247, "items": old_items}},
        "matter": {"1": {"question": check}},
    }
    world, _ = upgrade_world([STATEMENTS], old, [])
    assert world["dominion.last-statement"] == {"elm": {"domain": "elm", "cash": 7, "services": 3}}
    confidence = world["dominion.confidence"]["elm"]
    assert ([item[3] for item in confidence["items"]], confidence["closing"]) == (moved, opening)
