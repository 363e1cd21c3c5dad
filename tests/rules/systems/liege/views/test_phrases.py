from demesne_rules.systems.liege.seasons.outlook import SummerCame
from demesne_rules.systems.liege.seasons.population import FallCame
from demesne_rules.systems.liege.seasons.weather import HarvestCame, WinterCame
from demesne_rules.systems.liege.tables import LiegeTables
from tests.harness.shires import one_region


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
