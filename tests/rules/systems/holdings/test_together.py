import random
from contextlib import suppress

import pytest

from demesne_rules.campaign.configuration import Configure, SwitchSystem
from demesne_rules.campaign.map_files import read_map
from demesne_rules.campaign.map_import import import_of
from demesne_rules.campaign.scenario import read_scenario
from demesne_rules.campaign.simulation import simulate
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import Actor, court
from demesne_rules.engine.dice import SecretDice
from demesne_rules.engine.matters import Stage
from demesne_rules.engine.refusal import Refusal
from demesne_rules.maps.editing import EditHexes
from demesne_rules.maps.formats.export import as_csv
from demesne_rules.realm.desk.answers import Answer, form_of, options_of
from demesne_rules.realm.domains.asking import Found
from demesne_rules.realm.domains.domains import Domain, domain_id
from demesne_rules.realm.incidents.effects import Gain
from demesne_rules.realm.land.grid import read_place
from demesne_rules.realm.land.hexes import Hex, families_of
from demesne_rules.realm.military.hiring import Hire
from demesne_rules.realm.military.regrouping import Disband
from demesne_rules.realm.projects.building import Build
from demesne_rules.realm.projects.ending import CancelProject
from demesne_rules.realm.settings import CampaignSettings
from demesne_rules.realm.views.money.projects import building_report
from demesne_rules.systems.dominion.economy.income import Assessment
from demesne_rules.systems.encounters.quests.offers import Commission
from demesne_rules.systems.encounters.quests.quests import QuestDone, take_quest
from demesne_rules.systems.encounters.visitors.visitors import QuestOffer
from demesne_rules.systems.holdings.building.orders import BuildFort, BuildRoad, BuildSettlement
from demesne_rules.systems.holdings.dm.refereeing import RuleOnFort, RuleOnLand
from demesne_rules.systems.holdings.forts.entrusting import Entrust
from demesne_rules.systems.holdings.forts.forts import Fort, Holding
from demesne_rules.systems.holdings.forts.maintenance import Maintain
from demesne_rules.systems.holdings.forts.manning import Levy, PostGarrison
from demesne_rules.systems.holdings.forts.retirement import Retire
from demesne_rules.systems.holdings.settlements.requisition import Requisition
from demesne_rules.systems.holdings.settlements.trading import EndTrade, OfferTrade
from demesne_rules.systems.holdings.territory.claims import ClaimHex
from demesne_rules.systems.holdings.territory.territory import survey
from demesne_rules.systems.holdings.views.marks import own_settlements, reach_overlay, zone_overlay
from demesne_rules.systems.liege.pacts.offers import EndPact, ProposePact
from tests.harness.realm import ASHFORD, Realm, kingdom, plain
from tests.harness.shires import CARROW
from tests.rules.systems.holdings.marches import HOME, THREAT, Marches, fort

SCENARIO = b"""
name = "The Marches"
systems = ["holdings"]
hexes = [{ hex = "0201", terrain = "plains", domain = "Carrow", families = 30 }]
[[domains]]
name = "Carrow"
treasury = 9000
forts = [{ kind = "manorhouse", hex = "0201", garrison = 20 }]
[[orders]]
week = 1
domain = "Carrow"
order = "holdings-build-settlement"
"""


def test_a_scenario_with_forts_simulates_with_the_odds_of_the_die():
    results = simulate(read_scenario(SCENARIO), 12, range(10))
    tally = results.tallies["holdings.hazard"]
    assert list(tally) == ["threat", "exhaustion", "expiration", "locality", "clue", "reprieve"]
    assert (sum(tally.values()), tally["reprieve"]) == (480, 0)
    assert 130 < tally["threat"] < 190
    assert {run["Carrow"].xp for run in results.runs} == {2600}


def test_a_scenario_s_fort_must_be_a_known_kind_on_its_own_land():
    with pytest.raises(Refusal, match="“palace” is not wooden fort"):
        read_scenario(SCENARIO.replace(b"manorhouse", b"palace"))
    with pytest.raises(Refusal, match="hex 0909, which it does not hold"):
        simulate(read_scenario(SCENARIO.replace(b'"0201", garrison', b'"0909", garrison')), 1, [1])


def test_a_map_file_places_forts_and_hamlets_and_exports_them_again():
    sheet = b"hex,terrain,domain,Fort,settlement,hamlets\n"
    sheet += b"0101,hills,Ashford,Stone_Tower,,2\n0102,hills,,,village,3"
    realm = Realm(systems=["holdings"])
    realm.give(import_of(read_map("map.csv", sheet)))
    for words in ("Stone Tower (0101)", "garrison 20 on foot", "1 Village, 5 Hamlets"):
        assert words in realm.sheet()

    again = Realm(systems=["holdings"])
    again.give(import_of(read_map("map.csv", as_csv(realm.world))))
    assert again.world.all(Hex) == realm.world.all(Hex)
    assert realm.world.one(CampaignSettings).hex_miles == 6


