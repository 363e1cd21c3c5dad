"""This system's part of the domain sheet."""

from collections import Counter
from collections.abc import Iterator

from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import capital
from demesne_rules.engine.world import World
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.realm.views.projects import works_lines
from demesne_rules.systems.encounters.quests.quests import quests_of
from demesne_rules.systems.encounters.views.projects import labour_lines, under_way
from demesne_rules.systems.encounters.views.quests import time_left
from demesne_rules.systems.encounters.views.visitors import lease_line
from demesne_rules.systems.encounters.visitors.favours import EFFECTS, favours_of
from demesne_rules.systems.encounters.visitors.leases import Lease


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    own = domain.id
    projects = under_way(view, own)
    yield Section("Projects", [*labour_lines(view, own), *projects, *works_lines(view, own)])
    yield Section(
        "Quests", [Line(q.name, working=time_left(view, q)) for q in quests_of(view, own)]
    )
    favours = Counter(favours_of(view, own))
    lines = [Line(capital(kind), f"×{count}", EFFECTS[kind]) for kind, count in favours.items()]
    lines += [lease_line(lease) for lease in view.where(Lease, "domain", own)]
    yield Section("Favours and leases", lines)
