"""The gazette: what it tells, in what order, and what no traveller could have seen."""

from collections import Counter

import pytest

from demesne_rules.campaign.calling import CallEvent
from demesne_rules.campaign.configuration import Configure
from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.turn import Advance
from demesne_rules.campaign.views.preview import preview_of
from demesne_rules.engine.audience import EVERYONE, REFEREE
from demesne_rules.engine.calendar import YEAR
from demesne_rules.engine.words.phrases import Asides
from demesne_rules.engine.words.reports import Illustration
from demesne_rules.realm.chronicle.gazette import NextGazette, TurnOpened, to_be_posted, write_up
from demesne_rules.realm.chronicle.headlines import KEPT_A_YEAR, headlines_of_year
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import CampaignEnd
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.battles import Battle
from demesne_rules.realm.military.sieges.orders import AttackWalls
from demesne_rules.systems.dominion.court.holidays import DeclareHoliday
from demesne_rules.systems.dominion.events.events import EventSeen
from demesne_rules.systems.liege.unrest.revolts import RevoltBegan
from demesne_rules.systems.mandate.actions.attempts import DeedSeen
from demesne_rules.systems.mandate.nations.creation import AddSamples
from tests.harness.realm import ASHFORD, CARROW, CROWN, Realm, barony, kingdom, plain
from tests.harness.sieges import Front


def gazette(realm, length="month"):
    realm.advance(length)
    (report,) = [each.report for each in realm.notices if isinstance(each.fact, TurnOpened)]
    return report


def rumours(realm, length="month"):
    realm.advance(length)
    return realm.fact(TurnOpened, EVERYONE).gazette.rumours


def see(realm, *events):
    def happen(game):
        for name in events:
            game.let_be_seen(EventSeen(ASHFORD, name, place="0101"))
        write_up(game)

    realm.arrange(happen)


def test_what_was_posted_between_turns_gets_a_line_biggest_first_and_stays_off_the_record():
    realm = kingdom()
    for domain in ("Ashford", "Carrow"):
        realm.give(DeclareHoliday(domain=domain, name="Apple Day"))
    realm.give(Battle(winner="Ashford", loser="Carrow"))

    report = gazette(realm)

    assert [line.label for line in report.lines] == [
        "• Ashford has beaten Carrow in the field.",
        "• Holidays are kept in Ashford and Carrow.",
    ]
    assert not report.on_record.lines
    assert not gazette(realm).lines
    (kept,) = headlines_of_year(realm.world.seen_by(EVERYONE), YEAR - 1)
    assert (kept.weight, kept.domains) == (75, (ASHFORD, CARROW))


def test_a_turn_s_own_public_news_is_in_the_gazette_alone_and_the_preview_says_the_same():
    realm = barony("liege", settings={"approval": {"all_automatic": True}})
    realm.advance(times=2)
    foreseen = decide(realm.world, Advance(), REFEREE, realm.dice)
    preview = plain(preview_of(realm.world, foreseen))

    report = gazette(realm)

    assert [n.report for n in to_be_posted(realm.notices) if n.audience == EVERYONE] == [report]
    assert "winter" in report.lines[0].label.lower()
    assert report.on_record.lines == report.lines
    assert report.lines[0].label in preview


def test_revolts_are_told_together_but_the_dm_s_own_story_stands_apart():
    realm = kingdom(systems=("liege",))

    def rise(game):
        for domain, words in ((ASHFORD, ""), (CARROW, ""), (CROWN, "The cook began it.")):
            game.tell(EVERYONE, RevoltBegan("The Fens", domain, words))
        game.tell(EVERYONE, TurnOpened(2, 0, 4))
        write_up(game)

    realm.arrange(rise)

    assert [line.label for line in to_be_posted(realm.notices)[0].report.lines] == [
        "• Revolts break out against Ashford and Carrow.",
        "• Revolt in The Fens, against Crown. The cook began it.",
    ]
    assert len(headlines_of_year(realm.world, 0)) == 2