@pytest.mark.parametrize("mapped", [True, False])
def test_a_new_domain_has_a_wooden_fort_with_all_its_people_and_room_to_grow(mapped):
    realm = Marches(systems=["dominion"]) if mapped else Realm(systems=["holdings", "dominion"])
    realm.give(Found(name="Newhold", hex="0202" if mapped else None), Actor(9))
    realm.answer("approve")
    new = domain_id("Newhold", 9)
    (site,) = realm.world.get(Holding, new).territory

    assert "Wooden Fort" in realm.sheet(new)
    assert "garrison 20 on foot" in realm.sheet(new)
    assert realm.world.get(Hex, site).people == realm.people(new) > 0
    assert realm.world.get(Assessment, new).paying == realm.people(new) // 5
    assert {realm.world.get(Hex, p.id).holder for p in read_place(site).neighbours()} == {None}


def test_switching_on_takes_no_land_and_no_income():
    realm, untouched = kingdom(), kingdom()
    realm.give(SwitchSystem(system="holdings", on=True))
    for each in (realm, untouched):
        each.advance("season")
    assert [h.holder for h in realm.world.all(Hex)] == [h.holder for h in untouched.world.all(Hex)]
    assert realm.gold(CARROW) == untouched.gold(CARROW)
    assert "Held by old right: 0201, 0202" in realm.sheet(CARROW)

    realm.give(Configure(setting="holdings.old_rights", value="off"))
    assert "Outside your territory: 0201, 0202" in realm.sheet(CARROW)


def test_people_outside_the_territory_pay_nothing_while_holdings_is_on():
    land = {HOME: {"families": 600}, "0101": {"families": 900, "domain": "Ashford"}}
    realm = Marches(land=land, systems=["dominion"])
    assert realm.world.get(Assessment, ASHFORD).paying == 600
    realm.advance("season")
    assert "0101" in realm.held()
    realm.give(SwitchSystem(system="holdings", on=False))
    assert families_of(realm.world, ASHFORD) >= 1500


def test_an_entrusted_fort_s_income_is_not_reckoned_twice():
    land = {HOME: {"families": 600}, "0303": {"families": 900}}
    realm = Marches(forts=[fort(), fort(hex="0303")], land=land, systems=["dominion"])
    realm.order(Entrust(fort="0303", to="Westmark"))
    realm.settle("would entrust")
    assert [each.paying for each in realm.world.all(Assessment)] == [1500, 0]
    realm.advance("month")
    assert realm.world.get(Assessment, domain_id("Westmark")).paying >= 900


def test_threats_are_one_wilderness_report_and_only_a_domain_without_forts_checks(dice):
    forts, land = [fort(), fort(hex="0909")], {"0101": {"domain": "Carrow"}}
    realm = Marches(dice, forts, [], land, ["encounters"])
    rolls = realm.give(Advance(length="week")).trail.rolls
    assert [r.subject for r in rolls if r.step == "encounters.wilderness_check"] == [CARROW]

    realm.span(THREAT, THREAT)
    (matter,) = realm.matters
    assert (matter.question.tag, matter.question.threat.hex) == ("encounters.report", HOME)


def test_both_systems_projects_share_a_list_and_a_bridge_finishes_a_quest(dice):
    realm = Marches(dice, land={HOME: {"river": "yes"}}, systems=["encounters"])
    terms = {"wording": "", "slots": {}, "weeks": 9, "reward": Gain(coin=100)}
    quest = Commission(kind="build", target="bridge", **terms)
    realm.arrange(lambda game: take_quest(game, ASHFORD, quest))
    assert "Start it with /build road, in a hex with a river or water." in realm.told()
    realm.refusal(Build(project="Bridge"), "Use /build road")
    realm.order(Build(project="mill"))
    realm.order(BuildRoad())
    listing = plain(building_report(realm.world, realm.world.get(Domain, ASHFORD)))
    assert "Bridge in hex 0707: clock 0 of 2" in listing
    realm.refusal(CancelProject(), "“Mill in hex 0707” or “Bridge in hex 0707”")

    realm.order(CancelProject(project="mill in hex 0707"))
    realm.work(2)
    assert realm.fact(QuestDone).quest.project == "bridge"


def test_with_liege_a_garrison_marches_and_levies_and_trade_are_liege_s(dice):
    forts = [fort("stronghold", 70, mounted=True), fort(hex="0704", garrison=0)]
    realm = Marches(dice, forts, [fort(hex="1313")], {HOME: {"people": 3000}}, ["liege"])
    realm.order(PostGarrison(fort="0704", count=20))
    assert realm.force(index=1).route == ("0706", "0705", "0704")
    realm.advance("week")
    assert realm.force(index=1).hex == "0704"
    realm.refusal(Levy(count=1), "/recruit")
    realm.refusal(OfferTrade(partner="Carrow"), "/pact propose")


