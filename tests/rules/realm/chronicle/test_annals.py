"""The record of each year, and its review."""

from functools import partial

from demesne_rules.engine.audience import EVERYONE
from demesne_rules.engine.calendar import Calendar, Clock
from demesne_rules.engine.words.wording import Reader, word
from demesne_rules.realm.chronicle.annals import (
    Annal,
    YearReviewed,
    annals_to_date,
    holders_through,
)
from demesne_rules.realm.chronicle.gazette import TurnOpened, write_up
from demesne_rules.realm.chronicle.headlines import Headline, headlines_of_year, keep_headlines
from demesne_rules.realm.domains.ending import end_domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.land.tenure import transfer_land
from demesne_rules.realm.views.chronicle.annals import biggest_news, charts_of
from demesne_rules.systems.liege.unrest.revolts import RevoltBegan
from demesne_rules.systems.mandate.nations.creation import AddSamples
from tests.harness.realm import ASHFORD, CARROW, CROWN, Realm, kingdom


def at_week(realm, week):
    realm.arrange(lambda game: game.put(game.one(Clock).with_(week=week)))


def test_a_year_that_began_without_annals_is_reviewed_from_its_first_turn():
    realm = kingdom()
    at_week(realm, 88)
    realm.advance()
    realm.arrange(lambda game: transfer_land(game, [game.get(Hex, "0202")], ASHFORD, "A gift"))
    news = [Headline(week=90, weight=n, text=f"News {n}.") for n in range(90, 98)]
    news += [Headline(week=91, weight=97, text=f"Revolt {n}.") for n in range(3)]
    realm.arrange(lambda game: keep_headlines(game, news, 90))
    assert "in review" not in realm.told(EVERYONE)
    realm.advance()

    told = realm.told(EVERYONE)
    assert "Year 2 in review\nAshford is now the greatest domain, with 2 hexes." in told
    assert "The annals begin in mid-summer, year 2." in told
    assert "Ashford: from 1 hex to 2 hexes\nCarrow: from 2 hexes to 1 hex" in told
    assert "Summer · News 93." in told
    assert "News 92." not in told
    assert told.count("Revolt") == 1
    assert [annal.gained for annal in realm.world.all(Annal)[1:]] == [{ASHFORD: "0202"}]


def test_one_week_s_news_is_reviewed_in_the_order_in_which_it_happened():
    realm = kingdom()
    for weights in ((40, 60), (90,)):
        news = [Headline(week=1, weight=n, text=f"News {n}.") for n in weights]
        realm.arrange(partial(keep_headlines, headlines=news, week=0))

    lines = biggest_news(realm.world, headlines_of_year(realm.world, 0))

    assert [line.label[-3:] for line in lines] == ["40.", "60.", "90."]


def test_a_domain_s_gains_and_losses_are_reviewed_apart():
    realm = kingdom()
    realm.advance("week")
    (before,) = realm.world.all(Annal)
    changed = before.figures[CARROW] | {"land": 3, "vassals": 0}
    after = before.with_(figures=before.figures | {CARROW: changed})

    review = word(YearReviewed(44, before, after), Reader(realm.world, 48))

    assert {heading: [line.plain for line in lines] for heading, lines in review.sections[1:]} == {
        "Who rose": ["Carrow: from 2 hexes to 3 hexes"],
        "Who fell": ["Carrow: from 1 vassal to 0 vassals"],
    }


def test_the_annals_hold_no_hidden_land_and_follow_a_domain_to_its_end():
    realm = kingdom()
    realm.arrange(lambda game: game.put(game.get(Hex, "0202").with_(hidden=True)))
    realm.advance("week")
    realm.arrange(lambda game: end_domain(game, ASHFORD, None))

    annals = annals_to_date(realm.world)
    assert [dict(holders) for holders in holders_through(annals)] == [
        {"0101": ASHFORD, "0201": CARROW, "0301": CROWN},
        {"0201": CARROW, "0301": CROWN},
    ]
    assert annals[0].figures[CARROW] == {"land": 1, "title": 3, "vassals": 1}
    assert charts_of(realm.world, annals)[0].lines[ASHFORD] == [(0, 1), (1, 0)]


def test_under_mandate_alone_nations_are_compared_by_magnitude():
    realm = Realm(systems=("mandate",))
    realm.give(AddSamples())
    at_week(realm, 47)
    realm.advance("week")

    review = next(news.report for news in realm.notices if "in review" in news.report.title)
    assert "with Magnitude" in review.text
    charts = charts_of(realm.world, realm.world.all(Annal))
    assert [chart.measure.name for chart in charts] == ["Magnitude"]


def test_headlines_follow_the_calendar_s_year_and_its_last_turn_is_its_own():
    realm = kingdom(systems=("dominion", "liege"))
    realm.arrange(lambda game: game.put(Calendar(new_year=1)))
    realm.advance()

    def end_the_turn(game):
        game.tell(EVERYONE, RevoltBegan("The Vale", ASHFORD, ""))
        game.tell(EVERYONE, TurnOpened(2, 0, 4))
        write_up(game)

    realm.arrange(end_the_turn)
    later = [Headline(week=5, weight=99, text=f"Later {n}.") for n in range(30)]
    realm.arrange(lambda game: keep_headlines(game, later, 5))

    assert [each.text[:18] for each in headlines_of_year(realm.world, 0)] == ["Revolt in The Vale"]
    assert {each.week for each in headlines_of_year(realm.world, 4)} == {5}
