"""Tax, tithe, salt tax, wages and arrears."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne_rules.engine.audience import DM, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.diplomacy.war_and_peace import act_of_war, end_war
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.money.arrears import Arrears
from demesne_rules.realm.money.payments import Deposit, Pay, Withdraw
from demesne_rules.realm.money.treasury import Treasury
from demesne_rules.systems.dominion.economy.arrears import Forgive
from demesne_rules.systems.dominion.economy.dues import expected_account
from demesne_rules.systems.dominion.economy.government import AppointSteward, SetTax, SetTithe
from demesne_rules.systems.dominion.economy.income import income_of
from demesne_rules.systems.dominion.economy.statement import Statement
from demesne_rules.systems.dominion.vassals.fealty import DemandCoin, SetDues
from demesne_rules.systems.dominion.vassals.lordship import Dues, Government
from demesne_rules.systems.dominion.vassals.war import CallToArms
from tests.harness.realm import ASHFORD, CARROW, CROWN, Realm, barony, kingdom
from tests.harness.statements import gold_items, items


def hire(realm, arm, count, domain=ASHFORD, wages_from=0):
    unit = Unit(arm=arm, count=count, wages_from=wages_from)
    realm.arrange(lambda game: raise_force(game, domain, "Hired", unit))


@pytest.mark.parametrize(
    ("rate", "tax", "score"),
    [
        ("0", 0, 255),
        ("5 sp", 300, 252),
        ("1.1", 660, 249),
        ("2", 1200, 240),
        ("3.5", 2100, 225),
        ("5", 3000, 210),
    ],
)
def test_a_tax_starts_next_month_and_moves_confidence(rate, tax, score):
    realm = barony("dominion", "liege")
    realm.give(SetTax(rate=rate))
    realm.advance()
    assert gold_items(realm, "cash")["Tax"] == 600
    assert "Confidence: 250" in realm.sheet()
    realm.advance()
    assert gold_items(realm, "cash")["Tax"] == tax
    assert f"Confidence: {score}" in realm.sheet()


@pytest.mark.parametrize("rate", ["5.1", "1.05"])
def test_tax_runs_to_5_gp_in_silver_steps(rate):
    barony("dominion").refuses(SetTax(rate=rate), "0 to 5 gp a family, in steps of 1 sp")


def test_an_unpaid_tithe_costs_confidence_and_the_clerics():
    realm = barony("dominion", "liege")
    realm.give(SetTithe(pay=False))
    realm.advance(times=2)
    assert realm.gold() == 2160 + 2400
    assert items(realm, "confidence") == {"Tithe unpaid": -5}
    assert realm.world.get(Estate, ASHFORD).interdict

    realm.give(SetTithe(pay=True))
    realm.advance(times=2)
    assert not realm.world.get(Estate, ASHFORD).interdict


@pytest.mark.parametrize(("families", "score"), [(35, 250), (36, 245), (125, 245)])
def test_above_500_gp_of_all_income_a_steward_is_needed(families, score):
    """At 14 gp a family."""
    realm = barony("dominion", families=families, settings={"dominion": {"steward": True}})
    assert ("one is needed" in realm.sheet()) == (score < 250)
    realm.advance()
    assert f"Confidence: {score}" in realm.sheet()


def test_salt_tax_received_counts_toward_needing_a_steward():
    realm = kingdom(settings={"dominion": {"steward": True}})
    realm.advance()
    assert realm.people(CROWN) == 0
    assert items(realm, "confidence", CROWN) == {"No steward": -5}
    assert "one is needed" in realm.sheet(CROWN)


def test_a_steward_draws_120_gp():
    realm = barony("dominion", settings={"dominion": {"steward": True}})
    realm.give(AppointSteward(name="Osric"))
    realm.advance()
    assert realm.gold() == 2160 - 120
    assert "Confidence: 250" in realm.sheet()
    realm.give(AppointSteward())
    assert "one is needed" in realm.sheet()


@pytest.mark.parametrize(
    ("arm", "wage"),
    [
        ("peasants", 1),
        ("light foot", 2),
        ("heavy foot", 3),
        ("archers", 5),
        ("light horse", 10),
        ("heavy horse", 20),
    ],
)
def test_wages_double_in_war_and_the_household_draws_none(arm, wage):
    realm = barony("dominion", "liege")
    hire(realm, arm, 10)
    realm.advance()
    assert realm.gold() == 2160 - 10 * wage
    realm.give(CallToArms())
    realm.advance()
    assert realm.gold() == 2 * 2160 - 30 * wage


def test_wages_start_with_the_month_in_which_a_contract_ends():
    realm = barony("dominion", "liege")
    hire(realm, "light foot", 10, wages_from=4)
    realm.advance(times=2)
    assert realm.gold() == 2 * 2160 - 20


def test_wages_pass_the_cash_limit_and_what_is_left_becomes_arrears():
    realm = barony("dominion", "liege", treasury=1000)
    hire(realm, "heavy horse", 200)
    realm.advance()
    assert realm.gold() == 0
    assert "Troops' wages: −3,160 gp (of 4,000 gp due)" in realm.told()
    assert "Wages owed: 840 gp" in realm.sheet()

    realm.arrange(
        lambda game: [game.remove(f) for f in list(game) if getattr(f, "name", "") == "Hired"]
    )
    realm.advance()
    assert (realm.gold(), realm.world.all(Arrears)) == (2160 - 840, [])


def withheld():
    realm = kingdom(systems=("dominion", "liege"))
    realm.give(SetDues(domain="Ashford", how="withheld"))
    realm.advance(times=2)
    return realm


def test_withheld_salt_tax_is_arrears_that_only_the_two_and_the_dm_see():
    realm = withheld()
    assert realm.gold() == 1680 + 2160
    assert "Owed to Carrow: 1,680 gp" in realm.sheet()
    assert "Owed by Ashford: 1,680 gp" in realm.sheet(CARROW)
    assert not realm.world.seen_by(court(CROWN)).all(Arrears)
    assert realm.world.seen_by(DM).all(Arrears)


def test_arrears_are_cleared_on_resuming_by_a_payment_or_by_pardon():
    realm = withheld()
    realm.give(Pay(domain="Ashford", to="Carrow", amount="680"))
    assert "Owed to Carrow: 1,000 gp" in realm.sheet()
    realm.give(SetDues(domain="Ashford", how="coin"))
    realm.advance(times=2)
    assert gold_items(realm, "cash")["Arrears to Carrow"] == -1680
    # A fifth of 21,000 of its own, 480 of salt tax and 1,680 of arrears.
    assert gold_items(realm, "cash", CROWN)["Salt tax from Carrow"] == 4632
    realm.advance()
    assert not realm.world.all(Arrears)

    realm = withheld()
    realm.give(Forgive(domain="Carrow", debtor="Ashford"))
    realm.refuses(Forgive(domain="Carrow", debtor="Ashford"), "owes you nothing")


@pytest.mark.parametrize(
    ("troops", "cash", "services"), [(100, "−280", "−1,200"), (500, "0", "−680"), (900, "0", "0")]
)
def test_with_consent_troops_count_toward_the_salt_tax(troops, cash, services):
    realm = kingdom(systems=("dominion", "liege"))
    hire(realm, "light foot", troops)
    realm.give(SetDues(domain="Ashford", how="troops"))
    assert realm.matters[0].audience == court(CARROW)
    realm.answer("agree")
    realm.advance(times=2)
    assert re.findall(r"Salt tax: (\S+) gp", realm.told()) == ["−480", "−1,200", cash, services]

    realm.give(DemandCoin(domain="Carrow", vassal="Ashford"))
    assert "Salt tax: coin" in realm.sheet()


def test_a_silent_liege_does_not_consent_to_troops():
    realm = kingdom()
    realm.give(SetDues(domain="Ashford", how="troops"))
    realm.advance(times=2)
    assert "Salt tax: coin" in realm.sheet()


def test_dues_can_be_set_to_come_from_services_first():
    realm = kingdom(settings={"dominion": {"dues_in_kind": False}})
    assert realm.services() == 6000 - 1680 - 840
    realm.advance()
    assert realm.gold() == 2400


def test_services_can_be_set_to_carry_over():
    realm = barony("dominion", "liege", settings={"dominion": {"services_expire": False}})
    realm.advance(times=2)
    assert realm.services() == 3 * 5400


def test_half_the_opening_treasury_and_all_deposits_can_be_spent():
    realm = barony("dominion", treasury=1000)
    realm.refuses(Withdraw(amount="501"), "you can spend 500 gp")
    realm.give(Deposit(amount="300"))
    assert realm.gold() == 1000
    realm.answer("approve")
    realm.give(Withdraw(amount="800"))
    realm.refuses(Withdraw(amount="1 cp"), "you can spend 0 gp")
    assert realm.gold() == 500


def test_a_payment_moves_coin_and_earns_no_xp():
    realm = kingdom(ashford={"treasury": 1000})
    realm.give(Pay(domain="Ashford", to="crown", amount="2 gp 5 sp"))
    assert (realm.gold(), realm.gold(CROWN), realm.xp(CROWN)) == (997.5, 2.5, 0)
    realm.refuses(Pay(domain="Ashford", to="Ashford", amount="1"), "other than Ashford")
    with pytest.raises(Refusal, match="more than nothing"):
        Pay(to="Crown", amount="0")


vassals = st.fixed_dictionaries(
    {
        "liege": st.integers(0, 100),
        "families": st.integers(0, 5000),
        "confidence": st.integers(1, 500),
        "treasury": st.integers(0, 3000),
        "tax": st.integers(0, 50).map(lambda silver: silver * 10),
        "tithe": st.booleans(),
        "dues": st.sampled_from(["coin", "troops", "withheld"]),
        "horse": st.integers(0, 300),
        "resources": st.lists(st.sampled_from(["animal", "vegetable", "mineral"]), max_size=4),
    }
)


@given(st.lists(vassals, min_size=1, max_size=7), st.booleans())
def test_money_is_conserved_across_any_tree_of_vassals(tree, in_kind):
    """Coin enters only as income and leaves only as tithe and wages; each statement adds up."""
    realm = Realm(
        systems=["dominion"],
        settings={"dominion": {"dues_in_kind": in_kind}},
        hexes=[
            {"hex": f"01{n + 1:02}", "terrain": "plains", "domain": f"D{n}"}
            | {key: each[key] for key in ("families", "resources")}
            for n, each in enumerate(tree)
        ],
        domains=[
            {"name": f"D{n}", "confidence": each["confidence"], "treasury": each["treasury"]}
            | ({"overlord": f"D{each['liege'] % n}"} if n and each["liege"] % 7 else {})
            for n, each in enumerate(tree)
        ],
    )
    domains = [domain.id for domain in realm.world.all(Domain)]
    for domain, each in zip(domains, tree, strict=True):
        orders = Government(domain=domain, **{key: each[key] for key in ("tax", "tithe", "dues")})
        realm.arrange(lambda game, orders=orders: game.put(orders))
        if each["horse"]:
            hire(realm, "light horse", each["horse"], domain)

    for month in range(4):
        if month == 2:
            realm.arrange(
                lambda game: [
                    game.put(game.get(Government, d).with_(dues=Dues.COIN)) for d in domains
                ]
            )
        incomes = [income_of(realm.world, domain) for domain in domains]
        cash = sum(realm.world.get(Treasury, domain).cash for domain in domains)
        services = sum(realm.world.get(Treasury, domain).services for domain in domains)
        realm.advance()

        lost = {"cash": 0, "services": 0}
        for statement in (n.fact for n in realm.notices if isinstance(n.fact, Statement)):
            for kind in lost:
                opening, entries, closing = getattr(statement, kind)
                assert opening + sum(entry.amount for entry in entries) == closing
                assert not {"During the month", "Spent or lost"} & {e.why for e in entries}
                lost[kind] -= sum(e.amount for e in entries if re.search("Tithe|[Ww]age", e.why))
        after = sum(realm.world.get(Treasury, domain).cash for domain in domains)
        assert after == cash + sum(income.cash for income in incomes) - lost["cash"]
        assert services == sum(income.standard for income in incomes) - lost["services"]


def test_a_vassal_at_war_with_its_liege_withholds_until_the_peace():
    realm = kingdom(systems=("dominion", "liege"))
    realm.arrange(lambda game: act_of_war(game, CARROW, ASHFORD))
    realm.advance(times=2)
    assert realm.gold() == 1680 + 2160
    assert "Owed to Carrow: 1,680 gp" in realm.sheet()
    assert expected_account(realm.world.seen_by(court(CARROW)), CARROW).received == {}
    with pytest.raises(Refusal, match="Ashford is at war with you"):
        realm.give(CallToArms(domain="Carrow", vassal="Ashford", troops=10))

    realm.arrange(lambda game: end_war(game, CARROW, ASHFORD))
    realm.advance(times=2)
    assert gold_items(realm, "cash")["Salt tax"] == -480
