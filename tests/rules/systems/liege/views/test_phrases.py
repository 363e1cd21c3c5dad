from demesne_rules.campaign.configuration import Configure
from demesne_rules.engine.audience import DM, EVERYONE
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.military.forces import Arm, Unit
from demesne_rules.systems.liege.dm.refereeing import RuleOnRegion
from demesne_rules.systems.liege.seasons.outlook import SummerCame
from demesne_rules.systems.liege.seasons.population import FallCame
from demesne_rules.systems.liege.seasons.weather import HarvestCame, WinterCame
from demesne_rules.systems.liege.tables import LiegeTables
from tests.harness.shires import CARROW, Shires, one_region


def test_every_post_has_at_least_three_wordings():
    tables = LiegeTables.printed()
    rows = (*tables.weather.rows, *tables.harvest.rows, *tables.population.rows)
    for wordings in (*tables.news.values(), *(row.news for row in rows)):
        assert len(set(wordings)) >= 3
        for wording in wordings:
            wording.format(force="", hex="", region="", domain="", who="", place="")


def test_the_seasons_posts_vary_from_year_to_year(dice):
    realm = one_region(dice)
    dice.always |= {"liege.weather": 4}
    realm.advance("season", 12)
    for kind in (WinterCame, HarvestCame, SummerCame, FallCame):
        assert len({n.report.text for n in realm.notices if isinstance(n.fact, kind)}) == 3


def test_the_dm_is_told_what_rulers_without_players_might_do(dice):
    realm = Shires(dice)
    realm.change(realm.world.get(Domain, CARROW), players=())
    realm.give(RuleOnRegion(region="The Vale", unrest=30))
    train = Unit(count=20), Unit(arm=Arm.WAGONS, count=50)
    for habit in (
        "Sound out Ashford",
        "Ashford (/force move to:0101",
        "Bring Household home",
        "Put down the",
    ):
        # Food for the season, or it would come home by itself.
        realm.place("0102", CARROW, units=train, supplies=50_000)
        realm.advance("season")
        assert habit in realm.told(DM)
        assert habit not in realm.told() + realm.told(EVERYONE)
        assert [
            s.heading for n in realm.notices if n.audience == DM for s in n.report.sections
        ] == ["Carrow"]

    realm.give(Configure(setting="liege.npc_suggestions", value="off"))
    realm.advance("season")
    assert not realm.told(DM)
