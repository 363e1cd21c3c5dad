from fractions import Fraction
from itertools import combinations, product

import pytest

from demesne_rules.campaign.forecast import play_ahead
from demesne_rules.campaign.views.forecast import forecast
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.money import signed_gp
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.upgrades.systems.withheld_dues import WITHHELD_DUES
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex, Region, Terrain
from demesne_rules.realm.military.forces import Force, Unit, raise_force
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.money.arrears import owed
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.systems.dominion.confidence.bands import set_agents
from demesne_rules.systems.dominion.economy.government import SetTax
from demesne_rules.systems.dominion.events.plans import AddEvent
from demesne_rules.systems.dominion.vassals.fealty import SetDues
from demesne_rules.systems.encounters.visitors.leases import Lease
from demesne_rules.systems.liege.unrest.unrest import move_unrest
from demesne_rules.systems.liege.views.prospects import revolt_outlooks
from demesne_rules.systems.mandate.nations.creation import CreateNation
from tests.harness.realm import ASHFORD, CARROW, barony, kingdom, plain
from tests.harness.riches import ALL, rich, vassalage


def foretold(realm, tax=None, domain=ASHFORD):
    return plain(forecast(realm.world, realm.world.get(Domain, domain), tax))


@pytest.mark.parametrize("tax", [None, 300], ids=["as it is", "a tax that ruins confidence"])
def test_a_year_falls_out_as_forecast(dice, tax):
    dice.always["dominion.slump"] = 6
    realm = kingdom(dice, systems=("dominion", "encounters"), ashford={"treasury": 4000})
    realm.give(Hire(domain="Ashford", count=150))
    lease = Lease(domain=ASHFORD, id="l", name="Wool", hex="0101", monthly=7000, payments=3)
    realm.arrange(lambda game: game.put(lease))
    realm.advance("week")
    if tax:
        realm.give(SetTax(domain="Ashford", rate=tax))
    months = play_ahead(realm.world, ASHFORD)
    for month in months:
        start = len(realm.ledger)
        realm.advance()
        real = [c for c in realm.ledger[start:] if (c.domain, c.figure) == (ASHFORD, "treasury")]
        assert list(month.lines) == real
    assert ("Average" in months[-1].standings["Confidence band"]) == (tax is None)


def test_next_month_and_another_tax_in_the_rulebook_s_numbers():
    said = foretold(kingdom(), "2 gp")
    # 606 families next month: 3 gp of resources and the tax, less three tenths in dues.
    assert "Resources: +1,818 gp\nTax: +606 gp\nSalt tax: −484.80 gp\nTithe: −242.40 gp" in said
    assert "Next month's net coin: 1,696.80 → 2,121 gp (+424.20 gp)" in said
    assert "Confidence a month: +0 → −10" in said


def test_the_money_runs_out_in_the_month_named():
    realm = barony("dominion", treasury=3000, resources=[])
    realm.give(Hire(count=70, arm="heavy horse"))
    assert "The money runs out: in 4 months" in foretold(realm)
    realm.advance(times=3)
    assert not owed(realm.world, ASHFORD, None)
    realm.advance()
    assert owed(realm.world, ASHFORD, None)


def test_a_vassal_is_counted_at_what_it_last_paid():
    realm = kingdom()
    assert "counted once it has been paid" in foretold(realm, domain=CARROW)
    realm.advance()
    assert "Salt tax from Ashford: +480 gp" in foretold(realm, domain=CARROW)


def test_the_food_runs_out_in_the_week_named():
    realm = vassalage(("liege",))
    afield = realm.arrange(
        lambda game: raise_force(game, ASHFORD, "Host", Unit(count=10), at="0402")
    )
    realm.arrange(lambda game: game.put(afield.with_(supplies=145)))
    assert "Host: food for 14 days (eats 10 a day; goes hungry in Fall, week 3" in foretold(realm)
    # With no way home, it cannot turn back.
    realm.arrange(lambda game: [game.put(h.with_(terrain=Terrain.WATER)) for h in game.all(Hex)])
    realm.advance("week", 2)
    assert (realm.world.get(Force, afield.id).supplies, realm.matters) == (5, [])
    realm.advance("week")
    assert realm.world.get(Force, afield.id).hungry_days == 7


