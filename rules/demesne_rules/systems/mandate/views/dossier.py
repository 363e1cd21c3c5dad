"""The Policy, Structure and Assets sheet."""

from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain, name_of
from demesne_rules.systems.mandate.nations.dossier import (
    INFLUENCE,
    PARTS,
    SIZE,
    Dossier,
    usable_influence,
)
from demesne_rules.systems.mandate.nations.nations import Profile


def size_line(size: int) -> Line:
    factor, order = 3 if size % 2 else 1, size // 2
    worth = f"{counted(factor, 'purchase')} at Resources {2 + order}"
    people = factor * 10 ** (1 + order)
    return Line(f"{SIZE} {size}", f"{people:,} people", f"a unit of its Resources is {worth}")


def dossier_sections(view: World, domain: Domain) -> Iterator[Section]:
    dossier = view.find(Dossier, domain.id) or Dossier(domain=domain.id)
    lines = {heading: [Line(f"{heading}: {note}")] for heading, note in dossier.notes.items()}
    size = view.get(Profile, domain.id).size
    lines[SIZE] = [] if size is None else [size_line(size)]
    lines[INFLUENCE] = [_influence(view, *each) for each in dossier.influence.items()]
    for part, headings in PARTS.items():
        yield Section(part, [line for heading in headings for line in lines.get(heading, ())])


def _influence(view: World, other: DomainId, points: int) -> Line:
    profile, usable = view.find(Profile, other), ""
    if profile and profile.size is not None:
        usable = f"{min(points, usable_influence(view, profile.size)):,} can be used there"
    return Line(f"{INFLUENCE} in {name_of(view, other)}", f"{points:,}", usable)
