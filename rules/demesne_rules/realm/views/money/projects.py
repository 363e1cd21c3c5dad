"""Projects: their news, and the list of what is being built and what could be."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.ledger import net_lines
from demesne_rules.engine.money import gp
from demesne_rules.engine.system import Slot
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import capital, counted
from demesne_rules.engine.words.wording import Reader, Wording, word
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import Hex
from demesne_rules.realm.military.combat.tables import WarTables
from demesne_rules.realm.projects.ending import Abandoned, Cancelled, Cancelling, require_builders
from demesne_rules.realm.projects.projects import Project, Terms, projects_of
from demesne_rules.realm.projects.starting import WorkBegun
from demesne_rules.realm.projects.tables import Benefit, WorksTables
from demesne_rules.realm.projects.works import Works, benefit_of, has_effect, percent_of, walls_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import Figure, lines_of

words = Wording()


class Builder(NamedTuple):
    terms: type[Terms]
    progress: Callable[[World, Project[Any]], Figure]
    price_list: Callable[[World, Domain], Iterable[Section]]


BUILDERS = Slot[Builder]()
"""How a system's projects are listed."""


def building_report(view: World, domain: Domain) -> Report:
    require_builders(view)
    builders = {builder.terms: builder for builder in view.provided(BUILDERS)}
    under_way = [builders[type(p.terms)].progress(view, p) for p in projects_of(view, domain.id)]
    sections = [
        Section("Under way", lines_of(under_way)),
        Section("Finished", lines_of(works_figures(view, domain.id))),
        *(part for builder in builders.values() for part in builder.price_list(view, domain)),
    ]
    return Report(f"Projects of {domain.name}", sections=sections)


def effect_of(view: World, kind: str) -> str:
    """What a finished work does. Nothing, for one that the table of works does not know."""
    tables = view.tables(WorksTables)
    if walls := walls_of(view, kind):
        row = view.tables(WarTables).walls[walls]
        siege = f"a siege counts down from {row.holds_out}"
        return f"its defenders add {row.bonus} in an assault, and {siege}"
    if (benefit := benefit_of(view, kind)) is None:
        return ""
    if not has_effect(view, benefit):
        return "nothing in the books, under this campaign's rules"
    income = "resource income" if view.has_rules_for(Subject.INCOME) else "labour"
    return {
        Benefit.CONFIDENCE: f"+{tables.confidence} confidence when finished, and at each new year",
        Benefit.LOOKOUT: "sight of the neighbouring hexes; raids do "
        f"{tables.raid_percent}% of their harm in its region",
        Benefit.RESOURCES: f"{percent_of(view, kind)}% more {income} in its region",
        Benefit.PORT: "counts as a port, which brings more visitors",
        Benefit.STORES: "relief from the stores counts for more in its region",
    }[benefit]


def works_figures(view: World, domain: DomainId) -> Iterator[Figure]:
    rule = (
        "What has been finished there. It goes with the land. "
        "One of a kind counts in a region, unless /build list says otherwise."
    )
    for works in view.where(Works, "domain", domain):
        if (hex_ := view.find(Hex, works.hex)) and hex_.holder == domain:
            kinds = (f"{kind} ×{n}" if n > 1 else kind for kind, n in Counter(works.built).items())
            effects = {kind: does for kind in works.built if (does := effect_of(view, kind))}
            lines = [Line(capital(kind), does) for kind, does in effects.items()]
            note = "; ".join(effects.values())
            yield Figure(f"Built in hex {works.hex}", ", ".join(kinds), rule, lines, note=note)


@words
def _work_begun(fact: WorkBegun, reader: Reader) -> Report:
    lines = word(fact.quote, reader).lines
    return Report(f"Work begins on {fact.quote.what}", lines=lines, tone="good")


@words
def _abandoned(fact: Abandoned, reader: Reader) -> Report:
    money = "What was spent on the work is lost."
    if fact.setback.refunded:
        money = "All that you paid is returned."
    text = f"{capital(fact.setback.explained(reader.view))}. {money}"
    return Report(f"{fact.project.name}: abandoned", text, net_lines(fact.changes), tone="bad")


@words
def _cancelling(fact: Cancelling, reader: Reader) -> Report:
    done, whole, unit = fact.progress
    text = f"{done} of {counted(whole, unit)} done. Unfinished work earns nothing."
    return Report(f"Cancel: {fact.project.name}?", text, _refund_lines(fact))


@words
def _cancelled(fact: Cancelled, reader: Reader) -> Report:
    lines = [*_refund_lines(fact), *net_lines(fact.changes)]
    return Report(f"{fact.project.name}: cancelled", lines=lines)


def _refund_lines(fact: Cancelling | Cancelled) -> list[Line]:
    cash, in_kind, working = fact.refund
    return [
        Line("Returned", gp(cash + in_kind), f"{gp(in_kind)} in kind" if in_kind else working),
        Line("Lost", gp(fact.project.terms.paid - cash - in_kind)),
    ]
