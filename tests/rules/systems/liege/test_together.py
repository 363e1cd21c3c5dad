from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from demesne_rules.campaign.scenario import Scenario
from demesne_rules.campaign.simulation import simulate
from demesne_rules.engine.audience import court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.editing import EditRegion
from demesne_rules.realm.desk.answers import Answer, form_of, options_of
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.incidents.uprisings import Suppress
from demesne_rules.realm.land.hexes import home_of
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.field.marching import Move
from demesne_rules.realm.military.forces import Force, forces_of, lose_share
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband, Merge, Split
from demesne_rules.realm.views.military.roster import roster
from demesne_rules.systems.dominion.confidence.score import Confidence
from demesne_rules.systems.encounters.visitors.gifts import Recruits
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.foraging.forage import Forage
from demesne_rules.systems.liege.foraging.recruit import Recruit
from demesne_rules.systems.liege.foraging.standing_orders import StandingOrder
from demesne_rules.systems.liege.foraging.torch import Torch
from demesne_rules.systems.liege.pacts.offers import EndPact, ProposePact
from demesne_rules.systems.liege.policy import SetPolicy
from demesne_rules.systems.liege.seasons.quarantine import Quarantine
from demesne_rules.systems.liege.unrest.unrest import Countryside
from tests.harness.realm import ASHFORD
from tests.harness.shires import CARROW, COLUMN, Shires, land


def test_a_raid_costs_its_victim_confidence_once_and_the_raider_does_not_see_it():
    realm = Shires(systems=("liege", "dominion"))
    realm.place("0103")
    realm.order(Torch())
    assert [realm.world.get(Confidence, d).score for d in (ASHFORD, CARROW)] == [250, 240]
    assert "Confidence: 250 → 240" in realm.told(court(CARROW))
    assert "Confidence" not in realm.told()


def test_a_simulation_plays_a_raid_to_its_end():
    orders = [
        {"order": "move", "to": "0103", "week": 1},
        {"order": "propose-pact", "partner": "Carrow", "week": 1},
        {"order": "policy", "paid_forage": True, "week": 1},
        {"order": "recruit", "week": 2},
        {"order": "torch", "force": "Raiders", "week": 4},
    ]
    raiders = {"name": "Raiders", "troops": {"light foot": 20, "wagons": 1}}
    scenario = Scenario(
        name="Raid",
        systems=["liege"],
        hexes=COLUMN,
        domains=[
            {"name": "Ashford", "treasury": 900, "forces": [raiders]},
            {"name": "Carrow", "household": 20},
        ],
        orders=[order | {"domain": "Ashford"} for order in orders],
    )
    results = simulate(scenario, 24, [1])
    assert not results.refusals
    assert sum(results.tallies["liege.population"].values()) == 6


def random_order(random, realm, domain):
    force = random.choice([None, *(f.name for f in forces_of(realm.world, domain))])
    other = "Carrow" if domain == ASHFORD else "Ashford"
    region = random.choice([None, "The Downs", "The Vale", "The Chase"])
    return random.choice(
        [
            *[Move(force=force, to=random.choice([None, "101", "102", "103", "104", "201"]))] * 3,
            Forage(
                force=force, supplies=random.choice([None, 50]), over_border=random.random() < 0.5
            ),
            Torch(force=force, over_border=random.random() < 0.5),
            Recruit(region=region),
            Quarantine(region=region, lift=random.random() < 0.2),
            Suppress(region=region),
            StandingOrder(force=force),
            Hire(count=random.randint(0, 3), arm=random.choice(["wagons", "light horse"])),
            Split(force=force),
            Merge(force=force),
            Disband(force=force, count=random.choice([None, 1, 9])),
            SetPolicy(paid_forage=random.random() < 0.5, paid_recruits=random.random() < 0.5),
            ProposePact(partner=other, kind=random.choice(["marriage", "trade agreement"])),
            EndPact(),
        ]
    )