def test_the_odds_of_revolt_are_those_of_every_way_in_which_the_dice_can_fall():
    realm = barony("liege")
    region = realm.world.all(Region)[0]
    realm.arrange(lambda game: move_unrest(game, region, 3, "a test"))

    def rolls(number, plus):
        return [sum(faces) + plus for faces in product(range(1, 7), repeat=number)]

    def row(total, *rows):
        return rows[sum(total > top for top in (2, 5, 8, 11))]

    expected = Fraction()
    for weather in rolls(2, 0):
        harvests = rolls(*row(weather, (1, 0), (1, 1), (2, 0), (2, 2), (2, 4)))
        for harvest in harvests:
            counts = rolls(*row(harvest, (1, 0), (1, 2), (2, 0), (2, 4), (2, 6)))
            unrest = sum(max(0, 3 - row(count, -5, -1, 0, 1, 2)) for count in counts)
            expected += Fraction(unrest, 10 * len(counts) * len(harvests) * 36)
    assert revolt_outlooks(realm.world, ASHFORD) == {region.id: expected}


def test_no_secret_changes_a_forecast():
    realm = rich()
    before = foretold(realm, "2")
    realm.dice = SecretDice("another campaign")
    realm.give(AddEvent(domain="Ashford", event="Earthquake", month=3))
    realm.arrange(lambda game: set_agents(game, ASHFORD, 5))
    realm.arrange(lambda game: move_cash(game, CARROW, 10**7, "A hoard"))
    realm.arrange(lambda game: raise_force(game, CARROW, "Host", Unit(count=900), at="0203"))
    realm.give(SetTax(domain="Crown", rate="5"))
    assert foretold(realm, "2") == before


@pytest.mark.parametrize(
    "systems", [c for n in range(1, 6) for c in combinations(ALL, n)], ids="+".join
)
def test_each_system_in_play_has_its_say(systems):
    realm = vassalage(systems)
    if "mandate" in systems:
        realm.give(CreateNation(name="Ashford", magnitude=2))
    said = foretold(realm)
    signs = {
        "dominion": "Tithe",
        "liege": "The Downs: ",
        "holdings": "maintenance averages",
        "encounters": "A visitor",
        "mandate": "Limit Break",
    }
    assert {name for name, sign in signs.items() if sign in said} == set(systems)
    assert "The money" in said


@pytest.mark.parametrize(
    ("system", "tax", "cause"),
    [("dominion", "6", "Tax runs from"), ("dominion", "x", "plain number"), ("liege", "2", "off")],
)
def test_a_tax_that_cannot_be(system, tax, cause):
    with pytest.raises(Refusal, match=cause):
        foretold(barony(system), tax)


def this_month(realm, domain):
    report = forecast(realm.world, realm.world.get(Domain, domain))
    return {line.label: line for line in report.sections[0].lines}


def test_a_liege_s_line_either_is_the_statement_s_or_is_marked_as_an_estimate():
    realm = kingdom()
    realm.advance()
    lines, start = this_month(realm, CARROW), len(realm.ledger)
    realm.advance()
    real = [c for c in realm.ledger[start:] if (c.domain, c.figure) == (CARROW, "treasury")]
    missed = {c.why for c in real if lines[c.why].value != signed_gp(c.amount)}
    marked = {why for why, line in lines.items() if line.working.startswith("estimate")}
    assert missed == {"Salt tax from Ashford", "Salt tax", "Tithe"}
    assert marked == missed | {"Treasury at its end", "Services, after dues"}
    assert not any("estimate" in line.working for line in this_month(realm, ASHFORD).values())


def test_salt_tax_is_not_counted_in_the_months_for_which_it_is_known_to_be_withheld():
    realm = kingdom()
    realm.advance()

    def counted():
        months = play_ahead(realm.world, CARROW)[:3]
        return [any(c.why == "Salt tax from Ashford" for c in month.lines) for month in months]

    realm.give(SetDues(domain="Ashford", how="withheld"))
    assert counted() == [True, False, False]
    assert "Ashford withholds its salt tax from next month" in foretold(realm, domain=CARROW)
    realm.advance()
    assert counted() == [False, False, False]
    realm.advance()
    realm.give(SetDues(domain="Ashford", how="coin"))
    assert counted() == [False, True, True]
    assert "Arrears that vassals may pay off are not counted" in foretold(realm, domain=CARROW)


def test_an_old_campaign_s_liege_knows_who_withholds():
    old = {
        "domain": {"a": {"overlord": "c"}, "b": {"overlord": "c"}, "c": {}},
        "dominion.assessment": {"a": {"liege": "c", "dues": "withheld"}, "b": {"liege": "c"}},
        "dominion.government": {"a": {"dues": "coin"}, "b": {"dues": "withheld"}},
        "dominion.tribute": {},
    }
    assert WITHHELD_DUES.world(old)["dominion.tribute"] == {
        "c": {"domain": "c", "received": {}, "withheld": ["a"], "refusing": ["b"]}
    }
