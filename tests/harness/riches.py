"""A domain under all five systems, with something on every line of its sheet."""

from copy import copy
from functools import cache

from demesne_rules.campaign.systems import SYSTEMS
from demesne_rules.realm.diplomacy.trade import open_trade
from demesne_rules.realm.domains.domains import Domain, store_supplies
from demesne_rules.realm.incidents.at_large import settle_lair
from demesne_rules.realm.incidents.effects import Gain
from demesne_rules.realm.land.hexes import Hex, Region
from demesne_rules.realm.military.forces import Arm, Muster, Unit, raise_force
from demesne_rules.realm.money.arrears import move_arrears
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.works import Works
from demesne_rules.realm.views.figures.catalogue import every_figure
from demesne_rules.systems.dominion.confidence.score import Confidence, adjust
from demesne_rules.systems.dominion.economy.income import Swing, Trends
from demesne_rules.systems.encounters.quests.quests import Quest
from demesne_rules.systems.encounters.visitors.favours import owe_favour
from demesne_rules.systems.encounters.visitors.leases import Lease
from demesne_rules.systems.encounters.wilderness.bestiary import Band, creatures_of
from demesne_rules.systems.holdings.building.orders import BuildSettlement
from demesne_rules.systems.holdings.forts.forts import Fort
from demesne_rules.systems.liege.foraging.scars import Scar, show_scar
from demesne_rules.systems.liege.policy import Law, Policy
from demesne_rules.systems.liege.seasons.plague import set_markers
from demesne_rules.systems.liege.unrest.unrest import move_unrest
from demesne_rules.systems.mandate.dm.refereeing import Relate, SetPatron
from demesne_rules.systems.mandate.leaders.leaders import Leader
from demesne_rules.systems.mandate.nations.creation import CreateNation
from demesne_rules.systems.mandate.nations.dossier import WritePolicy
from demesne_rules.systems.mandate.nations.nations import Nation, Pool, Research, Timed, Violation
from demesne_rules.systems.mandate.rounds.records import moving
from tests.harness.dice import ScriptedDice
from tests.harness.realm import ASHFORD, CARROW, CROWN, Realm

ALL = tuple(system.name for system in SYSTEMS)


def vassalage(systems=ALL, dice=None, **ashford):
    settings = {"dominion": {"steward": True}, "mandate": {"event_source": "dm"}}
    return Realm(dice, settings, **vassal_lands(systems, **ashford))


def vassal_lands(systems, **ashford):
    """Ashford, with a fort and two regions, between its liege Carrow and its vassal Crown."""
    downs = {"terrain": "plains", "region": "The Downs", "domain": "Ashford"}
    hexes = [
        downs | {"hex": "0202", "families": 600, "resources": ["animal"], "settlement": "village"},
        downs | {"hex": "0203", "families": 50},
        downs | {"hex": "0201"},
        {"hex": "0302", "terrain": "plains", "region": "Élan", "domain": "Ashford", "families": 90},
        {"hex": "0402", "terrain": "plains"},
        {"hex": "0808", "terrain": "plains", "domain": "Carrow", "families": 900},
        {
            "hex": "0108",
            "terrain": "plains",
            "domain": "Crown",
            "families": 700,
            "resources": ["gold"],
        },
    ]
    stronghold = {"kind": "stronghold", "hex": "0202", "mounted": True}
    forts = [stronghold] if "holdings" in systems else []
    own = {"overlord": "Carrow", "title": "count", "treasury": 90_000, "steward": "Osric"}
    domains = [
        {"name": "Ashford", "household": 20, "forts": forts} | own | ashford,
        {"name": "Carrow", "title": "duke"},
        {"name": "Crown", "overlord": "Ashford"},
    ]
    domains = [{"confidence": 250} | domain for domain in domains]
    return {"systems": systems, "hexes": hexes, "domains": domains}


