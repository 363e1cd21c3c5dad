"""How an encounter reads on the DM's desk, and then in its court."""

from collections.abc import Sequence
from dataclasses import replace

from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.realm.views.incidents import challenge
from demesne_rules.systems.encounters.checks import ChoiceDelayed, Fork
from demesne_rules.systems.encounters.encounter import Encounter

words = Wording()


def encounter_card(
    encounter: Encounter, reader: Reader, lines: Sequence[Line], *advice: Line
) -> Report:
    """The desk's summary quotes the lines with a value, in their order and as far as they fit."""
    view, aside = reader.view, []
    if not encounter.published:
        gap = [Line(blank)] if (blank := encounter.gap(view)) else []
        kinds = [band.creature for band in encounter.bands()]
        ratings = [Line(capital(kind.name), challenge(kind.cr)) for kind in kinds]
        aside = [Section("For you alone", [*gap, *ratings, *advice])]
    rolls = () if encounter.is_edited else encounter.rolls
    return Report(encounter.title(view), encounter.told(view), lines, aside, rolls)


@words
def _fork(fork: Fork, reader: Reader) -> Report:
    view, both = reader.view, (("First", fork.first), ("Second", fork.second))
    # These are for the desk's summary, which quotes no section.
    lines = [] if fork.published else [Line(place, each.in_short(view)) for place, each in both]
    advice = []
    if fork.first.gap(view) or fork.second.gap(view):
        advice.append(Line("If they choose one with a blank, it comes back to you."))
    card = encounter_card(fork, reader, lines, *advice)
    choices = [(place, word(each, reader)) for place, each in both]
    sections = [Section(f"{place}: {c.title}", [Line(c.text), *c.lines]) for place, c in choices]
    return replace(card, sections=[*sections, *card.sections])


@words
def _delayed(fact: ChoiceDelayed, reader: Reader) -> Report:
    text = "The DM has a detail to settle first. You will hear again."
    return Report(fact.chosen.title(reader.view), text)
