"""The line that stands for a report in the inbox and the chronicle."""

import pytest

from demesne_bot.render.cards import cards
from demesne_rules.engine.upgrades.realm.card_results import CARD_RESULTS
from demesne_rules.engine.words.reports import Line, Report, Section

GOLD = Line("Gold", "1,200 gp", "2 × 600")
OPENINGS = [
    (Report("T", "St. Ives burns. All flee.", [GOLD]), "St. Ives burns."),
    (Report("T", "**A\\B** <@1> @here\nMore"), "**A\\B** <@1> @here"),
    (Report("T", lines=[GOLD, Line("More")]), "Gold: 1,200 gp (2 × 600)"),
    (Report("T", sections=[Section("No", []), Section("In", [GOLD])]), "Gold: 1,200 gp (2 × 600)"),
    (Report("T", "word " * 100), "word " * 39 + "…"),
    (Report("T"), ""),
]


def test_a_result_is_listed_in_place_of_the_flavour_and_stays_text():
    (card,) = cards(Report("Famine", "The reeves ride in.", result="*40* die\nin <@1>"))

    assert card.gist == r"\*40\* die in \<@1\>"


@pytest.mark.parametrize(("report", "opening"), OPENINGS)
def test_the_opening_stands_in_and_an_old_card_gets_the_same(report, opening):
    (card,) = cards(report)

    assert card.result == opening
    assert CARD_RESULTS.card(card.model_dump(exclude={"result"})) == card.model_dump()
