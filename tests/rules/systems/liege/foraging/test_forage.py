import pytest

from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import DM, EVERYONE, REFEREE, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.diplomacy.relations import are_enemies
from demesne_rules.realm.diplomacy.war_and_peace import WarBegan
from demesne_rules.realm.domains.domains import Estate
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.forces import Arm, Unit
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Merge, Split
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.foraging.forage import Forage, Foraged
from demesne_rules.systems.liege.foraging.reach import LandRaided, RaidGivenUp
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.liege.foraging.scars import Marks, clear_scars, marks
from demesne_rules.systems.liege.foraging.standing_orders import StandingOrder
from demesne_rules.systems.liege.foraging.torch import Torch, Torched
from demesne_rules.systems.liege.unrest.security import Toll
from tests.harness.realm import ASHFORD, Realm, barony
from tests.harness.shires import CARROW, PLAYERS, Shires, land

FREE = Toll(0, "the year's first forage is free", free=True)


def burden(realm, kind=Foraged, domain=ASHFORD):
    (only,) = realm.fact(kind, court(domain)).burdens
    return only


def unrest_moved(*where):
    change = burden(*where).changes[0]
    return change.before, change.after


@pytest.mark.parametrize(("families", "supplies"), [(280, 25_000), (600, 53_571)])
def test_the_yield(families, supplies):
    realm = barony("liege", families=families)
    realm.give(Forage())
    assert realm.fact(Foraged).found.supplies == supplies


def test_what_the_force_cannot_carry_goes_to_the_stores():
    realm = barony("liege", families=280)
    realm.give(Forage())
    assert "carrying 300 supplies" in realm.sheet()
    assert "Stores: 24,700 supplies" in realm.sheet()


def test_a_hex_gives_five_forages_until_spring():
    realm = barony("liege")
    for _ in range(5):
        realm.give(Forage())
    assert "unrest 4" in realm.sheet()
    realm.advance("season")
    with pytest.raises(Refusal, match="foraged 5 times"):
        realm.give(Forage())

    realm.advance("season")
    realm.give(Forage())
    assert unrest_moved(realm) == (4, 5)


def test_the_free_forage_returns_after_the_fall_roll():
    realm = barony("liege")
    realm.dice.always["liege.revolt"] = 10
    realm.give(Forage())
    realm.advance("season", 4)
    realm.give(Forage())
    assert burden(realm).toll == FREE
    assert burden(realm).year.penalty(realm.world) == 1


def test_on_a_6_mile_map_it_reaches_the_next_hexes_and_counts_once_a_region():
    hexes = [
        {"hex": label, "terrain": "plains", "region": "Vale", "domain": "Ashford", "people": people}
        for label, people in (("0101", 900), ("0102", 500), ("0103", 700))
    ]
    domains = [{"name": "Ashford", "household": 20}]
    realm = Realm(
        systems=["liege"], settings={"campaign": {"hex_miles": 6}}, hexes=hexes, domains=domains
    )
    realm.give(Forage())
    assert realm.fact(Foraged).found == (1400, 25_000)
    assert "unrest 0 (1 forage this year; one levy can be had without unrest)" in realm.sheet()


def test_it_takes_a_force():
    with pytest.raises(Refusal, match="takes a force"):
        barony("liege", household=0).give(Forage())


def test_abroad_it_warns_first_keeps_what_it_can_carry_and_counts_nobody():
    realm = Shires()
    realm.place("0103")
    realm.give(RuleOnRegion(region="The Vale", unrest=6))

    warning = realm.warning(Forage())
    realm.order(Forage())

    assert "The Vale: +1 unrest" in warning
    assert "This starts a war with Carrow." in warning
    assert realm.force().supplies == 300
    assert realm.world.get(Estate, ASHFORD).stores == 0
    assert realm.unrest("0103") == 7
    for secret in ("1,400", "25,000", "6", "7"):
        assert secret not in warning + realm.told()
    assert unrest_moved(realm, LandRaided, CARROW) == (6, 7)
    assert (realm.fact(Foraged).found, burden(realm).year, burden(realm).changes) == (
        None,
        None,
        (),
    )
    assert realm.fact(WarBegan, EVERYONE).defender == CARROW
    with pytest.raises(Refusal, match="can carry no more"):
        realm.order(Forage())


def test_a_stranger_does_not_spend_the_holder_s_free_forage():
    realm = Shires()
    realm.place("0104", units=(Unit(count=28),))
    realm.order(Forage())
    realm.place("0102")
    realm.order(Forage(), CARROW)
    assert burden(realm, Foraged, CARROW).toll == FREE
    assert burden(realm, Foraged, CARROW).year.penalty(realm.world) == 2


