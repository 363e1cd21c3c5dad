"""What a court can foresee of this system: how often to expect news, and what falls due."""

from collections.abc import Iterator
from fractions import Fraction

from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.words.reports import Line, Section
from demesne_rules.engine.words.text import counted
from demesne_rules.engine.world import World
from demesne_rules.realm.books.odds import percent
from demesne_rules.realm.domains.domains import Domain
from demesne_rules.systems.encounters.checks import weekly_checks
from demesne_rules.systems.encounters.quests.quests import quests_of
from demesne_rules.systems.encounters.settings import EncounterSettings
from demesne_rules.systems.encounters.views.quests import time_left
from demesne_rules.systems.encounters.visitors.favours import EFFECTS, SURE_OF_A_VISIT, favours_of


def prospects(view: World, domain: Domain) -> Iterator[Section]:
    settings = view.one(EncounterSettings)
    wild, civilized = weekly_checks(view, domain)
    favour = next((kind for kind in favours_of(view, domain.id) if kind in SURE_OF_A_VISIT), None)
    quiet = Fraction(settings.positive_from - 1, 20)
    each = f"each {settings.positive_from} or more on a d20"

    def chance(news: str, weekly: int) -> Line:
        checks = weekly * MONTH
        return Line(news, percent(1 - quiet**checks), f"{counted(checks, 'check')}, {each}")

    lines = [chance("A wilderness report", wild)] if wild else []
    if civilized and favour:
        lines.append(Line("A visitor", "certain", f"{favour}: {EFFECTS[favour]}"))
    elif civilized:
        lines.append(chance("A visitor", civilized))
    yield Section("Chance within four weeks", lines)
    due = [Line(quest.name, working=time_left(view, quest)) for quest in quests_of(view, domain.id)]
    yield Section("Falling due", due)
