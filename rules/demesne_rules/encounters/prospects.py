"""What a court can foresee of this system: how often to expect news, and what falls due."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.core.calendar import MONTH
from demesne_rules.core.domains import Domain
from demesne_rules.core.land import hexes_of
from demesne_rules.core.odds import percent
from demesne_rules.core.reports import Line, Section
from demesne_rules.core.text import counted
from demesne_rules.core.world import World
from demesne_rules.encounters.checks import civilized_checks
from demesne_rules.encounters.projects import projects_of
from demesne_rules.encounters.quests import quests_of
from demesne_rules.encounters.settings import EncounterSettings


def prospects(view: World, domain: Domain) -> Iterator[Section]:
    settings = view.one(EncounterSettings)
    hexes = hexes_of(view, domain.id)
    checked = bool(hexes) and bool(domain.players or settings.unruled_domains)
    guarded = view.plays("holdings") and any(hex_.fort for hex_ in hexes)
    weekly = {
        "A wilderness report": settings.wilderness_checks * (not guarded),
        "A visitor": civilized_checks(view, domain.id),
    }
    quiet = Fraction(settings.positive_from - 1, 20)
    each = f"each {settings.positive_from} or more on a d20"
    lines = [
        Line(news, percent(1 - quiet ** (n * MONTH)), f"{counted(n * MONTH, 'check')}, {each}")
        for news, n in weekly.items()
        if n and checked
    ]
    yield Section("Chance within four weeks", lines)
    due = [project.line(view) for project in projects_of(view, domain.id)]
    due += [Line(quest.name, working=quest.time_left(view)) for quest in quests_of(view, domain.id)]
    yield Section("Falling due", due)
