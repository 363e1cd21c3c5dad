import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from demesne_bot.render.cards import cards, escape, pages
from demesne_rules.engine.words.reports import Line, Report


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("**x**", r"\*\*x\*\*"),
        ("[a](https://b)", r"\[a\](https\://b)"),
        ("<@1> <t:1>", r"\<@1\> \<t:1\>"),
        ("a\n# b\n -# c\n> d", "a\n\\# b\n \\-# c\n\\> d"),
        ("@here", "@\u200bhere"),
        ("north-east, 1 + 1", "north-east, 1 + 1"),
    ],
)
def test_escaping(typed, sent):
    assert escape(typed) == sent


@given(st.text("a*\\\n ", max_size=30), st.integers(1, 400), st.integers(0, 300))
def test_any_report_fits_discord_and_loses_nothing(word, repeats, lines):
    report = Report(word * repeats, word * repeats, [Line("label" + word)] * lines)
    made = cards(report, 0)

    for page in pages(made):
        assert len(page) <= 10
        assert sum(card.size for card in page) <= 6000
        assert all(len(card.title) <= 256 and len(card.body) <= 4096 for card in page)
    shown = "".join(re.sub(r"\\(.)", r"\1", card.body) for card in made)
    assert "".join(shown.split()) == "".join((report.text + ("label" + word) * lines).split())