@pytest.mark.parametrize("systems", [("liege",), ("liege", "dominion", "encounters")], ids="+".join)
@settings(max_examples=6)
@given(st.randoms(use_true_random=True))
def test_random_war_never_crashes_and_shows_no_rival_s_force(systems, random):
    hexes = (*COLUMN, land("0201", "The Downs", "Carrow", 90, "plains"))
    dice = SecretDice(str(random.random()))
    realm = Shires(dice, hexes, systems, miles=random.choice([6, 24]), recruit_abroad=True)
    realm.alter("0104", hidden=random.random() < 0.5)
    # Ashford's last hex is at stake only where every open matter is this system's own.
    spoils = ["", "0103", "0201", *["0101"] * (systems == ("liege",))]
    for _ in range(12):
        for _ in range(10):
            domain = random.choice([ASHFORD, CARROW])
            with suppress(Refusal):
                realm.order(random_order(random, realm, domain), domain)
        with suppress(Refusal):
            winner, loser = random.sample(["Ashford", "Carrow", None], 2)
            taken = random.choice(spoils)
            realm.give(Battle(winner=winner, loser=loser, land=taken))
        for matter in random.sample(realm.matters, len(realm.matters) // 2):
            assert matter.present(realm.world).title
            assert matter.stage is Stage.DECISION or len(form_of(realm.world, matter)) <= 5
            option = random.choice(options_of(realm.world.seen_by(matter.audience), matter))
            with suppress(Refusal):
                realm.give(Answer(matter=matter.id, option=option.id, words="Charge."))
        realm.advance(random.choice(["week", "month", "season"]))
        for domain in realm.world.all(Domain):
            view = realm.world.seen_by(court(domain.id))
            assert realm.sheet(domain.id).startswith(domain.name)
            assert roster(view, domain).title
            assert {force.domain for force in view.all(Force)} <= {domain.id}


@pytest.mark.parametrize(("overlord", "checked"), [(None, True), (CARROW, False)])
def test_a_vassal_s_force_is_no_enemy_in_its_liege_s_land(dice, overlord, checked):
    realm = Shires(dice, systems=("liege", "dominion"))
    realm.change(realm.world.get(Domain, ASHFORD), overlord=overlord)
    realm.change(realm.force(), supplies=300)
    realm.order(Move(to=home_of(realm.world, CARROW).id))
    realm.advance()
    assert ("foreign troops are in the land" in realm.told(court(CARROW))) == checked


def test_a_quest_s_recruits_finish_a_levy_under_way(dice):
    realm = Shires(dice, systems=("liege", "encounters"))
    realm.order(Recruit())
    realm.arrange(lambda game: Recruits(name="Recruits", foot=10).apply(game, ASHFORD, "Reward"))
    assert [force.troops for force in forces_of(realm.world, ASHFORD)] == [20, 107]


def test_levies_and_regions_in_revolt_give_no_labour(dice):
    realm = Shires(dice, systems=("liege", "encounters"))
    realm.order(Recruit(region="The Chase"), CARROW)
    realm.advance()
    assert "Labour: 4,100 gp" in realm.sheet(CARROW)
    realm.give(RuleOnRegion(region="The Vale", rebels=10))
    assert "Labour: 2,700 gp" in realm.sheet(CARROW)


def test_a_region_s_unrest_follows_its_seat(dice):
    hexes = [land("0101", "Vale", "Ashford", 1000), land("0102", "Vale", "Carrow", 1000)]
    realm = Shires(dice, hexes)
    realm.order(Torch())
    realm.give(EditRegion(region="Vale", seat="0102", cells={}))
    assert not realm.world.seen_by(court(ASHFORD)).all(Countryside)
    assert realm.world.seen_by(court(CARROW)).all(Countryside)[0].unrest == 2


def test_levies_who_fall_are_lost_from_the_people(dice):
    realm = Shires(dice)
    realm.order(Recruit())
    realm.advance(times=2)
    realm.arrange(lambda game: lose_share(game, forces_of(game, ASHFORD), 50, "Losses"))
    assert realm.people() == 3000 - 42
