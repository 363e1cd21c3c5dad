import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import EVERYONE
from demesne_rules.realm.desk.answers import Amend
from demesne_rules.realm.desk.approvals import holding_up_the_turn
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.views.desk import published_report
from demesne_rules.systems.dominion.confidence.checks import check_the_year
from demesne_rules.systems.dominion.confidence.score import Confidence, band_of
from demesne_rules.systems.liege.seasons.plague import markers_on
from demesne_rules.systems.liege.seasons.population import PeopleCounted, reckon_the_year
from demesne_rules.systems.liege.seasons.weather import HarvestCame, WinterCame, weather_in
from demesne_rules.systems.liege.unrest.revolts import RevoltBegan
from demesne_rules.systems.liege.unrest.unrest import countryside, move_unrest
from tests.harness.realm import ASHFORD, barony, plain
from tests.harness.shires import Shires


def asking_about(kind, realm):
    realm.give(Configure(setting=f"approval.{kind}", value="ask"))
    return realm


def weather(realm, label="0101"):
    return weather_in(realm.world, realm.region(label)).id


def harvests(realm):
    return [countryside(realm.world, realm.region(h)).year.harvest for h in ("0101", "0103")]


@pytest.fixture
def drought(dice):
    realm = asking_about("weather", Shires(dice))
    dice.script("liege.weather", 1, 2)
    realm.advance("season")
    return realm


def test_weather_is_secret_and_stops_the_turn_until_it_is_approved(drought):
    assert "Drought" not in drought.told(EVERYONE) + drought.told()
    assert weather(drought) == "average"
    assert holding_up_the_turn(drought.world) == drought.matters
    drought.refuses(Advance(length="season"), "answered “Winter's weather: Drought”")

    drought.answer("approve")

    assert weather(drought) == "drought"
    assert [roll.total for roll in drought.fact(WinterCame, EVERYONE).rolls] == [3]
    drought.advance("season")


def test_dropped_weather_is_announced_as_an_average_winter(drought):
    drought.answer("veto")
    winter = drought.fact(WinterCame, EVERYONE)
    assert (winter.weather.id, winter.rolls) == ("average", ())


def test_weather_can_be_rerolled_and_edited(drought, dice):
    dice.script("liege.weather", 6, 6)
    drought.answer("reroll")
    assert "Excellent rainfall" in drought.prompt()
    edit = Amend(matter=drought.matters[0].id, values={"weather": "snow"})
    drought.refuses(edit, "Use severe drought, drought, average, good or excellent")

    drought.give(edit.with_(values={"weather": "Severe-Drought", "words": "No rain falls."}))
    drought.answer("approve")

    assert weather(drought) == "severe-drought"
    winter = drought.fact(WinterCame, EVERYONE)
    assert (winter.story, winter.rolls) == ("No rain falls.", ())


def test_local_weather_is_one_event_that_is_edited_by_region(dice):
    realm = asking_about("weather", Shires(dice, local_weather=True))
    dice.always["liege.weather"] = 6
    realm.advance("season")
    realm.settle("weather", changes="the vale: drought")
    assert (weather(realm), weather(realm, "0103")) == ("excellent", "drought")


@pytest.mark.parametrize(
    ("answer", "edits", "expected"),
    [
        ("approve", {}, ["famine", "famine"]),
        ("approve", {"changes": "good; The Vale: Poor harvest;"}, ["good", "poor"]),
        ("veto", {}, ["average", "average"]),
    ],
)
def test_the_harvest_waits_for_the_dm(dice, answer, edits, expected):
    realm = asking_about("harvest", Shires(dice))
    dice.always |= {"liege.weather": 3, "liege.harvest": 1}
    realm.advance("season", 2)
    assert "harvest" not in realm.told()
    realm.refuses(Advance(), "The harvest")
    typo = Amend(matter=realm.matters[0].id, values={"changes": "The Vael: poor"})
    realm.refuses(typo, "Did you mean The Vale")

    realm.settle("The harvest", answer, **edits)

    assert harvests(realm) == expected
    assert realm.fact(HarvestCame, EVERYONE)