@pytest.mark.parametrize("order", [Forage(), Torch()], ids=["forage", "torch"])
@pytest.mark.parametrize(
    ("setting", "guard", "named"),
    [
        ("seen", "0104", True),
        ("seen", "0103", True),
        ("always", "0104", True),
        ("never", "0103", False),
    ],
)
def test_a_raid_starts_a_war_and_so_is_known_unless_raiders_are_never_named(
    order, setting, guard, named
):
    realm = Shires(name_raiders=setting)
    realm.place("0103")
    realm.place(guard, CARROW, units=(Unit(count=19),))
    realm.order(order)
    raid = realm.fact(LandRaided, court(CARROW))
    assert (raid.regions, raid.culprit) == (["The Vale"], ASHFORD if named else None)
    assert ("Ashford" in realm.told(court(CARROW))) == named
    assert are_enemies(realm.world, ASHFORD, CARROW) == named
    assert not [c for c in realm.ledger if c.domain == CARROW and "Ashford" in c.why]


def border(**settings):
    hexes = [
        land("0101", "The Downs", "Ashford", 280),
        land("0102", "The Vale", "Carrow", 560),
        land("0103", "The Chase", "Carrow", 1120),
        land("0104", "The Chase", "Carrow", 2240),
    ]
    return Shires(hexes=hexes, miles=6, **settings)


def test_from_home_it_keeps_to_its_own_side_unless_told():
    realm = border()
    realm.unasked(Forage())
    assert realm.fact(Foraged).found.supplies == 5000

    assert "a war with Carrow" in realm.warning(Forage(over_border=True))
    realm.order(Forage(over_border=True))
    assert realm.fact(Foraged).supplies == 15000
    assert [realm.unrest(label) for label in ("0101", "0102", "0103")] == [1, 1, 0]


def test_horse_reach_12_miles_but_not_into_a_hidden_hex():
    realm = border()
    realm.change(realm.force(), units=(Unit(arm=Arm.LIGHT_HORSE, count=30),))
    realm.order(Forage(over_border=True))
    assert realm.fact(Foraged).supplies == 35000

    realm.alter("0103", hidden=True)
    assert "Chase" not in realm.warning(Forage(over_border=True))
    realm.order(Forage(over_border=True))
    assert realm.fact(Foraged).supplies == 15000


def test_forces_that_stand_together_share_what_is_found():
    realm = Shires()
    realm.place("0103")
    realm.order(Split())
    realm.order(Forage())
    assert [realm.force(index=n).supplies for n in (0, 1)] == [150, 150]


def test_there_is_nothing_to_find_where_nobody_lives():
    realm = Shires()
    realm.place("0102")
    for order, cause in ((Forage(), "Nobody lives"), (Torch(), "no farms")):
        with pytest.raises(Refusal, match=cause):
            realm.order(order)


def test_torching_adds_2_unrest_and_burned_land_is_not_burned_again_until_spring():
    realm = Shires()
    realm.place("0103", supplies=300)
    assert "The Vale: +2 unrest (−4" in realm.warning(Torch())
    realm.order(Torch())
    assert unrest_moved(realm, LandRaided, CARROW) == (0, 2)
    assert burden(realm, LandRaided, CARROW).year.penalty(realm.world) == 4
    realm.advance("week")
    realm.refuses(Torch(domain="Ashford"), "burned already, until spring")

    realm.arrange(clear_scars)
    realm.order(Torch())
    assert realm.facts(Torched)


@pytest.mark.parametrize("order", [Forage(), Torch()], ids=["forage", "torch"])
@pytest.mark.parametrize(
    ("soldiers", "defenders", "allowed"),
    [(1, 20, False), (13, 0, False), (14, 0, True), (20, 20, False), (21, 20, True)],
)
def test_a_raid_takes_a_soldier_for_100_people_and_more_strength_than_the_defenders(
    order, soldiers, defenders, allowed
):
    realm = Shires()
    realm.place("0103", units=(Unit(count=soldiers),))
    unguarded = realm.warning(order)
    if defenders:
        realm.place("0103", CARROW)
    assert realm.warning(order) == unguarded
    realm.order(order)
    assert bool(realm.facts(RaidGivenUp)) != allowed
    assert (realm.unrest("0103") > 0, are_enemies(realm.world, ASHFORD, CARROW)) == (allowed,) * 2


def test_torching_bars_forage_until_spring_and_is_never_free():
    realm = Shires()
    assert "your own people" in realm.warning(Torch())
    realm.order(Torch())
    assert realm.unrest() == 2
    realm.advance("season")
    with pytest.raises(Refusal, match="torched and is bare"):
        realm.order(Forage())
    realm.advance("season")
    realm.order(Forage())
    assert burden(realm).year.penalty(realm.world) == 5


def test_a_raider_burns_only_what_is_not_its_own():
    realm = border()
    realm.place("0102")
    realm.order(Torch())
    assert [realm.unrest(label) for label in ("0101", "0102", "0103")] == [0, 2, 2]


@pytest.mark.parametrize(("weeks", "free"), [(11, False), (12, True)])
def test_a_conquest_is_secure_after_12_weeks(weeks, free):
    realm = Shires()
    realm.give(Battle(winner="Ashford", loser="Carrow", land="0103"))
    realm.place("0103")
    realm.advance("week", weeks)
    realm.order(Forage())
    assert realm.unrest("0103") == (not free)
    assert ("newly yours until Winter, week 1" in burden(realm).toll.why) != free