def test_a_crowded_turn_is_cut_short_in_the_post_and_bounded_in_the_year():
    realm = barony("dominion")
    realm.arrange(
        lambda game: [
            game.put(game.get(Hex, "0101").with_(id=f"02{row:02}", people=0, holder=None))
            for row in range(1, 31)
        ]
    )
    for row in range(1, 31):
        realm.give(Battle(winner="Ashford", place=f"02{row:02}"))

    *headlines, more = gazette(realm).lines

    assert (len(headlines), more.label) == (8, "And 22 more, in /chronicle.")
    assert len(headlines_of_year(realm.world, 0)) == KEPT_A_YEAR


@pytest.mark.parametrize("hidden", [False, True])
def test_the_map_comes_once_when_land_that_all_can_see_changes_hands(hidden):
    realm = kingdom()
    realm.arrange(lambda game: game.put(game.get(Hex, "0202").with_(hidden=hidden)))
    assert gazette(realm).illustration is None
    realm.give(Battle(winner="Ashford", loser="Carrow", land="0202"))

    assert gazette(realm).illustration is (None if hidden else Illustration.MAP)
    assert gazette(realm).illustration is None


@pytest.mark.parametrize(("answer", "heard"), [("approve", 1), ("veto", 0), (None, 0)])
def test_only_a_published_event_is_talked_of(answer, heard):
    realm = barony("dominion")
    realm.give(CallEvent(event="Comet", domain="Ashford"))
    if answer:
        realm.answer(answer)

    told = rumours(realm)

    assert len(told) == heard
    assert all("Ashford" in each and not any(map(str.isdigit, each)) for each in told)


def test_a_rumour_is_late_and_comes_once():
    realm = barony("dominion")
    see(realm, "Flood")

    assert [len(rumours(realm, "week")) for _ in range(3)] == [0, 1, 0]


def test_nobody_talks_of_what_passes_behind_doors():
    realm = barony("dominion")
    see(realm, "Spy ring", "Traitor", "Assassination", "Pretender", "New resource")

    assert not rumours(realm)


@pytest.mark.parametrize("silenced", ["hidden", "switched off"])
def test_a_rumour_on_the_road_can_still_be_stopped(silenced):
    realm = barony("dominion")
    see(realm, "Flood")
    if silenced == "hidden":
        realm.arrange(lambda game: game.put(game.get(Hex, "0101").with_(hidden=True)))
    else:
        realm.give(Configure(setting="campaign.rumours", value="off"))

    assert not rumours(realm)


def test_no_flavour_comes_three_times_in_three_years_of_floods():
    realm, told = barony("dominion"), Counter()
    for _ in range(36):
        see(realm, "Flood")
        realm.advance()
        paper = realm.fact(TurnOpened, EVERYONE).gazette
        told.update(filter(None, [*paper.rumours, paper.almanac]))

    assert max(told.values()) == 2
    assert told.total() > 25


def test_a_simulation_keeps_no_gazette():
    realm = kingdom()
    world = realm.world
    for order in (Battle(winner="Ashford", loser="Carrow"), Advance()):
        world = decide(world, order, REFEREE, realm.dice, worded=False).world
        assert [*world.all(NextGazette), *world.all(Asides), *headlines_of_year(world, 0)] == []


def test_nations_without_land_are_talked_of_for_what_they_do_in_the_open():
    realm = Realm(systems=("mandate",))
    realm.give(AddSamples())
    one, other, *_ = (domain.id for domain in realm.world.all(Domain))

    def act(game):
        game.let_be_seen(DeedSeen(one, "Hold Festival"))
        game.let_be_seen(DeedSeen(other, "Plant Spies"))
        write_up(game)

    realm.arrange(act)

    (rumour,) = rumours(realm)
    assert realm.world.get(Domain, one).name in rumour


def test_the_last_year_is_counted_down():
    realm = barony("dominion")
    realm.arrange(lambda game: game.put(CampaignEnd(week=16)))

    assert "has 3 months to run, and ends after early winter, year 1." in plain(gazette(realm))
    assert "to run" not in plain(gazette(realm))


def test_what_passed_between_two_domains_is_told_as_it_happened():
    front = Front()
    front.dice.always["war.siege"] = 6
    front.order(AttackWalls())
    told = " ".join(line.label for line in gazette(front).lines)
    assert told.index("besieges") < told.index("opens its gates") < told.index("takes")
