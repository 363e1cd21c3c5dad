import pytest

from demesne_rules.campaign.check import Unknown, WouldHarm, WouldOnlyPay, check
from demesne_rules.campaign.decide import decide
from demesne_rules.engine.audience import REFEREE, Actor
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.orders import RulerOrder
from demesne_rules.realm.land.hexes import regions_of
from demesne_rules.realm.military.forces import Unit, raise_force
from demesne_rules.realm.money.payments import Pay, WouldPay
from demesne_rules.realm.money.treasury import spend
from demesne_rules.systems.dominion import ways_out
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.vassals.fealty import Renounce
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.liege.policy import Law, Policy
from demesne_rules.systems.liege.unrest.unrest import move_unrest
from tests.harness.realm import ASHFORD, Realm, barony, plain
from tests.harness.riches import vassal_lands, vassalage


class Gamble(RulerOrder):
    def rule(self, game, domain):
        spend(game, domain.id, 100, "The stake")
        spend(game, domain.id, game.roll("d6", "gamble").total, "The loss")
        return ""


class Squander(RulerOrder):
    def rule(self, game, domain):
        spend(game, domain.id, 100, "A folly")
        return ""


class Oppress(RulerOrder):
    def rule(self, game, domain):
        move_unrest(game, regions_of(game, domain.id)[0], 2, "a whim")
        return ""


def amounts(quote):
    return {change.figure: change.amount for change in quote.changes}


def test_a_holiday_is_quoted_at_the_rulebook_s_price_and_nothing_is_done():
    realm = barony("dominion")
    before = list(realm.world)
    quote = check(realm.world, DeclareHoliday(name="Feast"), REFEREE)
    assert amounts(quote)["services"] == -600 * 5_00
    assert (quote.allowed, quote.unknown, quote.warning) == (True, None, None)
    assert list(realm.world) == before


def test_a_refusal_comes_with_its_cause_and_way_out():
    world = barony("dominion").world
    refusal = check(world, Renounce(), REFEREE).refusal
    assert (refusal.cause, refusal.way_out) == ("Ashford is sworn to nobody.", ways_out.SWEAR)
    assert "switched off" in check(world, Forage(), REFEREE).refusal.cause
    assert "do not rule" in check(world, Renounce(domain="Ashford"), Actor(5)).refusal.cause


def test_a_quote_stops_at_the_first_die():
    quote = check(barony("dominion", treasury=5).world, Gamble(), REFEREE)
    assert (amounts(quote), quote.unknown, quote.warning) == (
        {"treasury": -100},
        Unknown.DICE,
        None,
    )


def test_a_quote_holds_no_line_of_another_court_s_books():
    order = Pay(domain="Ashford", to="Carrow", amount="5")
    quote = check(vassalage().world, order, REFEREE)
    assert [(change.domain, change.amount) for change in quote.changes] == [(ASHFORD, -500)]
    assert isinstance(quote.warning.fact, WouldPay)


@pytest.mark.parametrize(
    "order", [Forage(force="Raiders"), Recruit(region="Hex 0808")], ids=["forage", "press gang"]
)
def test_a_quote_does_not_count_another_ruler_s_people(order):
    realm = Realm(None, {"liege": {"recruit_abroad": True}}, **vassal_lands(("liege",)))
    realm.arrange(lambda game: raise_force(game, ASHFORD, "Raiders", Unit(count=900), at="0808"))
    law = Law(paid_forage=True, paid_recruits=True)
    realm.arrange(lambda game: game.put(Policy(domain=ASHFORD, law=law)))
    order = order.with_(domain="Ashford")
    quote = check(realm.world, order, REFEREE)
    assert (quote.refusal, quote.changes, quote.unknown) == (None, [], Unknown.SECRETS)
    realm.give(order)
    assert realm.gold() < 90_000


@pytest.mark.parametrize(
    ("order", "kind", "figure"),
    [(Oppress(), WouldHarm, "Unrest in The Downs: 0 → 2"), (Squander(), WouldOnlyPay, "5 → 4 gp")],
)
def test_an_order_that_harms_or_only_pays_is_warned_of_at_the_door(order, kind, figure):
    realm = barony("liege", treasury=5)
    assert isinstance(check(realm.world, order, REFEREE).warning.fact, kind)
    with pytest.raises(Unconfirmed) as pause:
        decide(realm.world, order, REFEREE, realm.dice, confirmed=False)
    assert figure in plain(pause.value.warning)
    assert realm.give(order).warning == pause.value.warning


def test_a_year_s_first_forage_at_home_and_a_season_s_first_holiday_go_unasked():
    realm = barony("dominion", "liege", treasury=9000)
    for order in (Forage(), DeclareHoliday(name="Feast")):
        assert check(realm.world, order, REFEREE).warning is None
        realm.give(order)
        assert check(realm.world, order, REFEREE).warning


def test_nobody_is_asked_to_confirm_what_would_then_be_refused():
    realm = barony("liege", treasury=0)
    realm.arrange(lambda game: game.put(Policy(domain=ASHFORD, law=Law(paid_forage=True))))
    with pytest.raises(Refusal, match="gp"):
        decide(realm.world, Forage(), REFEREE, realm.dice, confirmed=False)
