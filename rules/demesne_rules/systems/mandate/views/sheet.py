"""A nation's sheet."""

from collections.abc import Iterator

from demesne_rules.engine.audience import court
from demesne_rules.engine.words.reports import Line, Report
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.figures.figure import (
    OFF_THE_SHEET,
    Part,
    lines_of,
    sections_of,
)
from demesne_rules.systems.mandate.leaders.leaders import leaders_of
from demesne_rules.systems.mandate.nations.nations import (
    Nation,
    sheet_of,
)
from demesne_rules.systems.mandate.rounds.agendas import Round, queued, slots
from demesne_rules.systems.mandate.views.dossier import dossier_parts
from demesne_rules.systems.mandate.views.figures import (
    background_figures,
    point_figures,
    state_figures,
    trait_figures,
)
from demesne_rules.systems.mandate.views.leader_figures import leader_figures
from demesne_rules.systems.mandate.views.passing_figures import effect_figures, relation_figures


def sheet(world: World, domain: Domain) -> Iterator[Part]:
    """The summary on the domain sheet."""
    if nation := world.find(Nation, domain.id):
        hint = Line("/mandate sheet shows the rest.")
        yield Part("Mandate of Heaven", [*state_figures(world, nation), hint])
        yield Part(OFF_THE_SHEET, (each for part in _parts(world, nation) for each in part.entries))


def nation_sheet(world: World, domain: Domain) -> Report:
    view = world.seen_by(court(domain.id))
    nation = sheet_of(view, domain)
    filled = f"{queued(view, domain.id)} of {counted(slots(view, nation)[0], 'action')}"
    text = f"Round {view.one(Round).number}: {filled} queued. /mandate act queues one."
    lines, sections = lines_of(state_figures(view, nation)), sections_of(_parts(view, nation))
    return Report(f"Mandate sheet of {domain.name}", text, lines, sections)


def _parts(world: World, nation: Nation) -> Iterator[Part]:
    yield Part("Traits", trait_figures(world, nation))
    yield Part("Backgrounds", background_figures(world, nation))
    yield Part("Unspent bonus points", point_figures(world, nation))
    yield Part("In effect", effect_figures(world, nation))
    yield Part("Other nations", relation_figures(world, nation))
    leaders = leaders_of(world, nation.domain)
    yield Part("Leaders", (figure for leader in leaders for figure in leader_figures(leader)))
    yield from dossier_parts(world, nation.domain)
