"""A change of ruler."""

from dataclasses import replace

from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import capital, signed
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.dominion.confidence.succession import (
    PeopleReacted,
    SuccessionAsked,
)
from demesne_rules.systems.dominion.confidence.unruled import RulerOverthrown

words = Wording()

REACTIONS = {
    None: ("none", "The people hardly look up from their work."),
    "V": ("violent", "The militia marches on every stronghold. Expect sabotage, and knives."),
    "U": ("unfavorable", "The people liked things better as they were."),
    "A": ("acceptable", "The people will wait and see."),
    "F": ("favorable", "The people cheer the new ruler through the streets."),
}


@words
def _succession_asked(fact: SuccessionAsked, reader: Reader) -> Report:
    report = word(fact.asked, reader)
    text = "The people react to losing the old ruler, and confidence starts from a new base."
    why = "inherited" if fact.inherited else "the new ruler's own; heir:True passes the old one on"
    titles = " → ".join(dict.fromkeys((fact.old_title.shown, fact.new_title.shown)))
    lines = [*report.lines, Line("Title", titles, why)]
    return replace(report, text=f"{text} {report.text}".strip(), lines=lines)


@words
def _people_reacted(fact: PeopleReacted, reader: Reader) -> Report:
    (score,), (reaction, text) = fact.changes, REACTIONS[fact.reaction]
    lines = [
        Line("Reaction", reaction, f"the old ruler was {fact.old_alignment}, at {score.before}"),
        score.line(f"the new ruler's base is {fact.base}"),
        Line("Title", fact.title.shown),
    ]
    if fact.next_check:
        lines.append(Line("At the next check only", signed(fact.next_check)))
    title = f"A new ruler in {name_of(reader.view, fact.domain)}"
    result = f"Reaction: {reaction} · {score.line().plain}"
    return Report(title, text, lines, rolls=fact.rolls, result=result)


@words
def _ruler_overthrown(fact: RulerOverthrown, reader: Reader) -> Report:
    title = f"{capital(fact.ruler)} is overthrown"
    text = "The peasants have risen in open revolution, and put another in the seat."
    return Report(title, text, tone="bad")