def test_plague_begins_on_the_day_of_its_approval(dice):
    realm = asking_about("plague", Shires(dice))
    dice.script("liege.plague", 1, 6, 1)
    realm.advance("season")
    assert "Plague" not in realm.told(EVERYONE) + realm.told()
    realm.advance("week")
    assert not markers_on(realm.world, realm.region("0101"))

    realm.settle("Plague", changes="none; The Downs: outbreak")

    assert [markers_on(realm.world, realm.region(h)) for h in ("0101", "0103", "0104")] == [1, 0, 0]
    assert {notice.week for notice in realm.notices} == {13}


def test_a_winter_without_plague_asks_nothing(dice):
    realm = asking_about("plague", Shires(dice))
    realm.advance("season")
    assert not realm.matters


def restless_fall(dice, d10, realm):
    realm.arrange(lambda game: move_unrest(game, realm.region("0101"), 5, "test"))
    dice.always |= {"liege.population": 3, "liege.revolt": d10, "liege.rebels": 10}
    realm.arrange(reckon_the_year)
    return realm


def test_a_waiting_revolt_cannot_be_told_from_none(dice):
    calm = restless_fall(dice, 6, asking_about("revolts", Shires(dice)))
    risen = restless_fall(dice, 5, asking_about("revolts", Shires(dice)))

    assert (risen.told(), risen.told(EVERYONE)) == (calm.told(), calm.told(EVERYONE))
    assert risen.fact(PeopleCounted) == calm.fact(PeopleCounted)
    assert not calm.matters
    assert not risen.region("0101").rebels

    risen.answer("approve")

    assert risen.region("0101").rebels == 300
    assert risen.fact(RevoltBegan, EVERYONE).region == "The Downs"


@pytest.mark.parametrize(("typed", "rebels"), [("1,200 rebels", 1200), ("none", 0), ("9k", 3000)])
def test_the_dm_sets_how_many_rise(dice, typed, rebels):
    realm = restless_fall(dice, 1, asking_about("revolts", Shires(dice)))
    realm.settle("Revolt", changes=typed)
    assert realm.region("0101").rebels == rebels


def test_an_automatic_revolt_is_on_the_record(dice):
    realm = restless_fall(dice, 1, Shires(dice))
    assert "Revolt in The Downs" in plain(published_report(realm.world))


@pytest.fixture
def year_end(dice):
    """The score has fallen from 250 to 220, where a 1 on the d6 brings a slump."""
    realm = asking_about("confidence_check", barony("dominion", dice=dice))
    realm.arrange(lambda game: game.put(game.get(Confidence, ASHFORD).with_(score=220)))
    dice.script("dominion.slump", 1)
    realm.arrange(check_the_year)
    return realm


def standing(realm):
    return band_of(realm.world, ASHFORD).span, realm.world.get(Confidence, ASHFORD).score


def test_the_year_end_check_does_nothing_until_it_is_approved(year_end):
    assert not year_end.told()
    assert standing(year_end) == ((230, 269), 220)
    assert "220 → 198" in year_end.prompt()

    year_end.answer("approve")

    assert standing(year_end) == ((150, 199), 250)


def test_the_year_end_check_can_be_edited(year_end):
    values = {"slump": "off", "modifier": "+10"}
    year_end.give(Amend(matter=year_end.matters[0].id, values=values))
    year_end.answer("approve")

    assert "Score checked: 230 (220, +10 from the DM)" in year_end.told()
    assert "slump" not in year_end.told()


def test_a_dropped_check_keeps_the_band_and_still_starts_the_year_afresh(year_end):
    year_end.answer("veto")
    assert standing(year_end) == ((230, 269), 250)


def test_a_check_can_be_rerolled_and_outlives_the_domain_s_land(year_end, dice):
    dice.script("dominion.slump", 6)
    year_end.answer("reroll")
    year_end.arrange(lambda game: transfer_land(game, [game.get(Hex, "0101")], None, "Lost"))
    year_end.answer("approve")
    assert standing(year_end) == ((200, 229), 250)
