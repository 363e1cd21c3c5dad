"""Wording does not wear out."""

import pytest

from demesne_rules.campaign.house_rules.files import KINDS
from demesne_rules.engine.audience import EVERYONE, court
from demesne_rules.engine.calendar import YEAR, Clock
from demesne_rules.engine.words.phrases import REMEMBERED, aside, deal
from demesne_rules.engine.words.reports import Report
from tests.harness.flavour import court_posts, flavour
from tests.harness.realm import ASHFORD, barony


@pytest.mark.parametrize(("seed", "answers"), [("first", 2), ("second", 9)])
def test_no_sentence_of_flavour_comes_more_than_three_times_in_three_years(seed, answers):
    counts = flavour(court_posts(seed, answers=answers))
    assert len(counts) > 50
    assert {sentence: times for sentence, times in counts.items() if times > 3} == {}


def test_sentences_that_differ_in_a_name_or_a_number_are_counted_as_one():
    texts = (
        "Jory Tallow has seen four hill giants north-east of Ashford Downs (0101). It costs 5 gp.",
        "Aldith Crane has seen a lone chimera south of Gull Strand (0302). Use /spy.",
    )
    assert list(flavour(Report("Seen", text) for text in texts).values()) == [2]


def test_a_list_is_used_up_before_it_repeats_however_much_else_is_dealt():
    def play(game):
        dealt = []
        for number in range(5):
            dealt.append(deal(game, EVERYONE, "abcde"))
            for other in range(210):
                deal(game, EVERYONE, [f"{number} {other}"])
        return dealt

    assert sorted(barony("liege").arrange(play)) == list("abcde")


def test_the_deck_can_remember_every_printed_phrase():
    quotes = sum(source.count('"') for kind in KINDS.values() for source in kind.data_files())
    assert quotes // 2 < REMEMBERED


def test_an_aside_rests_for_a_year():
    def read_in(week):
        realm.arrange(lambda game: game.put(game.one(Clock).with_(week=week)))
        return realm.arrange(lambda game: aside(game, court(ASHFORD), ["Dogs bark."]))

    realm = barony("liege")
    assert [read_in(week) for week in (0, 1, YEAR, YEAR + 1)] == [
        "Dogs bark.",
        "",
        "",
        "Dogs bark.",
    ]
