import pytest

from demesne_rules.campaign.check import check
from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.views.extent import extent
from demesne_rules.maps.views.marks import pins_on
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.domains.ending import end_domain
from demesne_rules.realm.land.hexes import FortKind
from demesne_rules.realm.military.combat.tables import WallKind
from demesne_rules.realm.military.field.attacking import Attack, targets
from demesne_rules.realm.military.forces import Arm, Unit, raise_force
from demesne_rules.realm.military.sieges.sieges import Siege
from demesne_rules.realm.military.sightings.odds import known_odds
from demesne_rules.realm.military.sightings.scouting import Lookout, TroopsSighted, look_around
from demesne_rules.realm.military.sightings.sightings import sightings_of, truth_behind
from demesne_rules.realm.military.sightings.spying import (
    AgentLost,
    AgentReported,
    SendSpy,
    SpyCaught,
    agents_at,
    gather_reports,
)
from demesne_rules.realm.projects.works import add_work
from demesne_rules.systems.dominion.confidence.bands import unmask_spies
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.mandate.nations.relations import Spies
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, PLAYERS, Shires
from tests.harness.sieges import Front

TOO_FEW, EXACT, TOO_MANY = 1, 26, 51


def shires(*systems, miscount=EXACT):
    realm = Shires(systems=systems or ("encounters",))
    realm.dice.always["war.miscount"] = miscount
    return realm


def raised(realm, domain, at, count=100, arm=Arm.LIGHT_FOOT):
    unit = Unit(arm=arm, count=count)
    return realm.arrange(lambda game: raise_force(game, domain, "Host", unit, at=at))


def view_of(realm):
    return realm.world.seen_by(court(ASHFORD))


def known(realm):
    return [(each.hex, each.troops) for each in sightings_of(view_of(realm), ASHFORD)]


def seen(realm):
    realm.arrange(look_around)
    return known(realm)


def test_a_court_sees_its_land_and_its_forces_hexes():
    realm = shires()
    for at in ("0101", "0102", "0103"):
        raised(realm, CARROW, at)
    assert seen(realm) == [("0101", 100)]
    raised(realm, ASHFORD, "0102")
    assert seen(realm) == [("0101", 100), ("0102", 100)]
    assert sightings_of(realm.world.seen_by(EVERYONE), ASHFORD) == []


@pytest.mark.parametrize("hidden", [False, True])
@pytest.mark.parametrize("lookout", ["horse", "watchtower", "stone tower"])
def test_a_lookout_sees_one_hex_further_unless_it_is_hidden(lookout, hidden):
    realm = shires()
    raised(realm, CARROW, "0102")
    raised(realm, CARROW, "0103")
    realm.alter("0102", hidden=hidden)
    if lookout == "horse":
        raised(realm, ASHFORD, "0101", 1, Arm.LIGHT_HORSE)
    elif lookout == "watchtower":
        realm.arrange(lambda game: add_work(game, ASHFORD, "0101", lookout))
    else:
        realm.alter("0101", fort=FortKind(lookout))
    assert seen(realm) == ([] if hidden else [("0102", 100)])


@pytest.mark.parametrize(
    ("truth", "die", "count"),
    [(100, TOO_FEW, 75), (100, TOO_MANY, 125), (1, TOO_FEW, 1), (7, TOO_FEW, 6), (7, TOO_MANY, 8)],
)
def test_a_count_is_within_a_quarter(truth, die, count):
    realm = shires(miscount=die)
    raised(realm, CARROW, "0101", truth)
    assert seen(realm) == [("0101", count)]
    least, most = truth_behind(realm.world, count)
    assert least <= truth <= most


def test_a_count_follows_the_troops_until_it_cannot_be_true():
    realm = shires(miscount=TOO_MANY)
    raised(realm, ASHFORD, "0102")
    host = raised(realm, CARROW, "0102")
    assert seen(realm) == [("0102", 125)]
    realm.dice.always["war.miscount"] = TOO_FEW
    realm.change(host, hex="0101")
    assert seen(realm) == [("0101", 125)]
    raised(realm, CARROW, "0101", 300)
    assert seen(realm) == [("0101", 300)]


def test_a_court_is_told_once_and_the_sighting_ages():
    realm = shires()
    scouts = raised(realm, ASHFORD, "0102")
    for _ in range(5):
        raised(realm, CARROW, "0102", 20)
    realm.advance("week")
    assert [each.troops for each in realm.fact(TroopsSighted).sightings] == [100]
    realm.advance("week")
    assert realm.facts(TroopsSighted) == []
    realm.change(scouts, hex="0101")
    realm.advance("week", 3)
    assert pins_on(view_of(realm))[-1].note == "about 100, 3 weeks ago"
    assert extent(view_of(realm), "Troops of Carrow in 0102", 1)[1] == "Troops of Carrow in 0102"


def test_troops_seen_to_have_left_give_no_odds_and_are_forgotten():
    realm = shires()
    host = raised(realm, CARROW, "0101")
    realm.advance("week")
    realm.change(host, hex="0103")
    realm.advance("week")
    assert known(realm) == [("0101", 100)]
    assert known_odds(view_of(realm), [realm.force()], "0101", CARROW) is None
    realm.advance("week", 4)
    assert known(realm) == []


