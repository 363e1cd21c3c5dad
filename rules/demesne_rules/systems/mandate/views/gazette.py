"""What the gazette makes of this system's facts."""

from collections.abc import Iterator

from demesne_rules.engine.calendar import MONTH
from demesne_rules.engine.facts import Fact
from demesne_rules.engine.words.text import listed, some
from demesne_rules.engine.world import World
from demesne_rules.realm.chronicle.correspondents import (
    AlmanacEntry,
    Correspondent,
    Standing,
    Story,
)
from demesne_rules.realm.domains.domains import name_of
from demesne_rules.systems.mandate.actions.warfare import WarBegun
from demesne_rules.systems.mandate.dm.refereeing import FootingSet
from demesne_rules.systems.mandate.nations.enrolment import NationRose
from demesne_rules.systems.mandate.nations.nations import Profile
from demesne_rules.systems.mandate.nations.relations import Route, Way
from demesne_rules.systems.mandate.nations.size_changes import MagnitudeChanged, NationFell
from demesne_rules.systems.mandate.rounds.agendas import Round, closing_date, closing_week
from demesne_rules.systems.mandate.rounds.rounds import RoundOpened
from demesne_rules.systems.mandate.tables import MandateTables

_MOST_NAMED = 8
_ROUTES = {
    Way.ADJACENT: "{} share a border.",
    Way.LAND: "A road joins {}.",
    Way.SEA: "Ships ply between {}.",
    Way.WASTE: "The way between {} lies over desert or ice.",
}


def _story(fact: Fact, view: World) -> Story | None:
    match fact:
        case NationFell():
            return Story(100)
        case WarBegun():
            foes = listed(name_of(view, foe) for foe in fact.foes)
            return Story(90, f"{name_of(view, fact.domain)} declares war on {foes}.")
        case FootingSet():
            return Story(90, f"{listed(name_of(view, side) for side in fact.sides)} are at war.")
        case MagnitudeChanged():
            name, verb = name_of(view, fact.domain), "grows" if fact.grew else "shrinks"
            return Story(70, f"{name} {verb} to {_scale(view, fact.magnitude)}.")
        case NationRose():
            return Story(55, f"{name_of(view, fact.domain)} rises among the nations.")
        case RoundOpened():
            closes = view.calendar.date_name(fact.closes)
            order = some((name_of(view, each) for each in fact.order), _MOST_NAMED)
            text = f"Mandate round {fact.number} is open, and closes on {closes}."
            return Story(20, text, f"Initiative: {order}." if order else "")
    return None


def _scale(view: World, magnitude: int) -> str:
    return f"Magnitude {magnitude} ({view.tables(MandateTables).scales[magnitude].name.lower()})"


def _standing(view: World) -> Iterator[Standing]:
    if view.all(Profile) and closing_week(view) - view.week <= MONTH:
        closes = f"Mandate round {view.one(Round).number} closes on {closing_date(view)}"
        yield Standing(f"{closes}. Queue actions with /mandate act.")


def _almanac(view: World) -> Iterator[AlmanacEntry]:
    for profile in view.all(Profile):
        where = f"{'on the coast' if profile.coastal else 'inland'}, in {profile.realm}"
        tongues = f" Its people speak {listed(profile.tongues)}." if profile.tongues else ""
        name, scale = name_of(view, profile.domain), _scale(view, profile.magnitude)
        yield AlmanacEntry("nation", f"{name}, of {scale}, lies {where}.{tongues}")
    for route in view.all(Route):
        ends = listed(name_of(view, end) for end in route.ends)
        yield AlmanacEntry("route", _ROUTES[route.way].format(ends))


CORRESPONDENT = Correspondent(_story, standing=_standing, almanac=_almanac)
