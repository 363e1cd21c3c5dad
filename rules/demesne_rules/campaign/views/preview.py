"""A turn that has been played and not saved, as the DM would want to hear of it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from demesne_rules.engine.audience import DM, EVERYONE, DomainId
from demesne_rules.engine.game import Outcome
from demesne_rules.engine.ledger import Change, moved
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.money import gp
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.words.text import counted, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.books.foresight import standings
from demesne_rules.realm.chronicle.gazette import TurnOpened, to_be_posted
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.land.hexes import hexes_of, regions_of
from demesne_rules.realm.money.arrears import owed

CHIEF_FIGURES = ("treasury", "people", "confidence")


def preview_of(world: World, turn: Outcome) -> Report:
    after = turn.world
    settled = [
        Line(matter.title(world), verdict.removeprefix("Time ran out: "))
        for matter in world.all(Matter)
        if (verdict := turn.trail.verdicts.get(matter.id))
    ]
    opened = [matter for matter in after.all(Matter) if world.find(Matter, matter.id) is None]
    for_the_dm = [Line(m.title(after)) for m in opened if m.audience == DM]
    for_rulers = [Line(m.title(after)) for m in opened if m.audience != DM]
    news = [
        line
        for _, _, fact, report in filter(lambda n: n.audience == EVERYONE, to_be_posted(turn.news))
        for line in (_in_gazette(report) if isinstance(fact, TurnOpened) else [Line(report.title)])
    ]
    books: dict[DomainId, list[Change]] = defaultdict(list)
    for change in turn.trail.ledger:
        books[change.domain].append(change)
    figures, states = [], []
    for domain in after.all(Domain):
        if moves := ", ".join(_courses(books[domain.id])):
            figures.append(Line(domain.name, working=moves))
        if world.find(Domain, domain.id):
            old, new = _states(world, domain.id), _states(after, domain.id)
            states += [
                Line(f"{name}, {domain.name}", f"{old[name]} → {state}")
                for name, state in new.items()
                if state != old[name]
            ]
    text = (
        f"Nothing is saved or posted. It would then be {after.today.name}. These are the "
        "turn's own dice, but an order given before it runs can change what they bring."
    )
    sections = [
        Section("Settled by their deadlines", settled),
        Section("Public news", news),
        Section("For you to approve", for_the_dm),
        Section("For rulers to decide", for_rulers),
        Section("What would change", states),
        Section("The books", figures),
    ]
    return Report(f"If turn {world.turn} ended now", text, sections=sections)


def _in_gazette(report: Report) -> list[Line]:
    return [*report.lines, *(line for section in report.sections for line in section.lines)]


def _courses(changes: Sequence[Change]) -> Iterator[str]:
    """A score is shown at its lowest too, since a reset can follow the check that read it."""
    for figure in CHIEF_FIGURES:
        if not (lines := [change for change in changes if change.figure == figure]):
            continue
        before, after, lowest = lines[0].before, lines[-1].after, min(c.after for c in lines)
        if figure == "confidence" and lowest < min(before, after):
            yield f"{figure} {before:,} → {lowest:,} → {after:,}"
        elif before != after:
            yield f"{figure} {moved(figure, before, after).value}"


def _states(world: World, domain: DomainId) -> dict[str, str]:
    risen = [region.name for region in regions_of(world, domain) if region.rebels]
    return standings(world, domain) | {
        "Land": counted(len(hexes_of(world, domain)), "hex"),
        "In revolt": listed(risen) if risen else "nowhere",
        "Wages owed": gp(owed(world, domain, None)),
    }
