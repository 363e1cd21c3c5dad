"""How a nation reads as it is made, grows, shrinks and falls."""

from demesne_rules.engine.refusal import Refusal
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.wording import Reader, Wording
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, called, domain_id, name_of
from demesne_rules.realm.subjects import Subject
from demesne_rules.realm.views.figures.figure import (
    lines_of,
    sections_of,
)
from demesne_rules.systems.mandate.nations.creation import (
    NationRequest,
    SheetApproved,
    SheetHandedOver,
)
from demesne_rules.systems.mandate.nations.dossier import PolicyWritten
from demesne_rules.systems.mandate.nations.enrolment import NationRose
from demesne_rules.systems.mandate.nations.size_changes import (
    Destroyed,
    GrowthUndone,
    MagnitudeChanged,
    NationFell,
    PatronFell,
    PatronShrank,
    Rebuilt,
    Resized,
)
from demesne_rules.systems.mandate.tables import MandateTables
from demesne_rules.systems.mandate.views.dossier import dossier_parts
from demesne_rules.systems.mandate.views.figures import magnitude_figure, trait_figures
from demesne_rules.systems.mandate.views.rounds.rolls import change_lines, headed
from demesne_rules.systems.mandate.views.sheet import nation_sheet

words = Wording()


@words
def _nation_request(request: NationRequest, reader: Reader) -> Report:
    world = reader.view
    title, plan = f"The nation of {request.name}", request.blueprint
    try:
        nation = plan.build(world, domain_id(request.name, request.user))
        plan.patronage(world, nation.domain)
    except Refusal as refusal:
        return Report(title, f"This cannot be approved as it stands. {refusal}")
    lines = [
        magnitude_figure(world, nation.domain, plan.magnitude).line,
        Line("Backgrounds", plan.backgrounds or "none", f"of {plan.patron}" if plan.patron else ""),
        *lines_of(trait_figures(world, nation)),
        Line("Limit", str(nation.limit)),
        Line("Willpower", str(nation.willpower)),
    ]
    text = f"{request.ruler} asks for this sheet. Its backgrounds are yours to set, under Edit."
    if called(world, request.name) is None and world.has_rules_for(Subject.LAND):
        text += " It comes with no land or treasury; /dm hex can give it land."
    return Report(title, text, lines)


@words
def _sheet_approved(fact: SheetApproved, reader: Reader) -> Report:
    return Report("Your sheet is approved", fact.note, tone="good")


@words
def _sheet_handed_over(fact: SheetHandedOver, reader: Reader) -> Report:
    return nation_sheet(reader.view, reader.view.get(Domain, fact.domain))


@words
def _policy_written(fact: PolicyWritten, reader: Reader) -> Report:
    sections = sections_of(dossier_parts(reader.view, fact.domain))
    title = f"{fact.heading} is {'cleared' if fact.cleared else 'recorded'}."
    return Report(title, sections=sections)


def _scale(view: World, size: int) -> str:
    return f"Magnitude {size}: {view.tables(MandateTables).scales[size].name}"


@words
def _nation_rose(fact: NationRose, reader: Reader) -> Report:
    text = f"It takes its place among the nations at {_scale(reader.view, fact.magnitude)}."
    return Report(f"{name_of(reader.view, fact.domain)} rises", text, tone="good")


@words
def _growth_undone(fact: GrowthUndone, reader: Reader) -> Report:
    return headed("No growth", [Line("Limit Break has undone it.")])


@words
def _resized(fact: Resized, reader: Reader) -> Report:
    hint = Line("Until the next round closes, /mandate rebuild can place the dots otherwise.")
    title = "The nation grows" if fact.grew else "The nation shrinks"
    return headed(title, [*change_lines(fact.changes), hint])


@words
def _magnitude_changed(fact: MagnitudeChanged, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)} {'grows' if fact.grew else 'shrinks'}"
    return Report(title, f"It is now of {_scale(reader.view, fact.magnitude)}.")


@words
def _rebuilt(fact: Rebuilt, reader: Reader) -> Report:
    return Report("Rebuilt", lines=change_lines(fact.changes))


@words
def _destroyed(fact: Destroyed, reader: Reader) -> Report:
    text = "Its wars and treaties end, and its leaders' motes are freed."
    return headed("The nation falls", [Line(text), Line("/mandate create starts anew.")])


@words
def _nation_fell(fact: NationFell, reader: Reader) -> Report:
    title = f"{name_of(reader.view, fact.domain)} falls"
    return Report(title, "It is a nation no more.", tone="bad")


@words
def _patron_shrank(fact: PatronShrank, reader: Reader) -> Report:
    return headed("Your patron shrinks", change_lines(fact.changes))


@words
def _patron_fell(fact: PatronFell, reader: Reader) -> Report:
    return headed("Your patron falls", change_lines(fact.changes))
