"""This system's part of the domain sheet."""

from collections.abc import Iterator

from demesne_rules.core.calendar import date_name
from demesne_rules.core.domains import Domain
from demesne_rules.core.money import gp
from demesne_rules.core.reports import Line, Section
from demesne_rules.core.world import World
from demesne_rules.encounters.boons import FAVOURS, Lease, favours_of
from demesne_rules.encounters.quests import quests_of


def sheet(view: World, domain: Domain) -> Iterator[Section]:
    quests = [
        Line(quest.name, working=f"by {date_name(quest.ends)}")
        for quest in quests_of(view, domain.id)
    ]
    yield Section("Quests", quests)
    favours = favours_of(view, domain.id)
    lines = [
        Line(kind.replace("_", " ").capitalize(), f"×{getattr(favours, kind)}", effect)
        for kind, effect in FAVOURS.items()
        if getattr(favours, kind)
    ]
    lines += [
        Line(lease.name, f"{gp(lease.monthly)} a month", f"until {date_name(lease.ends)}")
        for lease in view.where(Lease, "domain", domain.id)
    ]
    yield Section("Favours and leases", lines)