def test_a_sealed_trade_pact_is_the_trade_agreement(dice):
    realm = Marches(dice, carrow=[fort(hex="1313")], systems=["liege"])
    realm.order(ProposePact(partner="Carrow", kind="trade agreement", at_once=True))
    realm.settle("proposes", "accept")
    assert "Trades with: Carrow" in realm.sheet()
    assert "Trade routes: 1" in realm.sheet()
    realm.refusal(EndTrade(partner="Carrow"), "/pact end")

    realm.order(EndPact())
    assert "Trade" not in realm.sheet()


def _any_order(chance, realm):
    domains = [domain.name for domain in realm.world.all(Domain)]
    own, other = {"domain": chance.choice(domains[:2])}, chance.choice([*domains, "Westmark"])
    at = f"0{chance.randint(3, 8)}0{chance.randint(3, 8)}"
    keep = chance.choice([each.hex for each in realm.world.all(Fort)] or [at])
    return chance.choice(
        [
            BuildSettlement(**own),
            BuildSettlement(**own, hex=at),
            BuildFort(**own, hex=at),
            BuildRoad(**own, hex=keep, to=at),
            CancelProject(**own),
            PostGarrison(**own, fort=keep, count=10),
            Hire(**own, count=20, arm="light horse"),
            Disband(**own, force="Garrison", count=15),
            Levy(**own, count=5, fort=keep),
            Maintain(**own, automatic=chance.random() < 0.5),
            ClaimHex(**own, hex=at),
            Entrust(**own, fort=keep, to=other),
            Retire(**own, fort=keep, characters="Brand", level=5),
            Requisition(**own, what="rope", value="5", kind="services"),
            OfferTrade(**own, partner=other),
            RuleOnFort(hex=chance.choice([at, keep]), kind=chance.choice(["none", "stone tower"])),
            RuleOnLand(hex=at, cleared=chance.random() < 0.5),
            EditHexes(hexes=chance.choice([at, keep]), cells={"domain": other}),
            EditHexes(hexes=at, cells=chance.choice([{"hidden": "yes"}, {"terrain": "water"}])),
            SwitchSystem(system="holdings", on=chance.random() < 0.8),
        ]
    )


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("others", [(), ("dominion", "encounters", "liege")], ids=["alone", "all"])
def test_random_play_keeps_the_books_and_the_stored_territory_true(others, seed):
    chance = random.Random(seed)
    forts = [fort("stone tower", mounted=True), fort(hex="0408")]
    land = {HOME: {"people": 2000, "hamlets": 2}, "0404": {"people": 900}}
    realm = Marches(SecretDice(str(seed)), forts, [fort("stronghold", hex="0404")], land, others, 9)
    for _ in range(14):
        realm.advance(chance.choice(["week", "month", "month", "season"]))
        for _ in range(14):
            order = _any_order(chance, realm)
            if realm.matters and chance.random() < 0.5:
                matter = chance.choice(realm.matters)
                assert matter.present(realm.world).title
                assert matter.stage is Stage.DECISION or len(form_of(realm.world, matter)) <= 5
                option = chance.choice(options_of(realm.world, matter))
                order = Answer(matter=matter.id, option=option.id, words="Charge.")
            with suppress(Refusal):
                realm.give(order)
            if realm.world.plays("holdings"):
                stored = realm.world.all(Fort), realm.world.all(Holding)
                realm.arrange(lambda game: survey(game, [d.id for d in game.all(Domain)]))
                assert (realm.world.all(Fort), realm.world.all(Holding)) == stored
        view = realm.world.seen_by(court(ASHFORD))
        assert {each.domain for each in view.all(Fort)} <= {ASHFORD}
        assert all(realm.sheet(domain.id) for domain in realm.world.all(Domain))
        if realm.world.plays("holdings"):
            assert realm.fort_list().startswith("Forts of Ashford")
            overlays = [reach_overlay(view, each.hex) for each in view.all(Fort)]
            overlays += [zone_overlay(view, name) for name in own_settlements(view)]
            shaded = {key for each in overlays for shade in each.shades for key in shade.hexes}
            assert all(view.find(Hex, key) for key in shaded)


@pytest.mark.parametrize(("river", "asked"), [("yes", True), ("no", False)])
def test_a_quest_asks_for_a_bridge_only_where_one_can_be_built(dice, river, asked):
    realm = Marches(dice, land={HOME: {"river": river}}, systems=["encounters"])
    dice.always |= {
        "encounters.civilized_check": 20,
        "encounters.civilized": 76,
        "encounters.quest": 26,
    }
    realm.advance("season", 4)
    visits = [
        matter.question for matter in realm.matters if isinstance(matter.question, QuestOffer)
    ]
    assert ("bridge" in {visit.commission.target for visit in visits}) == asked
