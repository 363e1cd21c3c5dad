"""This system's part of the domain sheet."""

from collections import Counter
from collections.abc import Iterator

from demesne_rules.engine.audience import DomainId
from demesne_rules.engine.calendar import date_name
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital, listed
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.encounters.quests.labour import labour_lines
from demesne_rules.systems.encounters.quests.projects import projects_of, works_lines
from demesne_rules.systems.encounters.quests.quests import quests_of
from demesne_rules.systems.encounters.rulings import Pending
from demesne_rules.systems.encounters.views.visitors import lease_line
from demesne_rules.systems.encounters.visitors.favours import EFFECTS, favours_of
from demesne_rules.systems.encounters.visitors.leases import Lease
from demesne_rules.systems.encounters.wilderness.lairs import dwellers, uncleared
from demesne_rules.systems.encounters.wilderness.reports import Watch


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    own = domain.id
    projects = [project.line(view) for project in projects_of(view, own)]
    yield Section("Projects", [*labour_lines(view, own), *projects, *works_lines(view, own)])
    yield Section("Open reports", list(_open_reports(view, own)))
    yield Section("Quests", [Line(q.name, working=q.time_left(view)) for q in quests_of(view, own)])
    favours = Counter(favours_of(view, own))
    lines = [Line(capital(kind), f"×{count}", EFFECTS[kind]) for kind, count in favours.items()]
    lines += [lease_line(lease) for lease in view.where(Lease, "domain", own)]
    yield Section("Favours and leases", lines)
    pending = view.where(Pending, "domain", own)
    yield Section("With the DM", [Line(f"Your request {each.subject}") for each in pending])


def _open_reports(view: World, domain: DomainId) -> Iterator[Line]:
    """Those that wait for the ruler are listed with the domain's other decisions."""
    for watch in view.where(Watch, "domain", domain):
        threat, until = watch.report.threat, f"until {date_name(watch.last_week)}"
        yield Line(f"Under watch in hex {threat.hex}", str(threat.band), until)
    for hex_ in uncleared(view, domain):
        if bands := dwellers(view, hex_.id):
            yield Line(f"Lair in hex {hex_.id}", listed(map(str, bands)), "/domain clear-lair")
