"""A turn that has been played and not saved, as the DM would want to hear of it."""

from demesne_rules.engine.audience import DM, EVERYONE
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.game import Outcome
from demesne_rules.engine.ledger import moved, net_changes
from demesne_rules.engine.matters import Matter
from demesne_rules.engine.words.reports import Line, Report, Section
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import name_of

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
    news = [Line(n.report.title) for n in turn.news if n.audience == EVERYONE]
    books = []
    for domain, figures in sorted(net_changes(turn.trail.ledger).items()):
        lines = [moved(figure, *figures[figure]) for figure in CHIEF_FIGURES if figure in figures]
        if lines:
            working = ", ".join(f"{line.label.lower()} {line.value}" for line in lines)
            books.append(Line(name_of(after, domain), working=working))
    text = (
        f"Nothing is saved or posted. It would then be {date_name(after.week)}. These are the "
        "turn's own dice, but an order given before it runs can change what they bring."
    )
    sections = [
        Section("Settled by their deadlines", settled),
        Section("Public news", news),
        Section("For you to approve", for_the_dm),
        Section("For rulers to decide", for_rulers),
        Section("The books", books),
    ]
    return Report(f"If turn {world.turn} ended now", text, sections=sections)