def test_odds_are_a_range_from_the_sighting_alone():
    """A count of 100 is 80 to 133. Against those 200 have +3 and +1, less 1 for the hills."""
    realm = shires()
    host, theirs = raised(realm, ASHFORD, "0102", 200), raised(realm, CARROW, "0102")
    assert known_odds(view_of(realm), [host], "0102", CARROW) is None
    seen(realm)
    realm.change(theirs, units=(Unit(count=5000),))
    for walls, odds in ((None, [0.444, 0.664]), (WallKind.PALISADE, [0.239, 0.444])):
        range_ = known_odds(view_of(realm), [host], "0102", CARROW, walls)
        assert [round(float(end), 3) for end in range_] == odds


@pytest.mark.parametrize("target", ["Troops of Carrow in 0102", "0102"])
def test_a_sighted_force_is_a_target(target):
    realm = shires()
    raised(realm, ASHFORD, "0101", 100, Arm.LIGHT_HORSE)
    raised(realm, CARROW, "0102")
    attack = Attack(target=target, force="Host")
    assert not check(realm.world, attack, PLAYERS[ASHFORD]).allowed
    seen(realm)
    assert "44.4% to 66.4%" in realm.warning(attack)
    own = realm.world.get(Domain, ASHFORD)
    assert targets(view_of(realm), own)[0] == "Troops of Carrow in 0102"


def spy(realm, *faces):
    realm.dice.script("war.spy", *faces)
    realm.unasked(SendSpy(target="Carrow"))


@pytest.mark.parametrize(
    ("faces", "placed", "caught"),
    [((1, 2), False, True), ((2, 2), False, False), ((3, 3), False, False), ((3, 4), True, False)],
)
def test_a_spy_costs_100_gp_and_has_one_try_a_turn(faces, placed, caught):
    realm = shires()
    spy(realm, *faces)
    assert realm.gold() == 900
    assert bool(agents_at(realm.world, CARROW)) == placed
    assert bool(realm.told(court(CARROW))) == caught
    assert agents_at(realm.world.seen_by(court(CARROW)), CARROW) == []
    realm.refuses(SendSpy(target="Carrow"), "already" if placed else "this turn", PLAYERS[ASHFORD])


def test_an_agent_reports_each_month_until_unmasked():
    realm = shires(miscount=TOO_MANY)
    raised(realm, CARROW, "0103")
    realm.alter("0103", hidden=True)
    spy(realm, 6, 6)
    realm.dice.script("war.unmasking", 2, 1)
    realm.advance()
    assert realm.fact(AgentReported).dossier.treasury == 1250_00
    assert (known(realm), realm.facts(TroopsSighted)) == ([("0104", 25)], [])
    realm.advance("season")
    assert (len(realm.facts(AgentReported)), realm.facts(AgentLost)) == (1, [])
    realm.advance("season")
    assert realm.fact(AgentLost).host == CARROW
    assert realm.fact(SpyCaught, court(CARROW)).sender == ASHFORD
    realm.advance()
    assert realm.facts(AgentReported) == []


@pytest.mark.parametrize(("d100", "left"), [(25, 0), (26, 1)])
def test_with_dominion_the_band_unmasks_an_agent(d100, left):
    realm = shires("dominion")
    realm.change(realm.world.get(Confidence, CARROW), band="E")
    spy(realm, 6, 6)
    realm.dice.script("war.unmasking", d100)
    realm.arrange(lambda game: unmask_spies(game, CARROW))
    assert len(agents_at(realm.world, CARROW)) == left


def test_a_nation_s_spies_report_as_agents_do():
    realm = shires("mandate")
    realm.arrange(lambda game: game.put(Spies(domain=ASHFORD, host=CARROW, count=1, timer=3)))
    realm.arrange(gather_reports)
    assert known(realm) == [("0104", 20)]


def test_a_domain_that_has_ended_is_forgotten():
    realm = shires()
    spy(realm, 6, 6)
    realm.advance()
    realm.arrange(lambda game: end_domain(game, CARROW, None))
    assert (known(realm), agents_at(realm.world, CARROW)) == ([], [])


def test_the_map_pins_sieges_and_centres_on_a_force():
    realm = shires()
    raised(realm, ASHFORD, "0104")
    siege = Siege(hex="0104", besieger=ASHFORD, defender=CARROW, walls="town", weeks=2)
    realm.arrange(lambda game: game.put(siege))
    (pin,) = pins_on(realm.world.seen_by(EVERYONE))
    assert (pin.name, pin.note) == ("Siege in 0104", "by Ashford, 2 weeks")
    assert [hex_.id for hex_ in extent(view_of(realm), "host", 1)[0]] == ["0103", "0104"]
    assert extent(realm.world, "Household (Carrow)", 1)[1] == "Household (Carrow)"


def test_a_radius_with_no_centre_is_drawn_round_a_rulers_home():
    world = Front().world
    hexes, subject = extent(world.seen_by(court(ASHFORD)), None, 1)
    assert ([hex_.id for hex_ in hexes], subject) == (["0101", "0102"], "Ashford")
    with pytest.raises(Refusal, match="Give a centre"):
        extent(world, None, 1)


def test_a_second_look_takes_in_all_that_a_rider_has_come_within_sight_of():
    realm = shires()
    raised(realm, CARROW, "0103")
    riders = raised(realm, ASHFORD, "0101", 1, Arm.LIGHT_HORSE)

    def ride_out(game):
        lookout = Lookout(game)
        lookout.look()
        assert sightings_of(game, ASHFORD) == []
        game.put(riders.with_(hex="0102"))
        lookout.look()

    realm.arrange(ride_out)
    assert known(realm) == [("0103", 100)]
