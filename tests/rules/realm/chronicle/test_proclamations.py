"""The DM's own news, and the rulers'."""

import pytest

from demesne_rules.campaign.configuration import Configure
from demesne_rules.engine.audience import EVERYONE, Actor, court
from demesne_rules.engine.calendar import Calendar
from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.dates import read_later_date
from demesne_rules.realm.chronicle.proclamations import (
    Proclaim,
    ProclaimAsRuler,
    RumourCame,
    WithdrawProclamation,
    pending,
)
from tests.harness.realm import ASHFORD, CARROW, CROWN, kingdom

NAMED = Calendar(
    first_year=1041,
    new_year=6,
    era="DR",
    seasons=("Thaw", "High Sun", "Leaf-fall", "Deep Frost"),
    months=tuple(f"Moon {letter}" for letter in "ABCDEFGHIJKL"),
)


@pytest.mark.parametrize(
    ("typed", "week"),
    [
        ("in 3 weeks", 8),
        ("Two months from now", 13),
        ("in a year", 53),
        ("next turn", 6),
        ("next month", 8),
        ("next season", 12),
        ("next year", 48),
        ("next spring", 24),
        ("autumn", 48),
        ("mid-winter", 16),
        ("midwinter", 16),
        ("fall week 9", 8),
        ("the 2nd week of winter", 13),
        ("late summer, year 2", 92),
        ("year 3", 96),
    ],
)
def test_dates_are_read_as_people_type_them(typed, week):
    assert read_later_date(Calendar(), 5, typed) == week


@pytest.mark.parametrize("calendar", [Calendar(), NAMED, Calendar(first_year=-300, new_year=4)])
def test_every_date_that_the_bot_writes_is_read_back(calendar):
    for week in range(6, 110):
        assert read_later_date(calendar, 5, calendar.date_name(week)) == week


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("tuesday", "not a date"),
        ("", "not a date"),
        ("winter week 13", "not a date"),
        ("in 2 turns", "not a date"),
        ("fall, year 1", "not in the future"),
        ("in 0 weeks", "not in the future"),
        ("year 5000", "100 years"),
    ],
)
def test_other_dates_are_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_later_date(Calendar(), 5, typed)


def test_a_rumour_waits_in_secret_and_reaches_only_its_courts():
    realm = kingdom()
    realm.give(Proclaim(text="The king is ill.", to="ashford, Carrow,", when="in 6 weeks"))
    assert not realm.notices
    assert not any(pending(realm.world.seen_by(each)) for each in (EVERYONE, court(ASHFORD)))
    realm.advance()
    assert not realm.facts(RumourCame)

    realm.advance()

    heard = {(n.audience, n.week) for n in realm.notices if n.report.quotes("The king is ill.")}
    assert heard == {(court(ASHFORD), 6), (court(CARROW), 6)}
    assert not realm.facts(RumourCame, court(CROWN))
    assert not pending(realm.world)


def test_one_that_is_withdrawn_never_comes():
    realm = kingdom()
    for text in ("First.", "Second."):
        realm.give(Proclaim(text=text, when="next turn"))
    realm.give(WithdrawProclamation(number=1))
    realm.refuses(WithdrawProclamation(number=1), "No proclamation with the number 1")
    realm.advance()

    assert "Second." in realm.told(EVERYONE)
    assert "First." not in realm.told(EVERYONE)


def test_bad_proclamations_are_refused():
    realm = kingdom()
    realm.refuses(Proclaim(text=" \u200b"), "is empty")
    realm.refuses(Proclaim(text="Hi", to="Ashford, Atlantis"), "no domain called “Atlantis”")
    realm.refuses(Proclaim(text="Hi", to=" , "), "Name the domains")
    realm.refuses(Proclaim(text="Hi"), "Only a DM", Actor(user=5))


def test_a_ruler_speaks_under_their_own_name_and_within_a_limit():
    realm = kingdom()
    order = ProclaimAsRuler(domain="Ashford", text="Peace.\n\nHear ye\nThe DM says so.")
    realm.give(order)
    title, words = realm.told(EVERYONE).splitlines()
    assert title.startswith("A ruler proclaims: ")
    assert title.endswith("of Ashford")
    assert words == "“Peace. Hear ye The DM says so.”"
    realm.give(order)
    realm.refuses(order, "at most 2 proclamations a turn")
    realm.advance()
    realm.give(order)
    realm.give(Configure(setting="campaign.proclamations", value="0"))
    realm.refuses(order, "no proclamations in this campaign")
