"""Goals, the end of a campaign, and what its standings give away."""

import pytest

from demesne_rules.campaign.decide import decide
from demesne_rules.campaign.soundness import check_sheets
from demesne_rules.campaign.turn import Advance
from demesne_rules.engine.audience import DM, EVERYONE, REFEREE, Actor, court
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.game import Unconfirmed
from demesne_rules.engine.refusal import Refusal
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.goals.campaign_end import (
    CampaignEnd,
    EndCampaign,
    Reopen,
    SetEndDate,
    has_ended,
)
from demesne_rules.realm.goals.goals import AwardGoal, DropGoal, Goal, SetGoal
from demesne_rules.realm.goals.standings import Reveal, standings_of
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.money.payments import Pay
from demesne_rules.realm.money.treasury import move_cash
from demesne_rules.realm.views.chronicle.goals import court_goals, every_goal
from tests.harness.realm import ASHFORD, CARROW, CROWN, kingdom, plain


def progress(realm, domain=ASHFORD):
    return plain(court_goals(realm.world.seen_by(court(domain)), realm.world.get(Domain, domain)))


def ranks(realm, reveal=Reveal.NOTHING):
    return [(p.rank, p.domain, p.points) for p in standings_of(realm.world, reveal).placings]


def hide(realm, key):
    realm.arrange(lambda game: game.put(game.get(Hex, key).with_(hidden=True)))


def test_a_court_sees_how_it_stands_in_each_kind_of_goal():
    realm = kingdom(ashford={"treasury": 1200})
    realm.give(SetGoal(measure="treasury", target="1k", points=2))
    realm.give(SetGoal(measure="people", target="4,000"))
    realm.give(SetGoal(measure="title", target="Count"))
    realm.give(SetGoal(place="0201"))
    realm.give(SetGoal(text="Slay the wyrm", domain="Ashford", points=5))

    assert progress(realm).splitlines()[1:] == [
        "You have 2 of 10 points. What counts is how things stand at the end.",
        "Have 1,000 gp in the treasury: met (now 1,200 gp; 2 points)",
        "Rule 4,000 people: not met (now 3,000 people; 1 point)",
        "Rank as Count or higher: not met (now Baron; 1 point)",
        "Hold hex 0201: not met (Carrow holds it; 1 point)",
        "Slay the wyrm: not met (the DM awards it; 5 points; secret)",
    ]
    assert "wyrm" not in progress(realm, CARROW)
    assert "Count or higher: met" in progress(realm, CROWN)
    public = plain(every_goal(realm.world.seen_by(EVERYONE)))
    assert "Have 1,000 gp in the treasury (2 points)" in public
    assert "Ashford" not in public


def test_a_secret_goal_is_set_awarded_and_dropped_in_its_court_alone():
    realm = kingdom()
    for order in (
        SetGoal(text="Slay the wyrm", domain="Ashford"),
        AwardGoal(goal="Ashford: Slay the wyrm"),
        AwardGoal(goal="Ashford: Slay", met=False),
        DropGoal(goal="Ashford: Slay"),
    ):
        realm.refuses(order, "Only a DM", Actor(7))
        assert [news.audience for news in realm.give(order).news] == [court(ASHFORD)]
    assert not realm.world.all(Goal)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        (SetGoal(), "one of three things"),
        (SetGoal(text="Win", place="0101"), "one of three things"),
        (SetGoal(measure="land"), "both a measure and its target"),
        (SetGoal(measure="Magnitude", target="3"), "no measure in this campaign"),
        (SetGoal(measure="land", target="lots"), "no target for land"),
        (SetGoal(measure="land", target="0"), "above 0"),
        (SetGoal(measure="title", target="pope"), "write baron"),
        (SetGoal(measure="land", target="2"), "already a goal"),
        (SetGoal(place="0202"), "know of no hex 0202"),
        (SetGoal(place="0202", domain="Ashford"), "know of no hex 0202"),
        (AwardGoal(goal="Hold 2 hexes", domain="Ashford"), "The books judge"),
        (SetEndDate(year=0), "has passed"),
        (SetEndDate(year=1, season="monsoon"), "The seasons are Fall"),
        (SetEndDate(year=10**12), "at most 1,000 years"),
        (Reopen(), "has not ended"),
    ],
)
def test_a_bad_order_is_refused_with_its_cause(order, cause):
    realm = kingdom()
    hide(realm, "0202")
    realm.give(SetGoal(measure="land", target="2"))
    realm.refuses(order, cause)