def test_rebels_or_an_enemy_force_make_a_region_insecure_unless_the_dm_says_otherwise():
    realm = Shires()
    realm.give(RuleOnRegion(region="0101", rebels=30))
    realm.order(Forage())
    assert burden(realm).toll == Toll(1, "not held securely: it is in revolt")

    realm.give(RuleOnRegion(region="0101", rebels=0))
    realm.place("0101", CARROW)
    assert "hostile" not in realm.sheet()
    realm.order(Forage())
    assert burden(realm).toll == Toll(1, "not held securely: hostile troops are in it")

    realm.give(RuleOnRegion(region="0101", secure="yes"))
    realm.order(Forage())
    assert burden(realm).toll == FREE


def test_the_dm_can_deny_security_and_hand_it_back_to_the_rules():
    realm = Shires()
    for word in ("no", "by the rules"):
        realm.give(RuleOnRegion(region="the downs", secure=word))
        realm.order(Forage())
        assert realm.unrest() == 1


def seen(realm, viewer):
    return list(marks(realm.world.seen_by(viewer)))


def test_each_viewer_has_only_the_marks_that_it_knows_of():
    realm = Shires()
    realm.place("0104", units=(Unit(count=28),))
    realm.order(Forage())
    realm.place("0101")
    realm.order(Forage(), CARROW)
    realm.order(Torch(), CARROW)
    realm.give(RuleOnRegion(region="The Vale", plague=2))

    plague = Marks("0103", "0103", plague=2)
    truth = Marks("0104", "0104", unrest=3, forages=2, torched=True)
    assert seen(realm, DM) == seen(realm, court(CARROW)) == [plague, truth]
    assert seen(realm, court(ASHFORD)) == [plague, Marks("0104", "0104", forages=1)]
    assert seen(realm, EVERYONE) == [plague]
    assert "Hex 0104: torched" in realm.sheet(CARROW)

    realm.alter("0103", hidden=True)
    assert seen(realm, EVERYONE) == []
    assert seen(realm, court(CARROW)) == [plague, truth]


def test_a_conqueror_inherits_unrest_and_marks_and_the_loser_stops_seeing_unrest():
    realm = Shires()
    realm.order(Torch(), CARROW)
    realm.give(Battle(winner="Ashford", loser="Carrow", land="The Chase"))

    assert seen(realm, court(ASHFORD)) == [Marks("0104", "0104", unrest=2, torched=True)]
    assert seen(realm, court(CARROW)) == [Marks("0104", "0104", torched=True)]
    books = [(c.domain, c.amount) for c in realm.ledger if c.figure == "unrest in The Chase"]
    assert books == [(CARROW, 2), (CARROW, -2), (ASHFORD, 2)]


@pytest.mark.parametrize(("asked", "stored"), [(1000, 700), (90_000, 53_271)])
def test_a_ruler_may_take_less_than_there_is(asked, stored):
    realm = Shires()
    realm.unasked(Forage(supplies=asked))
    assert (realm.force().supplies, realm.world.get(Estate, ASHFORD).stores) == (300, stored)
    assert realm.fact(Foraged).found.supplies == 53571
    assert burden(realm).year.penalty(realm.world) == 1
    realm.refuses(Forage(domain="Ashford", supplies=0), "at least 1")


def test_wagons_alone_neither_forage_nor_burn_nor_threaten_a_region():
    realm = Shires()
    realm.order(Hire(count=1, arm="wagons"))
    realm.change(realm.force(index=1), hex="0103", forages_when_low=True)
    for order in (Forage, Torch):
        realm.refuses(order(domain="Ashford", force="Baggage train"), "only wagons")
    realm.advance("week")
    assert "no food" not in realm.told()
    realm.order(Recruit(region="The Vale"), CARROW)
    assert realm.unrest("0103") == 0

    realm.place("0103")
    realm.order(Merge(into="Baggage train"))
    realm.order(Forage())
    assert realm.force().supplies == 1300


def test_a_forage_that_costs_unrest_asks_first():
    realm = Shires()
    realm.unasked(Forage())
    warning = realm.warning(Forage())
    for part in ("the year's free forage is spent", "The Downs: +1 unrest", "Supplies: 53,571"):
        assert part in warning
    realm.order(Forage())
    assert (realm.unrest(), realm.fact(Foraged).supplies) == (1, 53_571)


def test_a_year_s_first_forage_at_home_never_asks_about_unrest():
    realm = Shires()
    realm.give(RuleOnRegion(region="0101", secure="no"))
    realm.unasked(Forage())
    assert "not held securely" in realm.warning(Forage())


def test_each_secure_region_s_free_forage_is_unasked():
    realm, ruler = Shires(), PLAYERS[CARROW]
    realm.unasked(Forage(), ruler)
    realm.place("0103", CARROW)
    realm.unasked(Forage(), ruler)
    assert burden(realm, Foraged, CARROW).toll == FREE


def test_a_standing_order_forages_without_asking():
    realm = Shires()
    realm.place("0103")
    realm.order(StandingOrder())
    realm.unasked(Advance(length="week"), REFEREE)
    assert realm.fact(Foraged).by_standing_order
