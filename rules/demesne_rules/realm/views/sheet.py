"""The domain sheet."""

from demesne_rules.engine.audience import court
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, Estate
from demesne_rules.realm.domains.rulers import Ruler
from demesne_rules.realm.views.figures.figure import FIGURES, sections_of
from demesne_rules.realm.views.succession import ruler_line


def domain_sheet(world: World, domain: Domain) -> Report:
    """The sheet as the domain's own court sees it, whoever asks."""
    view = world.seen_by(court(domain.id))
    chapters = sorted(view.provided(FIGURES), key=lambda chapter: chapter.closing)
    top, *sections = sections_of(part for each in chapters for part in each.parts(view, domain))
    sections += [
        Section("Belongings", [Line(item) for item in view.get(Estate, domain.id).belongings]),
        Section("Awaiting your answer", [Line(each.title(view)) for each in view.all(Matter)]),
    ]
    people = [ruler_line(view, domain.id)] if view.find(Ruler, domain.id) else []
    return Report(domain.name, lines=[*people, *top.lines], sections=sections)