def test_no_secret_moves_the_standings_unless_it_is_revealed():
    realm = kingdom()
    realm.give(SetGoal(measure="treasury", target="900k", points=3))
    realm.give(SetGoal(measure="land", target="2"))
    hide(realm, "0202")
    before = standings_of(realm.world, Reveal.NOTHING)

    realm.arrange(lambda game: move_cash(game, ASHFORD, 10**8, "A hoard"))
    realm.give(SetGoal(place="0202", domain="Carrow", points=9))

    assert standings_of(realm.world, Reveal.NOTHING) == before
    # One hex each is all that the public map shows, so titles decide.
    assert ranks(realm) == [(1, CROWN, 0), (2, CARROW, 0), (3, ASHFORD, 0)]
    assert ranks(realm, Reveal.RESULTS) == [(1, ASHFORD, 3), (2, CARROW, 1), (3, CROWN, 0)]
    assert ranks(realm, Reveal.SECRET_GOALS)[0] == (1, CARROW, 10)
    realm.give(EndCampaign(reveal="secret goals"))
    assert "Hold a hidden place: +9 (a secret goal)" in realm.told(EVERYONE)
    assert "people" not in realm.told(EVERYONE)
    realm.give(EndCampaign(reveal="figures"))
    assert "3,000 people" in realm.told(EVERYONE)
    assert "0202" not in realm.told(EVERYONE)


def test_domains_that_are_level_in_public_share_a_rank_whatever_their_books_hold():
    realm = kingdom(systems=("liege",), ashford={"overlord": None}, carrow={"overlord": None})
    assert ranks(realm) == ranks(realm, Reveal.FIGURES)
    assert [rank for rank, _, _ in ranks(realm)] == [1, 2, 2]


def test_on_its_date_the_campaign_stops_and_only_the_dm_sees_the_standings():
    realm = kingdom()
    realm.give(SetGoal(text="Found a college"))
    realm.give(SetEndDate(year=1, season="fall"))
    realm.advance(times=2)
    assert not has_ended(realm.world)
    realm.advance()

    assert "Carrow stands first" in realm.told(DM)
    assert "stands first" not in realm.told(EVERYONE)
    assert "The Gazette: late fall, year 1" in realm.told(EVERYONE)
    assert realm.world.get(CampaignEnd).standings is None
    pay = Pay(domain="Ashford", to="Carrow", amount="1")
    for order in (Advance(), pay, SetEndDate(year=9)):
        realm.refuses(order, "The campaign has ended")

    realm.give(AwardGoal(goal="Found a college", domain="Ashford"))
    with pytest.raises(Unconfirmed) as asked:
        decide(realm.world, EndCampaign(), REFEREE, realm.dice, confirmed=False)
    realm.give(EndCampaign())
    assert "1. Ashford · 1 point" in [s.heading for s in asked.value.warning.sections]
    assert "Ashford stands first" in realm.told(EVERYONE)
    realm.refuses(EndCampaign(), "published already")

    realm.give(Reopen())
    realm.give(pay)
    realm.advance()
    assert not has_ended(realm.world)


def test_with_no_dm_the_standings_are_published_on_the_date():
    realm = kingdom(settings={"approval": {"all_automatic": True}})
    realm.give(SetEndDate(year=1, season="fall"))
    realm.advance("season")
    assert "Carrow stands first" in realm.told(EVERYONE)


def test_a_long_turn_stops_at_the_end_of_a_year_that_changes_in_mid_season():
    realm = kingdom()
    realm.arrange(lambda game: game.put(Calendar(new_year=4).numbered(0, 1042)))
    realm.give(SetEndDate(year=1042))
    realm.advance("season", times=2)
    assert (realm.world.week, has_ended(realm.world)) == (16, True)
    assert "Year 1042 in review" in realm.told(EVERYONE)


def test_an_import_with_a_goal_that_cannot_be_judged_is_refused():
    realm = kingdom()
    realm.arrange(lambda game: game.put(Goal(id="1", text="Be adored", measure="love")))
    with pytest.raises(Refusal, match="its goals and standings"):
        check_sheets(realm.world)