def _furnish(game):
    downs, elan = (game.get(Region, game.get(Hex, key).region) for key in ("0202", "0302"))
    own = {"domain": ASHFORD}
    store_supplies(game, ASHFORD, 300, "Foraging")
    open_trade(game, ASHFORD, CARROW)
    units = Unit(count=30, wages_from=0), Unit(arm=Arm.WAGONS, count=2)
    game.put(raise_force(game, ASHFORD, "Rangers", *units, at="0402").with_(supplies=200))
    game.put(
        Muster(**own, id="m", name="Levy", hex="0202", units=[Unit(count=9, levy=True)], due=7)
    )
    game.put(elan.with_(rebels=40))
    move_unrest(game, downs, 3, "the forage")
    set_markers(game, downs, 2)
    show_scar(game, Scar(hex="0203", forages=2), [ASHFORD])
    game.put(Policy(**own, law=Law(paid_forage=True)))
    adjust(game, ASHFORD, 5, "Tournament")
    game.put(game.get(Confidence, ASHFORD).with_(band="I", reaction=20, ceiling=400))
    game.put(Trends(**own, boom_months=2, swings=[Swing(downs.id, "wool", "animal", -20)]))
    for debtor, creditor in ((ASHFORD, None), (ASHFORD, CARROW), (CROWN, ASHFORD)):
        move_arrears(game, debtor, creditor, 5000, "Unpaid")
    game.put(game.get(Fort, "0202").with_(exhaustion=1))
    game.put(Works(**own, hex="0202", built=["mill"]))
    game.put(Lease(**own, id="l", name="Trade in wool", hex="0202", monthly=7000, payments=3))
    task = {"name": "Slay 2 ogres", "task": "Slay 2 ogres", "reward": Gain(coin=900)}
    game.put(Quest(**own, id="q", last_week=15, turn=1, **task))
    owe_favour(game, ASHFORD, "bard")
    settle_lair(game, ASHFORD, "0201", Band(creature=creatures_of(game)[0], count=14).foe)
    leader = {"traits": {"War": 3}, "curse": "Valor", "limit": 2, "glory": 3, "most_glory": 10}
    game.put(Leader(**own, name="Ysolde", sorcerer=True, **leader))
    nation = game.get(Nation, ASHFORD)
    with moving(game, "Fortune", ASHFORD):
        game.put(
            nation.with_(
                boosts=dict.fromkeys(
                    ("Military", "Fortifications"), Timed(dots=1, timer=2, span=3)
                ),
                damage={"Culture": 1},
                research=(Research(ability="War", specialty="Sieges", dots=1, timer=2, span=2),),
                violations=(Violation(partner=CARROW, timer=4),),
                lost=nation.lost | {Pool.INTERNAL: 2},
                ready={"Increase Magnitude": 40},
                stunted=2,
            )
        )


@cache
def _rich():
    realm = vassalage()
    realm.advance()
    for name, size in (("Ashford", 3), ("Carrow", 6), ("Crown", 1)):
        realm.give(CreateNation(name=name, magnitude=size))
    realm.give(SetPatron(nation="Ashford", patron="Carrow"))
    realm.give(SetPatron(nation="Crown", patron="Ashford"))
    realm.give(Relate(nation="Ashford", other="Carrow", footing="pact", spies=2))
    realm.give(WritePolicy(domain="Ashford", entry="Size", value="5"))
    realm.give(WritePolicy(domain="Ashford", entry="Influence", value="30", over="Carrow"))
    realm.give(BuildSettlement(domain="Ashford", hex="0203"))
    realm.give(Build(domain="Ashford", project="mill"))
    realm.arrange(_furnish)
    return realm


def rich():
    realm = copy(_rich())
    realm.dice, realm.ledger = ScriptedDice(), list(realm.ledger)
    return realm


def figures(realm, domain=ASHFORD):
    found = every_figure(realm.world, realm.world.get(Domain, domain))
    return {figure.name: figure for figure in found}
