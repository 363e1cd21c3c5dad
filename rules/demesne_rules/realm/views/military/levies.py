"""Levies, with the lines that each system's terms add to them."""

from collections.abc import Sequence

from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.realm.military.forces import makeup_of
from demesne_rules.realm.military.levies import LevyAsked, LevyCalled, LevyMustered, LevyScattered
from demesne_rules.realm.views.military.roster import force_line

words = Wording()


@words
def _levy_asked(fact: LevyAsked, reader: Reader) -> Report:
    levy = fact.levy
    return Report(
        f"Call up {makeup_of(levy.muster.units)}?",
        lines=_lines(levy, _terms(levy, reader), reader),
    )


@words
def _levy_called(fact: LevyCalled, reader: Reader) -> Report:
    muster = fact.muster
    terms = _terms(fact, reader)
    text = " ".join(term.text for term in terms if term.text)
    result = [makeup_of(muster.units), *(line.plain for line in net_lines(fact.changes))]
    title = f"{name_of(reader.view, muster.domain)} calls up a levy"
    return Report(title, text, _lines(fact, terms, reader), result=" · ".join(result))


def _terms(levy: LevyCalled, reader: Reader) -> list[Report]:
    return [word(term, reader) for term in levy.terms]


def _lines(levy: LevyCalled, terms: Sequence[Report], reader: Reader) -> list[Line]:
    muster = levy.muster
    lines = [Line(muster.name, makeup_of(muster.units), f"in hex {muster.hex}")]
    if not levy.ready:
        lines.append(Line("Ready", reader.view.calendar.date_name(muster.due)))
    if levy.wages:
        later = muster.units[0].wages_from != reader.week
        lines.append(Line("Wages", f"{gp(levy.wages)} a month", "from next month" if later else ""))
    lines += [line for term in terms for line in term.lines]
    return [*lines, *net_lines(levy.changes)]


@words
def _levy_mustered(fact: LevyMustered, reader: Reader) -> Report:
    force, text = (
        fact.force,
        reader.aside(["The recruits have their spears, and know one end from the other."]),
    )
    lines = [force_line(reader.view, force)]
    return Report(f"{force.name} has mustered", text, lines, tone="good", result=force.makeup)


@words
def _levy_scattered(fact: LevyScattered, reader: Reader) -> Report:
    text = f"Hex {fact.muster.hex} has changed hands, and the recruits there have gone home."
    return Report(f"{fact.muster.name} scatters", text, tone="bad")
