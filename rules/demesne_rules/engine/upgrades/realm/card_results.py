"""A card of format 1 has no `result`, so one is read out of its markdown."""

import re
from textwrap import shorten

from demesne_rules.engine.upgrades.step import Body, Step

_HEADING = re.compile(r"\A\*\*(?:\\.|[^\\*\n])*\*\*\n(?=.)")
_MARKUP = re.compile(r"\\(.)|\*\*|(?<=@)\u200b")
_SENTENCE_END = re.compile(r"(?<!\b[A-Z]\.)(?<!\b[A-Z][a-z]\.)(?<=[.!?]) ")


def _with_result(card: Body) -> Body:
    if not card.get("title"):
        return card
    line = _HEADING.sub("", card.get("body", "")).strip().partition("\n")[0]
    sentence = _SENTENCE_END.split(_MARKUP.sub(r"\1", line))[0]
    return card | {"result": shorten(sentence, 200, placeholder=" …", break_on_hyphens=False)}


CARD_RESULTS = Step(2, card=_with_result)
